"""The session: a clock, help and redo round a game."""

import copy
import functools
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple, TypeAlias

import clock_solitaire as cs

from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from .._formats.saves import read_save, write_save
from .._formats.sessions import Extras
from ._decisions import (
    Undone,
    is_begun,
    is_right,
    move_for,
    take_back,
    why_no_undo,
    with_card_in_hand,
)

DOUBLE_CLICK = 0.5  # Seconds.

_Events: TypeAlias = tuple[cs.Event, ...]


class _Moment(NamedTuple):
    """A game, and what the clock read then. It is replaced whole, so readers need no lock."""

    game: cs.Game
    clock: float | None  # None while paused.

    def at(self, now: float) -> cs.Game:
        if self.clock is None:
            return self.game
        return cs.tick(self.game, timedelta(seconds=max(now - self.clock, 0)))


class Session:
    """Keeps the time, turns up each next card, and remembers help and what was undone.

    >>> from clock_solitaire.session import Session
    >>> session = Session(cs.deal(61))
    >>> [type(event).__name__ for event in session.pick(cs.Position(11))]
    ['Placed', 'Revealed']
    >>> session.undo()
    >>> session.can_redo, session.assisted
    (True, True)

    While it is paused, it refuses every move, hint, undo and redo with an
    :class:`~clock_solitaire.IllegalMoveError`. If time runs out before a move, that
    move is not made, and its one event is the loss. Any thread may use a session.

    :param game: A new or loaded game. Its time runs on from now.
    :param paused: Start with the clock stopped.
    :param clock: Gives the time in seconds.
    """

    def __init__(
        self, game: cs.Game, *, paused: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        check_type("game", game, cs.Game)
        if not callable(clock):
            raise wrong_type("clock", "a function", clock)
        #: Your app's own data, which is saved with the session. It must fit in JSON.
        self.notes: dict[str, Any] = {}
        self._clock = clock
        self._moment = _Moment(with_card_in_hand(game), None if paused else clock())
        self._undone: tuple[Undone, ...] = ()  # The next to redo comes last.
        self._assisted = False
        # For a profile, which may not be saved until later: the game as it stood when help
        # was first taken, and the games that restarts have replaced.
        self._before_help: cs.Game | None = None
        self._before_restarts: tuple[cs.Game, ...] = ()
        self._last_click: tuple[cs.Position, float] | None = None
        self._lock = threading.RLock()

    @property
    def game(self) -> cs.Game:
        """The game as it is now, time included. It is never in phase ``REVEAL``.

        It is lost as soon as its time limit passes, so read it to learn of that.
        """
        return self._moment.at(self._clock())

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped. Show no card while it is."""
        return self._moment.clock is None

    @property
    def assisted(self) -> bool:
        """Whether the player has had a hint, an undo or a restart.

        Set it to True if you give help of your own. It cannot be set back.
        """
        return self._assisted

    @assisted.setter
    def assisted(self, value: bool) -> None:
        check_type("assisted", value, bool)
        if value and not self._assisted:
            self._assisted, self._before_help = True, self.game

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision that :meth:`undo` could take back."""
        return why_no_undo(self.game) is None

    @property
    def can_redo(self) -> bool:
        """Whether there is a decision that :meth:`redo` could make again."""
        return bool(self._undone) and not self.game.phase.ended

    def pause(self) -> None:
        """Stop the clock."""
        with self._lock:
            self._moment = _Moment(self.game, None)

    def resume(self) -> None:
        """Start the clock again."""
        with self._lock:
            if self.paused:
                self._moment = _Moment(self._moment.game, self._clock())

    def apply(self, move: cs.Move) -> _Events:
        """Make any move, the player's or the host's, and give the events."""
        return self._play(lambda game: cs.apply(game, move))

    def pick(self, position: cs.Position) -> _Events:
        """Do what picking a pile means, and give the events.

        That is to place the card, or to take the second chance there. In Watch
        it takes the pile's bottom card, as no other can win.
        """
        return self._play(lambda game: cs.apply(game, move_for(game, position)))

    def click(self, position: cs.Position) -> _Events:
        """Do as :meth:`pick` does, but forgive a double click.

        A click on the same pile as the one before, within half a second, counts
        only if it is a right placement. Otherwise it gives no events.
        """
        with self._lock:
            self._refuse_if_paused()
            last, now = self._last_click, self._clock()
            self._last_click = position, now
            again = last is not None and last[0] is position and now - last[1] <= DOUBLE_CLICK
            return () if again and not is_right(self.game, position) else self.pick(position)

    def next_round(self) -> _Events:
        """Deal the next round after a win, and give the events."""
        return self.apply(cs.NextRound())

    def resign(self) -> _Events:
        """Give up, and give the events."""
        return self.apply(cs.Resign())

    def hint(self) -> cs.Position:
        """Give the best pile to pick."""
        with self._lock:
            self._refuse_if_paused()
            position = cs.hint(self.game)
            self.assisted = True
            return position

    def undo(self) -> None:
        """Take back the player's last decision in this round, but not the time played.

        A decision is a placement, a second chance or giving up. Any moves that the
        host has made since then are taken back with it.
        """
        with self._lock:
            self._refuse_if_paused()
            now = self._clock()
            game, undone = take_back(self._moment.at(now))
            self.assisted = True
            self._moment, self._undone = (
                _Moment(with_card_in_hand(game), now),
                (*self._undone, undone),
            )

    def redo(self) -> _Events:
        """Make again what :meth:`undo` last took back, and give the events.

        Any new move ends the chance to redo.
        """
        with self._lock:
            self._refuse_if_paused()
            if not self.can_redo:
                raise refusal("no_redo", "cannot redo: nothing has been undone since the last move")
            *others, moves = self._undone
            events = self._play(lambda game: functools.reduce(cs.apply, moves, game))
            self._undone = tuple(others)
            return events

    def restart(self) -> _Events:
        """Go back to the first deal and to zero time, and give the deal's events.

        It also works while paused, and the session then stays paused.
        """
        with self._lock:
            self.assisted, old = True, self.game
            if is_begun(old):
                self._before_restarts = (*self._before_restarts[-9:], old)
            game = with_card_in_hand(cs.restart(old))
            self._moment = _Moment(game, None if self.paused else self._clock())
            self._undone = ()
            return tuple(game.events)

    def dumps(self) -> str:
        """Give a save that also holds ``assisted``, ``notes`` and what can be redone.

        :func:`clock_solitaire.loads` reads it too, and gives only the game.

        :raises TypeError: If ``notes`` holds something that JSON cannot.
        :raises ValueError: If ``notes`` is over 500,000 characters of JSON.
        """
        with self._lock:
            now = self._clock()
            game = self._moment.at(now)
            if not self.paused and not game.phase.ended:  # Time that is saved is never taken off.
                self._moment = _Moment(game, now)
            return write_save(game, Extras(self._assisted, self._undone, self.notes))

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        rules: cs.Rules | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> "Session":
        """Load any save, as :func:`clock_solitaire.loads` does. The session starts paused."""
        game, extras = read_save(text, rules)
        session = cls(game, paused=True, clock=clock)
        session._assisted, session._undone, session.notes = extras
        return session

    def _play(self, make: Callable[[cs.Game], cs.Game]) -> _Events:
        with self._lock:
            self._refuse_if_paused()
            now, before = self._clock(), self._moment.game
            game = self._moment.at(now)
            if game.phase is before.phase:  # Otherwise time has just run out.
                game = with_card_in_hand(make(game))
            self._moment = _Moment(game, now)
            if events := tuple(game.events[len(before.events) :]):
                self._undone = ()
            return events

    def _settle_clock(self, *, count: bool) -> None:
        """Count the time since this was last called or a move was made, or else leave it out."""
        if not self.paused:
            now = self._clock()
            self._moment = _Moment(self._moment.at(now) if count else self._moment.game, now)

    def _refuse_if_paused(self) -> None:
        if self.paused:
            raise refusal("paused", "the game is paused: resume it first")

    # A lock can be neither copied nor pickled, so each copy gets its own.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None, "notes": copy.copy(self.notes)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
