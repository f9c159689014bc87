"""A player's entries in a store, as checked JSON. What cannot be read is never changed."""

import functools
import json
from collections.abc import Callable, Iterator, MutableMapping
from typing import Any, TypeVar

from .._base.errors import LoadError
from .._base.strict_json import expect, parse

_T = TypeVar("_T")

FORMAT = 4
SPARE = "+"  # If an entry is damaged, its key with this added takes its place.


compact = json.JSONEncoder(separators=(",", ":")).encode  # JSON, as it is stored.


def parsed(text: str) -> object:
    """Read that back. The library writes only ASCII, so anything else is damage."""
    if not text.isascii():
        raise LoadError("it has a character that the library did not write")
    return parse(text, "it")


@functools.lru_cache(maxsize=4096)
def _converted(text: str, convert: Callable[[Any], _T]) -> _T:
    """A record shows all of a player's results, and most are as they were the last time."""
    return convert(parsed(text))


class Entries:
    """Reads and writes one player's entries, while a store has lent them."""

    def __init__(self, raw: MutableMapping[str, str], report: Callable[[str], None]) -> None:
        self.raw, self.report = raw, report
        self._slots: dict[str, str] = {}  # Where each key's entry is: the key, or else a spare.
        self._format = self.read("format", "the format", lambda data: expect(data, int, "it"))
        if self._format and self._format > FORMAT:
            raise OSError(f"the profile has format {self._format}, from a later release")

    def read(self, key: str, what: str, convert: Callable[[Any], _T]) -> _T | None:
        """An entry, or None if there is none. *what* names it in a report of damage."""
        slot, found = key, None
        while slot in self.raw and found is None:
            try:
                found = convert(parsed(self.raw[slot]))
            except LoadError as error:
                self.report(f"{what} cannot be read: {error}")
                slot += SPARE
        self._slots[key] = slot
        return found

    def read_all(
        self, prefix: str, what: str, convert: Callable[[Any], _T]
    ) -> Iterator[tuple[str, _T]]:
        """Every entry whose key starts so, and that can be read. The values may be shared."""
        for slot, text in list(self.raw.items()):
            if slot.startswith(prefix):
                try:
                    yield slot.rstrip(SPARE), _converted(text, convert)
                    self._slots[slot.rstrip(SPARE)] = slot
                except LoadError as error:
                    self.report(f"{what} cannot be read: {error}")

    def write(self, key: str, data: object) -> None:
        """Replace an entry that has been read."""
        self.put(self._slots[key], compact(data))

    def put(self, slot: str, text: str) -> None:
        """Store some text as it is."""
        if self.raw.get(slot) != text:
            self.raw[slot] = text
            if self._format != FORMAT:
                self._format, self.raw[self._slots["format"]] = FORMAT, str(FORMAT)
