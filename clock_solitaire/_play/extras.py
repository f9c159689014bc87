"""What a play adds to its game."""

from datetime import date, timedelta
from typing import NamedTuple, TypeAlias

from .._cards.cards import Card
from .._cards.dial import Position
from .._engine.moves import Move

_CLOCK_ERROR = timedelta(minutes=1)  # By how much two workers' clocks may differ.

# A decision, and the host's moves and the card turned up that came after it.
Undone: TypeAlias = tuple[Move, ...]


class Clock(NamedTuple):
    """How a game's clock stands."""

    paused: bool  # Stopped by the player. The cards are hidden.
    waiting: bool  # Stopped until the next move. The cards show, unless it is also paused.
    waits: bool  # Whether it waits again after a restart, and when the rules change.
    at: timedelta  # When the game's time was last counted, from the epoch.

    def read_at(self, now: timedelta) -> "Clock":
        """Go on from a new reading, unless it is a little behind the last.

        That one may be from another worker, and to go back would count some time twice.
        """
        if now < self.at <= now + _CLOCK_ERROR:
            return self
        return Clock(self.paused, self.waiting, self.waits, now)


STOPPED = Clock(paused=True, waiting=False, waits=False, at=timedelta(0))


class Daily(NamedTuple):
    """What makes a game a deal of the day."""

    day: date
    chose_winnable: bool  # Its rules are winnable in any case.
    closes: timedelta | None = None  # When a ranked one can no longer be played, by its clock.

    def is_closed(self, now: timedelta) -> bool:
        return self.closes is not None and now >= self.closes


class UndoneMistake(NamedTuple):
    """A wrong placement that the game no longer shows, because of an undo or a restart."""

    round: int
    placed: int  # Cards placed in that round before it.
    card: Card
    position: Position  # The pile that was tried.
    target: Position  # The right pile.


class Baseline(NamedTuple):
    """For a drill, how the player did with such cards in the game before it."""

    game: str  # The id of the player's own game, to go back to.
    turns: bool  # Whether these are the cards after a turn. Otherwise they have the drilled ranks.
    cards: int
    missed: int
    think_time: timedelta | None


class Extras(NamedTuple):
    """All that a play adds to its game, but for its clock. An ordinary move changes none of it."""

    assisted: bool = False
    ranked: bool = False
    daily: Daily | None = None
    baseline: Baseline | None = None  # If it is a drill that followed another game.
    undone: tuple[Undone, ...] = ()  # The next to redo comes last.
    undone_mistakes: tuple[UndoneMistake, ...] = ()  # They still count. The last undone is last.
    notes: str = "{}"  # The app's own, as JSON.
