"""The keeper, which stores a player's games, puts them aside and counts them.

A `Profile` and a server both do these things only through it, so they cannot disagree.

A player has one game *in progress*. To deal, or to go back to another game, is to *turn to* that
game, and the last one is then *put aside*. A game that is put aside has a stopped clock, and counts
in the statistics as it stands. A ranked game cannot have its clock stopped, so to put it aside is
to give it up. Callers must look at `ranked_in_play`, and turn from it only if the player means to.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import AbstractContextManager
from typing import TypeAlias

import attrs

import clock_solitaire as cs

from .._engine.history import follows, helped_by_host
from ..session import Session, _seam
from ..session._state import State
from ._context import Context
from ._endings import Endings, RoundEnding, stretches_since
from ._games import Head, Version
from ._lists import sort_games
from ._open_game import OpenGame
from ._record import PlayerRecord

# Lends the game with an id. On entry it raises KeyError or LoadError if it cannot.
Lender: TypeAlias = Callable[[str], AbstractContextManager[OpenGame]]

_DAILIES_KEPT = 2  # Today's, and one from a server whose clock is wrong.


class Keeper:
    """It lasts while a store has lent one player's entries. Call `finish` before giving them back.

    :param versions: Versions that this program has seen, by id, so that it need not replay them.
    """

    def __init__(
        self,
        entries: MutableMapping[str, str],
        context: Context,
        versions: Mapping[str, Version],
        on_end: Callable[[RoundEnding], object] | None = None,
    ) -> None:
        self.record = PlayerRecord(entries, context)
        self.endings = Endings(self.record, on_end)
        self.versions = dict(versions)  # Kept up to date with each game that is loaded or stored.
        # The games that restarts have replaced. The caller gives them ids, and stores them.
        self.replaced: list[OpenGame] = []
        self._context, self._first_order = context, self.record.order

    @property
    def ranked_in_play(self) -> str | None:
        """The id of the ranked game that would be given up by turning to another, if any."""
        head = self.record.head(self.record.in_progress)
        if head and head.extras.ranked and not head.is_over(is_aside=False):
            return head.id
        return None

    def is_aside(self, id: str) -> bool:
        return self.record.in_progress not in (None, id)

    def load(self, id: str) -> OpenGame:
        """A stored game, with its clock as it was. Raises KeyError or LoadError."""
        if id not in self.record.order:
            raise KeyError(id)
        if (version := self.record.load(id, self.versions.get(id))) is None:
            raise cs.LoadError("the stored game is damaged, or needs rules that were not given")
        self.versions[id] = version
        session = _seam.load(version.game, version.head.extras, self._context.clock)
        return OpenGame(self._context, session, id, version)

    def turn_to(self, game: OpenGame, lend: Lender | None = None) -> None:
        """Put the game in progress aside, and then store this one as the game in progress.

        :param lend: Gives the game to put aside, if its session is not only in the store.
        """
        last = self.record.in_progress
        if game.id == last:
            self.store(game)
            return
        if game.id in self.record.order:
            _seam.update(game.session, State.stop_waiting)
        self.record.move(game.id, place=0)
        if last is not None:
            self._put_aside(last, lend or self._lend_stored)
        self.store(game, is_turned_to=True)

    def store(self, game: OpenGame, *, is_turned_to: bool = False) -> None:
        """Write a game, and pass on each round that has ended since it was last stored.

        Unless it is the game in progress, this also stops its clock and counts it as it stands.
        """
        record, stored = self.record, self.record.head(game.id)
        if game.id not in record.order:
            record.move(game.id, place=1)
        if is_aside := self.is_aside(game.id):
            game.stop_clock()
        new = self._draft_with_help(game, stored)
        self.replaced += game.collect_milestones()

        before = stored or game.known.head
        has_moved = stored is None or not new.head.has_same_moves(stored)
        was_counted = not has_moved and before.counted
        # A game is dated by the last card tried, or by the player's last going back to it.
        is_played = is_turned_to or new.head.tries != before.tries
        head = attrs.evolve(
            new.head,
            play=before.play,
            at=new.head.at if is_played else before.at,
            counted=was_counted or is_aside or new.head.phase.ended,
            untold=before.untold and stored is not None,
        )
        new = new._replace(head=head)
        if stored is None:
            self._context.remember(new.game.rules)
        elif head.is_stored_as(stored) and not game.milestones:
            # A cached version must not be later than the stored one, or it could not lead to it.
            self.versions[game.id] = game.known if game.known.head == stored else new
            return
        self.versions[game.id] = new
        record.write(new, game.known)
        # One that arrives with a round already won has that win counted at once.
        is_due = head.counted or (stored is None and head.rounds_ended > 0)
        for ending in self._count(game, new, before, as_it_stands=is_due and not was_counted):
            self.endings.tell(ending)

    def give_up(self, id: str) -> None:
        """Give up a stored ranked game, if it is still in play."""
        if id == self.ranked_in_play:
            self._put_aside(id, self._lend_stored)

    def finish(self) -> None:
        """Delete the games that are no longer listed. Those that cannot be read are left."""
        if (order := self.record.order) == self._first_order:
            return
        self.endings.tell_untold()
        games = self.record.playable_heads()
        lists = sort_games(games, self.record.head(order[0]))
        # These stay to show that the player has had their one try at those days' deals.
        dailies = [game for game in games if game.extras.ranked and game.daily][:_DAILIES_KEPT]
        kept = {order[0], *(game.id for game in [*lists.earlier, *lists.finished, *dailies])}
        for game in games:
            if game.id not in kept:
                if not game.counted:  # Earlier releases did not always count a game at once.
                    self._put_aside(game.id, self._lend_stored)
                self.record.delete(game)

    def _put_aside(self, id: str, lend: Lender) -> None:
        """Give a game up if it is ranked, and store it. That stops it, once it is not first."""
        with contextlib.ExitStack() as stack:
            try:
                game = stack.enter_context(lend(id))
            except (KeyError, cs.LoadError):
                return  # It is left as it is.
            give_up_if_ranked(game.session)
            self.store(game)

    @contextlib.contextmanager
    def _lend_stored(self, id: str) -> Iterator[OpenGame]:
        yield self.load(id)

    def _draft_with_help(self, game: OpenGame, stored: Head | None) -> Version:
        """Draft a game. First mark it as helped if it has had help that its session cannot see."""
        draft = game.draft()
        is_unchanged = stored and draft.head.has_same_moves(stored) and not stored.extras.assisted
        if draft.head.extras.assisted or is_unchanged:
            return draft
        known = game.known.game
        is_one_more_move = stored and follows(draft.game, known) and not draft.head.phase.ended
        history, play = self.record.results.history(draft.head.deck), stored or game.known.head
        if history.helps(play.play, draft.game) or helped_by_host(
            draft.game, after=len(known.events) if is_one_more_move else 0
        ):
            game.session.assisted = True
            return game.draft()
        return draft

    def _count(
        self, game: OpenGame, new: Version, before: Head, *, as_it_stands: bool
    ) -> list[RoundEnding]:
        """Bring the statistics up to date, and give the rounds that have ended since *before*."""
        head, results, endings = new.head, self.record.results, []
        assisted, ranked = head.extras.assisted, head.extras.ranked
        history = old = results.history(head.deck)
        for ends, was_helped in stretches_since(before, game.milestones, new.game, assisted):
            for end in ends:
                is_helped = was_helped or history.helps(head.play, end) or helped_by_host(end)
                endings.append(RoundEnding(head.id, end, is_helped, ranked, head.daily))
            history = history.recorded(
                head.play, ends[-1], was_helped, head.at, head.daily, results.changes
            )
        if as_it_stands and not (endings and head.phase.ended):
            history = history.recorded(
                head.play, new.game, assisted, head.at, head.daily, results.changes
            )
        peeked = any(each.kind == "peek" for each in game.milestones)
        history = history.played(head.play, new.game, peeked=peeked)
        if assisted:
            history = history.with_help(new.game.rules)
        results.replace(head.deck, history, old)
        return endings


def give_up_if_ranked(session: Session) -> None:
    if session.ranked and "resign" in session.actions:
        session.resign()
