"""What can be done to a player, and what comes of it."""

from datetime import date
from typing import TypeAlias

import attrs

import clock_solitaire as cs

from .._play.actions import Action, Fact
from .._play.play import Play


@attrs.frozen
class Deal:
    """Turn to a new game. That gives up a ranked game in play."""

    id: str
    play: Play


@attrs.frozen
class Act:
    """Do these actions in a game, until one is refused. To move in a game is to turn to it."""

    id: str
    actions: tuple[Action, ...]


@attrs.frozen
class TurnTo:
    """Go back to a game, and end its pause. That gives up a ranked game in play."""

    id: str


@attrs.frozen
class Put:
    """Store a game that the host has changed. The game in progress stays the same."""

    id: str
    play: Play
    facts: tuple[Fact, ...]


@attrs.frozen(kw_only=True)
class Merge:
    """Keep a window's copy of a game, which another program may have changed meanwhile."""

    id: str
    play: Play
    facts: tuple[Fact, ...]
    base: Play | None  # What the window last loaded or saved. None for a new game.
    origin: str
    spare_id: str  # If both have played on, the window's copy is kept under this id.
    turn_to: bool
    may_give_up: bool  # Whether to turn to it even from a ranked game in play.


@attrs.frozen
class Reset:
    """Forget the results, but not which decks have been seen."""


Command: TypeAlias = Deal | Act | TurnTo | Put | Merge | Reset


@attrs.frozen
class Ended:
    """A round has ended, and a site's host is to hear of it."""

    id: str
    game: cs.Game  # As the round left it.
    assisted: bool
    ranked: bool
    daily: date | None


@attrs.frozen
class Refused:
    """An action of an `Act` was refused."""

    reason: str


@attrs.frozen
class Merged:
    """The copy in a `Merge` was kept, under this id."""

    id: str
    play: Play


Happening: TypeAlias = Ended | Refused | Merged
