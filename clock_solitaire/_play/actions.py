"""What can be done to a play, and the facts that come of it."""

import enum
from typing import Literal, TypeAlias

import attrs

import clock_solitaire as cs

from .._base.checks import wrong_type
from .extras import UndoneMistake


class Do(enum.Enum):
    """The actions that take no argument."""

    LOOK = enum.auto()  # Do nothing. Whoever looks may not be the player.
    COUNT_TIME = enum.auto()  # Only add the time that has passed, because the player was there.
    SKIP_TIME = enum.auto()  # Leave that time out, unless the game is ranked. They were away.
    PAUSE = enum.auto()
    RESUME = enum.auto()
    HINT = enum.auto()  # The player is shown the best pile.
    HELP = enum.auto()  # The player has had help from the front end.
    PEEK = enum.auto()  # The player is shown the face-down cards of a lost game.
    UNDO = enum.auto()
    REDO = enum.auto()


@attrs.frozen
class Pick:
    """Place the card on that pile, or take the second chance there."""

    position: cs.Position


@attrs.frozen
class Click:
    """A pick that is ignored if it is the second half of a double click."""

    position: cs.Position


@attrs.frozen
class Restart:
    spare_id: str  # The game that it replaces is kept under this id.
    wait: bool = False  # Wait for the first move, even if this clock does not usually.


HostMove: TypeAlias = cs.Adjust | cs.Rotate | cs.Tick
_Move: TypeAlias = cs.Move | Pick | Click
Action: TypeAlias = _Move | Do | Restart

ActionName: TypeAlias = Literal[
    "hint", "undo", "redo", "restart", "resign", "pause", "resume", "next_round"
]
_NAMED: dict[str, Action] = {
    "hint": Do.HINT,
    "undo": Do.UNDO,
    "redo": Do.REDO,
    "restart": Restart(spare_id=""),
    "resign": cs.Resign(),
    "pause": Do.PAUSE,
    "resume": Do.RESUME,
    "next_round": cs.NextRound(),
}


def is_move(action: Action) -> bool:
    """Whether it makes a move in the engine, for the player or the host."""
    return isinstance(action, _Move) or action is Do.REDO


def action_for(asked: object) -> Action:
    """What an argument of `Play.act` stands for."""
    if isinstance(asked, cs.Position):
        return Pick(asked)
    if isinstance(asked, cs.Move):
        return asked
    if not isinstance(asked, str):
        raise wrong_type("action", 'a Position, a Move or a name such as "undo"', asked)
    if asked not in _NAMED:
        raise ValueError(f"action must be a Position or one of {', '.join(_NAMED)}: {asked!r:.40}")
    return _NAMED[asked]


# The record must know of these, but an undo or a restart may remove them from the game.


@attrs.frozen
class RoundEnded:
    game: cs.Game  # As the round left it.
    assisted: bool
    undone_mistakes: tuple[UndoneMistake, ...]


@attrs.frozen
class CardsSeen:
    """The player has seen cards that are now face down: by a peek, or before an undo."""


@attrs.frozen
class Restarted:
    game: cs.Game  # As it was before.
    undone_mistakes: tuple[UndoneMistake, ...]
    spare_id: str


Fact: TypeAlias = RoundEnded | CardsSeen | Restarted
