"""How people write cards. Everything that reads a card from text comes here."""

import re
import unicodedata
from collections.abc import Iterator

from .._base.errors import DeckError
from .cards import PACK, Card, Rank, Suit

MAX_LINE = 10_000
# A *foreign byte* is one that is not UTF-8. A decoded file has one of these characters for each.
FOREIGN_BYTES = "\udc80-\udcff"

RANKS = {
    **{word: rank for rank in Rank for word in (rank.name.lower(), rank.symbol.lower())},
    "t": Rank.TEN,
    "deuce": Rank.TWO,
    "trey": Rank.THREE,
    "knave": Rank.JACK,
}
SUITS = {
    word: suit
    for suit, outline in zip(Suit, "♧♢♡♤", strict=True)
    for name in [suit.name.lower()]
    for word in (name, name[:-1], name[0], suit.symbol, outline)
} | {"❤": Suit.HEARTS}

JOKERS = {"joker", "jokers", "jkr", "jk", "bj", "rj", "\U0001f0bf", "\U0001f0cf", "\U0001f0df"}

NUMBERS_DIFFER = "programs number cards in different ways"
ADVICE = {
    "rank": "write A, 2 to 10, J, Q or K, or the rank's name",
    "suit": "write C, D, H or S, or the suit's name or symbol",
}


def _single_words() -> dict[str, Card]:
    cards = {(card.rank, card.suit): card for card in PACK}
    words = {}
    for suit_word, suit in SUITS.items():
        if len(suit_word) == 1:
            words["0" + suit_word] = cards[Rank.TEN, suit]  # The Deck of Cards API's ten.
            for rank_word, rank in RANKS.items():
                if len(rank_word) <= 2:
                    words[rank_word + suit_word] = words[suit_word + rank_word] = cards[rank, suit]
    for card in PACK:
        name = f"PLAYING CARD {card.rank.name} OF {card.suit.name}"
        words[unicodedata.lookup(name)] = card
    return words


_CARDS = _single_words()

# Lower case for ASCII alone, since str.lower() would turn the Kelvin sign into a king.
_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
# Byte-order marks, zero-width and direction marks, and emoji presentation selectors.
_INVISIBLE = dict.fromkeys([0xFEFF, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F])
# Cyrillic, then Greek, letters whose capitals pass for a rank or a suit.
_LOOK_ALIKES = str.maketrans(
    "\u0430\u043a\u0442\u043d\u0441\u0455\u0458\u0437\u03b1\u03ba\u03c4\u03b7", "akthcsj3akth"
)
# Patterns are kept as text, so that importing the package compiles none.
# A word keeps its "'s", or King's would be the king of spades.
_WORD = r"""[^\s,;|"'`\u2018-\u201f«»\[\](){}\uff0c\u3001\x1a]+(?:['\u2019][sS]\b)?"""
_RANK, _SUIT = "(?:10|[2-9atjqk])", "[cdhs♣♦♥♠♧♢♡♤❤]"
# How to find one card of a run, and how many make a run. "Cast" is a word, and not CA ST.
_RUNS = {rf"{_RANK}{_SUIT}|[\U0001f0a1-\U0001f0de]": 1, f"{_SUIT}{_RANK}": 3}
_FOUR_CARDS = rf"(?:(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})[\W_]{{0,4}}){{4}}"


def fold(text: str) -> str:
    """*text* as the tables spell it."""
    return text.lower() if text.isascii() else text.translate(_INVISIBLE).translate(_LOWER)


def split_words(text: str) -> list[str]:
    """Split at white space, separators, quotes and brackets, and drop a closing full stop."""
    text = re.sub(r"<Card (\w\w)>", r" \1 ", text)  # As this library prints them.
    words = re.findall(_WORD, text if text.isascii() else text.translate(_INVISIBLE))
    return [word.removesuffix(".") or word for word in words]


def scan(words: list[str]) -> Iterator[tuple[str, Card | None]]:
    """Give each card in *words* with its spelling, and each other word with None."""
    keys = [fold(word) for word in words]
    at = 0
    while at < len(words):
        width, cards = _cards_at(keys, at)
        spelling = " ".join(words[at : at + width])
        if not cards:
            yield spelling, None
        for card in cards:
            yield spelling, card
        at += width


def cards_in(text: str) -> list[tuple[str, Card]] | None:
    """Each card in *text* with its spelling, or None if it has anything else."""
    cards = []
    for spelling, card in scan(split_words(text)):
        if card is None:
            return None
        cards.append((spelling, card))
    return cards


def first_fault(text: str) -> tuple[str, DeckError]:
    """The first word of *text* that is no card, and an error that blames the unknown word."""
    scanned = [*scan(split_words(text)), ("", None)]
    at = next(at for at, (_, card) in enumerate(scanned) if card is None)
    word = scanned[at][0]
    after = next((each for each, _ in scanned[at + 1 :] if fold(each) != "of"), "")
    may_be_suit = after.isalpha() or foreign_byte(after)
    if fold(word) in RANKS and may_be_suit and not cards_in(after) and fold(after) not in RANKS:
        return word, not_a_part("suit", after)
    if word.isalpha() and fold(after) in SUITS and len(after) > 1 and fold(word) not in RANKS:
        return word, not_a_part("rank", word)
    return word, not_a_card(word)


