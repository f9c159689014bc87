"""The game in a browser: one custom element, and the function that answers it.

It needs no web framework. You carry each message to :func:`handle`, and its reply back.
"""

from importlib import resources

from ._games import Games
from ._handle import handle

__all__ = ["Games", "handle", "script"]


def script() -> str:
    """Give the ES module that defines ``<clock-solitaire>``. Serve it as ``text/javascript``."""
    return (resources.files(__name__) / "board.js").read_text("utf-8")
