"""Lines of text or of a table: which cards each holds, and what may be passed over."""

import itertools
import re
from collections.abc import Iterator

from ..._base.errors import DeckError
from ..spellings import (
    MAX_LINE,
    cards_in,
    failed_card,
    first_fault,
    foreign_byte,
    hides_cards,
    quote,
    split_words,
)
from . import remarks, tables
from .gather import Found, Skipped, stated_position
from .lines import Line

MAX_TITLES = 12  # So that even one column of 13 unreadable cards is never skipped.


class TextReader:
    """Finds the cards on each line, and hands everything else to the guard."""

    def __init__(self) -> None:
        self.titles: list[Line] = []  # Since the last card.
        self.skipped = Skipped()
        self._header: list[str] = []  # The last one that names a column of cards.

    def read(self, line: Line, *, mid_deck: bool) -> list[Found]:
        """The cards on a line. Titles, notes and labels are allowed only between decks."""
        number, text = line
        if len(text) > MAX_LINE:
            raise DeckError(f"line {number} is over the limit of {MAX_LINE:,} characters")
        if not split_words(text) or remarks.is_comment(text):
            return []
        before_hash, cells = text.partition("#")[0], tables.cells(text)
        fields = list(zip(self._header, cells, strict=False)) * (len(cells) == len(self._header))
        named = tables.by_column([cell * (name in tables.CARD_COLUMNS) for name, cell in fields])
        by_column = named or tables.by_column(cells)
        one = tables.Row([(text, next(iter(by_column.values())))], cells) if by_column else None
        readings = itertools.chain([one] if named else _readings(text, mid_deck), [one])
        if not (mid_deck or named) and (title := _title_that_looks_like_cards(text)) is not None:
            self._skip_title(number, title)
        elif not before_hash.strip() and not remarks.lists_cards(text):
            self._skip(number, text)
        elif row := next(filter(None, readings), None):
            self.skipped.add(number, " ".join(row.others))
            self.restart()
            more = stated_position(dict(fields)), by_column if len(row.cards) == 1 else {}
            return [Found(number, *card, *more) for card in row.cards]
        elif not mid_deck and remarks.is_title(remarks.without_mark(before_hash)):
            self._skip_title(number, text)
        else:
            raise _refusal(number, before_hash if split_words(before_hash) else text, mid_deck)
        return []

    def restart(self) -> None:
        """Note that cards have been read, so that what is skipped next starts afresh."""
        self.titles = []
        self.skipped.clear()

    def _skip_title(self, number: int, text: str) -> None:
        self.titles += [Line(number, text)] if split_words(text) else []
        if len(self.titles) > MAX_TITLES:
            number, error = self.titles[0].number, first_fault(self.titles[0].text)[1]
            raise DeckError(f"line {number}: {error}; too many lines follow to be titles")
        if hides_cards(text):
            cause = f"{quote(text)} seems to hold cards, but they cannot be read"
            raise DeckError(f"line {number}: {cause}: {_advice(text)}")
        self._skip(number, text)

    def _skip(self, number: int, text: str) -> None:
        if len(names := tables.cells(text.lower())) > 1 and tables.CARD_COLUMNS & set(names):
            self._header = names
        self.skipped.add(number, text)


def _readings(text: str, mid_deck: bool) -> Iterator[tables.Row | None]:
    """Each way that a line might hold cards side by side, the plainest first."""
    yield _plain_row("", text := remarks.without_comment(text))
    yield _plain_row("", remarks.without_mark(text))
    yield None if mid_deck else _plain_row(*remarks.split_label(text))
    yield tables.by_cells(tables.cells(text))


def _title_that_looks_like_cards(text: str) -> str | None:
    """What the guard must be given of a ruler, a note or a header."""
    if remarks.is_ruler(text) or remarks.is_note(text.partition("#")[0]):
        return "" if remarks.is_ruler(text) else text
    row = tables.cells(text)
    if len(rest := tables.without_counting_cells(row)) < len(row):
        return " ".join(rest) if remarks.is_title(" ".join(rest)) else None
    is_header = len(row) > 1 and tables.CARD_COLUMNS.intersection(map(str.lower, row))
    return text if is_header and not (tables.by_column(row) or remarks.lists_cards(text)) else None


def _plain_row(label: str, text: str) -> tables.Row | None:
    """Cards and nothing else, apart from a label before them and a remark after a #."""
    listed, _, remark = text.partition("#")
    cards = cards_in(listed)
    return tables.Row(cards, [label, remark]) if cards else None


def _refusal(number: int, text: str, mid_deck: bool) -> DeckError:
    if len(set(re.findall(r"[^\W\d] ?(\d+)", text))) >= 52:
        return DeckError(f"line {number}: sort the columns into the order of their numbers")
    listed = text if mid_deck else remarks.split_label(text)[1]
    if re.match(r"\s*(\d+[.):]|[-*+•])\s", listed):  # A bare number may be a rank, so it stays.
        listed = remarks.without_mark(listed)
    word, error = first_fault(listed if cards_in(listed) is None else text)
    advice = "" if mid_deck or failed_card(word) else "; if it is a title, start it with #"
    return DeckError(f"line {number}: {error}{advice}")


def _advice(text: str) -> str:
    if found := re.search(r"#[^\s,;|]*", text):
        return f"{quote(found[0])} is not a card, and a comment starts with '# '"
    return foreign_byte(text) or "put spaces or commas between them"
