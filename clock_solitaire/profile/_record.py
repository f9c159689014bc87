"""One player's games and results, within one loan from a store.

A `Profile` and a server both keep a player through this, so they keep to the same rules.
"""

import contextlib
import copy
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from datetime import UTC, datetime
from typing import Any

import attrs

import clock_solitaire as cs

from .._base.codecs import TEXT, tuple_of
from .._base.strict_json import expect
from .._engine.history import round_ends
from .._formats.rules import rules_to_data
from ..session import Session
from ..session._custody import Milestone, from_state, state_of
from . import _games
from ._entries import Entries, parsed
from ._games import Head, Version
from ._results import Results

MOST_EARLIER, NEWEST_KEPT, MOST_FINISHED = 10, 3, 20
OLD_PLAY = "before format 2"  # Which game saw which deck was not stored then.


@attrs.define
class Context:
    """What is needed to read a record, and is not stored in it."""

    clock: Callable[[], float]
    report: Callable[[str], None]
    own_rules: list[cs.Rules] = attrs.Factory(list)

    def remember(self, rules: cs.Rules) -> None:
        """Keep rules that a stored game could not be read without."""
        try:
            _games.rules_of(rules_to_data(rules), self.own_rules)
        except cs.LoadError:
            self.own_rules.append(rules)

    def session(self, version: Version, *, paused: bool) -> Session:
        """A session for a stored game. Unless it is to be *paused*, its clock goes on."""
        extras = version.head.extras
        if paused and extras.clock and not extras.ranked:
            extras = extras._replace(clock=extras.clock._replace(paused=True))
        return from_state(version.game, extras, self.clock)

    def version(self, id: str, session: Session, known: Version | None) -> Version:
        """The other way: a session as it would be stored, with its clock going on."""
        return _games.version_of(id, *state_of(session, self.clock), known)


