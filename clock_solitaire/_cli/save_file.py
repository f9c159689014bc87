"""The file behind ``--save``."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire.session import Session, write_atomically

from .._formats.strict_json import MAX_SIZE


class SaveFile:
    """Overwrites only what it has itself loaded or written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours: bytes | None = None
        self._writing: bytes | None = None  # Also ours, if Ctrl-C came just after a write.

    def load(self) -> Session | None:
        """The saved game, if there is one."""
        self._ours = self._read()
        try:
            return None if self._ours is None else Session.loads(self._ours)
        except cs.LoadError as error:
            message = f"{self.path} cannot be loaded, and is left as it is: {error}"
            raise cs.LoadError(message) from None

    def save(self, session: Session) -> None:
        """Write the game, or raise OSError."""
        found, text = self._read(), session.dumps()
        if found not in (None, self._ours, self._writing):
            raise OSError(f"another program has changed {self.path}, so it is left as it is")
        self._writing = text.encode()
        try:
            write_atomically(self.path, text)
        except OSError as error:
            raise OSError(f"cannot save to {self.path}: {error.strerror}") from None
        self._ours = self._writing

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep any other game from using the file. The lock ends if the program is killed."""
        real = Path(os.path.realpath(self.path))
        lock = real.with_name(f".{real.name[:200]}.lock")
        try:
            handle = _lock(lock)
        except (BlockingIOError, FileExistsError):
            raise OSError(f"another program is playing from {self.path}") from None
        except OSError as error:
            raise OSError(f"cannot save to {self.path}: {error.strerror}") from None
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                lock.unlink()
            os.close(handle)

    def _read(self) -> bytes | None:
        if not self.path.exists():
            return None
        with self.path.open("rb") as file:
            return file.read(MAX_SIZE + 1)  # Just enough for a larger file to be refused.


if sys.platform == "win32":

    def _lock(path: Path) -> int:
        return os.open(path, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)

else:
    import fcntl

    def _lock(path: Path) -> int:
        handle = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not os.fstat(handle).st_nlink:  # The last holder removed it as we opened it.
                raise BlockingIOError
        except OSError:
            os.close(handle)
            raise
        return handle
