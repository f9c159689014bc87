"""The one place where real time becomes game time."""

import time
from collections.abc import Callable
from datetime import timedelta

import attrs

import clock_solitaire as cs

from .._formats.sessions import SavedClock


@attrs.define
class Stopwatch:
    """A game, and the time that has passed since it was set. It waits, runs or is paused."""

    clock: Callable[[], float]
    game: cs.Game
    paused: bool
    waiting: bool  # For the first move, once it is not paused.
    waits: bool  # Whether it waits again after a restart.
    _since: float = 0  # What the clock read when the game was set.
    _latest: float = 0  # The most that it has read since, so that time seen is never lost.

    def read(self) -> cs.Game:
        """The game as it is now."""
        if not self.paused and not self.waiting:
            self._latest = max(self._latest, self.clock())
        return self._as_last_read()

    def set(self, game: cs.Game) -> None:
        """Go on with a game that follows from the one last read."""
        self.game, self._since = game, self._latest

    def start(self) -> None:
        """Count from now."""
        self._since = self._latest = self.clock()

    def skip(self) -> None:
        """Leave out the time since the game was set, unless it has been seen to run out."""
        if self.has_run_out:
            self.set(self._as_last_read())
        self.start()

    @property
    def has_run_out(self) -> bool:
        """Whether time has been seen to run out since the game was set."""
        return self._as_last_read().phase is not self.game.phase

    def save(self, reader: Callable[[], float]) -> tuple[cs.Game, SavedClock]:
        """The game and the clock as they are now, for a stopwatch whose clock is *reader*.

        Time that is saved is never skipped.
        """
        if not (game := self.read()).phase.ended:  # A loss on time is still to be told.
            self.set(game)
        running = not self.paused and not self.waiting
        now = self._latest if running and reader is self.clock else reader()
        at = timedelta(seconds=now + _to_shared_time(reader))
        return game, SavedClock(self.paused, self.waiting, self.waits, at)

    def load(self, saved: SavedClock) -> None:
        """Go on from a saved clock. If it was running, the time since then counts."""
        self.paused, self.waiting, self.waits, at = saved
        self._since = self._latest = at.total_seconds() - _to_shared_time(self.clock)

    def reading_at(self, elapsed: timedelta) -> float:
        """What the clock read at that time in the game, if it has run ever since."""
        return self._since - (self.game.elapsed - elapsed).total_seconds()

    def _as_last_read(self) -> cs.Game:
        return cs.tick(self.game, timedelta(seconds=self._latest - self._since))


def _to_shared_time(clock: Callable[[], float]) -> float:
    """The default clock means nothing to another process, so saves go by the time of day."""
    return time.time() - time.monotonic() if clock is time.monotonic else 0
