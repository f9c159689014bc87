"""A player's results in a store: one entry for each deck, so that recording reads no others."""

from .._base.codecs import BOOL, INT, TEXT, Codec, Record, at_least, tuple_of
from ..stats._counting import DeckHistory, NumberedResult
from ..stats._results import result_from_data, result_to_data
from .entries import Entries

_WHAT = "the statistics"
_TEXTS = tuple_of(TEXT, 100_000)
_ROW = Record(
    NumberedResult, number=INT, result=Codec(result_to_data, result_from_data), abandoned=BOOL
)
_ROWS = tuple_of(Codec(_ROW.write, _ROW.read_strictly), 100_000)
HISTORY = Record(
    DeckHistory,
    seen_in=_TEXTS,
    helped=Codec(sorted, lambda data, where: frozenset(_TEXTS.read(data, where))),
    rows=Codec(
        lambda rows: _ROWS.write(rows.values()),
        lambda data, where: {row.result.table: row for row in _ROWS.read(data, where)},
    ),
)


class StoredResults:
    """It reads each deck's history at most once."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.histories: dict[str, DeckHistory] = {}  # Those that have been read so far.
        self.changes: int = entries.read("results", _WHAT, _count) or 0

    def read(self, deck: str) -> DeckHistory:
        if deck not in self.histories:
            found = self._entries.read(f"deck/{deck}", _WHAT, _history)
            self.histories[deck] = found or DeckHistory()
        return self.histories[deck]

    def read_all(self) -> None:
        for key, history in self._entries.read_all("deck/", _WHAT, _history):
            self.histories[key.removeprefix("deck/")] = history

    def write(self, deck: str, history: DeckHistory) -> None:
        """Replace a history that has been read."""
        if history is not self.histories[deck]:
            self._entries.write(f"deck/{deck}", HISTORY.write(history))
            self.histories[deck] = history

    def write_changes(self, changes: int) -> None:
        if changes != self.changes:
            self._entries.write("results", changes)
            self.changes = changes


def _count(data: object) -> int:
    count: int = at_least(0).read(data, "it")
    return count


def _history(data: object) -> DeckHistory:
    history: DeckHistory = HISTORY.read_strictly(data, "deck")
    return history
