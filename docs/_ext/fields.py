"""Shows each item under "Attributes:" in a class's docstring as that field's own text.

So ``help()`` and the reference describe a field in the same words.
"""

import enum
import inspect
import re
from typing import Any

from sphinx.pycode import ModuleAnalyzer

_HEADING = "Attributes:"


def _items(owner: object) -> dict[str, str]:
    text = (inspect.getdoc(owner) or "").partition(_HEADING)[2]
    found = re.findall(r"^    (\w+): (.*(?:\n        .*)*)", text, re.MULTILINE)
    return {field: " ".join(words.split()) for field, words in found}


def move_to_fields(
    app: Any, what: str, name: str, thing: Any, options: Any, lines: list[str]
) -> None:
    if what != "class" or _HEADING not in lines:
        return
    del lines[lines.index(_HEADING) :]
    if issubclass(thing, enum.Enum):  # Sphinx does not ask for the text of its members.
        for member, words in _items(thing).items():
            value = f"   :value: {thing[member].value!r}"
            lines += [f".. attribute:: {member}", value, "", f"   {words}", ""]
    else:  # Give Sphinx each text as if it were a "#:" comment on that field.
        source = ModuleAnalyzer.for_module(thing.__module__)
        source.analyze()
        for field, words in _items(thing).items():
            source.attr_docs[thing.__qualname__, field] = [words, ""]


def is_described(app: Any, what: str, name: str, thing: Any, *others: Any) -> bool | None:
    """Whether this is an enum's member that `move_to_fields` shows, and autodoc should skip."""
    return True if isinstance(thing, enum.Enum) and name in _items(type(thing)) else None


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", move_to_fields)
    app.connect("autodoc-skip-member", is_described)
