"""A level in a TOML file."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path

from .._base.errors import LoadError
from .._rules.rules import Rules

MAX_LEVEL_FILE = 65_536  # Bytes.


def read_level(path: Path | None, changes: Mapping[str, object]) -> Rules:
    """The rules in a file, if there is one, with some keys changed."""
    if path is None:
        return Rules.from_data(changes)
    with path.open("rb") as file:
        data = file.read(MAX_LEVEL_FILE + 1)
    try:
        if len(data) > MAX_LEVEL_FILE:
            raise LoadError(f"a level file may have at most {MAX_LEVEL_FILE:,} bytes")
        if not (keys := tomllib.loads(data.decode(json.detect_encoding(data)))):
            raise LoadError("it has no keys: write some, such as level = 2")
        if "level" in changes:  # A level is only a rotation, so it takes that key's place.
            keys.pop("rotation", None)
        return Rules.from_data(keys | dict(changes))
    except UnicodeError:
        raise LoadError(f"{path} is not Unicode text: save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = 'each line is key = value, with text in "straight quotes", and true in lower case'
        raise LoadError(f"{path} is not valid TOML: {error}; {hint}") from None
    except ValueError as error:
        raise LoadError(f"{path}: {error}") from None
