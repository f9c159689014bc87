"""Places to keep players' data. A store knows nothing of the game."""

from ._protocol import Memory, Store
from ._sql import SQL
from ._sqlite import SQLite

__all__ = ["SQL", "Memory", "SQLite", "Store"]
