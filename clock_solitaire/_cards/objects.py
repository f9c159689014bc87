"""Cards from other programs' objects."""

import enum
from collections.abc import Mapping
from typing import TypeVar

from .._base.checks import plain_int, wrong_type
from .._base.errors import DeckError
from .cards import Card
from .spellings import (
    JOKERS,
    MAX_LINE,
    NUMBERS_DIFFER,
    RANKS,
    SUITS,
    cards_in,
    fold,
    not_a_card,
    not_a_part,
    scan,
    split_words,
)

_Part = TypeVar("_Part")

_FIELDS = ("rank", "suit", "value", "name", "face")


def as_card(thing: object) -> Card:
    """Give the :class:`Card` that *thing* stands for.

    It may be text, a rank and a suit as a pair, or an object or mapping with a
    ``suit`` and a ``rank`` or ``value``. :doc:`/decks` lists the spellings.

    >>> cs.as_card("10♥"), cs.as_card({"value": "QUEEN", "suit": "CLUBS"})
    (<Card TH>, <Card QC>)

    :raises DeckError: If it is no card, or could be more than one.
    """
    if isinstance(thing, Card):
        return thing
    if isinstance(thing, str):
        return _from_text(thing)
    if isinstance(thing, Mapping):
        return _from_mapping(thing)
    if hasattr(thing, "suit"):
        return _from_mapping(
            {name: getattr(thing, name) for name in _FIELDS if hasattr(thing, name)}
        )
    if isinstance(thing, tuple | list) and len(thing) == 2:
        rank, suit = thing[::-1] if _word(thing[0], SUITS) in SUITS else thing
        return _from_parts(rank, suit)
    if hasattr(thing, "__index__"):
        raise DeckError(
            f"an int is not a card: {NUMBERS_DIFFER}, so convert it to text first, "
            "as treys.Card.int_to_str does"
        )
    raise wrong_type("a card", "text, or an object or mapping with a rank and a suit", thing)


def _from_text(text: str) -> Card:
    if len(text) > MAX_LINE:
        raise not_a_card(text, f"it is over {MAX_LINE:,} characters long")
    found = list(scan(split_words(text)))
    if len(found) == 1 and (card := found[0][1]):
        return card
    if found and all(card for _, card in found):
        raise not_a_card(text, f"it names {len(found)} cards")
    raise not_a_card(found[0][0] if len(found) == 1 else text)


def _from_mapping(mapping: Mapping[object, object]) -> Card:
    fields = {key.lower(): value for key, value in mapping.items() if isinstance(key, str)}
    code, names = fields.get("code"), [fields.get(key) for key in ("name", "face", "card")]
    texts = [name for name in names if isinstance(name, str) and len(name) <= MAX_LINE]
    named = [found[0][1] for text in texts if (found := cards_in(text)) and len(found) == 1]
    if "suit" not in fields:
        if isinstance(code, str) or named:
            return _from_text(code) if isinstance(code, str) else named[0]
        raise DeckError("a card's mapping needs 'suit' with 'rank' or 'value', or else 'code'")
    # A name comes before a value, which may be the card's points in some other game.
    ranks = [each.rank for each in named] + [name for name in names if _word(name, RANKS) in RANKS]
    rank = fields.get("rank", ranks[0] if ranks else fields.get("value"))
    card = _from_parts(rank, fields["suit"])
    if isinstance(code, str) and (coded := _from_text(code)) != card:
        raise DeckError(f"the card's code says {coded}, but its rank and suit say {card}")
    for said in (*named, *(_from_parts(each, card.suit) for each in ranks)):
        if said != card:
            raise DeckError(f"the card's name says {said}, but its rank and suit say {card}")
    return card


def _from_parts(rank: object, suit: object) -> Card:
    # 2 to 10 can only be the number on the card: a program that counts ranks in
    # another way has a 0, 1 or 11 in its deck too, and is refused for that.
    if not isinstance(rank, enum.Enum) and plain_int(rank) in range(2, 11):
        rank = str(rank)
    if _word(rank, RANKS) in JOKERS or _word(suit, SUITS) in JOKERS:
        raise not_a_card("joker")
    if isinstance(rank, int) and not isinstance(rank, enum.Enum) and abs(rank) < 100:
        raise DeckError(
            f"the card with rank {rank} and suit {suit!r:.30} has a number for its rank: "
            f"{NUMBERS_DIFFER}, so give it as text. "
            'If an ace is 1, use "A23456789TJQK"[rank - 1]'
        )
    return Card(_part("rank", rank, RANKS), _part("suit", suit, SUITS))


def _word(part: object, known: Mapping[str, object]) -> str | None:
    """A rank or suit as text. An enum speaks by its name, or else by its value."""
    if isinstance(part, enum.Enum):
        part = part.name if fold(part.name) in known else part.value
    return fold(part).strip() if isinstance(part, str) else None


def _part(name: str, part: object, known: Mapping[str, _Part]) -> _Part:
    word = _word(part, known)
    if word is None and (isinstance(part, enum.Enum) or hasattr(part, "__index__")):
        raise DeckError(f"the card's {name} is a number: {NUMBERS_DIFFER}, so give it as text")
    if word is None:
        raise DeckError(f"a card's {name} must be text, not {type(part).__name__}")
    if word not in known:
        raise not_a_part(name, word if word.isascii() else str(part))
    return known[word]
