"""A profile's games, and their rows in its file."""

import json
import sqlite3
from collections.abc import Callable

import attrs

import clock_solitaire as cs

from ..session import Session
from ..session._decisions import is_begun

MOST_EARLIER = 10


@attrs.frozen
class Version:
    """A session as one row holds it."""

    row: int
    revision: int
    text: str
    round: int


@attrs.define(eq=False)
class Stored:
    """A session, and the version of it that this program last read or wrote."""

    session: Session
    version: Version | None = None

    def is_played_on(self, text: str) -> bool:
        """Whether a new save of the session differs from the last in more than its time."""
        return self.version is None or _timeless(text) != _timeless(self.version.text)

    def write(self, db: sqlite3.Connection, text: str) -> Version:
        """Store the session as the game in progress.

        If another program has played on from the same row, both games are kept.
        """
        round, latest = self.session.game.round, "(SELECT coalesce(max(played), 0) + 1 FROM games)"
        if old := self.version:
            change = f"UPDATE games SET save = ?, revision = revision + 1, played = {latest}"
            if db.execute(f"{change} {_UNCHANGED}", [text, old.row, old.revision]).rowcount:
                return Version(old.row, old.revision + 1, text, round)
        row = db.execute(f"INSERT INTO games VALUES (NULL, ?, 0, {latest})", [text]).lastrowid
        return Version(row or 0, 0, text, round)

    def write_time(self, db: sqlite3.Connection, text: str, old: Version) -> Version:
        """Store the time played, unless another program has played on from the same row."""
        db.execute(f"UPDATE games SET save = ? {_UNCHANGED}", [text, old.row, old.revision])
        return attrs.evolve(old, text=text)


_UNCHANGED = "WHERE id = ? AND revision = ?"


@attrs.define
class Loader:
    """Loads each row once, so that a game is the same session each time it is asked for."""

    own_rules: list[cs.Rules]
    clock: Callable[[], float]
    report: Callable[[str], None]
    known: dict[int, Stored] = attrs.Factory(dict)  # By row.

    def games(self, db: sqlite3.Connection, most: int = -1) -> list[Stored]:
        """Those of the latest games that can be read, the last played first."""
        rows = db.execute(
            "SELECT id, revision, save FROM games ORDER BY played DESC LIMIT ?", [most]
        )
        return list(filter(None, [self._load(*row) for row in rows]))

    def _load(self, row: int, revision: int, text: str) -> Stored | None:
        stored = self.known.get(row)
        if (
            stored
            and stored.version
            and (stored.version.row, stored.version.revision) == (row, revision)
        ):
            return stored
        errors = []
        for rules in (None, *self.own_rules):
            try:
                session = Session.loads(text, rules=rules, clock=self.clock)
            except (cs.LoadError, TypeError) as error:
                errors.append(error)
                continue
            self.known[row] = Stored(
                session, Version(row, revision, session.dumps(), session.game.round)
            )
            return self.known[row]
        self.report(f"a saved game cannot be read: {errors[0]}")
        return None


def worth_keeping(games: list[Stored]) -> list[Stored]:
    """The first ten that are unfinished, preferring those that were begun."""
    unfinished = [each for each in games if each.session.game.phase is not cs.Phase.LOST]
    best = sorted(unfinished, key=lambda each: not is_begun(each.session.game))[:MOST_EARLIER]
    return [each for each in unfinished if each in best]


def _timeless(text: str) -> object:
    data = json.loads(text)
    del data["result"]["elapsed_us"]
    return data
