"""A profile's file. SQLite makes each change whole, and lets one program write at a time."""

import contextlib
import os
import sqlite3
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path

from ..session._files import refuse_read_only
from ._json_files import copy_in

NAME = "profile.sqlite3"
FORMAT = 1
_TABLES = [
    # A game's revision counts its changes, other than time passing. The game with the
    # highest `played` is the one in progress, and the others were put aside.
    "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, save, revision, played)",
    "CREATE TABLE stats (text)",
    # The deals that have had help, and those whose result is that of an abandoned game.
    "CREATE TABLE marks (mark TEXT, deal TEXT, PRIMARY KEY (mark, deal))",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
]


class Database:
    """Lends out transactions. Nothing is created until something is written."""

    def __init__(self, folder: Path | None, report: Callable[[str], None]) -> None:
        self._folder, self._report = folder, report
        # Stands in for the file until there is one, or for good if there is no folder.
        self._memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._memory.close)

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A transaction to read in. A file that cannot be read looks empty."""
        with contextlib.ExitStack() as stack:
            db = self._memory
            try:
                if self._folder and (path := self._folder / NAME).exists():
                    file = stack.enter_context(_transaction(path, "BEGIN"))
                    db = file if _format(file) else db
            except (OSError, sqlite3.Error) as error:
                self._report(f"{NAME} cannot be read: {error}")
            self._set_up(db)
            yield db

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction to write in, or else an OSError."""
        if self._folder is None:
            self._set_up(self._memory)
            yield self._memory
            return
        path = self._folder / NAME
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            refuse_read_only(path)
            if not path.exists():  # Saves hold seeds, so only the owner may read them.
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            with _transaction(path, "BEGIN IMMEDIATE") as db:
                self._set_up(db)
                yield db
        except sqlite3.Error as error:
            raise OSError(f"cannot save to {path}, which is left as it is: {error}") from error

    def _set_up(self, db: sqlite3.Connection) -> None:
        if _format(db):
            return
        for table in _TABLES:
            db.execute(table)
        if self._folder:
            copy_in(self._folder, db, self._report)
        db.execute(f"PRAGMA user_version = {FORMAT}")


@contextlib.contextmanager
def _transaction(path: Path, begin: str) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as db:
        db.execute(begin)
        yield db
        db.execute("COMMIT")


def _format(db: sqlite3.Connection) -> int:
    """The database's format, which is 0 until it is set up."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise sqlite3.DatabaseError(f"it has format {found}, which is from a later release")
    return found
