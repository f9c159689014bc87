"""The state of a game, and the events that are read from it.

A state holds the state before it and the cause that led from there, so a move
copies little and shares the rest. Each link in that chain is one event.
The chain can be very long, so whatever follows it must loop and not recurse.
"""

import enum
import functools
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple, overload

import attrs

from .._cards.cards import Card, Deck, Rank
from .._rules.events import (
    Adjusted,
    Chosen,
    Dealt,
    Event,
    Loss,
    Lost,
    Misplaced,
    Placed,
    Revealed,
    Rotated,
    Won,
)
from .._rules.levels import SecondChance
from .._rules.rules import Rules
from .moves import (
    Adjust,
    Cause,
    Choose,
    Move,
    NextRound,
    Place,
    PolicyRotation,
    Reveal,
    Rotate,
    Tick,
)
from .table import Table

_STRIDE = 128  # A search far back along the chain takes steps of this many states.


class Phase(enum.Enum):
    """What the game is waiting for. ``phase.ended`` is true once the round is won or lost.

    Attributes:
        REVEAL: The next card is to be turned up, with :func:`reveal`.
        PLACE: The card in hand is to be put on its pile, with :func:`place`.
        CHOOSE: The second chance is to be taken, with :func:`choose`.
        WON: The round is won, and :func:`next_round` deals another unless it was the last.
        LOST: The round is lost, and the game is over.
    """

    REVEAL = "reveal"
    PLACE = "place"
    CHOOSE = "choose"
    WON = "won"
    LOST = "lost"

    @functools.cached_property
    def ended(self) -> bool:
        """Whether the round is over: true for ``WON`` and ``LOST``."""
        return self in (Phase.WON, Phase.LOST)


@attrs.frozen(repr=False, eq=False)
class Round:
    """What is settled at a deal, and the few things that happen once in a round."""

    seed: str
    game_rules: Rules  # As they were dealt.
    rules: Rules  # Those in force in this round.
    number: int
    last: "Game | None"  # The game as the round before left it.
    placed_before: int  # Right placements in the earlier rounds.
    events_before: int  # Events in the earlier rounds.
    deck: Deck  # As it was dealt, top first.
    second_chance: SecondChance | None  # None if there is none, or it has been taken.
    helped: bool  # Whether the host has added points or turned a turning dial, in any round.
    chosen_pile: Rank | None = None  # Where the second chance was taken.
    under_king: int = 0  # How many face-down cards the swapped king was put on top of.
    loss: Loss | None = None


class Tally(NamedTuple):
    """What placements add up to. All but `placed` run on from round to round."""

    score: int = 0
    streak: int = 0  # Right placements in a row.
    placed: int = 0  # Right placements in this round.
    mistakes: int = 0

    def after_right(self, points: int) -> "Tally":
        return Tally(self.score + points, self.streak + 1, self.placed + 1, self.mistakes)

    def after_wrong(self, points: int) -> "Tally":
        return Tally(self.score + points, 0, self.placed, self.mistakes + 1)


