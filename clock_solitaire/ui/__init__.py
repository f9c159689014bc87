"""A kit for front ends: geometry, drawings and wording, from views and events alone."""

from ._faces import shows_faces
from ._layout import Layout, Rect
from ._svg import Theme, suit_path, svg
from ._text import text
from ._wording import ENGLISH, Wording, describe, prompt

__all__ = [
    "ENGLISH",
    "Layout",
    "Rect",
    "Theme",
    "Wording",
    "describe",
    "prompt",
    "shows_faces",
    "suit_path",
    "svg",
    "text",
]
