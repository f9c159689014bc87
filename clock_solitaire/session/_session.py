"""The session: a clock, help and redo round a game."""

import copy
import functools
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import attrs

import clock_solitaire as cs

from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from .._engine.history import cards_placed, is_begun
from .._formats.saves import read_save, write_save
from .._formats.sessions import Extras, checked_notes
from .._play.decisions import has_new_rules, is_right, move_for, take_back, with_card_in_hand
from ._state import Click, State
from ._stopwatch import Stopwatch

DOUBLE_CLICK = 0.5  # Seconds.

_Events: TypeAlias = tuple[cs.Event, ...]


class Session:
    """Keeps the time, turns up each next card, and remembers help and what was undone.

    >>> from clock_solitaire.session import Session
    >>> session = Session(cs.deal(61))
    >>> [type(event).__name__ for event in session.pick(cs.Position(11))]
    ['Placed', 'Revealed']
    >>> session.undo()
    >>> session.can_redo, session.assisted
    (True, True)

    The clock is waiting, running or paused. While it is paused, the session refuses every
    move, hint, undo and redo with an :class:`~clock_solitaire.IllegalMoveError`. If time runs
    out before a move, that move is not made, and its one event is the loss. Any thread may use
    a session.

    :param game: A new or loaded game. Its time runs on from now.
    :param paused: Start with the clock stopped.
    :param clock: Gives the time in seconds.
    :param wait: Start the clock with the player's first move. It waits again after a restart, and
        at the start of a round whose rules are new.
    :param ranked: Refuse hint, undo, redo, restart and pause.
    """

    def __init__(
        self,
        game: cs.Game,
        *,
        paused: bool = False,
        clock: Callable[[], float] = time.monotonic,
        wait: bool = False,
        ranked: bool = False,
    ) -> None:
        check_type("game", game, cs.Game)
        check_type("wait", wait, bool)
        check_type("ranked", ranked, bool)
        if not callable(clock):
            raise wrong_type("clock", "a function", clock)
        if paused and ranked:
            raise ValueError("a ranked session cannot be paused: pass wait=True instead")
        #: Your app's own data, which is saved with the session. It must fit in JSON.
        self.notes: dict[str, Any] = {}
        stopwatch = Stopwatch(
            clock=clock,
            counted_game=with_card_in_hand(game),
            paused=bool(paused),
            waiting=wait,
            waits=wait,
        )
        self._state = State(stopwatch=stopwatch.skip(), ranked=ranked)
        self._clock_holders = 0  # While there are any, looking does not read the clock.
        self._lock = threading.RLock()

    @property
    def game(self) -> cs.Game:
        """The game as it is now, time included. It is never in phase ``REVEAL``.

        It is lost as soon as its time runs out, so read it to learn of that.
        """
        return self._look().game

    @property
    def paused(self) -> bool:
        """Whether the player has stopped the clock. Show no card while it is."""
        return self._state.stopwatch.paused

    @property
    def waiting(self) -> bool:
        """Whether the clock will start with the first move. The cards show meanwhile."""
        return self._state.stopwatch.waiting and not self.paused

    @property
    def ranked(self) -> bool:
        """Whether help and pauses are refused."""
        return self._state.ranked

    @property
    def actions(self) -> frozenset[str]:
        """The methods that a player could use now. Enable your buttons by it.

        They are among ``pick``, ``hint``, ``undo``, ``redo``, ``restart``, ``resign``,
        ``pause``, ``resume`` and ``next_round``.

        >>> from clock_solitaire.session import Session
        >>> sorted(Session(cs.deal(61), ranked=True).actions)
        ['pick', 'resign']
        """
        return self._look().actions

    @property
    def assisted(self) -> bool:
        """Whether the player has had a hint, an undo or a restart.

        Set it to True if you give help of your own. It cannot be set back.
        """
        return self._state.assisted

    @assisted.setter
    def assisted(self, value: bool) -> None:
        check_type("assisted", value, bool)
        if value:
            with self._lock:
                self._state = self._look().with_help()

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision that :meth:`undo` could take back."""
        return self._look().can_undo

    @property
    def can_redo(self) -> bool:
        """Whether there is a decision that :meth:`redo` could make again."""
        return self._look().can_redo

    def pause(self) -> None:
        """Stop the clock."""
        with self._lock:
            self._refuse_if_ranked("pause")
            state = self._state.count_time()
            self._state = state.with_stopwatch(state.stopwatch.with_paused(True))

    def resume(self) -> None:
        """End a pause. The clock runs again, or waits if it was waiting."""
        with self._lock:
            self._state = self._state.resume()

    def apply(self, move: cs.Move) -> _Events:
        """Make any move, the player's or the host's, and give the events."""
        by_host = isinstance(move, cs.Adjust | cs.Rotate | cs.Tick)
        return self._play(lambda game: cs.apply(game, move), by_host=by_host)

    def pick(self, position: cs.Position) -> _Events:
        """Do what picking a pile means, and give the events.

        That is to place the card, or to take the second chance there. In Watch
        it takes the pile's bottom card, as no other can win.
        """
        return self._play(lambda game: cs.apply(game, move_for(game, position)))

    def click(self, position: cs.Position) -> _Events:
        """Do as :meth:`pick` does, but forgive a double click.

        A click on the same pile as the one before, within half a second, counts
        only if it is a right placement. Otherwise it gives no events. That would be
        a free guess, so a ranked session forgives nothing.
        """
        with self._lock:
            self._refuse_if_paused()
            last, now = self._state.last_click, self._state.stopwatch.clock()
            self._state = attrs.evolve(self._state, last_click=Click(position, now))
            is_double = last and last.position is position and 0 <= now - last.at <= DOUBLE_CLICK
            if is_double and not self.ranked and not is_right(self.game, position):
                return ()
            return self.pick(position)

    def next_round(self, *, deck: Iterable[object] | None = None) -> _Events:
        """Do as :func:`clock_solitaire.next_round` does, and give the events."""
        return self.apply(cs.NextRound(deck))

    def resign(self) -> _Events:
        """Give up, and give the events."""
        return self.apply(cs.Resign())

    def hint(self) -> cs.Position:
        """Give the best pile to pick."""
        with self._lock:
            self._refuse_if_ranked("give a hint")
            self._refuse_if_paused()
            position = cs.hint(self.game)
            self.assisted = True
            return position

    def peek(self) -> dict[cs.Position, tuple[cs.Card, ...]]:
        """After a loss, give the face-down cards, as :func:`clock_solitaire.peek` does.

        Use it to show why the game was lost. A profile then knows that the deck has been seen.
        """
        with self._lock:
            if self.game.phase is not cs.Phase.LOST:
                raise refusal("not_now", "cannot show the face-down cards: the game is not lost")
            self._state = self._state.with_milestone("peek")
            return cs.peek(self.game)

    def undo(self) -> None:
        """Take back the player's last decision in this round, but not the time played.

        A decision is a placement, a second chance or giving up. Any moves that the
        host has made since then are taken back with it. Under ``card_time``, the card has its
        whole time again.
        """
        with self._lock:
            self._refuse_if_ranked("undo")
            self._refuse_if_paused()
            before = self._read_clock().game
            game, undone = take_back(before)
            state = self._state.with_help()
            if cards_placed(before):
                state = state.with_milestone("peek")
            if before.phase.ended:
                state = state.with_milestone("undone ending")
            stopwatch = state.stopwatch.with_game(with_card_in_hand(game))
            self._state = attrs.evolve(state, stopwatch=stopwatch, undone=(*state.undone, undone))

    def redo(self) -> _Events:
        """Make again what :meth:`undo` last took back, and give the events.

        Any new move ends the chance to redo.
        """
        with self._lock:
            self._refuse_if_ranked("redo")
            self._refuse_if_paused()
            if not self.can_redo:
                raise refusal("no_redo", "cannot redo: nothing has been undone since the last move")
            *others, moves = self._state.undone
            events = self._play(lambda game: functools.reduce(cs.apply, moves, game))
            self._state = attrs.evolve(self._state, undone=tuple(others))
            return events

    def restart(self) -> _Events:
        """Go back to the first deal and to zero time, and give the deal's events.

        It also works while paused, and the session then stays paused.
        """
        with self._lock:
            self._refuse_if_ranked("restart")
            state = self._look().with_help()
            if is_begun(state.game):
                state = state.with_milestone("restart")
            game = with_card_in_hand(cs.restart(state.game))
            stopwatch = state.stopwatch.with_game(game).skip()
            stopwatch = stopwatch.with_waiting(stopwatch.waits)
            self._state = attrs.evolve(state, stopwatch=stopwatch, undone=())
            return tuple(game.events)

    def dumps(self, *, running: bool = False) -> str:
        """Give a save that also holds ``assisted``, ``notes`` and what can be redone.

        :func:`clock_solitaire.loads` reads it too, and gives only the game.

        :param running: Also save the clock, so that :meth:`loads` goes on from there. The time
            between counts if the clock was running. It goes by :func:`time.time`, or by
            ``clock`` if you gave one. A ranked session is always saved so.
        :raises TypeError: If ``notes`` holds something that JSON cannot.
        :raises ValueError: If ``notes`` is over 500,000 characters of JSON.
        """
        check_type("running", running, bool)
        game, extras = self._save(self._state.stopwatch.clock)
        return write_save(game, extras if running or self.ranked else extras._replace(clock=None))

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        rules: cs.Rules | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> "Session":
        """Load any save, as :func:`clock_solitaire.loads` does.

        The session starts paused, unless the save holds its clock.
        """
        return cls._load(*read_save(text, rules), clock)

    def _save(self, next_clock: Callable[[], float]) -> tuple[cs.Game, Extras]:
        with self._lock:
            state = self._look()
            # Time that has been saved is never skipped. But a loss on time is left uncounted,
            # so that the next move still gives its event.
            if not state.game.phase.ended:
                self._state = state.with_stopwatch(state.stopwatch.count())
            notes, clock = checked_notes(self.notes), state.stopwatch.save(next_clock)
            return state.game, Extras(state.assisted, state.undone, notes, state.ranked, clock)

    @classmethod
    def _load(cls, game: cs.Game, extras: Extras, clock: Callable[[], float]) -> "Session":
        session = cls(game, paused=True, clock=clock)
        session._state = State.load(game, extras, clock)
        session.notes = copy.deepcopy(extras.notes)
        return session

    def _look(self) -> State:
        """The state as it is now, or while the clock is held, as it was last read."""
        with self._lock:
            return self._state if self._clock_holders else self._read_clock()

    def _read_clock(self) -> State:
        self._state = self._state.with_stopwatch(self._state.stopwatch.read())
        return self._state

    def _play(self, make: Callable[[cs.Game], cs.Game], *, by_host: bool = False) -> _Events:
        with self._lock:
            self._refuse_if_paused()
            stopwatch = (self._look() if by_host else self._read_clock()).stopwatch
            before, game = stopwatch.counted_game, stopwatch.game
            if game.phase is before.phase:  # Otherwise time has just run out.
                game = with_card_in_hand(make(game))
            stopwatch = stopwatch.with_game(game)
            events = tuple(game.events[len(before.events) :])
            if events and stopwatch.waiting and not by_host:
                stopwatch = stopwatch.with_waiting(False)
            if stopwatch.waits and game.round > before.round and has_new_rules(game):
                stopwatch = stopwatch.with_waiting(True)  # So that the player can read what is new.
            undone = () if events else self._state.undone
            self._state = attrs.evolve(self._state, stopwatch=stopwatch, undone=undone)
            return events

    def _refuse_if_paused(self) -> None:
        if self.paused:
            raise refusal("paused", "the game is paused: resume it first")

    def _refuse_if_ranked(self, action: str) -> None:
        if self.ranked:
            raise refusal("ranked", f"cannot {action}: the game is ranked")

    # A lock can be neither copied nor pickled, so each copy gets its own.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"notes": copy.copy(self.notes), "_clock_holders": 0, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
