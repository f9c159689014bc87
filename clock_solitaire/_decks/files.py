"""Files of decks: comments, titles, and where one deck ends."""

import re
from collections.abc import Iterator
from typing import Literal

from .._cards import Card, Deck, deck_fault
from .._checks import check_type
from .._errors import DeckError
from .lines import Source, numbered_lines
from .spelling import failed_card, hides_cards, not_a_card, quote, scan, split_words

MAX_TITLE_LENGTH = 80
# So that 13 unreadable cards, in a row or a column, are never skipped.
MAX_TITLE_WORDS = MAX_TITLES = 12


def read_decks(source: Source, *, order: Literal["top-first", "bottom-first"]) -> Iterator[Deck]:
    """Read decks one at a time, and give each top card first.

    :doc:`/formats` describes the text and its limits.

    >>> text = " ".join(map(str, cs.shuffled(0)))
    >>> [deck[:2] for deck in cs.read_decks(text, order="bottom-first")]
    [(<Card 6H>, <Card 2H>)]

    :param source: The text itself, bytes, or an open file. Open files in binary
        mode, so that the encoding can be found.
    :param order: How the source lists each deck. There is no default, because a
        deck read backwards gives a plausible wrong answer.
    :raises DeckError: On reaching a fault, with its line; or if there is no deck.
    """
    check_type("order", order, str)
    if order not in ("top-first", "bottom-first"):
        raise ValueError(f"order must be 'top-first' or 'bottom-first', not {quote(order)}")
    decks = _decks(numbered_lines(source))
    return decks if order == "top-first" else (deck[::-1] for deck in decks)


def _decks(lines: Iterator[tuple[int, str]]) -> Iterator[Deck]:
    found: list[tuple[int, str, Card]] = []  # The deck so far, with each line and spelling.
    titles: list[tuple[int, str]] = []  # Since the last deck, with each line and first word.
    any_deck = False
    for number, line in lines:
        text = line.partition("#")[0]
        if found:
            found += _cards(number, text)
        elif _is_title(words := split_words(text)):
            titles += [(number, word) for word in words[:1]]
            _refuse_a_deck_in_disguise(titles, line if words else "")
        else:
            found += _cards(number, _without_label(text), "; if it is a title, start it with #")
        if len(found) >= 52:
            yield _whole_deck(found)
            found, titles, any_deck = [], [], True
    if found:
        yield _whole_deck(found)  # It is short, so this raises.
    if not any_deck:
        causes = [f"; line {at} was taken for a title, as {not_a_card(w)}" for at, w in titles[:1]]
        raise DeckError("no deck found" + "".join(causes))


def _cards(number: int, text: str, advice: str = "") -> Iterator[tuple[int, str, Card]]:
    for spelling, card in scan(split_words(text)):
        if card is None:
            advice = "" if failed_card(spelling) else advice
            raise DeckError(f"line {number}: {not_a_card(spelling)}{advice}")
        yield number, spelling, card


def _refuse_a_deck_in_disguise(titles: list[tuple[int, str]], line: str) -> None:
    """Skipping a deck as titles would put every later answer against the wrong deck."""
    if len(titles) > MAX_TITLES:
        number, word = titles[0]
        raise DeckError(f"line {number}: {not_a_card(word)}; too many lines follow to be titles")
    if hides_cards(line):
        raise DeckError(
            f"line {titles[-1][0]}: {quote(line)} seems to hold cards, but they cannot be read: "
            "put spaces or commas between them, and no # before them"
        )


def _is_title(words: list[str]) -> bool:
    if len(words) > MAX_TITLE_WORDS or len(" ".join(words)) > MAX_TITLE_LENGTH:
        return False
    scanned = list(scan(words))
    if any(card for _, card in scanned):
        return False
    # Jokers or spoilt cards on a line of their own must not vanish. One number may
    # stand alone, as a count of decks or a deck's number does.
    lone_number = len(words) == 1 and words[0].isdigit()
    return not words or lone_number or not all(failed_card(word) for word, _ in scanned)


def _without_label(line: str) -> str:
    """Drop a title that shares the deck's first line: ``Deck 1: AS`` or ``deck = [AS``."""
    label, *rest = re.split("[:=]", line, maxsplit=1)
    return rest[0] if rest and _is_title(split_words(label)) else line


def _whole_deck(found: list[tuple[int, str, Card]]) -> Deck:
    deck = tuple(card for _, _, card in found)
    fault = deck_fault(deck)
    if fault is None:
        return deck
    first_lines: dict[Card, int] = {}
    for number, spelling, card in found:
        if card in first_lines:
            raise DeckError(
                f"line {number}: {quote(spelling)} repeats a card from line {first_lines[card]}, "
                f"in the deck that starts on line {found[0][0]}: {fault}"
            )
        first_lines[card] = number
    raise DeckError(f"line {number}: the deck that starts on line {found[0][0]} is short: {fault}")
