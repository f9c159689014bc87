"""A kit for front ends: geometry, drawings and wording, from views and events alone."""

from ._drawings.board import card_svg, svg
from ._drawings.layout import Layout, Rect
from ._drawings.progress import progress_svg
from ._drawings.review import review_svg
from ._drawings.text import text
from ._drawings.theme import Theme, shows_faces, suit_path
from ._words.describe import describe, figures, news, prompt, say
from ._words.english import ENGLISH
from ._words.lesson import lesson
from ._words.loops import explain, loops
from ._words.review import before_and_after
from ._words.rules import instructions, whats_new
from ._words.speaker import Phrase, Wording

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
