"""A profile's statistics and settings, in its file."""

import functools
import json
import sqlite3
from collections.abc import Callable
from typing import Any

import clock_solitaire as cs

from .._saves.strict_json import parse
from ..stats import Stats

_Report = Callable[[str], None]


def read_stats(db: sqlite3.Connection, report: _Report) -> tuple[int | None, Stats]:
    """The statistics and their row. If they cannot be read, new ones with no row."""
    for row, text in db.execute("SELECT rowid, text FROM stats ORDER BY rowid DESC LIMIT 1"):
        try:
            return row, _load_stats(str(text))
        except cs.LoadError as error:
            report(f"the statistics cannot be read: {error}")
    return None, Stats()


def record(db: sqlite3.Connection, game: cs.Game, assisted: bool, report: _Report) -> None:
    """Add a game to the statistics as they are now, whichever program last wrote them."""
    row, stats = read_stats(db, report)
    text = stats.record(game, assisted=assisted).dumps()
    db.execute("INSERT OR REPLACE INTO stats (rowid, text) VALUES (?, ?)", [row, text])


def read_settings(db: sqlite3.Connection, report: _Report) -> dict[str, Any]:
    """Those of the settings that can be read."""
    settings = {}
    for name, value in db.execute("SELECT name, value FROM settings"):
        try:
            settings[json.loads(name)] = parse(str(value), "its value")
        except ValueError as error:
            report(f"the setting {name} cannot be read: {error}")
    return settings


def write_settings(db: sqlite3.Connection, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Write only what differs, so that another program's changes to the rest are kept."""
    for name in old.keys() - new.keys():
        db.execute("DELETE FROM settings WHERE name = ?", [json.dumps(name)])
    for name, value in new.items():
        if name not in old or json.dumps(value) != json.dumps(old[name]):
            row = [json.dumps(name), json.dumps(value)]
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", row)


@functools.lru_cache(maxsize=1)
def _load_stats(text: str) -> Stats:
    return Stats.loads(text, max_size=4 * len(text))  # A profile's own statistics have no limit.
