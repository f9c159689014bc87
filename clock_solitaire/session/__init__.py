"""A game as a person plays it, with a clock, hints, undo and redo.

A :class:`Play` is a value, which is told the time. A :class:`Session` is the small, mutable shell
round one, which reads a clock for it.
"""

from .._play.play import Play
from ._files import write_atomically
from ._session import Session

__all__ = ["Play", "Session", "write_atomically"]
