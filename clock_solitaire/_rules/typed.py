"""Rules as a person types them: the fields of a save, with seconds and without the defaults.

This module knows a round's rules only as values by name. `Rules` builds itself from them.
"""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from typing import Any

import attrs

from .._base.checks import wrong_type
from .._base.codecs import Codec, JsonFields
from .._base.errors import LoadError
from .json_fields import CHANGES, ROTATION_POLICIES, RULES, SCORING_POLICIES
from .levels import MAX_DESCRIBED, PER_ROUND, PRACTICE_MARKS, level_with
from .policies import MAX_BONUSES

Policies = Mapping[str, Callable[..., int]]
Fields = dict[str, Any]

_POLICY_FIELDS = {
    "scoring": SCORING_POLICIES,
    "base": SCORING_POLICIES,
    "rotation": ROTATION_POLICIES,
    "mistake_rotation": ROTATION_POLICIES,
}
_SECOND = timedelta(seconds=1)
# The types that an argument check may name, for someone who knows no Python.
_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "bool": "true or false",
    "str": "text in quotes",
    "Variant or its value": "text in quotes",
    "list": "a list",
    "dict": "a table",
}
_TYPE = re.compile(rf"(?:(?<=must be )an? |(?<=, not ))({'|'.join(_PLAIN_WORDS)})\b")


def read_rounds(data: object, policies: Policies) -> list[Fields]:
    """The arguments of `Rules.level`, followed by those of `Rules.then` for each later round."""
    _check(policies)
    if not isinstance(data, Mapping):
        raise LoadError(f"the rules must be a table of keys and values, not {type(data).__name__}")
    if isinstance(data.get("rounds"), list):
        raise LoadError("rounds must be a whole number: start each later round with [[then]]")
    values = _read(RULES, data, "", policies, also=("level", "practice", "then"))
    if "level" in values and "rotation" in values:
        raise LoadError("level only chooses a rotation: give level or rotation, and not both")
    later = values.pop("then", [])
    if not isinstance(later, list | tuple) or not all(isinstance(each, Mapping) for each in later):
        raise LoadError("then must be a list of tables: start each later round with [[then]]")
    numbered = enumerate(later[:MAX_DESCRIBED], 2)
    return [values, *(_read_changes(changes, number, policies) for number, changes in numbered)]


def write_rounds(rounds: list[Fields], defaults: Fields, policies: Policies) -> dict[str, Any]:
    """Write how the first round differs from *defaults*, and each other from the one before."""
    _check(policies)
    pairs = itertools.pairwise([defaults, *rounds])
    first, *later = [_write_changes(last, this, policies) for last, this in pairs]
    return first | {"then": later} if later else first


@contextlib.contextmanager
def as_load_error(where: str = "") -> Iterator[None]:
    """Raise a refused argument as a fault in the data, in words that need no Python."""
    try:
        yield
    except TypeError as error:
        raise LoadError(where + _TYPE.sub(lambda name: _PLAIN_WORDS[name[1]], str(error))) from None
    except ValueError as error:  # Each names its field, and what is allowed.
        raise LoadError(f"{where}{error}") from None


def _read_changes(data: Mapping[Any, Any], number: int, policies: Policies) -> Fields:
    """The arguments of `Rules.then` for one later round."""
    try:
        for key in data:
            if key in _codecs(RULES) and key not in PER_ROUND:
                raise LoadError(f"{key} is for the whole game: put it above the first [[then]]")
        return _read(CHANGES, data, "", policies, also=("level", "practice"))
    except LoadError as error:
        raise LoadError(f"round {number}: {error}") from None


def _write_changes(last: Fields, this: Fields, policies: Policies) -> dict[str, Any]:
    """The fields that differ, with `level` and `practice` where they say the same."""
    data = _write(RULES, this, last, policies)
    brief: dict[str, Any] = {}
    if "rotation" in data and (level := level_with(this["rotation"])):
        brief["level"] = level
        del data["rotation"]
    marked = last["labels"]
    if "labels" in data and this["labels"] in (marked | PRACTICE_MARKS, marked - PRACTICE_MARKS):
        brief["practice"] = this["labels"] >= PRACTICE_MARKS
        del data["labels"]
    return brief | data


