"""A player's results in a store: one entry for each deck, so that recording reads no others."""

import attrs

from .._base.codecs import BOOL, INT, TEXT, Codec, Record, at_least, tuple_of
from ..stats import Stats
from ..stats._counting import DeckHistory, NumberedResult
from ..stats._results import result_from_data, result_to_data
from ._entries import FORMAT_WITH_DAYS, Entries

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


@attrs.define
class Results:
    """Reads and writes each deck's history. `stats._counting` decides what is in it."""

    entries: Entries

    @property
    def changes(self) -> int:
        """How often the results have changed. A new result takes this as its number."""
        return self.entries.read("results", _WHAT, lambda data: at_least(0).read(data, "it")) or 0

    def history(self, deck: str) -> DeckHistory:
        return self.entries.read(f"deck/{deck}", _WHAT, _history) or DeckHistory()

    def replace(self, deck: str, new: DeckHistory, old: DeckHistory) -> None:
        """Store a *new* history in place of the *old* one that `history` gave."""
        if new is not old:
            self.entries.write(f"deck/{deck}", HISTORY.write(new))
        if new.rows is not old.rows:
            self.entries.write("results", self.changes + 1)
            if any(row.result.daily for row in new.rows.values()):
                self.entries.require(FORMAT_WITH_DAYS)

    def stats(self) -> Stats:
        return Stats(tuple(row.result for row in self.rows()))

    def rows(self) -> list[NumberedResult]:
        """Every result, in order."""
        histories = self.entries.read_all("deck/", _WHAT, _history)
        rows = [row for _, history in histories for row in history.rows.values()]
        return sorted(rows, key=lambda row: row.number)

    def reset(self) -> None:
        """Forget the results, but not which decks have been seen."""
        for key, history in self.entries.read_all("deck/", _WHAT, _history):
            self.entries.write(key, HISTORY.write(attrs.evolve(history, rows={})))
        self.entries.write("results", self.changes + 1)


def _history(data: object) -> DeckHistory:
    history: DeckHistory = HISTORY.read_strictly(data, "deck")
    return history
