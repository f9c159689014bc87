"""The file behind ``--save``."""

from pathlib import Path

import clock_solitaire as cs
from clock_solitaire.session import Session, write_atomically

from .._base.strict_json import MAX_SIZE
from ..session._files import exists


class SaveFile:
    """Overwrites only what it has itself loaded or written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours: bytes | None = None
        self._writing: bytes | None = None  # Also ours, if Ctrl-C came just after a write.

    def load(self) -> Session | None:
        """The saved game, if there is one."""
        if not self.path.parent.is_dir():
            raise OSError(f"cannot save to {self.path}: there is no folder {self.path.parent}")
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
            raise OSError(f"cannot save to {self.path}: {error.strerror or error}") from None
        self._ours = self._writing

    def _read(self) -> bytes | None:
        if not exists(self.path):
            return None
        with self.path.open("rb") as file:
            return file.read(MAX_SIZE + 1)  # Just enough for a larger file to be refused.
