"""Ctrl-Z, which must pause the game before it stops the program. Windows has no such key."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from typing import NoReturn


class Suspended(Exception):
    """The player pressed Ctrl-Z. Whoever catches this calls `stop_until_foreground`."""


class _Typed(Suspended):
    """It came as a key, so no other program has been stopped yet."""


if sys.platform == "win32":
    deferring = contextlib.nullcontext

    def ask(prompt: str, limit: int) -> str:
        print(prompt, end="", flush=True)
        return sys.stdin.readline(limit) if sys.stdin else ""

    def stop_until_foreground(suspended: Suspended) -> None:
        """Nothing raises `Suspended` here."""

else:
    import termios

    @contextlib.contextmanager
    def deferring() -> Iterator[None]:
        """Hold Ctrl-Z back until `ask`, since a stop in mid-save would lock the profile."""
        with _masked(signal.SIG_BLOCK), _handled_by(_raise):
            yield

    def ask(prompt: str, limit: int) -> str:
        """Read a line of at most so many characters, or raise `Suspended`."""
        line = ""
        with _suspend_key_as_text() as key, _masked(signal.SIG_UNBLOCK):
            print(prompt, end="", flush=True)
            while sys.stdin and (char := sys.stdin.read(1)):
                if char == key:
                    raise _Typed
                line += char
                if char == "\n" or len(line) == limit:
                    break
        return line

    def stop_until_foreground(suspended: Suspended) -> None:
        with _handled_by(signal.SIG_DFL):
            # The key is meant for the whole job, which may be a script that started this game.
            os.kill(0 if isinstance(suspended, _Typed) else os.getpid(), signal.SIGTSTP)
            with _masked(signal.SIG_UNBLOCK):
                pass  # The signal arrives here, and only once if Ctrl-Z was pressed twice.
        # After the shell's `bg`, this call stops the program again until `fg`.
        with contextlib.suppress(termios.error):
            termios.tcdrain(0)

    @contextlib.contextmanager
    def _suspend_key_as_text() -> Iterator[str | None]:
        """Have the terminal pass Ctrl-Z on as a character, and give that character.

        As a signal, it would at once stop a script that started the game. The shell would then
        print its prompt on the game's screen, which is about to be put away.
        """
        if not (sys.stdin and sys.stdin.isatty()):
            yield None
            return
        usual, modes = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        keys = modes[-1]
        key = keys[termios.VEOL] = keys[termios.VSUSP]
        keys[termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
        try:
            yield key.decode("latin-1")
        finally:
            with contextlib.suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)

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
