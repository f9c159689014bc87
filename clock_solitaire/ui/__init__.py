"""A kit for front ends: geometry, drawings and wording, from views and events alone."""

from ._drills import before_and_after
from ._english import ENGLISH
from ._faces import shows_faces
from ._layout import Layout, Rect
from ._lesson import lesson
from ._loops import explain, loops
from ._progress import progress_svg
from ._rules_text import instructions, whats_new
from ._speaker import Phrase, Wording
from ._svg import card_svg, svg
from ._svg_review import review_svg
from ._text import text
from ._theme import Theme, suit_path
from ._words import describe, figures, news, prompt, say

__all__ = [
    "ENGLISH",
    "Layout",
    "Phrase",
    "Rect",
    "Theme",
    "Wording",
    "before_and_after",
    "card_svg",
    "describe",
    "explain",
    "figures",
    "instructions",
    "lesson",
    "loops",
    "news",
    "progress_svg",
    "prompt",
    "review_svg",
    "say",
    "shows_faces",
    "suit_path",
    "svg",
    "text",
    "whats_new",
]
