"""The game in a browser: one custom element, and the function that answers it.

It needs no web framework. You carry each message to :func:`handle`, and its reply back.
"""

from importlib import resources

from ._games import Ending, Games
from ._handle import handle
from ._messages import MAX_MESSAGE

__all__ = ["MAX_MESSAGE", "Ending", "Games", "handle", "script", "typings"]


def script() -> str:
    """Give the ES module that defines ``<clock-solitaire>``. Serve it as ``text/javascript``."""
    return (resources.files(__name__) / "board.js").read_text("utf-8")


def typings() -> str:
    """Give TypeScript's declarations for :func:`script`. Save them beside it, as a ``.d.ts``."""
    return (resources.files(__name__) / "element" / "api.d.ts").read_text("utf-8")
