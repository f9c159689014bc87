"""A profile's statistics, and what else it must remember about each deal."""

import functools
import sqlite3
from collections.abc import Callable

import attrs

import clock_solitaire as cs

from ..session._decisions import is_begun
from ..stats import Stats, _key_of


@attrs.frozen
class Results:
    """The statistics as they are now, whichever program last wrote them."""

    db: sqlite3.Connection
    report: Callable[[str], None]

    def read(self) -> tuple[int | None, Stats]:
        """The statistics and their row. If they cannot be read, new ones with no row."""
        for row, text in self.db.execute(
            "SELECT rowid, text FROM stats ORDER BY rowid DESC LIMIT 1"
        ):
            try:
                return row, _load(str(text))
            except cs.LoadError as error:
                self.report(f"the statistics cannot be read: {error}")
        return None, Stats()

    def record(self, game: cs.Game, assisted: bool) -> None:
        """Add a game. One that was abandoned gives way to a play of its deal that has ended."""
        row, stats = self.read()
        key = _key_of(game)
        assisted = assisted or self._is("helped", key)
        old = next((result for result in stats.results if result._key == key), None)
        if old and game.phase.ended and self._is("abandoned", key):
            new = Stats().record(game, assisted=assisted).results or (old,)
            stats = Stats(tuple(new[0] if each is old else each for each in stats.results))
        else:
            stats = stats.record(game, assisted=assisted)
        self.db.execute(
            "INSERT OR REPLACE INTO stats (rowid, text) VALUES (?, ?)", [row, stats.dumps()]
        )
        if game.phase.ended:
            self.db.execute("DELETE FROM marks WHERE mark = 'abandoned' AND deal = ?", [key])
        elif old is None and game.round == 1 and is_begun(game):
            self._mark("abandoned", key)

    def note_help(self, game: cs.Game) -> None:
        """Keep any further play of this deal out of the high scores, in any window."""
        self._mark("helped", _key_of(game))

    def note_deal(self, game: cs.Game) -> None:
        """To deal again the cards of an abandoned game is to restart it, which is help."""
        if self._is("abandoned", key := _key_of(game)):
            self._mark("helped", key)

    def _is(self, mark: str, key: str) -> bool:
        query = "SELECT 1 FROM marks WHERE mark = ? AND deal = ?"
        return bool(self.db.execute(query, [mark, key]).fetchall())

    def _mark(self, mark: str, key: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO marks VALUES (?, ?)", [mark, key])


@functools.lru_cache(maxsize=1)
def _load(text: str) -> Stats:
    return Stats.loads(text, max_size=4 * len(text))  # A profile's own statistics have no limit.
