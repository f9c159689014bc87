"""What people write round their cards: comments, titles, labels, list marks and notes."""

import re

from ..spellings import (
    FOREIGN_BYTES,
    cards_in,
    failed_card,
    scan,
    split_words,
    without_foreign_bytes,
)

MAX_TITLE_LENGTH = 80
MAX_TITLE_WORDS = 12  # So that even one row of 13 unreadable cards is never skipped.

_LIST_MARK = r"^\s*(?:\d+[.):,;]\s*|\d+\s+|[-*+•\u2013]\s*)"
_ANSWER = r"(0?[4-9]|[1-4]\d|5[0-2]), ?K[CDHS]"  # As the solve command prints it.


def is_comment(text: str) -> bool:
    """Whether it plainly starts with a comment. ``#N/A`` and ``#2`` do not."""
    start = re.match(rf"[\s\ufeff]*#+(?: |$|([\w{FOREIGN_BYTES}]+))", text)
    if start is None:
        return False
    word = start[1]
    if word is None or cards_in(word):
        return True
    letters = without_foreign_bytes(word)
    is_plain_word = not letters or (letters.isalpha() and not letters.isupper())
    return is_plain_word and not lists_cards(text)


def without_comment(text: str) -> str:
    """Drop a plain comment that follows some cards."""
    before, mark, after = text.partition("#")
    return before if before[-1:].isspace() and is_comment(mark + after) else text


def lists_cards(text: str) -> bool:
    """Whether it has more cards than a remark would mention."""
    return sum(card is not None for _, card in scan(split_words(text))) >= 4


def is_ruler(text: str) -> bool:
    """Whether it is only a line drawn across the page."""
    return not text.strip("-=_*+|:~ \t")


def is_title(text: str) -> bool:
    """Whether it is short, and has no card."""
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


def is_note(text: str) -> bool:
    """Whether it is a deck's answer, or a remark in round brackets that names one card."""
    text = split_label(text)[1].strip()
    if not re.fullmatch(r"\(.*\)", text):
        return re.fullmatch(_ANSWER, text) is not None
    cards = [card for _, card in scan(split_words(text))]
    return 1 < len(cards) <= MAX_TITLE_WORDS and sum(map(bool, cards)) == 1


def without_mark(text: str) -> str:
    """Drop the number or bullet of a list's item, unless only more numbers follow."""
    rest = re.sub(_LIST_MARK, "", text)
    return text if all(word.isdigit() for word in split_words(rest)) else rest


def split_label(text: str) -> tuple[str, str]:
    """Split off a title that shares the deck's first line: ``Deck 1: AS`` or ``deck = [AS``."""
    label, *rest = re.split(r"=|:(?!\d\d:)", text, maxsplit=1)  # Not within a time, as in 10:30:.
    return (label, rest[0].lstrip("*")) if rest and is_title(label) else ("", text)
