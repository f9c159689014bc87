"""Runs in the page, under Pyodide, and keeps the player's profile in the browser's storage."""

import contextlib
import json
from collections.abc import Iterator
from datetime import date

import js
from pyodide.ffi import JsException

import clock_solitaire as cs
from clock_solitaire import web
from clock_solitaire.session import Session

PREFIX, OLD_PREFIX = "clock-solitaire-store/", "clock-solitaire/"
NO_STORAGE = (JsException, AttributeError)  # It may be blocked, full, or null.


def stored(key: str) -> str | None:
    with contextlib.suppress(*NO_STORAGE):
        return js.localStorage.getItem(key) or None
    return None


class BrowserStore:
    """Each player's entries are one item, so that a change is kept whole."""

    def __init__(self) -> None:
        self.unsaved: dict[str, str] = {}  # What the browser would not take.

    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[dict[str, str]]:
        key = PREFIX + player
        while True:
            old = self.unsaved.get(key) or stored(key) or "{}"
            with contextlib.suppress(ValueError, TypeError):
                entries = dict(json.loads(old))
                break
            key += "+"  # A damaged item is left as it is.
        yield entries
        if (new := json.dumps(entries)) != old:
            self.unsaved[key] = new
            with contextlib.suppress(*NO_STORAGE):
                js.localStorage.setItem(key, new)
                del self.unsaved[key]


class PageGames(web.Games):
    def daily_seed(self, day: date) -> str:
        return f"daily/{day}"  # A page can keep no secret from its reader.

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Release 1.1 had an item for each game. The library takes in whichever this finds."""
        with contextlib.ExitStack() as stack:
            try:
                session = stack.enter_context(super().open(game_id))
            except KeyError:
                session = old_game(game_id)
                taken_in.append(game_id)
            yield session


def old_game(game_id: str) -> Session:
    if (item := stored(OLD_PREFIX + game_id)) is None:
        raise KeyError(game_id)
    if item.count("\n") != 2:
        raise cs.LoadError("the stored game is damaged")
    _, clock, save = item.split("\n")
    session = Session.loads(save)
    if clock == "running":
        session.resume()
    return session


store = BrowserStore()
games = PageGames(store=store)
taken_in: list[str] = []


def answer(message: str) -> str:
    taken_in.clear()
    reply = games.handle(message, player="player")
    for game_id in [] if store.unsaved or reply["refusal"] else taken_in:
        js.localStorage.removeItem(OLD_PREFIX + game_id)
    return json.dumps(reply | {"unsaved": bool(store.unsaved)})
