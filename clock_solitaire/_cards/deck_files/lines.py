"""Lines of text from a string, bytes or a file, in bounded memory."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, TypeAlias

from ..._base.checks import wrong_type
from ..._base.errors import DeckError
from ..spellings import MAX_LINE

Source: TypeAlias = str | bytes | bytearray | IO[str] | IO[bytes]

MAX_JSON = 4 * 2**20  # Characters in one JSON value, which is read whole.
_CHUNK = 4096


class Line(NamedTuple):
    """A line, without its end."""

    number: int
    text: str


def may_be_json(text: str) -> bool:
    """Whether a line starts as a JSON list or object would."""
    return re.match(r'[\s\ufeff]*[\[{][\s\[{]*+(["\d\]}n-]|$)', text) is not None


def numbered_lines(source: Source) -> Iterator[Line]:
    """Check the type of *source* now, and give its lines when asked."""
    if isinstance(source, str | bytes | bytearray):
        return _lines(source[at : at + _CHUNK] for at in range(0, len(source), _CHUNK))
    # Prefer readline, which answers as soon as a pipe has a line to give.
    read = getattr(source, "readline", None) or getattr(source, "read", None)
    if read is None:
        raise wrong_type("source", "text, bytes or an open file", source)
    return _lines(iter(lambda: read(_CHUNK) or None, None))


def _lines(chunks: Iterator[Any]) -> Iterator[Line]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, parts, length = 1, [""], 0  # The line so far.
    try:
        for text in itertools.chain(_decoded(chunks), ["\n"]):
            text, nul, _ = newlines.decode(text).partition("\0")
            more, *lines = text.split("\n")
            parts.append(more)
            length += len(more)
            _check_length(number, parts, length)
            if lines:
                yield from map(Line, itertools.count(number), ["".join(parts), *lines[:-1]])
                number, parts, length = number + len(lines), lines[-1:], len(lines[-1])
            if nul:
                raise DeckError(
                    f"line {number} is UTF-16, or is not text: "
                    "save the file as plain text or CSV, in UTF-8"
                )
    except UnicodeError as error:
        raise DeckError(
            f"line {number} or later is not valid {getattr(error, 'encoding', 'text')}: "
            "save the file as UTF-8, and open it in binary mode"
        ) from None


def _check_length(number: int, parts: list[str], length: int) -> None:
    if length > MAX_LINE:
        limit = MAX_JSON if may_be_json("".join(parts[:6])) else MAX_LINE
        if length > limit:
            raise DeckError(f"line {number} is over the limit of {limit:,} characters")


def _decoded(chunks: Iterator[Any]) -> Iterator[str]:
    head = next(chunks, "")
    if isinstance(head, str):
        yield head
        yield from chunks
        return
    # Foreign bytes stay distinct, so `Skipped` can still tell how many cards they might spell.
    yield from codecs.iterdecode(itertools.chain([head], chunks), "utf-8-sig", "surrogateescape")
