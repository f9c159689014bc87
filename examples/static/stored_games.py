"""Runs in the page, under Pyodide. The page brings each board's stored data with each message."""

import contextlib
import json
from collections.abc import Iterator
from datetime import date

import js
from pyodide.ffi import JsException

import clock_solitaire as cs
from clock_solitaire import web
from clock_solitaire.session import Session


class PageStore:
    """One board's data: each player's entries. The page keeps it, and has it locked meanwhile."""

    def __init__(self) -> None:
        self.players: dict[str, dict[str, str]] = {}

    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[dict[str, str]]:
        entries = dict(self.players.get(player) or entries_from_1_2(player))
        yield entries
        if entries:
            self.players[player] = entries


class PageGames(web.Games):
    def daily_seed(self, day: date) -> str:
        return f"daily/{day}"  # A page can keep no secret from its reader.

    @contextlib.contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """The library adds to the player's record whichever old game this finds."""
        with contextlib.ExitStack() as stack:
            try:
                session = stack.enter_context(super().open(game_id))
            except KeyError:
                session = game_from_1_1(game_id)
            yield session


store = PageStore()
games = PageGames(store=store)


def answer(message: str, data: str) -> str:
    """Give the reply and the board's new data, as a list in JSON."""
    store.players = json.loads(data)
    reply = games.handle(message, player="player")
    return json.dumps([reply, json.dumps(store.players)])


# Earlier releases used localStorage. What they wrote there is copied, and left as it is.


def entries_from_1_2(player: str) -> dict[str, str]:
    key = f"clock-solitaire-store/{player}"
    while item := local_item(key):
        with contextlib.suppress(ValueError, TypeError):
            return dict(json.loads(item))
        key += "+"  # This took the place of a damaged item.
    return {}


def game_from_1_1(game_id: str) -> Session:
    if (item := local_item(f"clock-solitaire/{game_id}")) is None:
        raise KeyError(game_id)
    if item.count("\n") != 2:
        raise cs.LoadError("the stored game is damaged")
    _, clock, save = item.split("\n")
    session = Session.loads(save)
    if clock == "running":
        session.resume()
    return session


def local_item(key: str) -> str | None:
    with contextlib.suppress(JsException, AttributeError):  # It may be blocked, or null.
        return js.localStorage.getItem(key) or None
    return None
