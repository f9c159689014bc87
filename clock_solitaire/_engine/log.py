"""A sequence whose items are worked out only when they are read."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Protocol, overload

from .._rules.events import Event


class _Source(Protocol):
    @property
    def _event_count(self) -> int: ...

    def _events_back_from(self, index: int) -> Iterator[Event]:
        """The event at an index, and then those before it."""


class Log(Sequence[Event]):
    """The events of a game, behaving as a tuple of them would."""

    __slots__ = ("_game", "_skipped")

    def __init__(self, game: _Source, skipped: int) -> None:
        """It leaves out so many events at the start."""
        self._game, self._skipped = game, skipped

    def __len__(self) -> int:
        return self._game._event_count - self._skipped

    def __reversed__(self) -> Iterator[Event]:
        return islice(self._back_from(len(self) - 1), len(self))

    def _back_from(self, index: int) -> Iterator[Event]:
        return self._game._events_back_from(self._skipped + index)

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        try:
            wanted = range(len(self))[index]
        except IndexError:
            raise IndexError(f"no event {index}: there are {len(self)}") from None
        if isinstance(wanted, int):
            return next(self._back_from(wanted))
        if not wanted:
            return ()
        first, last = sorted([wanted[0], wanted[-1]])
        found = tuple(islice(self._back_from(last), 0, last - first + 1, abs(wanted.step)))
        return found[::-1] if wanted.step > 0 else found

    def index(self, value: Any, *bounds: int) -> int:
        return self[:].index(value, *bounds)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log | tuple):
            return NotImplemented
        return len(self) == len(other) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        # The events travel without the game, and so without its secrets.
        return tuple, (self[:],)
