"""The one place where real time becomes game time."""

import time
from collections.abc import Callable
from datetime import timedelta

import attrs

import clock_solitaire as cs

from .._formats.sessions import Clock


@attrs.frozen(kw_only=True)
class Stopwatch:
    """A game and its clock. It never changes: each method gives a new one.

    Time becomes part of the game in two steps. To *read* the clock shows the time that has passed
    in `game`. To *count* that time makes it final. Until then it can be *skipped*, which is how a
    server leaves out time that the player was away.
    """

    clock: Callable[[], float]
    counted_game: cs.Game  # The game with only the time that has been counted.
    counted_at: float = 0  # What the clock read at the last count.
    read_at: float = 0  # What it read most recently.
    paused: bool = False  # Stopped by the player. The cards are hidden.
    waiting: bool = False  # Stopped until the next move. The cards show, unless it is also paused.
    waits: bool = False  # Whether it waits again after a restart, and when the rules change.

    @property
    def is_running(self) -> bool:
        return not self.paused and not self.waiting

    @property
    def game(self) -> cs.Game:
        """The game as it was when the clock was last read."""
        return cs.tick(self.counted_game, timedelta(seconds=self.read_at - self.counted_at))

    def read(self) -> "Stopwatch":
        """Look at the clock. If it has been set back, go on from its new time."""
        if not self.is_running:
            return self
        now = self.clock()
        if now < self.read_at:
            uncounted = self.read_at - self.counted_at
            return attrs.evolve(self, counted_at=now - uncounted, read_at=now)
        return attrs.evolve(self, read_at=now)

    def count(self) -> "Stopwatch":
        """Make the time that has been read final."""
        return self.with_game(self.game)

    def with_game(self, game: cs.Game) -> "Stopwatch":
        """Go on with a game that follows from `self.game`."""
        return attrs.evolve(self, counted_game=game, counted_at=self.read_at)

    def skip(self) -> "Stopwatch":
        """Leave out the time since the last count. A loss on time that has been seen stands."""
        game = self.game if self.game.phase.ended else self.counted_game
        now = self.clock()
        return attrs.evolve(self, counted_game=game, counted_at=now, read_at=now)

    def with_paused(self, paused: bool) -> "Stopwatch":
        return attrs.evolve(self._ready_to_switch(), paused=paused)

    def with_waiting(self, waiting: bool) -> "Stopwatch":
        return attrs.evolve(self._ready_to_switch(), waiting=waiting)

    def _ready_to_switch(self) -> "Stopwatch":
        """Time counts if the clock was running through it, and not if it was stopped."""
        return self.count() if self.is_running else self.skip()

    def reading_at(self, elapsed: timedelta) -> float:
        """What the clock read at that time in the game, if it has run ever since."""
        return self.counted_at - (self.counted_game.elapsed - elapsed).total_seconds()

    def save(self, next_clock: Callable[[], float]) -> Clock:
        """How it stands, for a stopwatch that will go on from `self.game` by *next_clock*."""
        if not self.is_running:
            moment = next_clock()
        elif next_clock is self.clock:
            moment = self.read_at
        else:
            moment = next_clock() - max(self.clock() - self.read_at, 0)
        at = timedelta(seconds=moment + _offset_in_saves(next_clock))
        return Clock(self.paused, self.waiting, self.waits, at)

    @classmethod
    def load(cls, game: cs.Game, saved: Clock, clock: Callable[[], float]) -> "Stopwatch":
        """Go on from a save. If the clock was running, its next reading has the time since."""
        moment = saved.at.total_seconds() - _offset_in_saves(clock)
        return cls(
            clock=clock,
            counted_game=game,
            counted_at=moment,
            read_at=moment,
            paused=saved.paused,
            waiting=saved.waiting,
            waits=saved.waits,
        )


def _offset_in_saves(clock: Callable[[], float]) -> float:
    """The default clock means nothing to another process, so saves go by the time of day."""
    return time.time() - time.monotonic() if clock is time.monotonic else 0
