"""A player's games in a store. Each is a summary and some pages."""

import contextlib
from collections.abc import Iterator, Mapping

import attrs

import clock_solitaire as cs

from .._engine.history import as_last_moved
from .._formats.saves import rules_to_data
from .._play.play import Play, clock_of, extras_of, from_saved, put_aside
from .._player.player import GameSummary
from . import pages
from .entries import Entries
from .pages import Moves
from .rulebook import Rulebook
from .summaries import StoredSummary, key_of


class StoredGames:
    """It reads each game at most once. Damage is reported, and not raised.

    :param cached: The moves that this process has already replayed, by id.
    """

    def __init__(self, entries: Entries, rulebook: Rulebook, cached: Mapping[str, Moves]) -> None:
        self._entries, self._rulebook = entries, rulebook
        self._stored: dict[str, StoredSummary | None] = {}  # None if it cannot be read.
        self._plays: dict[str, Play | None] = {}
        self.moves = dict(cached)  # Kept up to date with each game that is read or written.

    # What has been read so far.

    @property
    def summaries(self) -> dict[str, GameSummary]:
        return {id: stored.summary for id, stored in self._stored.items() if stored}

    @property
    def plays(self) -> dict[str, Play]:
        return {id: play for id, play in self._plays.items() if play}

    # Reading.

    def exists(self, id: str) -> bool:
        return id in self._stored or key_of(id) in self._entries.raw

    def read_summary(self, id: str) -> StoredSummary | None:
        if id not in self._stored:
            self._stored[id] = None
            with self.reporting():
                stored = StoredSummary.loads(self._entries.raw.get(key_of(id), ""))
                if stored.summary.id != id:
                    raise cs.LoadError("it has the id of another game")
                self._stored[id] = stored  # It keeps no rules if the next line raises.
                summary = attrs.evolve(stored.summary, rules=self._rulebook.read(stored.rules))
                self._stored[id] = attrs.evolve(stored, summary=summary)
        return self._stored[id]

    def read_play(self, id: str, *, is_aside: bool) -> Play | None:
        if id not in self._plays:
            self._plays[id] = None
            if (stored := self.read_summary(id)) and (rules := stored.summary.rules):
                with self.reporting():
                    text, game = pages.read(self._entries, stored, rules, self.moves.get(id))
                    self.moves[id] = Moves(text, as_last_moved(game))
                    play = from_saved(game, stored.extras, stored.clock)
                    # Release 1.2 left the clock of a game that was put aside running.
                    self._plays[id] = put_aside(play) if is_aside else play
        return self._plays[id]

    def check(self) -> None:
        """Report any damage to the moves of the games that have been read, without a replay."""
        for stored in filter(None, self._stored.values()):
            with self.reporting():
                pages.read_text(self._entries, stored)

    def find_all(self) -> tuple[str, ...]:
        """Every game's id, the last played first. This reads all of the player's entries."""
        summaries = []
        for key, text in self._entries.raw.items():
            if key.startswith("game/"):
                with self.reporting():
                    summaries.append(StoredSummary.loads(text).summary)
        summaries.sort(key=lambda each: each.at, reverse=True)
        return tuple(each.id for each in summaries)

    # Writing.

    def write(self, summary: GameSummary, play: Play | None) -> None:
        """Write a new game, or one that has been read. With no *play*, only the summary changes."""
        id, old = summary.id, self._stored.get(summary.id)
        if old and play is self._plays.get(id):
            self._write_summary(attrs.evolve(old, summary=summary))
            return
        assert play is not None  # A new game has one.
        earlier = self.moves[id] if old else None
        moves = self.moves[id] = Moves.of(play.game, earlier)
        pages.write(self._entries, id, moves.text, earlier.text if earlier else "")
        new = StoredSummary(
            summary=summary,
            rules=old.rules if old else rules_to_data(play.game.rules),
            extras=extras_of(play),
            clock=clock_of(play),
            size=len(moves.text),
            check=pages.crc(moves.text),
            has_pending_ending=old.has_pending_ending if old else False,
        )
        self._plays[id] = play
        self._write_summary(new)

    def set_pending_ending(self, id: str, has_pending_ending: bool) -> None:
        if stored := self._stored.get(id):  # pragma: no branch  (It may have been dropped.)
            self._write_summary(attrs.evolve(stored, has_pending_ending=has_pending_ending))

    def delete(self, id: str) -> bool:
        """Delete a game that has been read, and give True. If it is damaged, leave it."""
        stored = self._stored[id]
        assert stored is not None
        with self.reporting():
            pages.delete(self._entries, stored)
            del self._entries.raw[key_of(id)], self._stored[id]
            self._plays.pop(id, None)
        return id not in self._stored

    def _write_summary(self, new: StoredSummary) -> None:
        id, old = new.summary.id, self._stored.get(new.summary.id)
        if new != old and not (old and new.only_ranked_time_has_run_since(old)):
            self._entries.put(key_of(id), new.dumps())
        self._stored[id] = new

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except cs.LoadError as error:
            self._entries.report(f"a saved game cannot be read: {error}")
