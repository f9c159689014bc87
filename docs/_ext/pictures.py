"""The ``board`` directive, which has the library draw a picture as the manual is built.

Its code sets ``svg`` to one drawing or a list of them, or ``text`` to a terminal's screen.
"""

import subprocess
import sys
import tempfile
from html import escape
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.ui._drawings.board import boxes


def badged(svg: str, badges: dict[cs.Position, str]) -> str:
    """Write a short text in a white badge on each of some piles."""
    drawn = []
    for position, text in badges.items():
        left, top, width, height = boxes()["piles"][position.value]
        x, y = f"{left + width / 2:.1%}", f"{top + height / 2:.1%}"
        drawn.append(f'<circle cx="{x}" cy="{y}" r="24" fill="white"/>')
        drawn.append(f'<text x="{x}" y="{y}" dy="10" font-size="28">{escape(text)}</text>')
    return svg.removesuffix("</svg>") + f'<g font-family="sans-serif">{"".join(drawn)}</g></svg>'


def terminal(*arguments: str, typed: str) -> str:
    """The terminal game's screen, after some lines have been typed."""
    command = [sys.executable, "-X", "utf8", "-m", "clock_solitaire", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output(
            [*command, "--data", folder], input=typed, encoding="utf-8"
        )
    return output.split("\n> \n")[-2] + "\n>"


class Board(SphinxDirective):
    has_content = True
    option_spec = {"alt": directives.unchanged}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        names: dict[str, Any] = {"cs": cs, "ui": ui, "badged": badged, "terminal": terminal}
        exec("\n".join(self.content), names)
        if "text" in names:
            return [nodes.literal_block(names["text"], names["text"], language="text")]
        drawings = names["svg"] if isinstance(names["svg"], list) else [names["svg"]]
        html = f'<div class="boards" role="img" aria-label="{escape(self.options["alt"])}">'
        return [nodes.raw("", html + "".join(drawings) + "</div>", format="html")]


def setup(app: Any) -> None:
    app.add_directive("board", Board)
