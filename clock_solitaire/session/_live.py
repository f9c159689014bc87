"""A play in real time: the mutable part of a session."""

import copy
import json
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

import clock_solitaire as cs

from .._base.strict_json import MAX_NOTES
from .._engine.state import events_after
from .._play.act import act
from .._play.actions import Action, AnyMove, CountTime, Fact
from .._play.play import Play
from .._play.saves import what_fits


def time_by(clock: Callable[[], float]) -> timedelta:
    """What a clock reads, as it is stored. The default clock means nothing to another process, so
    the time of day stands in for it.
    """
    return timedelta(seconds=time.time() if clock is time.monotonic else clock())


def random_id() -> str:
    return secrets.token_hex(8)


class LivePlay:
    """Holds the latest `Play`, reads a clock for it, and lets one thread at a time change it.

    `Session` is its public face. `Profile`, `web.Games` and `web.handle` use it directly.
    """

    def __init__(self, play: Play, clock: Callable[[], float], *, is_lent: bool = False) -> None:
        self.clock, self.lock = clock, threading.RLock()
        self.facts: list[Fact] | None = None  # They are kept only for a player's record.
        self.new_id: Callable[[], str] = random_id  # For the game that a restart replaces.
        self.load(play, is_lent=is_lent)

    def load(self, play: Play, *, is_lent: bool) -> None:
        """Go on from a play whose clock is as `time_by` gives it.

        :param is_lent: Whether a store has lent it for one block. The player may then be away,
            so time passes only when they do something.
        """
        self.play, self.is_lent = play, is_lent
        self.notes: dict[str, Any] = json.loads(play.notes)
        self._offset = time.time() - time.monotonic() if self.clock is time.monotonic else 0
        self._last_reading = None if is_lent else play.clock.at.total_seconds()
        self._timed_out: cs.Game | None = None  # A loss that no move has yet reported.

    def now(self) -> timedelta:
        """Read the clock. If it has been set back, go on from its last reading."""
        reading = self.clock() + self._offset
        if self._last_reading is not None and reading < self._last_reading:
            self._offset += self._last_reading - reading
            reading = self._last_reading
        self._last_reading = reading
        return timedelta(0, reading)

    def look(self) -> Play:
        """The play as it is now."""
        with self.lock:
            return self._at(self.now())

    def game(self) -> cs.Game:
        """The same as `look().game`, but quicker. A front end asks for it at every frame."""
        with self.lock:
            if self.is_lent:
                return self.play.game
            game = self.play.game_at(self.now())
            return game if game.phase is self.play.game.phase else self.look().game

    def do(self, action: Action) -> tuple[cs.Event, ...]:
        """Do an action, and give the events that it added. Raises IllegalMoveError."""
        with self.lock:
            now = self.now()
            before = self._at(now)
            has_timed_out = before.game is self._timed_out
            if has_timed_out and isinstance(action, AnyMove) and not before.clock.paused:
                self._timed_out = None
                return (before.game.events[-1],)
            self.advance(*act(before, action, now, is_stored=self.is_lent))
            return events_after(self.play.game, before.game)

    def advance(self, play: Play, facts: Sequence[Fact] = ()) -> None:
        self.play = play
        if self.facts is not None:
            self.facts += facts

    def snapshot(self, clock: Callable[[], float]) -> Play:
        """The play as it is now, with its notes, to go on by *clock* once it is loaded."""
        with self.lock:
            self.take_notes()
            play = self.look()
        if clock is not self.clock:
            return play.with_clock(play.clock._replace(at=time_by(clock)))
        return play if self.is_lent else play.with_clock(play.clock.read_at(time_by(clock)))

    def take_notes(self) -> None:
        """Put the app's notes into the play, as far as they can be saved. See `check_notes`."""
        with self.lock:
            notes = json.dumps(what_fits(self.notes, json.loads(self.play.notes)))
            if notes != self.play.notes and len(notes) <= MAX_NOTES:
                self.play = self.play._replace(notes=notes)

    def _at(self, now: timedelta) -> Play:
        """The time is shown but not yet made final, because `web.handle` may learn that the player
        was away. An end that time brings is final once it has been seen.
        """
        play = self.play
        if self.is_lent and not play.game.phase.ended:
            return play  # Only an action counts a lent game's time.
        seen = play.at(now)
        if seen.game.phase is not play.game.phase:
            self.advance(*act(play, CountTime(), now, is_stored=False))
            seen, self._timed_out = self.play, self.play.game
        elif play.daily and seen.over and not play.over:  # It has closed between two rounds.
            self.play = seen
        return seen

    # A lock can be neither copied nor pickled. A copy also belongs to no player's record.

    def __getstate__(self) -> dict[str, Any]:
        unshared = {"lock": None, "facts": None, "new_id": random_id, "is_lent": False}
        return vars(self) | unshared | {"notes": copy.copy(self.notes)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
