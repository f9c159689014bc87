"""The store behind ``Profile(folder)``: one SQLite file, which is made at the first save.

It turns what releases 1.0 and 1.1 kept there into today's entries. Whatever cannot be read is
carried over as it is, so that it is still reported and never lost.
"""

import contextlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from pathlib import Path
from typing import Any, TypeVar

from .._base.errors import LoadError
from .._base.strict_json import MAX_SIZE, expect, parse
from .._storage.entries import SPARE, compact
from .._storage.player import OLD_ORIGIN
from .._storage.results import HISTORY, as_left
from ..session import Session
from ..session._files import exists, refuse_read_only
from ..stats import Stats
from ..stats._counting import DeckHistory, NumberedResult
from ..stores._protocol import Loan
from ..stores._sqlite import transaction
from ..stores._table import CREATE, Run, lend, write_changes

NAME, PLAYER = "profile.sqlite3", "player"
FORMAT = 2  # Of the file's tables. The entries in them have a format of their own.

_T = TypeVar("_T")

OLD_TABLES = ("games", "stats", "marks", "settings")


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


def from_format_1(run: Run) -> dict[str, str]:
    """The tables of release 1.1."""
    saves = [str(save) for (save,) in run("SELECT save FROM games ORDER BY played DESC")]
    settings, stats = {}, Stats()
    damaged: dict[str, list[str]] = {"settings": [], "results": []}
    for name, value in run("SELECT name, value FROM settings"):
        try:
            settings[json.loads(name)] = parse(str(value), "its value")
        except (ValueError, TypeError):
            damaged["settings"].append(f"{name}: {value}")
    for (text,) in run("SELECT text FROM stats ORDER BY rowid"):
        try:
            stats = Stats.loads(str(text), max_size=4 * len(str(text)))
        except LoadError:
            damaged["results"].append(str(text))
    entries = _entries(saves, stats, run("SELECT mark, deal FROM marks"), settings)
    for key, texts in damaged.items():
        entries |= {key + SPARE * at: text for at, text in enumerate([*texts, entries[key]])}
    return entries


def from_json_files(folder: Path, report: Callable[[str], None]) -> dict[str, str]:
    """The three files of release 1.0's desktop game. They are never changed."""

    def read(name: str, load: Callable[[bytes], _T]) -> _T | None:
        try:
            with (folder / name).open("rb") as file:
                return load(file.read(MAX_SIZE + 1))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            report(f"{name} cannot be read: {error}")
            return None

    settings = read("settings.json", lambda text: expect(parse(text, "it"), dict, "it")) or {}
    assisted = settings.pop("assisted", False) is True
    stats, saves = read("stats.json", Stats.loads) or Stats(), []
    if session := read("game.json", Session.loads):
        session.assisted = assisted
        saves.append(session.dumps())
    return _entries(saves, stats, [], settings)


def _entries(
    saves: list[str], stats: Stats, marks: Iterable[tuple[str, str]], settings: dict[str, Any]
) -> dict[str, str]:
    marked = {(mark, *str(key).partition(" ")[::2]) for mark, key in marks}
    helped: dict[str, set[str]] = defaultdict(set)
    rows: dict[str, dict[str, NumberedResult]] = defaultdict(dict)
    for mark, deck, table in marked:
        helped[deck] |= {table} if mark == "helped" else set()
    for number, result in enumerate(stats.results):
        deck, table = result._key
        is_left = ("abandoned", deck, table) in marked
        rows[deck][table] = NumberedResult(number, as_left(result) if is_left else result, None)
    entries = {f"save/{at}": save for at, save in enumerate(saves)}
    for deck in {*helped, *rows}:
        seen = any(row.result.right for row in rows[deck].values())
        history = DeckHistory((OLD_ORIGIN,) if seen else (), frozenset(helped[deck]), rows[deck])
        entries[f"deck/{deck}"] = compact(HISTORY.write(history))
    others = {"format": 2, "games": list(map(str, range(len(saves)))), "settings": settings}
    return entries | {
        key: compact(data) for key, data in (others | {"results": stats.played}).items()
    }
