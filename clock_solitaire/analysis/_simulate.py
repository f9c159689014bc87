"""Many games with best play, on one core or through an executor."""

import importlib.util
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial

import attrs

from .. import Rules, Variant, deal, finish, view
from .._cards.classic import walk

# The engine's own shuffle and walk, on plain ints: far quicker than building states.
from .._cards.shuffle import shuffled_ranks
from .._rules.levels import SECOND_CHANCES
from ._chunks import check_arguments, in_chunks

_CHUNK = 2000
_Z_95 = 1.959963984540054


@attrs.frozen
class Simulation:
    """The results of :func:`simulate`."""

    #: Games played.
    games: int
    #: Games whose first round was won.
    wins: int
    #: How many games exposed each number of cards. Numbers that never came up are left out.
    histogram: Mapping[int, int] = attrs.field(hash=False)

    @property
    def win_rate(self) -> float:
        """The share of games that were won, from 0 to 1. With no games it is 0."""
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the chance of a win."""
        if not self.games:
            return 0.0, 1.0
        middle = self.wins + _Z_95**2 / 2
        margin = _Z_95 * math.sqrt(self.wins * (1 - self.wins / self.games) + _Z_95**2 / 4)
        scale = self.games + _Z_95**2
        low = (middle - margin) / scale if self.wins else 0.0
        high = (middle + margin) / scale if self.wins < self.games else 1.0
        return low, high


def simulate(
    seeds: Iterable[str | int],
    rules: Rules = Rules(),
    *,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play round one of each seed, with the result that ``finish(deal(seed, rules))`` has.

    Memory stays flat however many seeds there are. Scoring and rotation cannot
    change a result, so they are not called and need not be picklable. With
    NumPy installed, as the ``fast`` extra does, it gives the same results far sooner.

    >>> result = analysis.simulate(range(85))
    >>> result.games, result.wins
    (85, 3)

    :param executor: Spreads the work in chunks, and gives the same result.
    :param progress: Called after each chunk, with the number of games played so far.
    """
    check_arguments(seeds, rules, executor, progress)

    # A short round is the start of a whole one, and a drill is always won.
    cards = rules.cards
    rules = Rules(variant=rules.variant, winnable=rules.winnable or bool(rules.drill))
    histogram: Counter[int] = Counter()
    for part in in_chunks(partial(_play, rules=rules), seeds, _CHUNK, executor):
        for exposed, games in part.items():
            histogram[min(exposed, cards)] += games
        if progress is not None:
            progress(histogram.total())
    return Simulation(histogram.total(), histogram[cards], dict(sorted(histogram.items())))


def _play(seeds: list[str], rules: Rules) -> Counter[int]:
    if rules.winnable:
        return Counter({52: len(seeds)})
    if importlib.util.find_spec("numpy"):
        from . import _batch

        return _batch.play(seeds, SECOND_CHANCES.get(rules.variant))
    if rules.variant is Variant.CLASSIC:
        return Counter(walk(shuffled_ranks(seed)).exposed for seed in seeds)
    ends = (view(finish(deal(seed, rules))) for seed in seeds)
    return Counter(sum(len(pile.face_up) for pile in end.piles) for end in ends)
