"""Which of a player's faults are more than chance.

A round has only four cards of each rank, and times vary widely. So some hours always look
worse than others. A group of hours is named only if a test says that chance would seldom set it so
far apart from the rest, which are the hours that the player does well.

Times are compared as logarithms, since a slow player is slower by a factor.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

import clock_solitaire as cs

from ._habits import FirstTry

ENOUGH_IN_ALL = 20  # Nothing is concluded from fewer cards placed than this.
ENOUGH = 2  # Nor from fewer cards of one rank, or after a turn.
_FEWEST_GOOD_HOURS = 3
FEW = 3  # So few weak hours are each a fault of their own. More are one general fault.
_TURN_SECONDS = 1.0  # The first card after a turn is allowed so much more, for the turn itself.

# A slow card takes this many times as long as the player's good ones, and so many seconds more.
_SLOW_FACTOR, _SLOW_MARGIN = 1.4, 0.3
# How many standard errors apart the times must be. The more groups that there were to pick from,
# the further chance alone can go: there is one for turns, 13 single hours, and thousands of sets.
_ERRORS_FOR_TURNS, _ERRORS_FOR_ONE_HOUR, _ERRORS_FOR_HOURS = 2.6, 2.85, 4.0
_ERRORS_FOR_NEXT_HOUR = 3.15  # For a second or third, which is picked from what the first left.
# For an hour that lacks a time, as the first card's does. A game seldom has more than one such.
_ERRORS_FOR_SHORT_HOUR = 2.4
# The greatest chance that the misses would fall so unevenly by luck, in the same three cases.
_LUCK_FOR_TURNS, _LUCK_FOR_ONE_HOUR, _LUCK_FOR_HOURS = 0.01, 0.004, 0.0003
_LEAST_SPREAD = 0.1  # Of the logarithms. No person is steadier than this.
# A card that took over so many seconds, and so many times the player's median, was interrupted.
_LONGEST_SECONDS, _LONGEST_FACTOR = 30, 10


class CardPlay(NamedTuple):
    """What the player did with one card."""

    first_try: FirstTry  # If the card was missed, this is a miss.
    is_placed: bool
    seconds: float | None  # Until it was placed. None if it never was, or has no time.
    first_seconds: float | None  # Until the first try. None if that was undone, or has no time.
    mistakes: int
    after_turn: bool

    @property
    def rank(self) -> cs.Rank:
        return self.first_try.rank

    def untimed(self) -> "CardPlay":
        return self._replace(seconds=None, first_seconds=None)

    def excused(self) -> "CardPlay":
        """As if the first try had been right."""
        return self._replace(seconds=self.first_seconds, mistakes=0)


_Cards = Sequence[CardPlay]


def with_true_times(cards: _Cards) -> list[CardPlay]:
    """Take away each time that says nothing of the player. The card still counts for mistakes."""
    times = _times(cards)
    usual = median(times) if times else 0
    longest = max(_LONGEST_SECONDS, _LONGEST_FACTOR * usual)

    def checked(card: CardPlay) -> CardPlay:
        first = card.first_seconds
        # No one takes no time, so the clock waited. But a game may never have been ticked.
        if (first == 0 and usual) or (first and first > longest):
            return card.untimed()
        return card._replace(seconds=None) if card.seconds and card.seconds > longest else card

    return list(map(checked, cards))


def turns_hurt(cards: _Cards) -> bool:
    """Whether the cards after a turn are clearly more often missed than the rest, or slower by
    more than the turn itself explains."""
    return turns_stand_out(cards, allowance=_TURN_SECONDS)


def turns_stand_out(cards: _Cards, allowance: float = 0) -> bool:
    """Whether the cards after a turn are clearly slower than the rest, or more often missed."""
    after = [card for card in cards if card.after_turn]
    others = [card for card in cards if not card.after_turn]
    if min(len(_times(after)), len(_times(others))) < ENOUGH:
        return False
    errors = _errors_apart(after, others, _spread([after, others]))
    is_slow = _is_much_slower(after, others, allowance) and errors >= _ERRORS_FOR_TURNS
    return is_slow or (_missed(after) >= ENOUGH and _luck(after, others) <= _LUCK_FOR_TURNS)


def slow_ranks(by_rank: Mapping[cs.Rank, _Cards]) -> list[cs.Rank]:
    """The slowest few hours, cut off where they stand furthest from the rest."""
    timed = {rank: cards for rank, cards in by_rank.items() if len(_times(cards)) >= ENOUGH}
    slowest_first = sorted(timed, key=lambda rank: -fmean(_times(timed[rank])))
    spread, best, found = _spread(timed.values()), 0.0, []
    for ranks, theirs, others in _splits(slowest_first, timed):
        errors, last = _errors_apart(theirs, others, spread), timed[ranks[-1]]
        if len(ranks) <= FEW:  # One very slow hour must not carry the next along with it.
            is_clear = _errors_apart(last, others, spread) >= _errors_needed(len(ranks), last)
        else:
            is_clear = errors >= _ERRORS_FOR_HOURS
        if is_clear and errors >= best and _is_much_slower(last, others):
            best, found = errors, ranks
    return found


def _errors_needed(count: int, cards: _Cards) -> float:
    """For the cards of the last hour, when so many are to be named."""
    if count > 1:
        return _ERRORS_FOR_NEXT_HOUR
    lacks_a_time = any(card.is_placed and card.seconds is None for card in cards)
    return _ERRORS_FOR_SHORT_HOUR if lacks_a_time else _ERRORS_FOR_ONE_HOUR


def missed_ranks(by_rank: Mapping[cs.Rank, _Cards]) -> list[cs.Rank]:
    """The most often missed few hours, cut off in the same way."""
    tried = {rank: cards for rank, cards in by_rank.items() if len(cards) >= ENOUGH}
    share = {rank: _missed(cards) / len(cards) for rank, cards in tried.items()}
    worst_first = sorted(tried, key=lambda rank: -share[rank])
    best, found = 1.0, []
    for ranks, theirs, others in _splits(worst_first, tried):
        is_a_tie = share[ranks[-1]] == share[worst_first[len(ranks)]]
        if is_a_tie or _missed(tried[ranks[-1]]) < ENOUGH:
            continue
        luck = _luck(theirs, others)
        if luck <= min(_LUCK_FOR_ONE_HOUR if len(ranks) == 1 else _LUCK_FOR_HOURS, best):
            best, found = luck, ranks
    return found


def _splits(
    ranks: list[cs.Rank], by_rank: Mapping[cs.Rank, _Cards]
) -> Iterator[tuple[list[cs.Rank], _Cards, _Cards]]:
    """The first rank, the first two and so on, each time with their cards and all the others."""
    for count in range(1, len(ranks) - _FEWEST_GOOD_HOURS + 1):
        theirs, others = (
            list(itertools.chain(*(by_rank[rank] for rank in part)))
            for part in (ranks[:count], ranks[count:])
        )
        yield ranks[:count], theirs, others


def _is_much_slower(cards: _Cards, others: _Cards, allowance: float = 0) -> bool:
    usual = fmean(_times(others))
    return fmean(_times(cards)) - allowance >= max(_SLOW_FACTOR * usual, usual + _SLOW_MARGIN)


def _errors_apart(cards: _Cards, others: _Cards, spread: float) -> float:
    """Student's t."""
    ours, theirs = _logs(cards), _logs(others)
    return (fmean(ours) - fmean(theirs)) / (spread * math.sqrt(1 / len(ours) + 1 / len(theirs)))


