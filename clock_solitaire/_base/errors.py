"""The errors that callers catch."""


class ClockError(Exception):
    """The base of this library's own errors."""

    # Tracebacks should show the name that a caller can import.
    __module__ = "clock_solitaire"


class IllegalMoveError(ClockError, ValueError):
    """The move cannot be made now. A wrong placement is legal, and is only scored.

    Its message is for the programmer. :func:`ui.describe` puts it into words for the player.
    """

    __module__ = "clock_solitaire"
    #: A short code, such as ``"paused"``. The wording has it as ``refusal.CODE``.
    reason: str = "not_now"


class DeckError(ClockError, ValueError):
    """A card or deck cannot be read without guessing, or is not the deck required."""

    __module__ = "clock_solitaire"


class LoadError(ClockError, ValueError):
    """A saved game or saved statistics cannot be loaded."""

    __module__ = "clock_solitaire"


class PolicyError(ClockError):
    """A scoring or rotation policy, or a playtest's player, broke its contract."""

    __module__ = "clock_solitaire"


def refusal(reason: str, message: str) -> IllegalMoveError:
    """An error that the wording can put to a player, from its entry ``refusal.REASON``."""
    error = IllegalMoveError(message)
    error.reason = reason
    return error
