"""A game as a person plays it, with a real clock and a disk.

The core is pure. This is the small, mutable shell that every interactive front
end would otherwise write for itself.
"""

import os
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

import clock_solitaire as cs

from ._checks import check_type

__all__ = ["Session", "write_atomically"]


class Session:
    """Keeps the time, turns up each next card, and takes no move while paused.

    >>> from clock_solitaire.session import Session
    >>> session = Session(cs.deal(61))
    >>> [type(event).__name__ for event in session.pick(cs.Position(11))]
    ['Placed', 'Revealed']
    >>> session.pause()
    >>> session.pick(cs.Position(1))
    Traceback (most recent call last):
    clock_solitaire.IllegalMoveError: the game is paused: resume it first

    :param game: A new or loaded game. Its time runs on from now.
    :param paused: Start with the clock stopped.
    :param clock: Gives the time in seconds.
    """

    def __init__(
        self, game: cs.Game, *, paused: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        check_type("game", game, cs.Game)
        self._game = _with_card_in_hand(game)
        self._clock = clock
        self._since: float | None = None if paused else clock()

    @property
    def game(self) -> cs.Game:
        """The game as it is now, time included. It is never in phase ``REVEAL``."""
        if self._since is not None:
            now = self._clock()
            self._game = cs.tick(self._game, timedelta(seconds=max(now - self._since, 0)))
            self._since = now
        return self._game

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped. Show no card while it is."""
        return self._since is None

    def pause(self) -> None:
        """Stop the clock."""
        self._game, self._since = self.game, None

    def resume(self) -> None:
        """Start the clock again."""
        if self._since is None:
            self._since = self._clock()

    def pick(self, position: cs.Position) -> tuple[cs.Event, ...]:
        """Do what clicking on a pile means, and give the events.

        That is to place the card, or to take the second chance there. In Watch
        it takes the pile's bottom card, as no other can win.
        """
        game = self._unpaused()
        if game.phase is cs.Phase.CHOOSE:
            choices = [move for move in cs.legal_moves(game) if isinstance(move, cs.Choose)]
            depth = max((move.depth for move in choices if move.position is position), default=0)
            return self._go_to(cs.choose(game, position, depth))
        return self._go_to(cs.place(game, position))

    def next_round(self) -> tuple[cs.Event, ...]:
        """Deal the next round after a win, and give the events."""
        return self._go_to(cs.next_round(self._unpaused()))

    def undo(self) -> None:
        """Take back the player's last decision in this round, but not the time played."""
        now = self._unpaused()
        game = cs.undo(now)
        while game.phase is cs.Phase.REVEAL:
            game = cs.undo(game)
        if game.round < now.round:
            raise cs.IllegalMoveError("cannot undo: no move has been made in this round")
        self._game = cs.tick(game, now.elapsed - game.elapsed)

    def _unpaused(self) -> cs.Game:
        if self.paused:
            raise cs.IllegalMoveError("the game is paused: resume it first")
        return self.game

    def _go_to(self, game: cs.Game) -> tuple[cs.Event, ...]:
        count, self._game = len(self._game.events), _with_card_in_hand(game)
        return tuple(self._game.events[count:])


def _with_card_in_hand(game: cs.Game) -> cs.Game:
    return cs.reveal(game) if game.phase is cs.Phase.REVEAL else game


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write a file in UTF-8 so that, whenever the program dies, it is either old or new.

    A link is followed. The new file can be read only by its owner, since a save
    holds the seed. A kill in mid-write may leave a hidden ``.tmp`` file beside it.
    """
    target = Path(os.path.realpath(path))
    handle, temporary = tempfile.mkstemp(".tmp", f".{target.name[:32]}.", target.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(target)
    finally:
        Path(temporary).unlink(missing_ok=True)
