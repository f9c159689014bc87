"""The session: a game with a real clock, as a front end uses it."""

import copy
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import clock_solitaire as cs

from .._base.checks import check_function, check_type, wrong_type
from .._base.strict_json import MAX_SIZE
from .._play import actions
from .._play.play import Play, extras_of
from .._play.saves import check_notes, write_save
from ._live import LivePlay, time_by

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
        check_function("clock", clock)
        now = time_by(clock).total_seconds()
        self._live = LivePlay(Play.start(game, now, paused=paused, wait=wait, ranked=ranked), clock)

    @property
    def play(self) -> Play:
        """The session as it is now, as a value that never changes.

        Its time goes by ``clock`` if you gave one, and otherwise by :func:`time.time`.
        """
        self._live.take_notes()
        return self._live.look()

    @property
    def notes(self) -> dict[str, Any]:
        """Your app's own data, which is saved with the session. It must fit in JSON."""
        return self._live.notes

    @notes.setter
    def notes(self, notes: dict[str, Any]) -> None:
        self._live.notes = notes

    @property
    def game(self) -> cs.Game:
        """The game as it is now, time included. It is never in phase ``REVEAL``.

        It is lost as soon as its time runs out, so read it to learn of that.
        """
        return self._live.game()

    @property
    def paused(self) -> bool:
        """Whether the player has stopped the clock. Show no card while it is."""
        return self._live.play.paused

    @property
    def waiting(self) -> bool:
        """Whether the clock will start with the first move. The cards show meanwhile."""
        return self._live.play.waiting

    @property
    def ranked(self) -> bool:
        """Whether help and pauses are refused."""
        return self._live.play.ranked

    @property
    def over(self) -> bool:
        """Whether the game can go no further. Unlike a game, it knows of deals of the day."""
        return self._live.look().over

    @property
    def actions(self) -> frozenset[str]:
        """The methods that a player could use now. Enable your buttons by it.

        They are among ``pick``, ``hint``, ``undo``, ``redo``, ``restart``, ``resign``,
        ``pause``, ``resume`` and ``next_round``.

        >>> from clock_solitaire.session import Session
        >>> sorted(Session(cs.deal(61), ranked=True).actions)
        ['pick', 'resign']
        """
        return self._live.look().actions

    @property
    def assisted(self) -> bool:
        """Whether the player has had a hint, an undo or a restart, or the host has helped.

        Set it to True if you give help of your own. It cannot be set back.
        """
        return self._live.play.assisted

    @assisted.setter
    def assisted(self, value: bool) -> None:
        check_type("assisted", value, bool)
        if value:
            self._live.do(actions.Do.HELP)

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` would take back a decision now."""
        return "undo" in self.actions

    @property
    def can_redo(self) -> bool:
        """Whether :meth:`redo` would make a decision again now."""
        return "redo" in self.actions

    def pause(self) -> None:
        """Stop the clock."""
        self._live.do(actions.Do.PAUSE)

    def resume(self) -> None:
        """End a pause. The clock runs again, or waits if it was waiting."""
        self._live.do(actions.Do.RESUME)

    def apply(self, move: cs.Move) -> _Events:
        """Make any move, the player's or the host's, and give the events."""
        if not isinstance(move, cs.Move):
            raise wrong_type("move", "a Move, such as Reveal()", move)
        return self._live.do(move)

    def pick(self, position: cs.Position) -> _Events:
        """Do what picking a pile means, and give the events.

        That is to place the card, or to take the second chance there. In Watch
        it takes the pile's bottom card, as no other can win.
        """
        return self._live.do(actions.Pick(position))

    def click(self, position: cs.Position) -> _Events:
        """Do as :meth:`pick` does, but forgive a double click.

        A click on the same pile as the one before, within half a second, counts
        only if it is a right placement. Otherwise it gives no events. That would be
        a free guess, so a ranked session forgives nothing.
        """
        return self._live.do(actions.Click(position))

    def next_round(self, *, deck: Iterable[object] | None = None) -> _Events:
        """Do as :func:`clock_solitaire.next_round` does, and give the events."""
        return self.apply(cs.NextRound(deck))

    def resign(self) -> _Events:
        """Give up, and give the events."""
        return self.apply(cs.Resign())

    def hint(self) -> cs.Position:
        """Give the best pile to pick."""
        with self._live.lock:
            self._live.do(actions.Do.HINT)
            return cs.hint(self._live.play.game)

    def peek(self) -> dict[cs.Position, tuple[cs.Card, ...]]:
        """After a loss, give the face-down cards, as :func:`clock_solitaire.peek` does.

        Use it to show why the game was lost. A profile then knows that the deck has been seen.
        A ranked deal of the day refuses, since other players have yet to play its cards.
        """
        with self._live.lock:
            self._live.do(actions.Do.PEEK)
            return cs.peek(self._live.play.game)

    def undo(self) -> None:
        """Take back the player's last decision in this round, but not the time played.

        A decision is a placement, a second chance or giving up. Any moves that the
        host has made since then are taken back with it. Under ``card_time``, the card has its
        whole time again.
        """
        self._live.do(actions.Do.UNDO)

    def redo(self) -> _Events:
        """Make again what :meth:`undo` last took back, and give the events.

        Any new move ends the chance to redo.
        """
        return self._live.do(actions.Do.REDO)

    def restart(self) -> _Events:
        """Go back to the first deal and to zero time, and give the deal's events.

        It also works while paused, and the session then stays paused.
        """
        return self._live.do(actions.Restart(self._live.new_id()))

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
        check_notes(self.notes)
        play = self._live.snapshot(self._live.clock)
        return (
            play.dumps() if running or play.ranked else write_save(play.game, extras_of(play), None)
        )

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        rules: cs.Rules | None = None,
        clock: Callable[[], float] = time.monotonic,
        max_size: int = MAX_SIZE,
    ) -> "Session":
        """Load any save, as :func:`clock_solitaire.loads` does.

        The session starts paused, unless the save holds its clock.
        """
        play = Play.loads(text, rules=rules, max_size=max_size)
        session = cls(play.game, paused=True, clock=clock)
        session._live = LivePlay(play, clock)
        return session

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_live": copy.copy(self._live)}  # A copy plays on by itself.


def live_play_of(session: Session) -> LivePlay:
    check_type("session", session, Session)
    return session._live


def session_of(live: LivePlay) -> Session:
    session = Session.__new__(Session)
    session._live = live
    return session
