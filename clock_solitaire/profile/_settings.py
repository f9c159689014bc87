"""A profile's settings, in its file."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from .._formats.strict_json import parse


def read_settings(db: sqlite3.Connection, report: Callable[[str], None]) -> dict[str, Any]:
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
