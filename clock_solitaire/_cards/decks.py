"""A deck from whatever a caller passes as one."""

import itertools
from collections.abc import Iterable, Mapping, Set
from typing import Any

from .._base.checks import wrong_type
from .._base.errors import DeckError
from .cards import Deck, deck_fault
from .objects import as_card

# Enough to describe a shoe of eight decks, and to stop on an endless iterator.
_MOST_CARDS_READ = 520


def as_deck(things: Iterable[object]) -> Deck:
    """Give 52 distinct cards in the order given, which is taken as top first.

    *things* is an ordered collection of whatever :func:`as_card` takes, or the
    text of one deck.

    >>> deck = cs.as_deck(rank + suit for suit in "cdhs" for rank in "A23456789TJQK")
    >>> cs.as_deck(deck[1:] + deck[-1:])
    Traceback (most recent call last):
    clock_solitaire.DeckError: a deck is 52 different cards; repeated: KS; missing: AC

    :raises DeckError: If a card is unreadable, missing or repeated.
    """
    cards = []
    for number, thing in enumerate(_cards_of(things), 1):
        if number > _MOST_CARDS_READ:
            raise DeckError(f"a deck has 52 cards, but this has more than {_MOST_CARDS_READ}")
        try:
            cards.append(as_card(thing))
        except DeckError as error:
            raise DeckError(f"card {number}: {error}") from None
    if fault := deck_fault(cards):
        raise DeckError(fault)
    return tuple(cards)


def _cards_of(things: Any) -> Iterable[object]:
    """The cards of a deck, in order."""
    if isinstance(things, str | bytes | bytearray):
        return _only_deck(things)
    # Some decks, such as pydealer's, can be iterated only through __getitem__.
    iterable = isinstance(things, Iterable) or hasattr(things, "__getitem__")
    if not iterable or isinstance(things, Set | Mapping):
        raise wrong_type("a deck", "cards in order, such as a list", things)
    return (thing for thing in things)


def _only_deck(text: str | bytes | bytearray) -> Deck:
    from .deck_files.files import read_decks  # Here, to keep importing the package quick.

    deck, *others = itertools.islice(read_decks(text, order="top-first"), 2)
    if others:
        raise DeckError("the text holds more than one deck: use read_decks")
    return deck
