"""Gathering cards into decks, and the guard that no deck is ever dropped.

Every reader hands `Skipped` whatever it does not read as cards. That does not ask what the text
looks like, but only how many cards it has room for, in any spelling.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..._base.errors import DeckError
from ..cards import Card, Deck, deck_fault
from ..spellings import foreign_byte, quote, without_foreign_bytes

# A few short of 52, so that a deck that is both unreadable and incomplete is caught too.
ROOM_FOR_A_DECK = 48
MAX_VALUES = 10_000
_LONGEST_WORD = 20
_GAPS = r"""[\s,;|"'`()\[\]{}<>:=#*+_~./\\\u2010-\u2015\u2500-\u257f-]+"""


class Found(NamedTuple):
    """A card, and where and how it was written."""

    line: int
    spelling: str
    card: Card
    position: float | None = None  # Its place in the deck, if the file states one.
    by_column: Mapping[object, Card] = {}  # What it would be, for each column that it may be in.


class Gatherer:
    """The deck that is being read."""

    def __init__(self) -> None:
        self.cards: list[Found] = []
        self.count = 0  # Of the decks before it.

    def add(self, cards: Iterable[Found]) -> Iterator[Deck]:
        """Take the cards of one line or list, and give the deck if they end it."""
        self.cards += cards
        if len(self.cards) >= 52:
            yield from self.finish()

    def finish(self) -> Iterator[Deck]:
        """Give the deck if one is begun, or say why it is not whole."""
        found, self.cards = self.cards, []
        if found:
            # The right column is the one with most different cards.
            columns = dict.fromkeys([None, *(key for each in found for key in each.by_column)])
            readings = [[each.by_column.get(key, each.card) for each in found] for key in columns]
            deck = tuple(max(readings, key=lambda cards: len(set(cards))))
            if fault := deck_fault(deck):
                raise DeckError(f"{_where(found, deck)}: {fault}")
            stated = [each.position for each in found if each.position is not None]
            if len(set(stated)) == 52 and stated != sorted(stated):
                raise DeckError(
                    f"line {found[0].line}: the cards are not listed in the order of their "
                    "numbers: sort them, or remove the numbers"
                )
            self.count += 1
            yield deck


def stated_position(fields: object) -> float | None:
    """A card's place in its deck, if that is among the fields of its row or object."""
    for name, value in fields.items() if isinstance(fields, dict) else ():
        # A foreign byte, such as a no-break space, must not hide that the cards are out of order.
        if without_foreign_bytes(name).lower() in ("position", "pos", "order"):
            number = without_foreign_bytes(str(value))
            if re.fullmatch(r"\d{1,9}(\.0)?", number):
                return float(number)
    return None


def _where(found: list[Found], cards: Deck) -> str:
    deck = f"the deck that starts on line {found[0].line}"
    first_lines: dict[Card, int] = {}
    for (line, spelling, *_), card in zip(found, cards, strict=True):
        if card in first_lines:
            repeat = f"{quote(spelling)} repeats a card from line {first_lines[card]}"
            return f"line {line}: {repeat}, in {deck}"
        first_lines[card] = line
    return f"line {found[-1].line}: {deck} is short"


class Skipped:
    """The text that has been passed over since the last card."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        """Start afresh, because cards have been read."""
        self.first: tuple[int, str] | None = None  # Its line, and how it starts.
        self._by_words = self._length = self._values = 0
        self._alphabet: set[str] = set()

    def add(self, line: int, text: str) -> None:
        """Pass over some text, unless there would then be room for a deck."""
        for word in filter(None, re.split(_GAPS, text)):
            self.first = self.first or (line, text.strip())
            self._by_words += 1 if _is_ordinary(word) else len(word)
            self._length += len(word) + (len(word) == 1)
            self._alphabet.update(word)
            if self._room() >= ROOM_FOR_A_DECK:
                line, start = self.first
                advice = "write cards such as TH, or start a comment with '# '"
                raise DeckError(
                    f"line {line}: the text from {quote(start)} is long enough to be a deck, but "
                    f"cannot be read as one: {foreign_byte(text) or advice}"
                )

    def add_value(self, line: int) -> None:
        """Count a JSON value. An empty one has no words, so it needs a limit of its own."""
        self._values += 1
        if self._values > MAX_VALUES:
            raise DeckError(f"line {line}: over {MAX_VALUES:,} JSON values in a row hold no card")

    def _room(self) -> int:
        """The most cards that the text could spell, given that they all differ."""
        one_each = len(self._alphabet)  # If each different character were a card.
        two_each = (self._length - one_each) // 2  # The rest would need two at least.
        return max(one_each, min(self._by_words, one_each + two_each))


def _is_ordinary(word: str) -> bool:
    """Whether it is a word of some language or a small number, and so no run of cards."""
    if word.isdigit():
        return len(word) <= 4
    letters = without_foreign_bytes(word)  # Those bytes may be letters in another encoding.
    in_one_case = letters.islower() or letters.istitle() or letters.isupper()
    return len(word) <= _LONGEST_WORD and (not letters or (letters.isalpha() and in_one_case))
