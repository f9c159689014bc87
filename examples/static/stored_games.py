"""Runs in the page, under Pyodide, and keeps the games in the browser's storage."""

import contextlib
import json
import secrets
import time
from collections.abc import Iterator
from datetime import date

import js
from pyodide.ffi import JsException

import clock_solitaire as cs
from clock_solitaire import web
from clock_solitaire.session import Session

PREFIX = "clock-solitaire/"
MOST_GAMES = 40


class StoredGames(web.Games):
    """Each item in storage is a line for when it was played, a line for its clock, and a save."""

    def __init__(self) -> None:
        super().__init__()
        self.held: dict[str, tuple[Session, str | None]] = {}  # With the item that it matches.
        self.unsaved = False

    def daily_seed(self, day: date) -> str:
        return f"daily/{day}"  # A page can keep no secret from its reader.

    def add(self, session: Session) -> str:
        game_id = secrets.token_hex(16)
        self.write(game_id, session, None)
        with contextlib.suppress(JsException):
            keys = [key for key in js.Object.keys(js.localStorage) if key.startswith(PREFIX)]
            for key in sorted(keys, key=js.localStorage.getItem)[:-MOST_GAMES]:
                js.localStorage.removeItem(key)
        return game_id

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        item = None
        with contextlib.suppress(JsException):
            item = js.localStorage.getItem(PREFIX + game_id) or None
        if item and item != self.held.get(game_id, (None, None))[1]:  # Perhaps from another tab.
            self.held[game_id] = load(item), item
        session, _ = self.held[game_id]
        yield session
        self.write(game_id, session, item)

    def write(self, game_id: str, session: Session, stored: str | None) -> None:
        item = f"{time.time():.3f}\n{'paused' if session.paused else 'running'}\n{session.dumps()}"
        try:
            js.localStorage.setItem(PREFIX + game_id, item)
            stored, self.unsaved = item, False
        except JsException:  # Storage is blocked or full.
            self.unsaved = True
        self.held[game_id] = session, stored


def load(item: str) -> Session:
    if item.count("\n") != 2:
        raise cs.LoadError("the stored game is damaged")
    _, clock, save = item.split("\n")
    session = Session.loads(save)
    if clock == "running":
        session.resume()
    return session


games = StoredGames()


def answer(message: str) -> str:
    return json.dumps(games.handle(json.loads(message)) | {"unsaved": games.unsaved})