def _spread(groups: Iterable[_Cards]) -> float:
    """The standard deviation of the times within their groups.

    Few times may lie close by chance, so it is raised about as Student's distribution requires.
    """
    logs = [_logs(cards) for cards in groups]
    means = [fmean(group) for group in logs]
    squares = sum((x - mean) ** 2 for group, mean in zip(logs, means, strict=True) for x in group)
    freedom = max(sum(len(group) - 1 for group in logs), 1)
    return max(math.sqrt(squares / freedom) * (1 + 2 / freedom), _LEAST_SPREAD)


def _luck(cards: _Cards, others: _Cards) -> float:
    """The chance that so many of the misses would fall on *cards*: Fisher's exact test."""
    misses = _missed(cards) + _missed(others)
    ways = sum(
        math.comb(len(cards), count) * math.comb(len(others), misses - count)
        for count in range(_missed(cards), misses + 1)
    )
    return ways / math.comb(len(cards) + len(others), misses)


def _times(cards: _Cards) -> list[float]:
    return [card.seconds for card in cards if card.seconds is not None]


def _logs(cards: _Cards) -> list[float]:
    """Of the time until the first try, so that a chance slip does not hide a slow hour."""
    times = [card.first_seconds or card.seconds for card in cards if card.seconds is not None]
    return [math.log(max(seconds, 0.1)) for seconds in times]


def _missed(cards: _Cards) -> int:
    return sum(card.mistakes > 0 for card in cards)
