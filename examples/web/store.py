"""Games in SQLite, seeds and all.

A game in play is also kept in memory, and a placement adds one small row. So a move
costs the same however long the game is. Any other change rewrites the game's save.
"""

import hmac
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

import attrs

import clock_solitaire as cs
from clock_solitaire import web
from clock_solitaire.session import Session

KEPT_FOR = timedelta(days=90)  # After a game's last change.
MICROSECOND = timedelta(microseconds=1)
TABLES = [
    # `running_since` is null while the game is paused.
    "TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, save, running_since)",
    "TABLE IF NOT EXISTS keys (name TEXT PRIMARY KEY, value)",
    # The placements that have been made since a game's save was written.
    "TABLE IF NOT EXISTS placements (game TEXT, elapsed_us, position)",
    "INDEX IF NOT EXISTS placements_by_game ON placements (game)",
    "TABLE IF NOT EXISTS changes (game TEXT PRIMARY KEY, count, latest)",
    "INDEX IF NOT EXISTS changes_by_time ON changes (latest)",
]


class ConflictError(Exception):
    """Another server on the same database changed the game first."""


@attrs.define
class Held:
    """A game in memory, and the count of changes that it is up to date with."""

    lock: threading.Lock = attrs.Factory(threading.Lock)
    session: Session | None = None
    changes: int = 0


class Store(web.Games):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._held = lru_cache(maxsize=1000)(lambda game_id: Held())
        with self._transaction("BEGIN IMMEDIATE") as db:
            for table in TABLES:
                db.execute(f"CREATE {table}")
            # Release 1.0 did not count changes.
            db.execute("INSERT OR IGNORE INTO changes SELECT id, 0, ? FROM games", [time.time()])
            db.execute("INSERT OR IGNORE INTO keys VALUES ('daily', ?)", [secrets.token_bytes(32)])
            (self._key,) = db.execute("SELECT value FROM keys WHERE name = 'daily'").fetchone()
            _clear_old_games(db)

    def daily_seed(self, day: date) -> str:
        """The same for everyone that day. The date alone would give the deck away."""
        return hmac.new(self._key, day.isoformat().encode(), "sha256").hexdigest()

    def add(self, session: Session) -> str:
        game_id = secrets.token_hex(16)
        with self._transaction("BEGIN IMMEDIATE") as db:
            _clear_old_games(db)
            db.execute("INSERT INTO changes VALUES (?, 0, ?)", [game_id, time.time()])
            _write_save(db, game_id, session)
        self._held(game_id).session = session
        return game_id

    @contextmanager
    def open(self, game_id: str) -> Iterator[Session]:
        """Lend a game to one request at a time, and store any change before that is answered."""
        held = self._held(game_id)
        with held.lock:
            session = self._up_to_date(game_id, held)
            before, count = _apart_from_moves(session), len(session.game.events)
            try:
                yield session
            finally:
                events = session.game.events
                if len(events) != count or _apart_from_moves(session) != before:
                    held.session = None  # If writing fails, the next request reads the database.
                    simple = _apart_from_moves(session) == before and not session.can_redo
                    self._write(game_id, held, session, events[count:] if simple else ())
                    held.session = session

    def _up_to_date(self, game_id: str, held: Held) -> Session:
        with self._transaction("BEGIN") as db:
            row = db.execute("SELECT count FROM changes WHERE game = ?", [game_id]).fetchone()
            if row is None:
                raise KeyError(game_id)
            if held.session and held.changes == row[0]:
                return held.session
            saved = db.execute(
                "SELECT save, running_since FROM games WHERE id = ?", [game_id]
            ).fetchone()
            query = "SELECT elapsed_us, position FROM placements WHERE game = ? ORDER BY rowid"
            placements = db.execute(query, [game_id]).fetchall()
        # Replaying may be slow, so it is done after the database is let go.
        held.session, held.changes = _replay(saved, placements), row[0]
        return held.session

    def _write(self, game_id: str, held: Held, session: Session, new: Sequence[cs.Event]) -> None:
        with self._transaction("BEGIN IMMEDIATE") as db:
            update = "UPDATE changes SET count = count + 1, latest = ? WHERE game = ? AND count = ?"
            if not db.execute(update, [time.time(), game_id, held.changes]).rowcount:
                raise ConflictError("another server changed the game first: try again")
            if new and isinstance(new[0], cs.Placed | cs.Misplaced):
                row = game_id, new[0].elapsed // MICROSECOND, new[0].position.value
                db.execute("INSERT INTO placements VALUES (?, ?, ?)", row)
            else:
                _write_save(db, game_id, session)
        held.changes += 1

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=30)) as db, db:
            db.execute(begin)
            yield db


def _apart_from_moves(session: Session) -> object:
    return session.paused, session.assisted, session.can_redo


def _write_save(db: sqlite3.Connection, game_id: str, session: Session) -> None:
    row = game_id, session.dumps(), None if session.paused else time.time()
    db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?)", row)
    db.execute("DELETE FROM placements WHERE game = ?", [game_id])


def _replay(saved: tuple[str, float | None], placements: list[tuple[int, int]]) -> Session:
    """The time that has passed since the last change is not counted."""
    try:
        save, running_since = saved
        session = Session.loads(save)
        game = session.game
        for elapsed_us, position in placements:
            game = cs.tick(game, elapsed_us * MICROSECOND - game.elapsed)
            game = cs.place(game, cs.Position(position))
            game = cs.reveal(game) if game.phase is cs.Phase.REVEAL else game
    except (TypeError, ValueError, OverflowError) as error:
        raise cs.LoadError(f"the stored game is damaged: {error}") from error
    if placements:
        earlier, session = session, Session(game, paused=True)
        session.assisted, session.notes = earlier.assisted, earlier.notes
    if running_since is not None:
        session.resume()
    return session


def _clear_old_games(db: sqlite3.Connection) -> None:
    old, limit = (
        "SELECT game FROM changes WHERE latest < ?",
        [time.time() - KEPT_FOR.total_seconds()],
    )
    db.execute(f"DELETE FROM games WHERE id IN ({old})", limit)
    db.execute(f"DELETE FROM placements WHERE game IN ({old})", limit)
    db.execute("DELETE FROM changes WHERE latest < ?", limit)
