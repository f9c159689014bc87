"""One player's lasting data: games, statistics and settings."""

from ._profile import Profile

__all__ = ["Profile"]
