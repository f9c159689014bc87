"""The errors that callers catch."""


class ClockError(Exception):
    """The base of this library's own errors."""

    # Tracebacks should show the name that a caller can import.
    __module__ = "clock_solitaire"


class IllegalMoveError(ClockError, ValueError):
    """The move cannot be made now. A wrong placement is legal, and is only scored."""

    __module__ = "clock_solitaire"


class DeckError(ClockError, ValueError):
    """A card or deck cannot be read without guessing, or is not the deck required."""

    __module__ = "clock_solitaire"


class LoadError(ClockError, ValueError):
    """A saved game or saved statistics cannot be loaded."""

    __module__ = "clock_solitaire"


class PolicyError(ClockError):
    """A scoring or rotation policy broke its contract."""

    __module__ = "clock_solitaire"
