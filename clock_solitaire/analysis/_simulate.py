"""Many games with best play, a chunk of seeds at a time, on one core or through an executor."""

import importlib.util
import itertools
import math
import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from functools import partial
from typing import TypeVar

import attrs

from .. import Rules, Variant, deal, finish, view
from .._base.checks import check_function, check_type, wrong_type
from .._cards.classic import walk
from .._cards.shuffle import seed_text, shuffled_ranks
from .._rules.levels import SECOND_CHANCES

_CHUNK = 2000
_Z_95 = 1.959963984540054

_T = TypeVar("_T")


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
    if rules.variant is Variant.CLASSIC:  # Plain ints are far quicker than states.
        return Counter(len(walk(shuffled_ranks(seed))) for seed in seeds)
    ends = (view(finish(deal(seed, rules))) for seed in seeds)
    return Counter(sum(len(pile.face_up) for pile in end.piles) for end in ends)


def check_arguments(seeds: object, rules: object, executor: object, progress: object) -> None:
    """Check what `simulate` and `playtest` both take."""
    if isinstance(seeds, str | bytes) or not isinstance(seeds, Iterable):
        raise wrong_type("seeds", "an iterable of seeds, such as range(1000)", seeds)
    check_type("rules", rules, Rules)
    if executor is not None:
        check_type("executor", executor, Executor)
    if progress is not None:
        check_function("progress", progress)


def in_chunks(
    play: Callable[[list[str]], _T],
    seeds: Iterable[str | int],
    size: int,
    executor: Executor | None,
) -> Iterator[_T]:
    """Give the result of *play* for each chunk of *size* seeds, in order."""
    texts = map(seed_text, seeds)
    chunks = iter(lambda: list(itertools.islice(texts, size)), [])
    if executor is None:
        yield from (play(chunk) for chunk in chunks)
        return
    # Not Executor.map, which would take in every chunk at once.
    most_waiting = max(32, 2 * (os.cpu_count() or 1))
    waiting: deque[Future[_T]] = deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(_play_chunk, play, chunk, os.urandom(16)))
            if len(waiting) >= most_waiting:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _play_chunk(play: Callable[[list[str]], _T], chunk: list[str], task: bytes) -> _T:
    """Dask merges tasks that have equal arguments, so *task* makes each one differ."""
    return play(chunk)
