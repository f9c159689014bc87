"""Sphinx settings. The build needs no network."""

import re
import sys
from pathlib import Path
from typing import Any

import clock_solitaire as cs
from clock_solitaire import ui

project = "clock-solitaire"
release = cs.__version__
project_copyright = "2026, the clock-solitaire contributors"

sys.path.append(str(Path(__file__).parent / "_ext"))
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest", "fields", "pictures"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["boards.css"]
html_title = f"clock-solitaire {release}"

add_module_names = False
python_use_unqualified_type_names = True
maximum_signature_line_length = 80
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}

# Linking to other projects' manuals would need the network.
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(collections|concurrent|contextlib|datetime|fractions|hypothesis|os|sqlalchemy|typing)\..*",
    ),
    ("py:class", r".*\b_(Fields|RoundChanges)"),  # The docstrings name their keys.
    ("py:func", r"json\.dumps|time\.(time|monotonic)"),
]

nitpick_ignore = [("py:class", f"clock_solitaire.{alias}") for alias in ("Event", "Move")]

# Docstrings take these names for granted. The tests read this setting too.
doctest_global_setup = """
from datetime import timedelta
import clock_solitaire as cs
from clock_solitaire import analysis, testing, ui
"""


def shorten_defaults(*event: Any) -> tuple[str | None, str | None]:
    """Show ``Rules()`` in a signature, and not all of its fields. Leave out private arguments."""
    *_, signature, returns = event
    signature = signature and re.sub(r"(, \*)?, _\w+: .*\)$", ")", signature)  # They come last.
    for default in (cs.Rules(), cs.Points(), ui.Theme()):
        signature = signature and signature.replace(repr(default), f"{type(default).__name__}()")
    for long, short in {
        repr(cs.Variant.CLASSIC): "Variant.CLASSIC",
        "<built-in function monotonic>": "time.monotonic",
        "<built-in function time>": "time.time",
        "Callable[[...], ": "Callable[..., ",
        repr(cs.Loss.BLOCKED): "Loss.BLOCKED",
        repr(cs.Position.CENTER): "Position.CENTER",
        repr(cs.Position.TWELVE): "Position.TWELVE",
    }.items():
        signature = signature and signature.replace(long, short)
    return _with_aliases(signature), _with_aliases(returns)


def _with_aliases(text: str | None) -> str | None:
    """Show ``Event`` and ``Move``, and not all of their classes."""
    for alias in ("Event", "Move"):
        union = r" \| ".join(rf"[~\w.]*\b{each.__name__}" for each in getattr(cs, alias).__args__)
        text = text and re.sub(rf"{union}\b", f"~clock_solitaire.{alias}", text)
    return text


def setup(app: Any) -> None:
    app.connect("autodoc-process-signature", shorten_defaults)
