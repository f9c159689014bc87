"""A player's results in a store: one entry for each deck, so that recording reads no others."""

import attrs

from .._base.codecs import BOOL, INT, TEXT, Codec, JsonFields, at_least, tuple_of
from .._base.strict_json import expect
from .._player.player import GameSummary
from ..stats import Result
from ..stats._counting import DeckHistory, NumberedResult
from ..stats._results import result_from_data, result_to_data, table_of
from .entries import SPARE, Entries

_WHAT = "the statistics"
_TEXTS = tuple_of(TEXT, 100_000)
_ROW = JsonFields(
    NumberedResult,
    number=INT,
    result=Codec(result_to_data, result_from_data),
    game=TEXT.unless(None),
)


def _read_row(data: object, where: str) -> NumberedResult:
    """Profile formats 2 and 3 marked a game that was left in round one as abandoned."""
    row: NumberedResult = _ROW.read_strictly(data, where, "abandoned")
    is_left = BOOL.read(expect(data, dict, where).get("abandoned", False), f"{where}.abandoned")
    return row._replace(result=as_left(row.result)) if is_left else row


def as_left(result: Result) -> Result:
    return attrs.evolve(result, finished=result.won)


_ROWS = tuple_of(Codec(_ROW.write_briefly, _read_row), 100_000)
HISTORY = JsonFields(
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
        self._corrected: set[str] = set()  # The decks that `correct` has changed.
        self.changes: int = entries.read("results", _WHAT, _count) or 0

    def read(self, deck: str) -> DeckHistory:
        if deck not in self.histories:
            found = self._entries.read(f"deck/{deck}", _WHAT, _history)
            self.histories[deck] = found or DeckHistory()
        return self.histories[deck]

    def read_all(self) -> None:
        for key, history in self._entries.read_all("deck/", _WHAT, _history):
            self.histories.setdefault(key.removeprefix("deck/"), history)

    def copy_unread(self) -> "StoredResults":
        """The other histories, still as text, which can be read after the store is free again."""
        texts = {
            slot: text
            for slot, text in self._entries.raw.items()
            if slot.startswith("deck/")
            and slot.removeprefix("deck/").rstrip(SPARE) not in self.histories
        }
        return StoredResults(Entries(texts, self._entries.report))

    def correct(self, game: GameSummary) -> None:
        """Correct an old result from its game's summary.

        Before profile format 4, a game with `rounds` was stored with the score of its best win,
        even if it was lost or left in a later round.
        """
        if game.rules is None or not game.rules.rounds or not game.counted:
            return
        history, table = self.read(game.deck), table_of(game.rules)
        row = history.rows.get(table)
        if (
            row
            and row.game is None
            and (row.result.right, row.result.wrong) == (game.placed, game.mistakes)
        ):
            result = attrs.evolve(
                row.result,
                score=game.score,
                elapsed=game.elapsed,
                mistakes=game.mistakes,
                round=game.round,
                finished=game.outcome.finished,
            )
            rows = {**history.rows, table: NumberedResult(row.number, result, game.id)}
            self.histories[game.deck] = attrs.evolve(history, rows=rows)
            self._corrected.add(game.deck)

    def write(self, deck: str, history: DeckHistory) -> None:
        """Replace a history that has been read."""
        if history is not self.histories[deck] or deck in self._corrected:
            self._entries.write(f"deck/{deck}", HISTORY.write(history))
            self.histories[deck] = history
            self._corrected.discard(deck)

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
