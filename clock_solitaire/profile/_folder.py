"""The store behind ``Profile(folder)``: one SQLite file, which is made at the first save."""

import contextlib
from collections.abc import Callable, Iterator, MutableMapping
from pathlib import Path

from ..session._files import exists, refuse_read_only
from ..stores._protocol import Loan
from ..stores._sqlite import transaction
from ..stores._table import CREATE, Run, lend, write_changes
from ._migration import OLD_TABLES, from_format_1, from_json_files

NAME, PLAYER = "profile.sqlite3", "player"
FORMAT = 2  # Of the file's tables. The entries in them have a format of their own.


class Folder:
    """It opens older formats too, and replaces them in the transaction of the first save."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._folder, self._path, self._report = folder, folder / NAME, report
        self._is_checked = False
        # A cache of an older format's converted entries, and when its file was last changed.
        self._older: tuple[object, dict[str, str]] | None = None

    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[MutableMapping[str, str]]:
        self._folder.mkdir(parents=True, exist_ok=True)
        refuse_read_only(self._path)
        with transaction(self._path, "BEGIN IMMEDIATE") as run:
            found = self._format(run)
            older = self._convert(run, found) if found < FORMAT else {}
            run(CREATE)
            loan = lend(run, player)
            loan.update(older)
            yield loan
            write_changes(run, player, loan)
            if found < FORMAT:
                for table in OLD_TABLES:
                    run(f"DROP TABLE IF EXISTS {table}")
                run(f"PRAGMA user_version = {FORMAT}")

    @contextlib.contextmanager
    def read(self) -> Iterator[MutableMapping[str, str]]:
        """Lend the entries, and keep no change."""
        if not exists(self._path):
            yield self._lend_older(None, lambda: from_json_files(self._folder, self._report))
            return
        with transaction(self._path, "BEGIN") as run:
            if (found := self._format(run)) == FORMAT:
                yield lend(run, PLAYER)
            else:
                yield self._lend_older(
                    self._path.stat().st_mtime_ns, lambda: self._convert(run, found)
                )

    def _lend_older(self, changed: object, convert: Callable[[], dict[str, str]]) -> Loan:
        if self._older is None or self._older[0] != changed:
            self._older = changed, convert()
        return Loan(self._older[1].get, self._older[1].copy)

    def _convert(self, run: Run, found: int) -> dict[str, str]:
        return from_format_1(run) if found else from_json_files(self._folder, self._report)

    def _format(self, run: Run) -> int:
        """The file's format, which is 0 until it is set up."""
        found: int = run("PRAGMA user_version")[0][0]
        if found > FORMAT:
            raise OSError(f"{self._path} has format {found}, from a later release")
        # SQLite finds damage only in the pages that it reads, and would write round the rest.
        if not self._is_checked and run("PRAGMA quick_check(1)") != [("ok",)]:
            raise OSError(f"{self._path} is damaged, and is left as it is")
        self._is_checked = True
        return found
