"""A player's games in a store. Each is a head and some pages."""

import contextlib
from collections.abc import Iterator, Mapping

import attrs

import clock_solitaire as cs

from .._engine.history import as_last_moved
from .._formats.rules import rules_to_data
from .._play.play import Play, clock_of, extras_of, from_saved, put_aside
from .._player.player import Head
from . import pages
from .entries import Entries
from .heads import StoredHead, key_of
from .pages import Moves
from .rulebook import Rulebook


class StoredGames:
    """It reads each game at most once. Damage is reported, and not raised.

    :param cached: The moves that this process has already replayed, by id.
    """

    def __init__(self, entries: Entries, rulebook: Rulebook, cached: Mapping[str, Moves]) -> None:
        self._entries, self._rulebook = entries, rulebook
        self._stored: dict[str, StoredHead | None] = {}  # None if it cannot be read.
        self._plays: dict[str, Play | None] = {}
        self.moves = dict(cached)  # Kept up to date with each game that is read or written.

    # What has been read so far.

    @property
    def heads(self) -> dict[str, Head]:
        return {id: stored.head for id, stored in self._stored.items() if stored}

    @property
    def plays(self) -> dict[str, Play]:
        return {id: play for id, play in self._plays.items() if play}

    # Reading.

    def exists(self, id: str) -> bool:
        return id in self._stored or key_of(id) in self._entries.raw

    def read_head(self, id: str) -> StoredHead | None:
        if id not in self._stored:
            self._stored[id] = None
            with self.reporting():
                stored = StoredHead.loads(self._entries.raw.get(key_of(id), ""))
                if stored.head.id != id:
                    raise cs.LoadError("it has the id of another game")
                self._stored[id] = stored  # It stays so if its rules cannot be had.
                head = attrs.evolve(stored.head, rules=self._rulebook.read(stored.rules))
                self._stored[id] = attrs.evolve(stored, head=head)
        return self._stored[id]

    def read_play(self, id: str, *, is_aside: bool) -> Play | None:
        if id not in self._plays:
            self._plays[id] = None
            if (stored := self.read_head(id)) and (rules := stored.head.rules):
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
        heads = []
        for key, text in self._entries.raw.items():
            if key.startswith("game/"):
                with self.reporting():
                    heads.append(StoredHead.loads(text).head)
        return tuple(head.id for head in sorted(heads, key=lambda head: head.at, reverse=True))

    # Writing.

    def write(self, head: Head, play: Play | None) -> None:
        """Write a new game, or one that has been read. With no *play*, only the head changes."""
        id, old = head.id, self._stored.get(head.id)
        if old and play is self._plays.get(id):
            self._write_head(attrs.evolve(old, head=head))
            return
        assert play is not None  # A new game has one.
        earlier = self.moves[id] if old else None
        moves = self.moves[id] = Moves.of(play.game, earlier)
        pages.write(self._entries, id, moves.text, earlier.text if earlier else "")
        new = StoredHead(
            head=head,
            rules=old.rules if old else rules_to_data(play.game.rules),
            extras=extras_of(play),
            clock=clock_of(play),
            size=len(moves.text),
            check=pages.crc(moves.text),
            untold=old.untold if old else False,
        )
        self._plays[id] = play
        self._write_head(new)

    def set_untold(self, id: str, untold: bool) -> None:
        if stored := self._stored.get(id):  # pragma: no branch  (It may have made room.)
            self._write_head(attrs.evolve(stored, untold=untold))

    def delete(self, id: str) -> bool:
        """Delete a game that has been read, and say so. One that is damaged is left."""
        stored = self._stored[id]
        assert stored is not None
        with self.reporting():
            pages.delete(self._entries, stored)
            del self._entries.raw[key_of(id)], self._stored[id]
            self._plays.pop(id, None)
        return id not in self._stored

    def _write_head(self, new: StoredHead) -> None:
        id, old = new.head.id, self._stored.get(new.head.id)
        if new != old and not (old and new.only_ranked_time_has_run_since(old)):
            self._entries.put(key_of(id), new.dumps())
        self._stored[id] = new

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except cs.LoadError as error:
            self._entries.report(f"a saved game cannot be read: {error}")
