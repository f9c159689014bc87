"""Best play of many first rounds at once, with NumPy.

It is the shuffle of `_cards.shuffle` and the walk of `_cards.classic`, with a column for each game.
"""

import math
from collections import Counter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._cards.shuffle import deck_digest
from .._rules.levels import SecondChance

_Small: TypeAlias = NDArray[np.uint8]
_KING = 12  # Here the ranks, and so the piles, count from 0.


def play(seeds: list[str], second_chance: SecondChance | None) -> Counter[int]:
    """Count how many games place each number of cards."""
    games = np.arange(len(seeds))
    # Row r + 13 holds the card dealt r-th. The first 13 rows lie under the piles, and
    # each leads to its own pile, so a game stands still once it is blocked.
    under = np.broadcast_to(np.arange(13, dtype=np.uint8)[:, None], (13, len(seeds)))
    cards = np.concatenate([under, _ranks(seeds)])
    left = np.full((13, len(seeds)), 4, np.uint8)  # Face-down cards in each pile.
    _walk(cards, left, np.full(len(seeds), _KING, np.uint8))
    if second_chance:
        pile = left.argmax(axis=0).astype(np.uint8)  # The fullest, and of those the earliest hour.
        if second_chance.swaps:  # The bottom card is played, and the king takes its place.
            pile, bottom = cards[13 + pile, games], (13 + pile, games)
            cards[bottom] = _KING
        _walk(cards, left, pile)
    placed, counts = np.unique(52 - left.sum(axis=0), return_counts=True)
    return Counter(dict(zip(placed.tolist(), counts.tolist(), strict=True)))


def _walk(cards: _Small, left: _Small, pile: _Small) -> None:
    """Play on from *pile*, taking cards from *left*, until every game is blocked."""
    games = np.arange(len(pile))

    def cells(rows: _Small) -> NDArray[np.intp]:
        return rows.astype(np.intp) * len(games) + games

    while (count := left.take(at := cells(pile))).any():
        left.reshape(-1)[at] = count - (count > 0)
        pile = cards.take(cells(pile + np.uint8(13) * count))


def _ranks(seeds: list[str]) -> _Small:
    """Each seed's deck as a column of ranks, top card first."""
    picks = _digits(seeds)
    # Each pick counts among the cards that are left. Going backwards, put each earlier
    # card back, which moves up every later pick that is not below it.
    for row in range(50, -1, -1):
        picks[row + 1 :] += picks[row + 1 :] >= picks[row]
    return picks % np.uint8(13)


def _digits(seeds: list[str]) -> _Small:
    """The remainders of dividing each seed's 512-bit number by 52, 51 and so on."""
    digests = b"".join([deck_digest(seed) for seed in seeds])
    limbs = np.frombuffer(digests, ">u4").reshape(-1, 16).T.astype(np.uint64, order="C")
    digits = np.empty((52, len(seeds)), np.uint8)
    # The product of five radices fits in a limb, so one long division serves all five.
    for first in range(52, 0, -5):
        radices = range(first, max(first - 5, 0), -1)
        rest = _divide(limbs, math.prod(radices)).astype(np.uint32)
        limbs = limbs if limbs[0].any() else limbs[1:]
        for radix in radices:
            rest, before = rest // np.uint32(radix), rest
            digits[52 - radix] = before - rest * np.uint32(radix)
    return digits


def _divide(limbs: NDArray[np.uint64], divisor: int) -> NDArray[np.uint64]:
    """Divide in place, most significant limb first, and give the remainders."""
    rest = np.zeros(limbs.shape[1], np.uint64)
    for limb in limbs:
        rest <<= np.uint64(32)
        rest |= limb
        np.floor_divide(rest, np.uint64(divisor), out=limb)
        rest -= limb * np.uint64(divisor)
    return rest
