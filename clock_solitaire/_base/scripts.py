"""What text in other scripts needs: its direction, and its width in a terminal."""

import functools
import unicodedata


@functools.lru_cache(maxsize=1024)
def has_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)


def columns(char: str) -> int:
    """How many of a terminal's columns one character takes."""
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1
