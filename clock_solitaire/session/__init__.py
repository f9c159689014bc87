"""A game as a person plays it, with a real clock and a disk.

The core is pure. This is the small, mutable shell that every interactive front
end would otherwise write for itself.
"""

from ._files import write_atomically
from ._session import Session

__all__ = ["Session", "write_atomically"]
