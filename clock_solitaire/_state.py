"""The state of a game.

Fields are grouped by how often they change, so that a move copies little and
shares the rest: a `Deal` lasts a round, and a `Tally` lasts until a placement.
"""

import enum
import itertools
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, Final, TypeAlias, overload

import attrs

from ._cards import Card, Deck, Rank
from ._events import Chosen, Event, Revealed
from ._rules import Rules, Variant

# Face-down cards in each pile, indexed by rank. There is no pile 0.
Counts: TypeAlias = tuple[int, ...]
# The card placed last, on the stack of those before it. States share the rest.
Stack: TypeAlias = "tuple[Card, Stack] | None"


class Phase(enum.Enum):
    """What the game is waiting for."""

    #: The next card is to be turned up, with :func:`reveal`.
    REVEAL = "reveal"
    #: The card in hand is to be put on its pile, with :func:`place`.
    PLACE = "place"
    #: The second chance is to be taken, with :func:`choose`.
    CHOOSE = "choose"
    #: The round is won, and :func:`next_round` deals another.
    WON = "won"
    #: The round is lost, and the game is over.
    LOST = "lost"

    @property
    def ended(self) -> bool:
        """Whether the round is over: true for ``WON`` and ``LOST``."""
        return self in (Phase.WON, Phase.LOST)


@attrs.frozen(repr=False)
class Deal:
    """The cards of a round, and where they came from."""

    seed: str
    rules: Rules
    first_deck: Deck | None  # The caller's deck for round one, if any.
    round: int
    deck: Deck  # In the order dealt. Only Watch's swap changes it.
    second_chance: Variant  # CLASSIC once it has been used.


@attrs.define
class Tally:
    """What placements change.

    It is final but not frozen, since a frozen class takes three times as long to build.
    """

    score: Final[int]
    streak: Final[int]
    placed: Final[int]  # In this round.
    face_up: Final[Stack]
    active: Final[Rank]  # The pile last played to or taken from.
    turn: Final[int]  # Steps clockwise from upright, 0 to 11.


@attrs.frozen(repr=False, match_args=False, unsafe_hash=False)
class Game:
    """A game at one moment. It never changes: each move gives a new one.

    Get one from :func:`deal` or :func:`loads`. It holds the face-down cards, so
    show the player its :func:`view` instead.

    >>> cs.deal("demo")
    <Game round=1 phase=REVEAL score=0>
    """

    #: What the game is waiting for.
    phase: Phase
    #: Time played, over all rounds. Only :func:`tick` adds to it.
    elapsed: timedelta
    _deal: Deal
    _left: Counts
    _hand: Revealed | Chosen | None  # How and when the card in hand came there.
    _tally: Tally
    _log: "Log"

    @property
    def seed(self) -> str:
        """The seed, as text. It gives away every card, so keep it from the player."""
        return self._deal.seed

    @property
    def rules(self) -> Rules:
        """The rules that the game was dealt with."""
        return self._deal.rules

    @property
    def score(self) -> int:
        """Points over all rounds. It may be negative."""
        return self._tally.score

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self._deal.round

    @property
    def events(self) -> Sequence[Event]:
        """Everything that has happened, oldest first. A slice is a tuple.

        Reading from the end is quick however long the game, so this is the way
        to find what a move did:

        >>> before = cs.deal("demo")
        >>> after = cs.reveal(before)
        >>> [type(event).__name__ for event in after.events[len(before.events):]]
        ['Revealed']
        """
        return self._log

    def __repr__(self) -> str:
        return f"<Game round={self.round} phase={self.phase.name} score={self.score}>"

    def __rich_repr__(self) -> Iterator[tuple[str, object]]:
        # Rich ignores the repr of an attrs class, and would print every field.
        yield from {"round": self.round, "phase": self.phase, "score": self.score}.items()

    def __hash__(self) -> int:
        # Not the rules: a user's policy need not be hashable.
        return hash((self.seed, self.elapsed, len(self._log), self._log._latest))

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self


class Log(Sequence[Event]):
    """The last move's events, and a link to the game that it was made on.

    Sharing the past keeps a move's cost flat and makes undo free. The chain can
    be very long, so everything that follows it must loop and not recurse.
    """

    __slots__ = ("_before", "_latest", "_length")

    def __init__(self, before: Game | None, latest: tuple[Event, ...]) -> None:
        self._before = before
        self._latest = latest
        self._length: int = len(latest) + (0 if before is None else before._log._length)

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Event]:
        log = self
        yield from reversed(log._latest)
        while log._before is not None:
            log = log._before._log
            yield from reversed(log._latest)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._since(0))

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        try:
            wanted = range(self._length)[index]
        except IndexError:
            raise IndexError(f"no event {index}: the game has {self._length}") from None
        if isinstance(wanted, int):
            return self._since(wanted)[0]
        first = min(wanted, default=self._length)
        events = self._since(first)
        return tuple(events[i - first] for i in wanted)

    def _since(self, first: int) -> list[Event]:
        return list(itertools.islice(reversed(self), self._length - first))[::-1]

    def index(self, value: Any, *bounds: int) -> int:
        # The inherited method would walk the chain once for each item.
        return tuple(self).index(value, *bounds)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and tuple(self) == tuple(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # The events travel without the games, and so without their secrets.
        return tuple, (tuple(self),)
