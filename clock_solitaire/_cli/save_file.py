"""The file behind ``--save``."""

from pathlib import Path

import clock_solitaire as cs
from clock_solitaire.session import Session, write_atomically

from .._base.strict_json import MAX_SIZE
from .._formats.saves import own_policy_in
from .._play.saves import save_document
from .._storage.rulebook import NEEDS_RULES, Rulebook
from ..session._files import exists


class SaveFile:
    """Overwrites only what it has itself loaded or written."""

    def __init__(self, path: Path, rules: cs.Rules | None) -> None:
        self.path = path
        self._rulebook = Rulebook([rules] if rules else [])
        self._ours: bytes | None = None
        self._writing: bytes | None = None  # Also ours, if Ctrl-C came just after a write.

    def load(self) -> Session | None:
        """The saved game, if there is one."""
        if not self.path.parent.is_dir():
            raise OSError(f"cannot save to {self.path}: there is no folder {self.path.parent}")
        self._ours = self._read()
        if self._ours is None:
            return None
        try:
            saved = save_document(self._ours).get("rules")
            rules = self._rulebook.read(saved) if own_policy_in(saved, "rules") else None
            return Session.loads(self._ours, rules=rules)
        except cs.LoadError as error:
            cause = str(error)
            if NEEDS_RULES in cause:
                cause = (
                    f"{NEEDS_RULES}, so start with --rules and its Python file, as that file was"
                )
            raise cs.LoadError(
                f"{self.path} cannot be loaded, and is left as it is: {cause}"
            ) from None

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
