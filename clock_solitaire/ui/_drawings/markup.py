"""Writing SVG. All text and every attribute is escaped here."""

import functools
import re
from html import escape

from ..._base.scripts import columns, has_right_to_left

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WIDTH, HEADER = 640, 72


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def picture(
    parts: list[str], height: float, size: int, background: str, title: str, description: str
) -> str:
    """A whole drawing, which shows as a picture in Jupyter."""
    return _Picture(
        tag(
            "svg",
            tag("desc", escaped(description)),
            tag("rect", width=WIDTH, height=height, rx=18, fill=background),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {height}",
            width=size,
            height=size * height / WIDTH,
            role="group",
            aria_label=title,
            font_family="system-ui, sans-serif",
            text_anchor="middle",
            direction="ltr",
        )
    )


@functools.lru_cache(maxsize=1024, typed=True)
def words(text: str, x: float, y: float, size: float, room: float, **style: object) -> str:
    """Text, made smaller if it would be wider than *room*."""
    size = min(size, room / (0.64 * max(sum(map(columns, text)), 1)))
    if has_right_to_left(text):  # The drawing runs left to right, so that it is never mirrored.
        text = f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return tag("text", escaped(text), x=x, y=y, font_size=size, **style)


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """An element. Underscores in the attributes' names become hyphens."""
    return f"<{name}{_written(**attributes)}>{''.join(children)}</{name}>"


def image(url: str, **attributes: object) -> str:
    """A URL may hold a whole picture, so it is kept out of the cache of attributes."""
    return f'<image href="{escaped(url)}"{_written(**attributes)}></image>'


@functools.lru_cache(maxsize=4096, typed=True)
def _written(**attributes: object) -> str:
    """Most of a board's attributes were in the last one too.

    Like every cache of the drawing, it goes by finished colours and words. The theme, its art and
    the wording are asked each time, since their answers may change.
    """
    return "".join(f' {k.replace("_", "-")}="{escaped(v)}"' for k, v in attributes.items())


def escaped(value: object) -> str:
    """A value as text that cannot be taken for markup."""
    if isinstance(value, int | float):
        return f"{round(value, 2):zg}" if isinstance(value, float) else str(value)
    return _escaped_text(str(value))


@functools.lru_cache(maxsize=1024)  # Colours, paths and names come up again and again.
def _escaped_text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
