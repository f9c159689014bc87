"""Shows each item under "Attributes:" in a class's docstring as that field's own text.

So ``help()`` and the reference describe a field in the same words.
"""

import inspect
import re
from typing import Any

import clock_solitaire as cs

_HEADING = "Attributes:"


def move_to_fields(
    app: Any, what: str, name: str, thing: Any, options: Any, lines: list[str]
) -> None:
    if what == "class" and _HEADING in lines:
        del lines[lines.index(_HEADING) :]
    elif what == "attribute":
        *_, owner, field = name.split(".")
        items = (inspect.getdoc(getattr(cs, owner, None)) or "").partition(_HEADING)[2]
        if item := re.search(rf"^    {field}: (.*(\n        .*)*)", items, re.MULTILINE):
            lines[:] = [" ".join(item[1].split()), ""]


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", move_to_fields)
