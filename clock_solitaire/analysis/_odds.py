"""Exact answers: the chance of a win, and what a known deck does.

One fact gives all the chances: to the player, the unseen cards come up in a uniformly
random order, and the round is won if the card that blocks it comes late enough.
A round of fewer than 52 cards has some to *spare*, which may follow that card.
"""

import functools
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import comb

import attrs

from .. import Card, Game, Phase, Position, Rank, Variant, as_deck, view
from .._cards.classic import loops, walk


def win_chance(game: Game) -> Fraction:
    """Give the chance of winning this round with best play.

    It uses only what the player has seen, so it is safe to show. Best play makes no
    mistake and takes no time, so lives and a time limit do not change it.

    >>> analysis.win_chance(cs.deal("demo"))
    Fraction(1, 13)
    >>> f"{float(analysis.win_chance(cs.deal('demo', cs.Rules(variant='watch')))):.2%}"
    '37.38%'
    """
    seen = view(game)
    if seen.phase.ended or game.rules.winnable or game.rules.drill:
        return Fraction(seen.phase is not Phase.LOST)
    unseen = Counter(dict.fromkeys(Rank, 4))
    unseen.subtract(card.rank for pile in seen.piles for card in pile.face_up)
    if seen.card:
        unseen[seen.card.rank] -= 1
    spare = 52 - seen.cards
    if chosen := game._round.chosen_pile:
        # The round now ends at the chosen pile, or at the king that lies in it.
        unseen[Rank.KING] = 0  # All four have been seen, even if one is face down again.
        return _comes_late(unseen[chosen], unseen.total(), spare, game._round.under_king)
    if seen.variant is Variant.CLASSIC:
        return _comes_late(unseen[Rank.KING], unseen.total(), spare)
    kings = unseen.pop(Rank.KING)
    return _with_second_chance(kings, tuple(sorted(unseen.values())), spare)


def exposed_distribution() -> dict[int, Fraction]:
    """Give the chance of each number of cards that the classic game can expose, 4 to 52.

    >>> chances = analysis.exposed_distribution()
    >>> chances[52], float(sum(n * chance for n, chance in chances.items()))
    (Fraction(1, 13), 42.4)
    """
    return {n: Fraction(comb(n - 1, 3), comb(52, 4)) for n in range(4, 53)}


def _comes_late(of_rank: int, unseen: int, spare: int, under_king: int = 0) -> Fraction:
    """The chance that at most *spare* of the unseen cards follow the one that blocks the round.

    That is the last of its rank, or one sooner for each card that lies under a swapped king.
    """
    if unseen <= spare:
        return Fraction(1)
    late = spare + 1
    enough = range(under_king + 1, min(of_rank, late) + 1)
    ways = sum(comb(of_rank, n) * comb(unseen - of_rank, late - n) for n in enough)
    return Fraction(ways, comb(unseen, late))


@functools.lru_cache(maxsize=1024)
def _with_second_chance(kings: int, others: tuple[int, ...], spare: int) -> Fraction:
    """The chance while the second chance is still to come, from the unseen counts.

    The cards that follow the last king are the ones then face down. If there are
    m, with d in the fullest pile, best play wins if one of d cards comes late among them.
    """
    rest = sum(others)
    at_most = [_hands(others, most) for most in range(5)]
    chance = Fraction(0)
    for m in range(rest + 1):
        if kings:
            m_follow = Fraction(comb(kings + rest - m - 1, kings - 1), comb(kings + rest, kings))
        else:
            m_follow = Fraction(m == rest)
        if m <= spare:
            chance += m_follow
            continue
        for d in range(1, min(m, 4) + 1):
            d_in_fullest = Fraction(at_most[d][m] - at_most[d - 1][m], comb(rest, m))
            chance += m_follow * d_in_fullest * _comes_late(d, m, spare)
    return chance


def _hands(counts: tuple[int, ...], most: int) -> Counter[int]:
    """The ways to take each number of cards, with at most *most* of any rank."""
    ways = Counter({0: 1})
    for count in counts:
        before, ways = ways, Counter()
        for taken in range(min(count, most) + 1):
            for size, number in before.items():
                ways[size + taken] += number * comb(count, taken)
    return ways


@attrs.frozen
class Solution:
    """The result of the classic game for one deck."""

    #: Whether all 52 cards are exposed.
    won: bool
    #: How many cards are turned up.
    exposed: int
    #: The last card turned up, which is always a king.
    last: Card
    #: Why it loses: each loop lists piles whose bottom cards lead from one to the
    #: next and back to the first, so never to the centre. There are none in a win.
    #: For a game, the positions are those of its dial now. For a deck, the dial is upright.
    loops: tuple[tuple[Position, ...], ...]


def solve(deck: Game | Iterable[object]) -> Solution:
    """Give the classic result for a deck, or for the deck of a game's current round.

    A deck is anything that :func:`~clock_solitaire.as_deck` takes. The result gives away
    face-down cards, so show it to a player only after the round.

    >>> solution = analysis.solve(cs.shuffled(0))
    >>> solution.won, solution.exposed, solution.last
    (False, 42, <Card KC>)
    >>> [[pile.value for pile in loop] for loop in solution.loops]
    [[1, 3, 4, 5, 10], [9]]
    """
    cards = deck._round.deck if isinstance(deck, Game) else as_deck(deck)
    turned = view(deck).twelve.value if isinstance(deck, Game) else 0
    exposed = walk([card.rank for card in cards])
    # The first twelve cards dealt are the bottom ones.
    found = loops({hour: cards[hour - 1].rank.value for hour in range(1, 13)})
    piles = tuple(tuple(Position(hour).turned(turned) for hour in loop) for loop in found)
    return Solution(len(exposed) == 52, len(exposed), cards[exposed[-1]], piles)