class Record:
    """The games, from the one in progress to the oldest, and what they count for."""

    def __init__(self, raw: MutableMapping[str, str], context: Context) -> None:
        self._entries, self._context = Entries(raw, context.report), context
        self._heads: dict[str, Head | None] = {}
        self.results = Results(self._entries)
        ids = self._entries.read("games", "the list of games", _ids)
        #: The games' ids, the last played first. That one is in progress, unless it is over.
        self.order: list[str] = self._find_games() if ids is None else list(ids)

    # Reading.

    def head(self, id: str) -> Head | None:
        """A game's head, or None if it is not there or cannot be read."""
        if id not in self._heads:
            self._heads[id] = None
            with self._reporting():
                if id in self.order and (text := self._entries.raw.get(_games.key_of(id))):
                    self._heads[id] = _games.read_head(text)
                elif id in self.order:
                    self._take_in_old_save(id)
        return self._heads[id]

    def load(self, id: str, known: Version | None = None) -> Version | None:
        """A game, or None if it is not there or cannot be read."""
        if head := self.head(id):
            with self._reporting():
                return _games.read(self._entries, head, lambda: self.rules(head), known)
        return None

    def is_whole(self, head: Head, known: str = "") -> bool:
        """Whether a game's moves are undamaged, beyond the text that is *known*."""
        with self._reporting():
            return bool(_games.read_text(self._entries, head, known))
        return False

    def rules(self, head: Head) -> cs.Rules:
        """Raises LoadError if they hold a policy that was not given."""
        return _games.rules_of(head.rules, self._context.own_rules)

    def listed(self, *, over: bool) -> list[Head]:
        """The games that are over, or those that are not, which can be played with these rules."""
        found = []
        for at, head in enumerate(map(self.head, self.order)):
            if head and head.is_over(current=at == 0) == over:
                with self._reporting():
                    self.rules(head)
                    found.append(head)
        return found

    def settings(self) -> dict[str, Any]:
        return (
            self._entries.read("settings", "a setting", lambda data: expect(data, dict, "it")) or {}
        )

    # Writing.

    def change_settings(self, changed: dict[str, Any], removed: Iterable[str]) -> None:
        """Leave the rest as they are, whichever program last changed them."""
        kept = {name: value for name, value in self.settings().items() if name not in removed}
        self._entries.write("settings", kept | changed)

    def with_known_help(self, session: Session, version: Version) -> Version:
        """Mark a session and its version as helped, if the player knows the cards already."""
        head, rules = version.head, version.game.rules
        if head.extras.assisted:
            return version
        history = self.results.history(head.deck)
        if head.id not in self.order and head.play == _games.key_of(head.id):
            history = history.dealt(rules)
        if not history.helps(head.play, rules):
            return version
        session.assisted = True
        helped = attrs.evolve(head, extras=head.extras._replace(assisted=True))
        return version._replace(head=helped)

    def keep(
        self, new: Version, known: Version | None, passed: Sequence[Milestone] = ()
    ) -> list[cs.Game]:
        """Store a game and count it. Give it as it was at each new end of a round."""
        head, stored = new.head, self.head(new.head.id)
        ends: list[cs.Game] = []
        if stored:
            new = new._replace(head=(head := attrs.evolve(head, play=stored.play)))
        if stored and stored.progress == head.progress and not passed:
            if stored.clock == head.clock:
                return ends
            head = attrs.evolve(head, at=stored.at, counted=stored.counted, untold=stored.untold)
        else:
            ends = self._count(new, stored, passed)
            untold = head.phase.ended and bool(ends or (stored and stored.untold))
            head = attrs.evolve(head, counted=head.phase.ended, untold=untold)
        _games.write(self._entries, new._replace(head=head), stored, known)
        self._heads[head.id] = head
        if head.id not in self.order:
            self._reorder([*self.order[:1], head.id, *self.order[1:]])
        return ends

    def take_untold(self, id: str) -> bool:
        """Whether a server has yet to tell of a game's end, which a profile may have stored."""
        if (head := self.head(id)) and head.untold:
            self._change(head, untold=False)
            return True
        return False

    def bring_forward(self, id: str) -> None:
        """Make a game the one in progress. To put a ranked game aside is to give it up."""
        if self.order[0] == id:
            return
        head = self.head(self.order[0])
        if head and head.extras.ranked and not head.phase.ended and (old := self.load(head.id)):
            session = self._context.session(old, paused=False)
            give_up_if_ranked(session)
            self.keep(self._context.version(head.id, session, old), old)
        self._reorder([id, *(each for each in self.order if each != id)])

    def leave(self, id: str, known: Version | None = None) -> None:
        """Count a game as it stands, because the player has turned to another."""
        head = self.head(id)
        if head and head.begun and not head.counted and (version := self.load(id, known)):
            old = self.results.history(head.deck)
            new = old.recorded(head.play, version.game, head.extras.assisted, *self._stamp())
            self.results.replace(head.deck, new, old)
            self._change(head, counted=True)

    def make_room(self) -> None:
        """Drop the games that there is no room for. Those that cannot be read are left."""
        others = [head for head in self.listed(over=False) if head.id != self.order[0]]
        finished = self.listed(over=True)
        # The latest ranked deal of the day stays, since it shows that the player has had it.
        daily = next((head for head in finished if head.is_ranked_daily), None)
        kept = [*worth_keeping(others), *finished[:MOST_FINISHED], daily]
        for head in [each for each in (*others, *finished) if each not in kept]:
            with self._reporting():
                self.leave(head.id)
                _games.delete(self._entries, head)
                self._reorder([each for each in self.order if each != head.id])
                del self._heads[head.id]

    def reset_results(self) -> None:
        """Forget them. A game counts again only if it is played on."""
        self.results.reset()
        for head in filter(None, map(self.head, self.order)):
            self._change(head, counted=True)

    def _count(
        self, new: Version, stored: Head | None, passed: Sequence[Milestone]
    ) -> list[cs.Game]:
        head, game, kinds = new.head, new.game, {each.kind: each.game for each in passed}
        history = old = self.results.history(head.deck)
        ended = stored.rounds_ended if stored else 0
        if "first help" in kinds:  # What was won before it still counts as clean.
            for end in round_ends(kinds["first help"], ended)[-1:]:
                history = history.recorded(head.play, end, False, *self._stamp())
        history = history.played(head.play, game, peeked="peek" in kinds)
        if head.extras.assisted:
            history = history.with_help(game.rules)
        ends = round_ends(game, 0 if "restart" in kinds else ended)
        if ends or (game.phase.ended and stored and stored.check != head.check):
            last = game if game.phase.ended else ends[-1]
            history = history.recorded(head.play, last, head.extras.assisted, *self._stamp())
        self.results.replace(head.deck, history, old)
        return ends

    def _stamp(self) -> tuple[datetime, int]:
        return datetime.now(UTC), self.results.changes

    def _change(self, head: Head, **changes: Any) -> None:
        self._heads[head.id] = head = attrs.evolve(head, **changes)
        _games.write_head(self._entries, head)

    def _reorder(self, order: list[str]) -> None:
        self.order = order
        self._entries.write("games", order)

    def _find_games(self) -> list[str]:
        """Without their list, the games are found by their heads."""
        heads = []
        for key, text in self._entries.raw.items():
            if key.startswith("game/"):
                with self._reporting():
                    heads.append(_games.read_head(text))
        return [head.id for head in sorted(heads, key=lambda head: head.at, reverse=True)]

    def _take_in_old_save(self, id: str) -> None:
        """Format 1 kept whole saves. One with a policy of your own waits until that is given."""
        text = self._entries.raw.get(f"save/{id}", "")
        saved_rules = expect(expect(parsed(text), dict, "it").get("rules"), dict, "its rules")
        session = Session.loads(text, rules=_games.rules_of(saved_rules, self._context.own_rules))
        new = self._context.version(id, session, None)
        head = attrs.evolve(new.head, play=OLD_PLAY, counted=new.head.phase.ended)
        _games.write(self._entries, new._replace(head=head), None, None)
        old = self.results.history(head.deck)
        self.results.replace(head.deck, old.played(OLD_PLAY, new.game, peeked=False), old)
        del self._entries.raw[f"save/{id}"]
        self._heads[id] = head

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except cs.LoadError as error:
            self._context.report(f"a saved game cannot be read: {error}")


def worth_keeping(games: list[Head]) -> list[Head]:
    """Ten of some games, newest first: the newest three that were begun, then the longest."""
    newest = [head for head in games if head.begun][:NEWEST_KEPT]
    ranked = sorted(games, key=lambda head: (head not in newest, -head.placed, not head.begun))
    return [head for head in games if head in ranked[:MOST_EARLIER]]


def give_up_if_ranked(session: Session) -> None:
    """What it means to put a ranked game aside."""
    if session.ranked and "resign" in session.actions:
        session.resign()


def before_restarts(
    session: Session, passed: Sequence[Milestone], clock: Callable[[], float]
) -> list[Session]:
    """The games that restarts replaced, so that they can be had back."""
    kept = [
        Session(each.game, paused=True, clock=clock) for each in passed if each.kind == "restart"
    ]
    for each in kept:  # They are assisted, since the player may now see more of the same cards.
        each.assisted, each.notes = True, copy.deepcopy(session.notes)
    return kept


def _ids(data: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tuple_of(TEXT, 100_000).read(data, "it")))
