"""Files of decks, in text, tables or JSON."""

from collections.abc import Iterator
from typing import Literal

from ..._base.checks import check_type
from ..._base.errors import DeckError
from ..cards import Deck
from ..spellings import first_fault, quote
from . import json_decks
from .gather import Gatherer
from .lines import Line, Source, may_be_json, numbered_lines
from .tables import whole_rows
from .text import TextReader


def read_decks(source: Source, *, order: Literal["top-first", "bottom-first"]) -> Iterator[Deck]:
    """Read decks one at a time, and give each top card first.

    :doc:`/decks` describes the text, tables and JSON that it reads. It never drops a
    deck: what it cannot read, it refuses.

    >>> text = " ".join(map(str, cs.shuffled(0)))
    >>> [deck[:2] for deck in cs.read_decks(text, order="bottom-first")]
    [(<Card 6H>, <Card 2H>)]

    :param source: The text itself, bytes in UTF-8, or an open file.
    :param order: How the source lists each deck. There is no default, because a
        deck read backwards gives a plausible wrong answer.
    :raises DeckError: On reaching a fault, with its line; or if there is no deck.
    """
    check_type("order", order, str)
    if order not in ("top-first", "bottom-first"):
        raise ValueError(f"order must be 'top-first' or 'bottom-first', not {quote(order)}")
    decks = _Reader().decks(whole_rows(numbered_lines(source)))
    return decks if order == "top-first" else (deck[::-1] for deck in decks)


def _taken_for_title(titles: list[Line]) -> str:
    causes = (
        f"; line {at} was taken for a title, as {first_fault(text)[1]}" for at, text in titles
    )
    return "".join(causes)


class _Reader:
    def __init__(self) -> None:
        self.text, self.deck = TextReader(), Gatherer()
        self.title: list[Line] = []  # The last one before this deck, if any.

    def decks(self, lines: Iterator[Line]) -> Iterator[Deck]:
        for line in lines:
            if not line.text.strip(" \t,;"):  # A spreadsheet may write a million empty rows.
                continue
            if may_be_json(line.text) and not self.deck.cards:
                try:
                    yield from self._json(*json_decks.take_value(line, lines))
                except RecursionError:
                    raise DeckError(f"line {line.number}: the JSON is nested too deeply") from None
            else:
                yield from self._line(line)
        try:
            yield from self.deck.finish()
        except DeckError as error:  # Its first card may have been spoilt, and so skipped.
            raise DeckError(f"{error}{_taken_for_title(self.title)}") from None
        if not self.deck.count:
            raise DeckError(f"no deck found{_taken_for_title(self.text.titles[:1])}")

    def _line(self, line: Line) -> Iterator[Deck]:
        if not self.deck.cards:
            self.title = self.text.titles[-1:]
        return self.deck.add(self.text.read(line, mid_deck=bool(self.deck.cards)))

    def _json(self, lines: list[Line], passed_limit: str | None) -> Iterator[Deck]:
        number = lines[0].number
        if passed_limit:
            cause, decks_before = f"it is over the limit of {passed_limit}", self.deck.count
            yield from self._as_text(lines, cause)
            if self.deck.count == decks_before:
                raise DeckError(f"line {number}: the JSON is over the limit of {passed_limit}")
            return
        try:
            value = json_decks.parse(lines)
        except DeckError as error:
            raise DeckError(f"line {number}: {error}") from None
        except ValueError as fault:
            yield from self._as_text(lines, str(fault))
        else:
            for cards in json_decks.lists_of_cards(value, number, self.text.skipped):
                self.text.restart()
                yield from self.deck.add(cards)

    def _as_text(self, lines: list[Line], why_not_json: str) -> Iterator[Deck]:
        """Brackets need not mean JSON: a Python list may end with a comma."""
        self.text.skipped.add_value(lines[0].number)
        try:
            for line in lines:
                if line.text.strip(" \t,;[]{}"):
                    yield from self._line(line)
        except DeckError as error:
            raise DeckError(f"{error}; it is not JSON either: {why_not_json}") from None
