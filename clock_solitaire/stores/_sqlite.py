"""A store in an SQLite file."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ._locks import Locks
from ._table import CREATE, Run, TableStore

PATIENCE = 30  # Seconds to wait for other threads and processes, in all.
# Seconds between tries for the file. SQLite's own wait sleeps for up to a tenth of a second at a
# time, so on a busy site one worker would starve while the file lay idle.
_RETRY = 0.001
_FILES = Locks()  # By path, so that two stores on one file know of each other.


class SQLite(TableStore):
    """A store in a file, for any number of processes on one machine.

    The file is made when it is first opened, and on POSIX only its owner can read it. One
    caller has the whole file at a time, and the others wait for at most 30 seconds. So a write by
    another connection while a player is open, as from ``on_end``, can only time out.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(self._locked)
        if os.fspath(path) in ("", ":memory:"):
            raise ValueError("path must name a file: for a store in memory, use Memory()")
        self._path = Path(path).absolute()
        self._real_path = os.path.realpath(path)

    @contextlib.contextmanager
    def _locked(self, player: str) -> Iterator[Run]:
        with (
            _FILES.take(self._real_path, PATIENCE) as patience,
            transaction(self._path, "BEGIN IMMEDIATE", patience) as run,
        ):
            run(CREATE)
            yield run


@contextlib.contextmanager
def transaction(path: Path, begin: str, patience: float = PATIENCE) -> Iterator[Run]:
    """A transaction, which is committed unless the block raises."""
    import sqlite3  # Here, because Python in a browser may be without it.

    @contextlib.contextmanager
    def as_os_error() -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:  # A damaged page can garble the message.
            raise OSError(f"cannot use {path}, which is left as it is: {error}") from error

    def run(statement: str, **values: object) -> list[Any]:
        with as_os_error():
            return db.execute(statement, values).fetchall()

    def has_begun() -> bool:
        try:
            db.execute(begin)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY") and time.monotonic() < deadline:
                return False
            raise
        return True

    is_new, deadline = not path.exists(), time.monotonic() + patience
    with as_os_error():
        db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    with contextlib.closing(db):
        # Saves hold seeds. Only SQLite opens the file, as closing it would drop SQLite's locks.
        if is_new:
            path.chmod(0o600)
        db.text_factory = lambda data: data.decode(errors="replace")
        with as_os_error():
            while not has_begun():
                time.sleep(_RETRY)
        # To commit, it must wait again if anyone is reading.
        run(f"PRAGMA busy_timeout = {1000 * (deadline - time.monotonic()):.0f}")
        yield run
        run("COMMIT")
