"""A game's events, which are worked out from its chain of states when they are read."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, overload

from ._causes import PolicyRotation
from ._events import Adjusted, Chosen, Dealt, Event, Lost, Misplaced, Placed, Revealed, Rotated, Won
from ._moves import Adjust, Choose, Move, NextRound, Place, Reveal, Rotate, Tick

if TYPE_CHECKING:
    from ._state import Game

_SHORT_WALK = 32  # An event further back than this is found through an index.


def chain(game: Game | None) -> Iterator[Game]:
    """The game and each state before it, back to the deal."""
    while game is not None:
        yield game
        game = game._before


def reached_at(state: Game) -> timedelta:
    """The game time when a state was reached.

    A tick replaces a state and adds no link, so this is the time of the state before.
    """
    if isinstance(state._cause, Tick):  # Time ran out.
        return state.elapsed
    return timedelta(0) if state._before is None else state._before.elapsed


def as_reached(state: Game) -> Game:
    """The state as it was when it was reached."""
    elapsed = reached_at(state)
    return state if elapsed == state.elapsed else state._at(elapsed)


def moves(game: Game) -> tuple[Move, ...]:
    """The moves that led to a game, with a tick wherever time passed."""
    made: list[Move] = []
    for state in chain(game):
        if waited := state.elapsed - reached_at(state):
            made.append(Tick(waited))
        if isinstance(state._cause, Move):
            made.append(state._cause)
    return tuple(reversed(made))


def event_of(state: Game) -> Event:
    """What happened to bring about a state."""
    before, table, dial, when = state._before, state._table, state._dial, reached_at(state)
    if before is None or isinstance(state._cause, NextRound):
        return Dealt(state.round, dial.twelve, when)
    hand_before, hand_after = before._table.hand, table.hand
    match state._cause:
        case Reveal() if hand_after:
            return Revealed(hand_after, dial.position_of(table.active), when)
        case Place(position) if hand_before:
            outcome = Misplaced if hand_after else Placed
            return outcome(hand_before, position, state.score - before.score, when)
        case Choose(position, depth) if hand_after:
            return Chosen(
                hand_after, position, depth, swapped=hand_before is not None, elapsed=when
            )
        case Rotate(steps) | PolicyRotation(steps):
            return Rotated(steps, dial.twelve, when, marked=12 in state.rules.labels)
        case Adjust(points):
            return Adjusted(points, when)
    # Any other cause ends the round.
    if loss := state._round.loss:
        return Lost(state.round, state.score, sum(map(len, table.piles)), when, loss)
    return Won(state.round, state.score, when)


class Log(Sequence[Event]):
    """The events of a game, behaving as a tuple of them would."""

    __slots__ = ("_game",)

    def __init__(self, game: Game) -> None:
        self._game = game

    def __len__(self) -> int:
        return self._game._event_count

    def __reversed__(self) -> Iterator[Event]:
        return map(event_of, chain(self._game))

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        try:
            backs = range(len(self) - 1, -1, -1)[index]  # How far back each wanted event is.
        except IndexError:
            raise IndexError(f"no event {index}: the game has {len(self)}") from None
        if isinstance(backs, int):
            return self._find([backs])[0]
        return self._find(backs)

    def _find(self, backs: Sequence[int]) -> tuple[Event, ...]:
        game, furthest = self._game, max(backs, default=0)
        if furthest <= max(_SHORT_WALK, len(backs)):
            states = list(itertools.islice(chain(game), furthest + 1))
            return tuple(event_of(states[back]) for back in backs)
        # A tick gives a new game, but the state before it is the same.
        earlier = _index(id(game._before), game._before)
        return tuple(event_of(earlier[back - 1] if back else game) for back in backs)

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


@functools.lru_cache(maxsize=4)
def _index(identity: int, game: Game) -> list[Game]:
    """The chain as a list. With *identity* first, the cache never compares two games."""
    return list(chain(game))
