"""Gathering cards into decks, whichever format they were read from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..._base.errors import DeckError
from ..cards import Card, Deck, deck_fault
from ..spellings import quote, without_foreign_bytes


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
