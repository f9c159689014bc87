"""The three JSON files that the desktop game of release 1.0 kept in its folder.

They are copied into a new profile, and are never changed.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from .._formats.strict_json import MAX_SIZE, expect, parse
from ..session import Session
from ..stats import Stats
from ._settings import write_settings

_T = TypeVar("_T")


def copy_in(folder: Path, db: sqlite3.Connection, report: Callable[[str], None]) -> None:
    """Copy whichever of the files are there and can be read."""

    def read(name: str, load: Callable[[bytes], _T]) -> _T | None:
        try:
            with (folder / name).open("rb") as file:
                return load(file.read(MAX_SIZE + 1))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            report(f"{name} cannot be read: {error}")
            return None

    settings = read("settings.json", _settings) or {}
    assisted = settings.pop("assisted", False) is True
    write_settings(db, {}, settings)
    if stats := read("stats.json", Stats.loads):
        db.execute("INSERT INTO stats VALUES (?)", [stats.dumps()])
    if session := read("game.json", Session.loads):
        session.assisted = assisted
        db.execute("INSERT INTO games VALUES (1, ?, 0, 0)", [session.dumps()])


def _settings(text: bytes) -> dict[str, Any]:
    return expect(parse(text, "the file"), dict, "the file")
