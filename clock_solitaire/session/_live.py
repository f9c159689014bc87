"""A play in real time: the mutable part of a session."""

import contextlib
import copy
import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any

import clock_solitaire as cs

from .._base.strict_json import MAX_NOTES
from .._play.act import act, events_of
from .._play.actions import Action, Do, Fact, is_move
from .._play.play import (
    Play,
    clock_of,
    counted_to,
    extras_of,
    game_at,
    with_clock,
    with_extras,
    with_game,
)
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

    def __init__(self, play: Play, clock: Callable[[], float]) -> None:
        """The play's clock must be as `time_by` gives it."""
        self.clock, self.lock = clock, threading.RLock()
        self.is_lent = False
        self.new_id: Callable[[], str] = random_id  # For the game that a restart replaces.
        self._facts: list[Fact] | None = None
        self._load(play)
        self._last_reading: float | None = clock_of(play).at.total_seconds()

    def _load(self, play: Play) -> None:
        self.play = play
        self.notes: dict[str, Any] = json.loads(extras_of(play).notes)
        self._offset = time.time() - time.monotonic() if self.clock is time.monotonic else 0
        self._timed_out: cs.Game | None = None  # A loss that no move has yet reported.

    @contextlib.contextmanager
    def lent(self, play: Play, new_id: Callable[[], str] = random_id) -> Iterator[None]:
        """Go on from a play that a store has lent for this block. The player may then be away, so
        time passes only when they do something.
        """
        self._load(play)
        self.is_lent, self.new_id, self._last_reading = True, new_id, None
        try:
            yield
        finally:
            self.is_lent = False

    def collect_facts(self) -> list[Fact]:
        """Give a list, to which each later fact is added. Only a player's record needs them."""
        self._facts = []
        return self._facts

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
            game = game_at(self.play, self.now())
            return game if game.phase is self.play.game.phase else self.look().game

    def do(self, action: Action) -> tuple[cs.Event, ...]:
        """Do an action, and give the events that it added. Raises IllegalMoveError."""
        with self.lock:
            now = self.now()
            before = self._at(now)
            if before.game is self._timed_out and is_move(action) and not before.paused:
                self._timed_out = None
                return (before.game.events[-1],)
            self.advance(*act(before, action, now, is_stored=self.is_lent))
            return events_of(action, before, self.play)

    def advance(self, play: Play, facts: Sequence[Fact] = ()) -> None:
        self.play = play
        if self._facts is not None:
            self._facts += facts

    def snapshot(self, clock: Callable[[], float]) -> Play:
        """The play as it is now, with its notes, to go on by *clock* once it is loaded."""
        with self.lock:
            self.take_notes()
            play = self.look()
        if clock is not self.clock:
            return with_clock(play, at=time_by(clock))
        if self.is_lent:
            return play
        return with_game(play, play.game, clock_of(play).read_at(time_by(clock)))

    def take_notes(self) -> None:
        """Put the app's notes into the play, as far as they can be saved. See `check_notes`."""
        with self.lock:
            old = extras_of(self.play).notes
            notes = json.dumps(what_fits(self.notes, json.loads(old)))
            if notes != old and len(notes) <= MAX_NOTES:
                self.play = with_extras(self.play, notes=notes)

    def _at(self, now: timedelta) -> Play:
        """The play with its time counted. That count is not kept, because `web.handle` may yet
        learn that the player was away. But a loss on time is kept, once anyone has seen it.
        """
        play = self.play
        if self.is_lent and not play.game.phase.ended:
            return play  # Only an action counts a lent game's time.
        seen = counted_to(play, now)
        if seen.game.phase is not play.game.phase:
            self.advance(*act(play, Do.COUNT_TIME, now, is_stored=False))
            seen, self._timed_out = self.play, self.play.game
        elif play.game.phase.ended:  # A deal of the day may have closed between two rounds.
            self.play = seen
        return seen

    # A lock can be neither copied nor pickled. A copy also belongs to no player's record.

    def __getstate__(self) -> dict[str, Any]:
        unshared = {"lock": None, "_facts": None, "new_id": random_id, "is_lent": False}
        return vars(self) | unshared | {"notes": copy.copy(self.notes)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
