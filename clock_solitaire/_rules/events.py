"""What happened, in terms that a front end can animate, say or log.

Positions are where things were seen at the time of the event.
An event is made anew each time that it is read, and that is quicker without slots.
"""

import enum
from datetime import timedelta
from typing import ClassVar, TypeAlias

import attrs

from .._cards.cards import Card
from .._cards.dial import Position


class Loss(enum.Enum):
    """Why a game was lost.

    Attributes:
        BLOCKED: The fourth king came while other cards were face down, so nothing is left to turn
            up. After a second chance, another card can do the same.
        RESIGNED: The player gave up.
        OUT_OF_LIVES: A wrong placement took the last life.
        OUT_OF_TIME: The time for the game, or for one card, ran out.
    """

    BLOCKED = "blocked"
    RESIGNED = "resigned"
    OUT_OF_LIVES = "out_of_lives"
    OUT_OF_TIME = "out_of_time"


@attrs.frozen(slots=False)
class Dealt:
    """A round was dealt."""

    #: The round, from 1.
    round: int
    #: Where twelve o'clock was. A :class:`Rotated` follows if the dial then turned.
    twelve: Position
    elapsed: timedelta
    points: ClassVar[int] = 0


@attrs.frozen(slots=False)
class Revealed:
    """The top card of a pile was turned up, and is now in hand."""

    card: Card
    #: The pile that it came from.
    position: Position
    elapsed: timedelta
    points: ClassVar[int] = 0


@attrs.frozen(slots=False)
class Placed:
    """The card in hand went on the right pile."""

    card: Card
    position: Position
    points: int
    elapsed: timedelta


@attrs.frozen(slots=False)
class Misplaced:
    """The card in hand was tried on a wrong pile, and stays in hand."""

    card: Card
    #: The pile that was tried.
    position: Position
    points: int
    elapsed: timedelta


@attrs.frozen(slots=False)
class Rotated:
    """The dial turned, and the hour piles with it."""

    #: From 1 to 11 clockwise, or -1 to -11 the other way.
    steps: int
    #: Where twelve o'clock is now.
    twelve: Position
    elapsed: timedelta
    #: Whether the rules mark twelve o'clock. If not, do not tell the player where it is.
    marked: bool
    points: ClassVar[int] = 0


@attrs.frozen(slots=False)
class Chosen:
    """The second chance was taken: a face-down card was turned up, and is now in hand."""

    card: Card
    #: The pile that it came from.
    position: Position
    #: How many face-down cards lay on top of it.
    depth: int
    #: Whether the king that was in hand took its place, as it does in Watch.
    swapped: bool
    elapsed: timedelta
    points: ClassVar[int] = 0


@attrs.frozen(slots=False)
class Adjusted:
    """The host changed the score."""

    points: int
    elapsed: timedelta


@attrs.frozen(slots=False)
class Won:
    """The round ended with as many cards placed as the rules ask for."""

    round: int
    #: The game's score so far.
    score: int
    elapsed: timedelta
    points: ClassVar[int] = 0


@attrs.frozen(slots=False)
class Lost:
    """The round, and so the game, ended before enough cards were placed."""

    round: int
    #: The game's score.
    score: int
    #: How many cards were still face down.
    face_down: int
    elapsed: timedelta
    #: Why it was lost.
    loss: Loss = Loss.BLOCKED
    points: ClassVar[int] = 0


Event: TypeAlias = Dealt | Revealed | Placed | Misplaced | Rotated | Chosen | Adjusted | Won | Lost
