"""Ctrl-Z, which must pause the game before it stops the program. Windows has no such key."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import NoReturn


class Suspended(Exception):
    """The player pressed Ctrl-Z. Whoever catches this calls `stop_until_foreground`."""


if sys.platform == "win32":
    deferring = allowing = contextlib.nullcontext

    def stop_until_foreground() -> None:
        """Nothing raises `Suspended` here."""

else:
    import termios

    @contextlib.contextmanager
    def deferring() -> Iterator[None]:
        """Hold Ctrl-Z back until `allowing`, since a stop in mid-save would lock the profile."""
        with _masked(signal.SIG_BLOCK), _handled_by(_raise):
            yield

    def allowing() -> contextlib.AbstractContextManager[None]:
        """Let Ctrl-Z raise `Suspended`."""
        return _masked(signal.SIG_UNBLOCK)

    def stop_until_foreground() -> None:
        with _handled_by(signal.SIG_DFL):
            signal.raise_signal(signal.SIGTSTP)
            with allowing():
                pass  # The signal arrives here, and only once if Ctrl-Z was pressed twice.
        # After the shell's `bg`, this call stops the program again until `fg`.
        with contextlib.suppress(termios.error):
            termios.tcdrain(0)

    def _raise(number: int, frame: object) -> NoReturn:
        raise Suspended

    @contextlib.contextmanager
    def _handled_by(handler: "signal._HANDLER") -> Iterator[None]:
        before = signal.signal(signal.SIGTSTP, handler)
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, before)

    @contextlib.contextmanager
    def _masked(how: int) -> Iterator[None]:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
        try:
            signal.pthread_sigmask(how, [signal.SIGTSTP])
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