def _cards_at(keys: list[str], at: int) -> tuple[int, list[Card]]:
    """How many words the next spelling takes, and the cards that it names."""
    if card := _CARDS.get(keys[at]):
        return 1, [card]
    if keys[at + 1 : at + 2] == ["joker"]:  # Red Joker, Big Joker...
        return 2, []
    for width in (3, 2):
        if card := _phrase(keys[at : at + width]):
            # PokerKit prints a card twice over: "TEN OF HEARTS (Th)".
            echoed = width == 3 and any(_CARDS.get(key) == card for key in keys[at + 3 : at + 4])
            return width + echoed, [card]
    if card := _phrase(re.split("[-_]", keys[at])):
        return 1, [card]
    for pattern, least in _RUNS.items():
        run = re.findall(pattern, keys[at])
        is_run = len(run) >= least or not keys[at].isalpha()
        if is_run and "".join(run) == keys[at] and all(key in _CARDS for key in run):
            return 1, [_CARDS[key] for key in run]
    return 1, []


def _phrase(keys: list[str]) -> Card | None:
    match keys:
        case [rank, "of", suit] | [rank, suit] if rank in RANKS and suit in SUITS:
            return Card(RANKS[rank], SUITS[suit])
        case [suit, rank] if rank in RANKS and suit in SUITS:
            return Card(RANKS[rank], SUITS[suit])
    return None


def hides_cards(text: str) -> bool:
    """Whether *text* has four short cards in a row, whatever joins them."""
    return re.search(_FOUR_CARDS, fold(text)) is not None


def failed_card(word: str) -> str | None:
    """If *word* was surely meant for a card, why it is not one."""
    key = fold(word)
    beside_suit = key[:-1] if key[-1:] in SUITS else key[1:] if key[:1] in SUITS else ""
    if key in JOKERS or key.endswith(" joker"):
        return "Clock is played without jokers"
    if key in ("?", "??"):
        return "it stands for an unknown card, and every card must be known"
    if "?" in key and key.strip("?") in RANKS:
        return "its suit is lost, as happens to suit symbols in a legacy encoding: save as UTF-8"
    if beside_suit == "1":
        return "1 could be an ace or a cut-off ten: write A or 10"
    if beside_suit.isascii() and beside_suit.isdigit():
        return "ranks are A, 2 to 10, J, Q and K"
    if key.isascii() and key.isdigit():
        return f"it is a bare number, and {NUMBERS_DIFFER}: write a rank and a suit, such as TH"
    if _as_it_looks(word) in _CARDS:
        return foreign_letter(word)
    return None


def without_foreign_bytes(text: str) -> str:
    """*text* with only the characters that could be decoded."""
    return text if text.isascii() else re.sub(f"[{FOREIGN_BYTES}]", "", text)


def foreign_byte(text: str) -> str | None:
    """Name the first foreign byte in *text*, if there is one."""
    if found := re.search(f"[{FOREIGN_BYTES}]", text):
        byte = ord(found[0]) - 0xDC00
        return f"it has a byte that is not UTF-8 (0x{byte:X}): save the file as UTF-8"
    return None


def foreign_letter(word: str) -> str | None:
    """Name the first letter or digit in *word* that is not ASCII, if there is one."""
    for char in word:
        if not char.isascii() and char.isalnum():
            name = unicodedata.name(char, "a letter")
            return f"it has {name} (U+{ord(char):04X}): retype it in plain Latin letters"
    return None


def not_a_card(word: str, cause: str | None = None) -> DeckError:
    """The error for a word that names no card."""
    key = fold(word)
    cause = (
        cause
        or foreign_byte(word)
        or failed_card(word)
        or ("it has no suit" if key in RANKS else "it has no rank" if key in SUITS else None)
        or foreign_letter(word)
        or "write a rank and a suit, such as TH, 10h or ten of hearts"
    )
    return DeckError(f"{quote(word)} is not a card: {cause}")


def not_a_part(name: str, word: str) -> DeckError:
    """The error for a word that is not a rank, or not a suit."""
    looks_latin = _as_it_looks(word).isascii()
    advice = foreign_byte(word) or (looks_latin and foreign_letter(word)) or ADVICE[name]
    return DeckError(f"{quote(word)} is not a {name}: {advice}")


def _as_it_looks(word: str) -> str:
    """The word in lower case, with each look-alike letter as the Latin one that it resembles."""
    return unicodedata.normalize("NFKC", word).lower().translate(_LOOK_ALIKES)


def quote(text: str) -> str:
    """Someone's text, made safe and short for a one-line message."""
    short = text if len(text) <= 40 else text[:37] + "..."
    return repr(re.sub(f"[{FOREIGN_BYTES}]", "\ufffd", short))
