"""The guard that no deck is ever dropped.

Every reader hands over whatever it does not read as cards. The guard does not ask what
that text looks like, but only how many cards it has room for, in any spelling.
"""

import re

from ..._base.errors import DeckError
from ..spellings import foreign_byte, quote, without_foreign_bytes

# A few short of 52, so that a deck that is both unreadable and incomplete is caught too.
ROOM_FOR_A_DECK = 48
MAX_VALUES = 10_000
_LONGEST_WORD = 20
_GAPS = r"""[\s,;|"'`()\[\]{}<>:=#*+_~./\\\u2010-\u2015\u2500-\u257f-]+"""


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
