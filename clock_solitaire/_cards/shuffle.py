"""Seeds, the shuffle, the dice and the deal of a drill. What a seed gives must never change."""

from collections.abc import Callable, Iterable, Iterator, Set
from hashlib import sha512
from typing import Any, TypeVar

from .._base.checks import as_int, check_type, plain_int, wrong_type
from .cards import PACK, Card, Deck, Rank
from .classic import TOPS, walk, wins

MAX_SEED_LENGTH = 256
_PREFIX = "clock-solitaire/1/"

_T = TypeVar("_T")

_PACK_RANKS = [card.rank.value for card in PACK]


def new_seed() -> str:
    """Give an unguessable seed: 128 random bits, as text.

    This is the core's only impure function.

    >>> len(cs.new_seed())
    32
    """
    import secrets  # Here, because it is slow to import and nothing else needs it.

    return secrets.token_hex(16)


def seed_text(seed: str | int) -> str:
    """Check a seed, and give the text that it stands for."""
    if isinstance(seed, str):
        text = str.__str__(seed)  # A subclass, such as an enum, may print as something else.
    elif (whole := plain_int(seed)) is None:
        raise wrong_type("a seed", "text or an int", seed)
    elif whole.bit_length() > 4 * MAX_SEED_LENGTH:
        raise ValueError(f"an int seed must have at most {MAX_SEED_LENGTH} digits")
    else:
        text = str(whole)
    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise ValueError(f"a seed must have 1 to {MAX_SEED_LENGTH} characters, not {len(text):,}")
    if not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text):
        raise ValueError("a seed must be valid Unicode, but this one has a lone surrogate")
    return text


def _digest(label: str, seed: str) -> bytes:
    return sha512(f"{_PREFIX}{label}/{seed}".encode()).digest()


def _shuffle(cards: Iterable[_T], number: int) -> Iterator[_T]:
    pack = list(cards)
    while pack:
        number, index = divmod(number, len(pack))
        yield pack.pop(index)


def shuffled_for(label: str, seed: str, cards: Iterable[_T]) -> list[_T]:
    """Shuffle any cards. Each *label* gives an order that tells nothing of another's."""
    return list(_shuffle(cards, int.from_bytes(_digest(label, seed))))


def _deck_number(seed: str, round: int, winnable: bool) -> int:
    attempt = 0
    while True:
        number = int.from_bytes(_digest(f"deck/{round}/{attempt}", seed))
        if not winnable or wins(_shuffle(_PACK_RANKS, number)):
            return number
        attempt += 1


def deck_digest(seed: str) -> bytes:
    """The number that shuffles round one, when the rules are not winnable. For simulation."""
    return _digest("deck/1/0", seed)


def shuffled_ranks(seed: str) -> list[int]:
    """The ranks of that deck."""
    return list(_shuffle(_PACK_RANKS, int.from_bytes(deck_digest(seed))))


def shuffled(seed: str | int, round: int = 1, *, winnable: bool = False) -> Deck:
    """Give the deck that *seed* deals in *round*, top card first.

    With *winnable*, give the seed's first deck that wins the classic game.

    >>> cs.shuffled(0)[:3]
    (<Card 3D>, <Card TC>, <Card 4D>)
    """
    round = as_int("round", round, 1)
    check_type("winnable", winnable, bool)
    return tuple(_shuffle(PACK, _deck_number(seed_text(seed), round, winnable)))


class Dice:
    """The chance that a rotation policy may use.

    The throws depend only on the seed, the round and the number of cards placed,
    so neither undo, time nor a wrong placement can change them. Those for
    ``mistake_rotation`` depend only on the seed and the number of mistakes. The
    game hands new dice to each call; build your own only to test a policy.

    >>> cs.Dice("demo", round=1, placed=0).below(11)
    7
    """

    __slots__ = ("_draws", "_hash")
    _hash: Callable[[int], Any]

    def __init__(self, seed: str | int, round: int, placed: int) -> None:
        moment = f"turn/{as_int('round', round)}/{as_int('placed', placed)}"
        self._hash, self._draws = self._for(seed_text(seed), moment)._hash, 0

    @classmethod
    def _for(cls, seed: str, moment: str) -> "Dice":
        """The dice of any moment in a game, such as ``"mistake/2"``."""
        dice = object.__new__(cls)
        # A closure, so that the seed is in no attribute, repr or pickle of the dice.
        dice._hash = lambda draw: sha512(f"{_PREFIX}{moment}/{draw}/{seed}".encode())
        dice._draws = 0
        return dice

    def below(self, k: int) -> int:
        """Throw a number from 0 to ``k - 1``. Each call is a new throw."""
        if type(k) is not int or k < 1:
            k = as_int("k", k, 1)
        self._draws += 1
        return int.from_bytes(self._hash(self._draws - 1).digest()) % k


def drill_deck(seed: str, round: int, ranks: Set[int], count: int) -> Deck:
    """A deck whose first *count* cards can all be placed, with as many of *ranks* as possible."""
    pack = shuffled_for(f"drill/{round}/cards", seed, PACK)
    pack.sort(key=lambda card: card.rank not in ranks)
    played, unplayed = pack[:count], pack[count:]

    fourth_king = [card for card in played if card.rank is Rank.KING][3:]
    others = [card for card in played if card not in fourth_king]
    order = shuffled_for(f"drill/{round}/order", seed, others) + fourth_king
    return _laid_out(order, unplayed)


def is_drill(deck: Deck, ranks: Set[int], count: int) -> bool:
    """Whether a deck is all that `drill_deck` promises."""
    played = [deck[at].rank for at in walk([card.rank for card in deck])[:count]]
    drilled = sum(rank in ranks for rank in played)
    return len(played) == count and drilled == min(count, 4 * len(ranks))


def _laid_out(order: list[Card], unplayed: list[Card]) -> Deck:
    """The deck that turns up cards in this order. The others fill the places that are left."""
    laid, tops, pile = {}, list(TOPS), Rank.KING
    for card in order:
        laid[tops[pile]] = card
        tops[pile] -= 13
        pile = card.rank
    spare = iter(unplayed)
    return tuple(laid[place] if place in laid else next(spare) for place in range(len(PACK)))
