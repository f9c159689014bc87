"""Lines of text: cards, and the comments, titles, list marks and table cells round them."""

import re
from collections.abc import Iterator

from .._errors import DeckError
from . import tables
from .gather import Found
from .lines import Line
from .skipped import Skipped
from .spelling import (
    MAX_LINE,
    cards_in,
    failed_card,
    first_fault,
    hides_cards,
    quote,
    scan,
    split_words,
)

MAX_TITLE_LENGTH = 80
# So that even 13 unreadable cards, in a row or a column, are never skipped.
MAX_TITLE_WORDS = MAX_TITLES = 12

_LIST_MARK = r"\s*(?:\d+[.):,;]\s*|\d+\s+|[-*+•\u2013]\s*)"
_RULERS = "-=_*+|:~ \t"
_ANSWER = r"(0?[4-9]|[1-4]\d|5[0-2]), ?K[CDHS]"  # As the solve command prints it.


class TextReader:
    """Finds the cards on each line, and passes over the rest only where that is safe."""

    def __init__(self) -> None:
        self.titles: list[Line] = []  # Since the last card.
        self.skipped = Skipped()
        self._columns: list[str] | None = None

    def read(self, line: Line, *, mid_deck: bool) -> list[Found]:
        """The cards on a line. Titles and labels are allowed only between decks."""
        if len(line.text) > MAX_LINE:
            raise DeckError(f"line {line.number} is over the limit of {MAX_LINE:,} characters")
        if not line.text.strip() or _is_comment(line.text):
            return []
        if not mid_deck and (header := self._header(line.text)) is not None:
            self._skip_title(line, header)
            return []
        text, _, remark = line.text.partition("#")
        if not text.strip() and _count_cards(remark) < 4:
            self._columns = tables.card_columns(tables.cells(line.text)) or self._columns
            self.skipped.add(line.number, remark)
            return []
        if not mid_deck and not text.strip(_RULERS) and not remark:
            return []
        if not mid_deck and _is_note(text) and not self._named_row(text):
            self._skip_title(line, line.text)
            return []
        if row := next(filter(None, self._readings(line.text, mid_deck)), None):
            self.skipped.add(line.number, " ".join(row.others))
            self.restart()
            return [Found(line.number, *card, row.position) for card in row.cards]
        if not split_words(line.text):
            return []
        if not mid_deck and _is_title(_without_mark(text)):
            self._skip_title(line, line.text)
        else:
            raise _refusal(line.number, text if split_words(text) else line.text, mid_deck)
        return []

    def restart(self) -> None:
        """Note that cards have been read, so that what is skipped next starts afresh."""
        self.titles = []
        self.skipped.clear()

    def _readings(self, whole: str, mid_deck: bool) -> Iterator[tables.Row | None]:
        """Each way that a line might hold cards, the plainest first."""
        text, mark, remark = whole.partition("#")
        is_comment = text[-1:].isspace() and _is_comment(mark + remark)
        others = [] if is_comment else [remark]
        yield self._named_row(whole)
        for start in (text, _without_mark(text)):
            yield _row(start, others)
        if not mid_deck:
            label, rest = _split_label(whole)
            yield (
                _row(rest.partition("#")[0], [label, *others * ("#" not in label)])
                if label
                else None
            )
        yield tables.by_cells(tables.cells(text if is_comment else whole))

    def _named_row(self, text: str) -> tables.Row | None:
        return tables.by_columns(tables.cells(text), self._columns) if self._columns else None

    def _header(self, text: str) -> str | None:
        """What is left of a wide table's header, without its counting cells."""
        if len(text) < 13 or "1" not in text:
            return None
        row = tables.cells(text)
        rest = tables.without_counting_cells(row)
        return " ".join(rest) if len(rest) < len(row) and _is_title(" ".join(rest)) else None

    def _skip_title(self, line: Line, text: str) -> None:
        if not split_words(text):
            return
        self._columns = tables.card_columns(tables.cells(text)) or self._columns
        self.titles.append(Line(line.number, text))
        if len(self.titles) > MAX_TITLES:
            number, error = self.titles[0].number, first_fault(self.titles[0].text)[1]
            raise DeckError(f"line {number}: {error}; too many lines follow to be titles")
        if hides_cards(text):
            raise DeckError(
                f"line {line.number}: {quote(text)} seems to hold cards, but they cannot be read: "
                + _advice(text)
            )
        self.skipped.add(line.number, text)


def _row(text: str, others: list[str]) -> tables.Row | None:
    cards = cards_in(text)
    return tables.Row(cards, others) if cards else None


def _is_comment(text: str) -> bool:
    """Whether it plainly starts with a comment. ``#N/A`` and ``#2`` do not."""
    start = re.match(r"[\s\ufeff]*#+(?: |$|(\w+))", text)
    if start is None or start[1] is None or cards_in(start[1]):
        return start is not None
    return start[1].isalpha() and not start[1].isupper() and _count_cards(text) < 4


def _count_cards(text: str) -> int:
    return sum(card is not None for _, card in scan(split_words(text)))


def _is_title(text: str) -> bool:
    words = split_words(text)
    if len(words) > MAX_TITLE_WORDS or len(" ".join(words)) > MAX_TITLE_LENGTH:
        return False
    scanned = list(scan(words))
    if any(card for _, card in scanned):
        return False
    # Jokers or spoilt cards on a line of their own must not vanish. One number may
    # stand alone, as a count of decks or a deck's number does.
    lone_number = len(words) == 1 and words[0].isdigit()
    return not words or lone_number or not all(failed_card(word) for word, _ in scanned)


def _is_note(text: str) -> bool:
    """Whether it is a deck's answer, or a remark in round brackets that names one card."""
    text = _split_label(text)[1].strip()
    if not re.fullmatch(r"\(.*\)", text):
        return re.fullmatch(_ANSWER, text) is not None
    cards = [card for _, card in scan(split_words(text))]
    return 1 < len(cards) <= MAX_TITLE_WORDS and sum(map(bool, cards)) == 1


def _without_mark(text: str) -> str:
    """Drop the number or bullet of a list's item, unless only more numbers follow."""
    rest = re.sub(f"^{_LIST_MARK}", "", text)
    return text if all(word.isdigit() for word in split_words(rest)) else rest


def _split_label(text: str) -> tuple[str, str]:
    """Split off a title that shares the deck's first line: ``Deck 1: AS`` or ``deck = [AS``."""
    label, *rest = re.split(r"=|:(?!\d\d\b)", text, maxsplit=1)
    return (label, rest[0].lstrip("*")) if rest and _is_title(label) else ("", text)


def _refusal(number: int, text: str, mid_deck: bool) -> DeckError:
    cards = text if mid_deck else _split_label(text)[1]
    if re.match(r"\s*(\d+[.):]|[-*+•])\s", cards):
        cards = _without_mark(cards)
    word, error = first_fault(text if cards_in(cards) is not None else cards)
    may_be_title = not mid_deck and not failed_card(word)
    return DeckError(
        f"line {number}: {error}" + "; if it is a title, start it with #" * may_be_title
    )


def _advice(text: str) -> str:
    if found := re.search(r"#[^\s,;|]*", text):
        return f"{quote(found[0])} is not a card, and a comment starts with '# '"
    return "put spaces or commas between them"
