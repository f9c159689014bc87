"""A level in a TOML file."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

from .._base.errors import LoadError
from .._cards.spellings import foreign_byte
from .._rules.rules import Rules

MAX_LEVEL_FILE = 65_536  # Bytes.
_MOST_DOTS = 200  # In a line. The memory that tomllib needs grows as the square of a key's parts.
_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*+"?|'[^']*+'?)|#.*""")
_TIME_WITH_UNIT = re.compile(
    r"\b(time_limit|card_time|within)[ \t]*=[ \t]*[\d.]+(:|,\d|[ \t]*[a-z])"
)


def read_level(
    path: str | os.PathLike[str], *, policies: Mapping[str, Callable[..., int]] = {}
) -> Rules:
    """Give the rules in a level file. See :ref:`level-files`.

    :param policies: As for :meth:`Rules.from_data`.
    :raises LoadError: For any fault in the file. It names the file, the round and the key.
    :raises OSError: If the file cannot be read.
    """
    return read_changed_level(Path(path), {}, policies)


def read_changed_level(
    path: Path, changes: Mapping[str, object], policies: Mapping[str, Callable[..., int]] = {}
) -> Rules:
    """The rules in a file, with some of round one's keys changed."""
    with path.open("rb") as file:
        data = file.read(MAX_LEVEL_FILE + 1)
    try:
        keys = _parse(data)
        if "level" in changes:  # A level is only a rotation, so it takes that key's place.
            keys.pop("rotation", None)
        return Rules.from_data(keys | dict(changes), policies=policies)
    except LoadError as error:
        raise LoadError(f"{path}: {error}") from None


def _parse(data: bytes) -> dict[str, object]:
    if len(data) > MAX_LEVEL_FILE:
        raise LoadError(f"a level file may have at most {MAX_LEVEL_FILE:,} bytes")
    text = data.decode("utf-8-sig", "surrogateescape")
    if "\0" in text:
        raise LoadError("it is UTF-16, or is not text: save it as plain text, in UTF-8")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS:
            raise LoadError(f"line {number} has more than {_MOST_DOTS} dots")
        without_comment = _STRING_OR_COMMENT.sub(r"\1", line)
        if cause := foreign_byte(without_comment):
            raise LoadError(f"line {number}: {cause}")
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise LoadError(f"it is not valid TOML: {error}; {_hint(text)}") from None
    if not keys:
        raise LoadError("it has no keys: write some, such as level = 2")
    return keys


def _hint(text: str) -> str:
    if text.lstrip().startswith("```"):
        return "delete the lines of ``` round it"
    if space := re.search(r"[^\S \t\r\n]", _STRING_OR_COMMENT.sub("", text)):
        return f"it has an unusual space (U+{ord(space[0]):04X}): retype it as a plain one"
    if time := _TIME_WITH_UNIT.search(text):
        return f"{time[1]} is a plain number of seconds, such as 90 or 1.5"
    return 'each line is key = value, with text in "straight quotes", and true in lower case'
