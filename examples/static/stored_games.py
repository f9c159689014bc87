"""Runs in the page, under Pyodide. The page brings each board's stored data with each message."""

import contextlib
import json
from collections.abc import Iterator
from datetime import date
from typing import Any

import js
from pyodide.ffi import JsException

import clock_solitaire as cs
from clock_solitaire import web
from clock_solitaire.session import Session

PLAYER = "player"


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


store = PageStore()
games = PageGames(store=store)


def answer(message: str, data: str) -> str:
    """Give the reply and the board's new data, as a list in JSON."""
    store.players = json.loads(data)
    with store.open(PLAYER) as entries:
        is_new_here = not entries
    if is_new_here:
        import_games_from_1_1(json.loads(message))
    reply = games.handle(message, player=PLAYER)
    return json.dumps([reply, json.dumps(store.players)])


# Earlier releases used localStorage. What they wrote there is copied, and left as it is.


def entries_from_1_2(player: str) -> dict[str, str]:
    key = f"clock-solitaire-store/{player}"
    while item := local_item(key):
        with contextlib.suppress(ValueError, TypeError):
            return dict(json.loads(item))
        key += "+"  # This took the place of a damaged item.
    return {}


def import_games_from_1_1(message: dict[str, Any]) -> None:
    """The board's first message names the game that it last showed, and those before it."""
    newest_first = dict.fromkeys([message.get("game"), *message.get("earlier", [])])
    for game_id in reversed(newest_first):
        if item := local_item(f"clock-solitaire/{game_id}"):
            with contextlib.suppress(ValueError):  # It is damaged.
                games.add(session_from_1_1(item), player=PLAYER)


def session_from_1_1(item: str) -> Session:
    _, clock, save = item.split("\n")
    session = Session.loads(save)
    if save == cs.dumps(cs.reveal(cs.restart(session.game))):
        return Session(session.game, wait=True)  # It was only dealt.
    if clock == "running":
        session.resume()
    return session


def local_item(key: str) -> str | None:
    with contextlib.suppress(JsException, AttributeError):  # It may be blocked, or null.
        return js.localStorage.getItem(key) or None
    return None
