"""What can be done to a play, and the facts that come of it."""

from typing import Literal, TypeAlias

import attrs

import clock_solitaire as cs

from .._base.checks import wrong_type
from .extras import UndoneMistake


@attrs.frozen
class Look:
    """Do nothing. Whoever looks may not be the player."""


@attrs.frozen
class CountTime:
    """Only add the time that has passed, because the player was there."""


@attrs.frozen
class SkipTime:
    """Leave that time out, because the player was away. A ranked game counts it even so."""


@attrs.frozen
class Pause:
    pass


@attrs.frozen
class Resume:
    pass


@attrs.frozen
class Pick:
    """Place the card on that pile, or take the second chance there."""

    position: cs.Position


@attrs.frozen
class Click:
    """A pick that is ignored if it is the second half of a double click."""

    position: cs.Position


@attrs.frozen
class Hint:
    """The player is shown the best pile."""


@attrs.frozen
class Help:
    """The player has had help from the front end."""


@attrs.frozen
class Peek:
    """The player is shown the face-down cards of a lost game."""


@attrs.frozen
class Undo:
    pass


@attrs.frozen
class Redo:
    pass


@attrs.frozen
class Restart:
    spare_id: str  # The game that it replaces is kept under this id.
    wait: bool = False  # Wait for the first move, even if this clock does not usually.


HostMove: TypeAlias = cs.Adjust | cs.Rotate | cs.Tick
AnyMove: TypeAlias = cs.Move | Pick | Click | Redo
ClockAction: TypeAlias = Look | CountTime | SkipTime | Pause | Resume
Action: TypeAlias = AnyMove | ClockAction | Hint | Help | Peek | Undo | Restart

ActionName: TypeAlias = Literal[
    "hint", "undo", "redo", "restart", "resign", "pause", "resume", "next_round"
]
_NAMED: dict[str, Action] = {
    "hint": Hint(),
    "undo": Undo(),
    "redo": Redo(),
    "restart": Restart(spare_id=""),
    "resign": cs.Resign(),
    "pause": Pause(),
    "resume": Resume(),
    "next_round": cs.NextRound(),
}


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


# A fact matters to the player's record, and may no longer show in the game by the time it is saved.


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
