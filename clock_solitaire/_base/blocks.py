"""Which ``with`` blocks the running code is inside."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Generic, TypeVar

_T = TypeVar("_T")


class OpenBlocks(Generic[_T]):
    """An item for each block of one kind that encloses the running code.

    The thread cannot tell that. FastAPI begins a dependency's block on a thread of its pool, gives
    that thread to other requests, and ends the block on another. Each of those calls has its own
    context, so this goes by the context.
    """

    def __init__(self, name: str) -> None:
        # Each item is alone in a list. A block that ends in another context cannot reset this
        # variable, so it empties its list.
        self._boxes: ContextVar[tuple[list[_T], ...]] = ContextVar(name, default=())

    @contextlib.contextmanager
    def inside(self, item: _T) -> Iterator[None]:
        box = [item]
        self._boxes.set((*filter(None, self._boxes.get()), box))
        try:
            yield
        finally:
            box.clear()

    def __iter__(self) -> Iterator[_T]:
        return (item for box in self._boxes.get() for item in box)
