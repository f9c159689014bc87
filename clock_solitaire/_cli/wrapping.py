"""Fitting text into a terminal's columns and rows."""

import sys
import textwrap

from .._base.scripts import columns

# It goes before each character that is two columns wide, so that a text's length is its width.
_FILLER = "\0"


def printable(text: str) -> str:
    """A seed or a file's name may come from anyone, and must not control the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def complain(text: str) -> None:
    print(printable(f"clock-solitaire: {text}"), file=sys.stderr)


def wrapped(text: str, width: int) -> list[str]:
    return [part for line in text.splitlines() for part in _wrap(line, width) or [""]]


def fitted(news: str, last: str, width: int, rows: int) -> list[str]:
    """Both texts in so many rows. If need be their lines run on, and then *news* is cut short."""
    for text in (f"{news}\n{last}", f"{_run_on(news)}\n{last}", _run_on(f"{news} {last}")):
        if len(lines := wrapped(text.strip(), width)) <= rows:
            return lines
    ending = _wrap(_run_on(last), width, rows - 1)
    return _wrap(_run_on(news), width, rows - len(ending)) + ending


def right_aligned(line: str, width: int) -> str:
    return f"{_filled(line):>{width}.{width}}".replace(_FILLER, "")


def _run_on(text: str) -> str:
    return text.replace("\n", " ")


def _wrap(line: str, width: int, rows: int | None = None) -> list[str]:
    filled = _filled(line)
    if _FILLER in filled:  # A break inside a word may part a character from its filler.
        width -= 1
    lines = textwrap.wrap(filled, width, max_lines=rows, placeholder=" ...")
    return [each.replace(_FILLER, "") for each in lines]


def _filled(line: str) -> str:
    return "".join(_FILLER + char if columns(char) == 2 else char for char in printable(line))
