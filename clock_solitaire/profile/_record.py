"""One player's games, results and settings in a store. It reads and writes, and decides nothing."""

import contextlib
from collections.abc import Iterable, Iterator, MutableMapping
from typing import Any

import attrs

import clock_solitaire as cs

from .._base.codecs import TEXT, tuple_of
from .._base.strict_json import expect
from . import _games
from ._context import Context
from ._entries import Entries
from ._games import Head, Version
from ._migration import convert_old_save
from ._results import Results


class PlayerRecord:
    """It lasts while a store has lent the player's entries. Damage is reported, and not raised."""

    def __init__(self, raw: MutableMapping[str, str], context: Context) -> None:
        self.entries, self.context = Entries(raw, context.report), context
        self.results = Results(self.entries)
        self._heads: dict[str, Head | None] = {}  # Those that have been read.
        ids = self.entries.read("games", "the list of games", _ids)
        #: The games' ids, the last played first.
        self.order: tuple[str, ...] = self._find_games() if ids is None else ids

    # Reading.

    @property
    def in_progress(self) -> str | None:
        """The id of the game that the player last turned to. It may be over."""
        return self.order[0] if self.order else None

    def head(self, id: str | None) -> Head | None:
        """A game's head, or None if it is not there or cannot be read."""
        if id is None or id not in self.order:
            return None
        if id not in self._heads:
            self._heads[id] = None
            with self._reporting():
                self._heads[id] = self._read_head(id)
        return self._heads[id]

    def heads(self) -> list[Head]:
        """Every head that can be read, in order."""
        return [head for id in self.order if (head := self.head(id))]

    def playable_heads(self) -> list[Head]:
        """The same, but for those of games that need a policy which this program was not given."""
        found = []
        for head in self.heads():
            with self._reporting():
                self.context.rules(head.rules)
                found.append(head)
        return found

    def load(self, id: str, known: Version | None = None) -> Version | None:
        """A game, or None if it is not there or cannot be read."""
        if head := self.head(id):
            with self._reporting():
                rules = self.context.rules
                return _games.read(self.entries, head, lambda: rules(head.rules), known)
        return None

    def is_whole(self, head: Head, known: str = "") -> bool:
        """Whether a game's moves are undamaged, beyond the text that is *known*."""
        with self._reporting():
            return bool(_games.read_text(self.entries, head, known))
        return False

    def settings(self) -> dict[str, Any]:
        found = self.entries.read("settings", "a setting", lambda data: expect(data, dict, "it"))
        return found or {}

    # Writing.

    def change_settings(self, changed: dict[str, Any], removed: Iterable[str]) -> None:
        """Leave the rest as they are, whichever program last changed them."""
        kept = {name: value for name, value in self.settings().items() if name not in removed}
        self.entries.write("settings", kept | changed)

    def move(self, id: str, *, place: int) -> None:
        """Put a game at that place in the order. If it is new, it must then be written."""
        if id not in self.order:
            self._heads[id] = None
        others = [each for each in self.order if each != id]
        others.insert(place, id)
        self._reorder(others)

    def write(self, new: Version, known: Version) -> None:
        """Store a game that is in the order. What it shares with *known* may not need writing."""
        _games.write(self.entries, new, self.head(new.head.id), known)
        self._heads[new.head.id] = new.head

    def change_head(self, id: str, **changes: Any) -> None:
        if old := self.head(id):
            self._heads[id] = head = attrs.evolve(old, **changes)
            _games.write_head(self.entries, head)

    def delete(self, head: Head) -> None:
        """Delete a game, unless it is damaged."""
        with self._reporting():
            _games.delete(self.entries, head)
            self._reorder([each for each in self.order if each != head.id])

    def reset_results(self) -> None:
        """Forget them. A game counts again only if it is played on."""
        self.results.reset()
        for id in self.order:
            self.change_head(id, counted=True)

    def _read_head(self, id: str) -> Head:
        if not (text := self.entries.raw.get(_games.key_of(id))):
            return convert_old_save(self.entries, self.context, id)
        if (head := _games.read_head(text)).id != id:
            raise cs.LoadError("it has the id of another game")
        return head

    def _reorder(self, order: list[str]) -> None:
        self.order = tuple(order)
        self.entries.write("games", order)

    def _find_games(self) -> tuple[str, ...]:
        """If their list is missing or damaged, the games are found by their heads."""
        heads = []
        for key, text in self.entries.raw.items():
            if key.startswith("game/"):
                with self._reporting():
                    heads.append(_games.read_head(text))
        return tuple(head.id for head in sorted(heads, key=lambda head: head.at, reverse=True))

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except cs.LoadError as error:
            self.context.report(f"a saved game cannot be read: {error}")


def _ids(data: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tuple_of(TEXT, 100_000).read(data, "it")))
