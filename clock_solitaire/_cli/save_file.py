"""The file behind ``--save``."""

from pathlib import Path

import clock_solitaire as cs
from clock_solitaire.session import write_atomically

_MOST_READ = 16 * 2**20 + 1  # Just past what loads takes, so that it refuses a larger file.


class SaveFile:
    """Overwrites only what it has itself loaded or written. With no path it does nothing."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._ours: bytes | None = None
        self._writing: bytes | None = None  # Also ours, if Ctrl-C came just after a write.

    def load(self) -> cs.Game | None:
        """The saved game, if there is one."""
        self._ours = self._read()
        try:
            return None if self._ours is None else cs.loads(self._ours)
        except cs.LoadError as error:
            message = f"{self.path} cannot be loaded, and is left as it is: {error}"
            raise cs.LoadError(message) from None

    def save(self, game: cs.Game) -> None:
        """Write the game, or raise OSError."""
        if self.path is None:
            return
        found, text = self._read(), cs.dumps(game)
        if found not in (None, self._ours, self._writing):
            raise OSError(f"another program has changed {self.path}, so it is left as it is")
        self._writing = text.encode()
        try:
            write_atomically(self.path, text)
        except OSError as error:
            raise OSError(f"cannot save to {self.path}: {error.strerror}") from None
        self._ours = self._writing

    def _read(self) -> bytes | None:
        if self.path is None or not self.path.exists():
            return None
        with self.path.open("rb") as file:
            return file.read(_MOST_READ)
