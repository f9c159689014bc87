"""Strict reading of stored JSON. Whatever is wrong becomes a LoadError."""

import json
import math
from datetime import timedelta
from typing import Any, TypeVar

from .checks import MAX_DIGITS, as_int, wrong_type
from .errors import LoadError

_T = TypeVar("_T")

MAX_SIZE = 16 * 2**20
MAX_NOTES = 500_000  # Characters of JSON.
MICROSECOND = timedelta(microseconds=1)
_MAX_MICROSECONDS = timedelta.max // MICROSECOND

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    type(None): "null",
}


def document(text: str | bytes, what: str, max_size: int, latest: int) -> dict[str, Any]:
    """Parse a JSON object in a format from 1 to *latest*. *what* names it in errors."""
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type(what, "text or bytes", text)
    max_size = as_int("max_size", max_size, 0)
    if len(text) > max_size or (
        isinstance(text, str) and len(text.encode(errors="replace")) > max_size
    ):
        raise LoadError(f"{what} is over max_size, which is {max_size:,} bytes")
    _refuse_dense_junk(text, what)
    data = expect(parse(text, what), dict, what)
    if "format" not in data:
        raise LoadError(f"{what} has no 'format' field, so this library did not write it")
    version = data["format"]
    if type(version) is not int or not 1 <= version <= latest:
        found = _KINDS[type(version)] if isinstance(version, dict | list) else json.dumps(version)
        raise LoadError(
            f"{what} has format {found:.40}, but this release reads only formats 1 to {latest}: "
            "it is from a later release, or is another kind of file"
        )
    return data


def parse(text: str | bytes, what: str) -> object:
    """Parse any JSON value."""
    try:
        return json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text,
            object_pairs_hook=_unique,
            parse_int=_short_int if len(text) > MAX_DIGITS else None,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except RecursionError:
        raise LoadError(f"{what} is nested too deeply") from None
    except ValueError as error:
        raise LoadError(f"{what} is not valid JSON, and may be cut off: {error}") from None


def expect(value: object, kind: type[_T], where: str) -> _T:
    """Give *value* if it is exactly a *kind*: true is not 1, and nor is 1.0."""
    if type(value) is not kind:
        found = _KINDS.get(type(value), type(value).__name__)
        raise LoadError(f"{where} must be {_KINDS[kind]}, not {found}")
    return value


def fields(value: object, where: str, *names: str) -> list[Any]:
    """The values of an object that has exactly these fields."""
    data = expect(value, dict, where)
    for name in names:
        if name not in data:
            raise LoadError(f"{where} has no {name!r} field")
    for name in data:
        if name not in names:
            raise LoadError(f"{where} has an unknown field, {name[:40]!r}")
    return [data[name] for name in names]


def duration(value: object, where: str, *, signed: bool = False) -> timedelta:
    """Read whole microseconds."""
    microseconds = expect(value, int, where)
    least = timedelta.min // MICROSECOND if signed else 0
    if not least <= microseconds <= _MAX_MICROSECONDS:
        raise LoadError(f"{where} must be zero or more microseconds, and fit in a timedelta")
    return microseconds * MICROSECOND


def _refuse_dense_junk(text: str | bytes, what: str) -> None:
    """Each list or item takes far more memory than text, so count them before parsing.

    Nothing that this library writes has a list in every 8 bytes or a comma in every 4,
    apart from an app's own notes, which have a limit.
    """

    def count(marks: str) -> int:
        return sum(
            text.count(m) if isinstance(text, str) else text.count(m.encode()) for m in marks
        )

    spare = MAX_NOTES
    if count("[{") > len(text) // 8 + spare or count(",") > len(text) // 4 + spare:
        raise LoadError(f"{what} is nested too deeply, or has too many items for its size")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError("an object has the same field twice")
    return data


def _short_int(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:  # A host program may have lifted Python's own limit.
        raise ValueError(f"a number has over {MAX_DIGITS} digits")
    return int(digits)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text:.20} is not a finite number")
    return number