def _write(spec: JsonFields, values: Fields, usual: Fields, policies: Policies) -> dict[str, Any]:
    """The fields of the rules or of a policy, other than those that have their *usual* value."""
    return {
        name: _write_value(name, values[name], codec, policies)
        for name, codec in _codecs(spec).items()
        if values[name] != usual[name]
    }


def _write_value(name: str, value: object, codec: Codec, policies: Policies) -> object:
    if name in _POLICY_FIELDS:
        return _write_policy(value, name, policies)
    if isinstance(value, timedelta):
        return value / _SECOND if value % _SECOND else value // _SECOND
    return False if value is None else codec.write(value)  # TOML has no None.


def _codecs(spec: JsonFields) -> dict[str, Codec]:
    """The fields, by the names that a person types."""
    return {name: codec for name, codec in spec.fields.values() if not name.startswith("_")}


def _read(
    spec: JsonFields, data: Mapping[Any, Any], where: str, policies: Policies, also: tuple[str, ...]
) -> dict[str, Any]:
    codecs, values = _codecs(spec), {}
    for key, value in data.items():
        if key not in codecs and key not in also:
            allowed = ", ".join([*also, *codecs])
            raise LoadError(f"{where + str(key)!r:.60} is not a key: the keys are {allowed}")
        if key in _POLICY_FIELDS:
            value = _read_policy(value, where + key, policies)
        elif key == "card_time" and value is False:
            value = None
        elif key in codecs and codecs[key].suffix == "_us" and value is not None:
            value = _seconds(value, where + key)
        values[key] = value
    return values


def _read_policy(data: object, where: str, policies: Policies) -> object:
    built_in = _POLICY_FIELDS[where.rpartition(".")[2]]
    name = data.get("name") if isinstance(data, Mapping) else data
    if not isinstance(name, str) or (name not in built_in and name not in policies):
        key = f"{where}.name" if isinstance(data, Mapping) else where
        allowed = ", ".join([*built_in, *policies])
        found = "but it is missing" if name is None else f"not {name!r:.40}"
        raise LoadError(f"{key} must be one of {allowed}, {found}")
    if where.count(".base") > MAX_BONUSES:
        raise LoadError(f"at most {MAX_BONUSES} bonuses may wrap one another")
    spec = built_in.get(name, JsonFields(dict))
    values = _read(
        spec, data if isinstance(data, Mapping) else {}, f"{where}.", policies, ("name",)
    )
    values.pop("name", None)
    if name in policies:
        return policies[name]
    with as_load_error(f"{where}."):
        return spec.kind(**values)


def _write_policy(policy: Any, key: str, policies: Policies) -> object:
    for name, own in policies.items():
        if own == policy:
            return name
    kind = type(policy)
    for name, spec in _POLICY_FIELDS[key].items():
        if kind is spec.kind:
            values = attrs.asdict(policy, recurse=False)
            defaults = attrs.asdict(kind(), recurse=False)
            return {"name": name, **_write(spec, values, defaults, policies)}
    raise ValueError(f"{key} is a policy of your own: give it a name in policies=")


def _seconds(value: object, where: str) -> timedelta:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e13:
        found = repr(value) if isinstance(value, str) else str(value)
        raise LoadError(f"{where} must be a number of seconds, such as 90, not {found:.40}")
    return timedelta(seconds=value)


def _check(policies: Policies) -> None:
    if not isinstance(policies, Mapping) or not all(isinstance(name, str) for name in policies):
        raise wrong_type("policies", "a mapping from names to policies", policies)
    if taken := sorted(policies.keys() & {*SCORING_POLICIES, *ROTATION_POLICIES}):
        raise ValueError(f"policies has the name of a built-in one: {taken[0]}")
