"""The session: a clock, help and redo round a game."""

import copy
import functools
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

import clock_solitaire as cs

from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from .._engine.history import cards_placed, is_begun
from .._formats.saves import read_save, write_save
from .._formats.sessions import Extras, checked_notes
from ._decisions import (
    Undone,
    is_right,
    last_pick,
    move_for,
    take_back,
    why_no_undo,
    with_card_in_hand,
)
from ._stopwatch import Stopwatch

DOUBLE_CLICK = 0.5  # Seconds.
_MOST_RESTARTS = 10  # That are remembered until a profile stores them.
_NOT_WHEN_RANKED = {"hint", "undo", "redo", "restart", "pause"}

_Events: TypeAlias = tuple[cs.Event, ...]


class Milestone(NamedTuple):
    """Something done that the game no longer shows, with the game as it stood before.

    A *peek* is any sight of cards that are now face down: by asking why, or before an undo.
    """

    kind: Literal["first help", "restart", "peek"]
    game: cs.Game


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
    :param wait: Start the clock with the player's first move, and again after a restart.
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
        self._watch = Stopwatch(clock, with_card_in_hand(game), bool(paused), wait, wait)
        self._watch.start()
        self._ranked, self._assisted = ranked, False
        self._undone: tuple[Undone, ...] = ()  # The next to redo comes last.
        self._milestones: tuple[Milestone, ...] = ()
        self._last_click: tuple[cs.Position, float] | None = None
        self._lock = threading.RLock()

    @property
    def game(self) -> cs.Game:
        """The game as it is now, time included. It is never in phase ``REVEAL``.

        It is lost as soon as its time limit passes, so read it to learn of that.
        """
        with self._lock:
            return self._watch.read()

    @property
    def paused(self) -> bool:
        """Whether the player has stopped the clock. Show no card while it is."""
        return self._watch.paused

    @property
    def waiting(self) -> bool:
        """Whether the clock will start with the first move. The cards show meanwhile."""
        return self._watch.waiting and not self.paused

    @property
    def ranked(self) -> bool:
        """Whether help and pauses are refused."""
        return self._ranked

    @property
    def actions(self) -> frozenset[str]:
        """The methods that a player could use now. Enable your buttons by it.

        They are among ``pick``, ``hint``, ``undo``, ``redo``, ``restart``, ``resign``,
        ``pause``, ``resume`` and ``next_round``.

        >>> from clock_solitaire.session import Session
        >>> sorted(Session(cs.deal(61), ranked=True).actions)
        ['pick', 'resign']
        """
        with self._lock:
            if self.paused:
                return frozenset({"resume", "restart"})
            phase = self.game.phase
            usable = dict.fromkeys(["pick", "hint", "resign", "pause"], not phase.ended)
            usable |= {"undo": self.can_undo, "redo": self.can_redo, "restart": True}
            usable["next_round"] = phase is cs.Phase.WON
        names = frozenset(name for name in usable if usable[name])
        return names - _NOT_WHEN_RANKED if self._ranked else names

    @property
    def assisted(self) -> bool:
        """Whether the player has had a hint, an undo or a restart.

        Set it to True if you give help of your own. It cannot be set back.
        """
        return self._assisted

    @assisted.setter
    def assisted(self, value: bool) -> None:
        check_type("assisted", value, bool)
        with self._lock:
            if value and not self._assisted:
                self._note("first help")
                self._assisted = True

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision that :meth:`undo` could take back."""
        return not self._ranked and why_no_undo(self.game) is None

    @property
    def can_redo(self) -> bool:
        """Whether there is a decision that :meth:`redo` could make again."""
        return bool(self._undone) and not self.game.phase.ended

    def pause(self) -> None:
        """Stop the clock."""
        with self._lock:
            self._refuse_if_ranked("pause")
            self._watch.set(self.game)
            self._watch.paused = True

    def resume(self) -> None:
        """End a pause. The clock runs again, or waits if it was waiting."""
        with self._lock:
            if self.paused:
                self._watch.paused = False
                self._watch.start()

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
            last, now, game = self._last_click, self._watch.clock(), self.game
            self._last_click = position, now
            again = last is not None and last[0] is position and now - last[1] <= DOUBLE_CLICK
            return () if again and not is_right(game, position) else self.pick(position)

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
            self._note("peek")
            return cs.peek(self.game)

    def undo(self) -> None:
        """Take back the player's last decision in this round, but not the time played.

        A decision is a placement, a second chance or giving up. Any moves that the
        host has made since then are taken back with it.
        """
        with self._lock:
            self._refuse_if_ranked("undo")
            self._refuse_if_paused()
            game, undone = take_back(self.game)
            self.assisted = True
            if cards_placed(self.game):
                self._note("peek")
            self._watch.set(with_card_in_hand(game))
            self._undone += (undone,)

    def redo(self) -> _Events:
        """Make again what :meth:`undo` last took back, and give the events.

        Any new move ends the chance to redo.
        """
        with self._lock:
            self._refuse_if_ranked("redo")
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
            self._refuse_if_ranked("restart")
            self.assisted = True
            if is_begun(self.game):
                self._note("restart", most=_MOST_RESTARTS)
            game, watch = with_card_in_hand(cs.restart(self.game)), self._watch
            watch.game, watch.waiting, self._undone = game, watch.waits, ()
            watch.start()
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
        game, extras = self._state(self._watch.clock)
        return write_save(game, extras if running or self._ranked else extras._replace(clock=None))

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
        return cls._from_state(*read_save(text, rules), clock)

    def _state(self, reader: Callable[[], float]) -> tuple[cs.Game, Extras]:
        with self._lock:
            game, clock = self._watch.save(reader)
            notes = checked_notes(self.notes)
            return game, Extras(self._assisted, self._undone, notes, self._ranked, clock)

    @classmethod
    def _from_state(cls, game: cs.Game, extras: Extras, clock: Callable[[], float]) -> "Session":
        session = cls(game, paused=True, clock=clock)
        session._assisted, session._undone, notes, session._ranked, saved_clock = extras
        session.notes = copy.deepcopy(notes)
        if saved_clock:
            session._watch.load(saved_clock)
            if click := last_pick(game):
                session._last_click = click.position, session._watch.reading_at(click.elapsed)
        return session

    def _play(self, make: Callable[[cs.Game], cs.Game]) -> _Events:
        with self._lock:
            self._refuse_if_paused()
            watch = self._watch
            before, game = watch.game, watch.read()
            if game.phase is before.phase:  # Otherwise time has just run out.
                game = with_card_in_hand(make(game))
            watch.set(game)
            if events := tuple(game.events[len(before.events) :]):
                self._undone = ()
                if watch.waiting and not isinstance(events[0], cs.Rotated | cs.Adjusted):
                    watch.waiting = False
                    watch.start()
            return events

    def _note(self, kind: Literal["first help", "restart", "peek"], most: int = 1) -> None:
        same = [each for each in self._milestones if each.kind == kind]
        others = [each for each in self._milestones if each.kind != kind]
        self._milestones = (*others, *[*same, Milestone(kind, self.game)][-most:])

    def _refuse_if_paused(self) -> None:
        if self.paused:
            raise refusal("paused", "the game is paused: resume it first")

    def _refuse_if_ranked(self, action: str) -> None:
        if self._ranked:
            raise refusal("ranked", f"cannot {action}: the game is ranked")

    # A lock can be neither copied nor pickled, so each copy gets its own.

    def __getstate__(self) -> dict[str, Any]:
        own = {"notes": copy.copy(self.notes), "_watch": copy.copy(self._watch)}
        return vars(self) | own | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
