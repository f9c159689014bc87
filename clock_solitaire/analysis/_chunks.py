"""Playing many seeds a chunk at a time, on one core or through an executor."""

import itertools
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

from .. import Rules
from .._base.checks import check_type, wrong_type
from .._cards.shuffle import seed_text

_T = TypeVar("_T")


def check_arguments(seeds: object, rules: object, executor: object, progress: object) -> None:
    """Check what `simulate` and `playtest` both take."""
    if isinstance(seeds, str | bytes) or not isinstance(seeds, Iterable):
        raise wrong_type("seeds", "an iterable of seeds, such as range(1000)", seeds)
    check_type("rules", rules, Rules)
    if executor is not None:
        check_type("executor", executor, Executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)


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
