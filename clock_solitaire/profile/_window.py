"""The games that one profile holds, and how they meet the player's record in the store."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

import attrs

import clock_solitaire as cs

from .._base.errors import refusal
from .._play.play import taken_up
from .._play.saves import check_notes
from .._player.apply import apply
from .._player.commands import Ended, Merged
from .._player.dealing import DealRequest, chosen_rules, game_for, game_to_open
from .._player.needs import Needs, needs_of
from .._player.player import GameSummary, Now, Player
from .._storage.player import StoredPlayer
from ..session import Session
from ..session._live import LivePlay, random_id, time_by
from ..session._session import session_of
from ..stats import Result
from ._copy import Copy, Draft, paused

Drafts = dict[Copy, Draft]
Choice = Callable[
    [Player, str | None], list[GameSummary]
]  # It is given the id of the window's game.


class Window:
    """One program's view of a player. A game that it has shown is the same session each time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.current: Copy | None = None
        self._copies: list[Copy] = []
        self._loans: contextlib.ExitStack | None = None  # While the player is held.
        self._turns = itertools.count(1)

    def open(self, stored: StoredPlayer) -> None:
        """Show the game in progress, unless the player is busy with one here."""
        player = stored.load(Needs(games=self._ids()))
        for copy in self._copies:
            if copy.is_idle(player):
                if self._loans and (play := player.plays.get(id := copy.ids[0])):
                    self._loans.enter_context(copy.reload(id, play))
                if copy is self.current:
                    self.current = None
        if self.current is None and (summary := game_to_open(player)):
            self.current = self._copy_for(summary, stored, player, {})

    @contextlib.contextmanager
    def holding(self) -> Iterator[None]:
        """A block that holds the player. Games are shown as they are stored, and are not paused."""
        try:
            with contextlib.ExitStack() as self._loans:
                yield
        finally:
            self._loans = None

    def now(self) -> Now:
        return Now(time_by(self.clock), datetime.fromtimestamp(time.time(), UTC))

    def turn_to(self, session: Session) -> None:
        """Change games here. The next save does the same in the store."""
        copy = self._copy_with(session)
        if copy and session.ranked:
            raise refusal("ranked", "cannot go back to a ranked game that was put aside")
        if copy:
            with copy.live.lock:
                copy.live.advance(taken_up(copy.live.play, copy.live.now()))
        else:
            self._copies.append(copy := Copy(session, id := random_id(), id, None))
        self.show(session)
        copy.turn = next(self._turns)

    def show(self, session: Session) -> None:
        """Put this window's game aside, and show another of its games."""
        if (old := self.current) and old.session is not session:
            if old.is_played_on(self._draft(old)):  # So save its moves before the new game's.
                old.turn = next(self._turns)
            old.put_aside()
        self.current = self._copy_with(session)

    def changes(self) -> Drafts:
        """Each game that has changed, in the order to save them."""
        in_order = sorted(self._copies, key=lambda copy: (copy is self.current, copy.unsaved_turn))
        drafts = {copy: self._draft(copy) for copy in in_order}
        return {copy: draft for copy, draft in drafts.items() if copy.has_changed(draft)}

    def save(self, stored: StoredPlayer, drafts: Drafts, *, on_purpose: bool) -> None:
        """*on_purpose* is whether the player has just asked for another game."""
        before = self._load_for(stored, drafts)
        after, merged, endings = self._merge(before, drafts, on_purpose=on_purpose)
        stored.save(after)
        stored.endings.leave(endings)
        for copy, draft in drafts.items():
            copy.note_written(draft, merged.get(copy), before)

    def check_notes(self) -> None:
        for copy in self._copies:
            check_notes(copy.live.notes)

    def confirm(self, order: tuple[str, ...]) -> None:
        """The store has kept the transaction. Let go of the games that it no longer has."""
        for copy in self._copies:
            copy.confirm()
        self._copies = [copy for copy in self._copies if copy.ids[0] in order or self._needs(copy)]

    def doubt(self) -> None:
        """The transaction has failed."""
        for copy in self._copies:
            copy.doubt()

    def sessions(self, stored: StoredPlayer, choose: Choice) -> tuple[Session, ...]:
        """The games that *choose* gives, from the record as it would be after a save."""
        player, shown, by_id = self._as_if_saved(stored, every_game=True)
        copies = [
            self._copy_for(summary, stored, player, by_id) for summary in choose(player, shown)
        ]
        return tuple(copy.session for copy in copies if copy)

    def deal(self, stored: StoredPlayer, request: DealRequest) -> tuple[Session, bool]:
        """The game that the player gets, and whether the profile is yet to turn to it."""
        may_go_back = request.day is not None or request.leaves_drill
        player, shown, by_id = self._as_if_saved(stored, every_game=may_go_back)
        after = shown or player.in_progress
        while isinstance(game := game_for(player, request, after, self.now()), GameSummary):
            if copy := self._copy_for(game, stored, player, by_id):
                is_finished = player.is_finished(game) or copy.session.over
                if game.ranked and not is_finished:  # The store has it in progress already.
                    self.show(copy.session)
                return copy.session, not (game.ranked or is_finished)
            readable = {id: each for id, each in player.summaries.items() if each is not game}
            player = attrs.evolve(player, summaries=readable)
        return session_of(LivePlay(paused(game), self.clock)), True

    def chosen_rules(self, stored: StoredPlayer) -> cs.Rules:
        player, shown, _ = self._as_if_saved(stored, every_game=False)
        return chosen_rules(player, shown or player.in_progress) or cs.Rules()

    def result_of(self, stored: StoredPlayer, session: Session) -> Result | None:
        if (copy := self._copy_with(session)) is None:
            return None
        player = stored.load(Needs(games=copy.ids))
        summary = player.summaries.get(copy.ids[0])
        return player.result_of(summary) if summary else None

    def _as_if_saved(
        self, stored: StoredPlayer, *, every_game: bool
    ) -> tuple[Player, str | None, dict[str, Copy]]:
        """The player after a save, the id of this window's game, and each copy that is saved."""
        drafts = self.changes()
        needed = self.current.ids if self.current and not every_game else self._ids()
        stored.load(Needs(games=needed, every_summary=every_game))
        player, merged, _ = self._merge(self._load_for(stored, drafts), drafts, on_purpose=False)
        shown = None
        if current := self.current:
            shown = merged[current].id if current in merged else current.id_in(player)
        if every_game and stored.order:  # With no order, the store may only be out of reach.
            in_use = {current, *merged}
            self._copies = [each for each in self._copies if each in in_use or each.id_in(player)]
        return player, shown, {each.id: copy for copy, each in merged.items()}

    def _load_for(self, stored: StoredPlayer, drafts: Drafts) -> Player:
        player = stored.load(Needs(games=[id for copy in drafts for id in copy.ids]))
        merges = [
            copy.merge(draft, player, is_current=False, may_give_up=False)
            for copy, draft in drafts.items()
        ]
        return stored.load(needs_of(merges, player))

    def _merge(
        self, before: Player, drafts: Drafts, *, on_purpose: bool
    ) -> tuple[Player, dict[Copy, Merged], list[Ended]]:
        now = self.now()
        # If a save failed as the player left a ranked game, a later save may still give that up.
        left = {id for copy in self._copies if copy.was_left for id in copy.ids}
        player, merged, endings = before, {}, []
        for copy, draft in drafts.items():
            may_give_up = on_purpose or player.ranked_in_play in left
            is_current = copy is self.current
            command = copy.merge(draft, before, is_current=is_current, may_give_up=may_give_up)
            player, happened = apply(player, command, now)
            for each in happened:
                if isinstance(each, Merged):
                    merged[copy] = each
                elif isinstance(each, Ended):  # pragma: no branch
                    endings.append(each)
        return player, merged, endings

    def _copy_for(
        self, summary: GameSummary, stored: StoredPlayer, player: Player, merged: dict[str, Copy]
    ) -> Copy | None:
        """This window's copy of a game, or a new one if it has none that is up to date."""
        up_to_date = (copy for copy in self._copies if copy.id_in(player) == summary.id)
        if copy := merged.get(summary.id) or next(up_to_date, None):
            return copy
        play = player.plays.get(summary.id) or stored.games.read_play(summary.id, is_aside=True)
        if play is None:
            return None
        play = play if self._loans else paused(play)
        copy = Copy(session_of(LivePlay(play, self.clock)), summary.id, summary.origin, play)
        if self._loans:
            self._loans.enter_context(copy.live.lent(play))
        self._copies.append(copy)
        return copy

    def _needs(self, copy: Copy) -> bool:
        return copy is self.current or copy.has_changed(self._draft(copy))

    def _copy_with(self, session: Session) -> Copy | None:
        return next((copy for copy in self._copies if copy.session is session), None)

    def _draft(self, copy: Copy) -> Draft:
        return copy.draft(self.clock, stays_running=self._loans is not None)

    def _ids(self) -> list[str]:
        return [id for copy in self._copies for id in copy.ids]
