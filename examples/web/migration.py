"""The games in a database from release 1.0 or 1.1.

Each is imported once, when its player comes back. That waits until then because only the player's
browser knows which games belong together.
"""

import contextlib
import hmac
import json
import sqlite3
import time
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import clock_solitaire as cs
from clock_solitaire import stores, ui, web
from clock_solitaire.session import Session

MOST_EARLIER = 12  # A browser remembered no more.
DAMAGED = {"reason": "damaged_game", "text": ui.say("refusal.damaged_game")}


def has_old_games(path: Path) -> bool:
    return path.exists() and bool(_run(path, "SELECT 1 FROM sqlite_master WHERE name = 'games'"))


class GamesWithOldKey(web.Games):
    """It goes on making the deal of the day from the key in the old database."""

    def __init__(self, path: Path, store: stores.Store) -> None:
        super().__init__(store=store)
        ((self.key,),) = _run(path, "SELECT value FROM keys WHERE name = 'daily'")

    def daily_seed(self, day: date) -> str:
        return hmac.new(self.key, day.isoformat().encode(), "sha256").hexdigest()


class OldGames:
    def __init__(self, path: Path, games: web.Games) -> None:
        self.path, self.games = path, games
        _run(path, "CREATE TABLE IF NOT EXISTS imported (game TEXT PRIMARY KEY, new_id TEXT)")
        # Release 1.0 had neither of these tables.
        _run(path, "CREATE TABLE IF NOT EXISTS placements (game TEXT, elapsed_us, position)")
        _run(path, "CREATE TABLE IF NOT EXISTS changes (game TEXT PRIMARY KEY, count, latest)")
        _run(path, "INSERT OR IGNORE INTO changes SELECT id, 0, ? FROM games", time.time())

    def handle(self, body: bytes) -> dict[str, Any]:
        """Import the old games that a board's message names, and then answer it."""
        try:
            message = json.loads(body)
            game_id, earlier = message["game"], message.get("earlier", [])[:MOST_EARLIER]
            names_games = all(each.isascii() for each in (game_id, *earlier))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            names_games = False  # The library refuses whatever is malformed.
        if not names_games:
            return self.games.handle(body)
        # The named game may have been imported alone, by a message that listed no earlier games.
        in_progress = self._in_progress(game_id) if earlier else None
        new_id = None
        for old_id in reversed([each for each in earlier if each != game_id]):  # Oldest first.
            with contextlib.suppress(cs.LoadError):
                new_id = self.imported(old_id, beside=in_progress or new_id) or new_id
        if in_progress and in_progress != self._in_progress(game_id):  # An import put it aside.
            self.games.handle({"type": "resume", "game": in_progress})
        try:
            new_id = self.imported(game_id, beside=new_id)
        except cs.LoadError:
            reply = self.games.handle(body)
            return reply if "game" in reply else reply | {"refusal": DAMAGED}
        return self.games.handle(message | {"game": new_id} if new_id else body)

    def imported(self, old_id: str, beside: str | None = None) -> str | None:
        """Import a game unless that is done, and give its new id. None means no such old game.

        A damaged game raises LoadError, and its rows are left.
        """
        if session := _load(self.path, old_id):
            try:
                new_id = self.games.add(session, beside=beside)
            except KeyError:  # That game is no longer kept.
                new_id = self.games.add(session)
            _run(self.path, "INSERT OR IGNORE INTO imported VALUES (?, ?)", old_id, new_id)
            _delete(self.path, old_id)
        return self._new_id(old_id)

    def forget_idle(self, idle: timedelta) -> None:
        limit = time.time() - idle.total_seconds()
        for (game_id,) in _run(self.path, "SELECT game FROM changes WHERE latest < ?", limit):
            _delete(self.path, game_id)

    def _new_id(self, old_id: str) -> str | None:
        rows = _run(self.path, "SELECT new_id FROM imported WHERE game = ?", old_id)
        return str(rows[0][0]) if rows else None

    def _in_progress(self, game_id: str) -> str | None:
        """The game in progress of that game's player, or None if the store has no such game."""
        game_id = self._new_id(game_id) or game_id  # Releases 1.2 and 1.3 kept a game's old id.
        look = {"type": "look", "game": game_id, "latest": True, "watch": True}
        return self.games.handle(look).get("game")


def _load(path: Path, game_id: str) -> Session | None:
    """A game was a save, and the placements made since. Time since the last is not counted."""
    if not (rows := _run(path, "SELECT save, running_since FROM games WHERE id = ?", game_id)):
        return None
    query = "SELECT elapsed_us, position FROM placements WHERE game = ? ORDER BY rowid"
    try:
        ((save, running_since),) = rows
        session = Session.loads(save, clock=lambda: 0)
        session.resume()
        for elapsed_us, position in _run(path, query, game_id):
            session.apply(cs.Tick(timedelta(microseconds=elapsed_us) - session.game.elapsed))
            session.apply(cs.Place(cs.Position(position)))
    except (TypeError, ValueError, OverflowError) as error:
        raise cs.LoadError(f"the stored game is damaged: {error}") from error
    if session.dumps() == cs.dumps(cs.reveal(cs.restart(session.game))):
        return Session(session.game, wait=True)  # It was only dealt.
    if running_since is None:
        session.pause()
    return session


def _delete(path: Path, game_id: str) -> None:
    for table, column in [("games", "id"), ("placements", "game"), ("changes", "game")]:
        _run(path, f"DELETE FROM {table} WHERE {column} = ?", game_id)


def _run(path: Path, statement: str, *values: object) -> list[Any]:
    with contextlib.closing(sqlite3.connect(path, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()
