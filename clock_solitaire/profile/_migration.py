"""What releases 1.0 and 1.1 kept in a profile's folder, turned into today's entries.

Whatever cannot be read is carried over as it is, so that it is still reported and never lost.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from .._base.errors import LoadError
from .._base.strict_json import MAX_SIZE, expect, parse
from .._storage.entries import SPARE, compact
from .._storage.player import OLD_ORIGIN
from .._storage.results import HISTORY, as_left
from ..session import Session
from ..stats import Stats
from ..stats._counting import DeckHistory, NumberedResult
from ..stores._table import Run

_T = TypeVar("_T")

OLD_TABLES = ("games", "stats", "marks", "settings")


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