@attrs.frozen(repr=False, eq=False, match_args=False)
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
    _round: Round
    _table: Table
    _tally: Tally
    _before: "Game | None"
    _cause: Cause
    _event_count: int
    _landmark: "Game | None"  # The last earlier state whose count is a multiple of _STRIDE.

    @property
    def seed(self) -> str:
        """The seed, as text. It gives away every card, so keep it from the player."""
        return self._round.seed

    @property
    def rules(self) -> Rules:
        """The rules that the game was dealt with. :meth:`Rules.for_round` gives a round's."""
        return self._round.game_rules

    @property
    def score(self) -> int:
        """Points over all rounds. It may be negative."""
        return self._tally.score

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self._round.number

    @property
    def card(self) -> Card | None:
        """The card in hand, or None."""
        return self._table.hand

    @property
    def over(self) -> bool:
        """Whether the game is lost, or its last round is won. There is then no legal move."""
        round = self._round
        return self.phase.ended and (round.loss is not None or round.number == round.rules.rounds)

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
        return Log(self, 0)

    @property
    def moves(self) -> tuple[Move, ...]:
        """What was done, with one :class:`Tick` wherever time passed.

        Turns made by a policy are not moves. Making the moves again gives the same game:

        >>> from functools import reduce
        >>> game = cs.reveal(cs.tick(cs.deal("demo"), timedelta(seconds=2)))
        >>> game.moves
        (Tick(duration=datetime.timedelta(seconds=2)), Reveal())
        >>> reduce(cs.apply, game.moves, cs.restart(game)) == game
        True
        """
        made: list[Move] = []
        for state in chain(self):
            if waited := state.elapsed - state._reached_at():
                made.append(Tick(waited))
            if isinstance(state._cause, Move):
                made.append(state._cause)
        return tuple(reversed(made))

    def _earlier(self, event_count: int) -> "Game":
        """The state in the chain that had so many events."""
        state = self
        while state._event_count > event_count and state._before:
            far = state._landmark
            state = far if far and far._event_count >= event_count else state._before
        return state

    def _reached_at(self) -> timedelta:
        """A tick replaces a state and adds no link, so this is the time of the state before."""
        if isinstance(self._cause, Tick):  # Time ran out.
            return self.elapsed
        return timedelta(0) if self._before is None else self._before.elapsed

    def _as_reached(self) -> "Game":
        elapsed = self._reached_at()
        return self if elapsed == self.elapsed else self._at(elapsed)

    def _after(
        self,
        cause: Cause,
        phase: Phase | None = None,
        *,
        round: Round | None = None,
        table: Table | None = None,
        tally: Tally | None = None,
    ) -> "Game":
        """The next state in the chain. Whatever is not given stays as it is."""
        return Game(
            phase or self.phase,
            self.elapsed,
            round or self._round,
            table or self._table,
            tally or self._tally,
            self,
            cause,
            self._event_count + 1,
            self._landmark if self._event_count % _STRIDE else self,
        )

    def _at(self, elapsed: timedelta) -> "Game":
        """This same state, at another time."""
        return Game(
            self.phase,
            elapsed,
            self._round,
            self._table,
            self._tally,
            self._before,
            self._cause,
            self._event_count,
            self._landmark,
        )

    def _lost(self, cause: Cause, loss: Loss) -> "Game":
        """The next state in the chain, in which the game is over."""
        return self._after(cause, Phase.LOST, round=attrs.evolve(self._round, loss=loss))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        if self._event_count != other._event_count:
            return False
        if (self.seed, self.rules) != (other.seed, other.rules):
            return False
        for ours, theirs in zip(chain(self), chain(other), strict=True):
            if ours is theirs:
                break  # They share the rest of their past.
            if ours._link() != theirs._link():
                return False
        return True

    def __hash__(self) -> int:
        # Not the rules: a user's policy need not be hashable.
        return hash((self.seed, self._event_count, self._link()))

    def _link(self) -> tuple[object, ...]:
        return self._cause, self.elapsed, self.score

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle a flat list of moves: following the chain of states would overflow the stack.
        from .history import first_deck, replay  # Here, because that module imports this one.

        return replay, (self.seed, self.rules, first_deck(self), self.moves)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __repr__(self) -> str:
        return f"<Game round={self.round} phase={self.phase.name} score={self.score}>"

    def _repr_svg_(self) -> str:
        from .views import view  # Here, because that module imports this one.

        return view(self)._repr_svg_()

    # Without these two, Rich and Hypothesis would print every field, secrets and all.

    def __rich_repr__(self) -> Iterator[tuple[str, object]]:
        yield from {"round": self.round, "phase": self.phase, "score": self.score}.items()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def chain(game: Game | None) -> Iterator[Game]:
    """The game and each state before it, back to the deal."""
    while game is not None:
        yield game
        game = game._before


def events_after(game: Game, earlier: Game) -> tuple[Event, ...]:
    """What has happened in the few moves since an *earlier* state of this game."""
    events: tuple[Event, ...] = ()
    while game._before and game._event_count > earlier._event_count:
        events, game = (_event_of(game), *events), game._before
    return events


def _event_of(state: Game) -> Event:
    """What happened to bring about a state."""
    before, cause, table, when = state._before, state._cause, state._table, state._reached_at()
    if before is None:
        return Dealt(state.round, table.dial.twelve, when)
    held, hand = before._table.hand, table.hand
    match cause:
        case Reveal() if hand:
            return Revealed(hand, table.dial.positions[table.active], when)
        case Place() if held:
            points = state._tally.score - before._tally.score
            return (Misplaced if hand else Placed)(held, cause.position, points, when)
        case NextRound():
            return Dealt(state.round, table.dial.twelve, when)
        case Choose(position, depth) if hand:
            return Chosen(hand, position, depth, swapped=held is not None, elapsed=when)
        case Rotate(steps) | PolicyRotation(steps):
            return Rotated(steps, table.dial.twelve, when, marked=12 in state._round.rules.labels)
        case Adjust(points):
            return Adjusted(points, when)
    # Any other cause ends the round.
    if loss := state._round.loss:
        return Lost(state.round, state.score, sum(map(len, table.piles)), when, loss)
    return Won(state.round, state.score, when)


class Log(Sequence[Event]):
    """The events of a game, which act as a tuple would, but are made only when they are read."""

    __slots__ = ("_game", "_skipped")

    def __init__(self, game: Game, skipped: int) -> None:
        """It leaves out so many events at the start."""
        self._game, self._skipped = game, skipped

    def __len__(self) -> int:
        return self._game._event_count - self._skipped

    def __reversed__(self) -> Iterator[Event]:
        return islice(self._back_from(len(self) - 1), len(self))

    def _back_from(self, index: int) -> Iterator[Event]:
        return map(_event_of, chain(self._game._earlier(self._skipped + index + 1)))

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        try:
            wanted = range(len(self))[index]
        except IndexError:
            raise IndexError(f"no event {index}: there are {len(self)}") from None
        if isinstance(wanted, int):
            return next(self._back_from(wanted))
        if not wanted:
            return ()
        first, last = sorted([wanted[0], wanted[-1]])
        found = tuple(islice(self._back_from(last), 0, last - first + 1, abs(wanted.step)))
        return found[::-1] if wanted.step > 0 else found

    def index(self, value: Any, *bounds: int) -> int:
        return self[:].index(value, *bounds)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log | tuple):
            return NotImplemented
        return len(self) == len(other) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        # The events travel without the game, and so without its secrets.
        return tuple, (self[:],)
