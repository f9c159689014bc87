"""The fields of the rules and of each policy, as data. A user's policy goes as "custom".

These tables are the save format, and high-score tables are named from what they
write. So never change a line of them. A field that a later format added is marked `unless`.
"""

from typing import Any

from .._base.codecs import AS_IS, DURATION, Codec, JsonFields, or_null, plain, tuple_of
from .._base.errors import LoadError
from .._base.strict_json import expect, fields
from .levels import MAX_DESCRIBED, Changes
from .policies import MAX_BONUSES, Points, RandomStart, SpeedBonus, StreakBonus, Upright, Wandering

_SCORING = Codec(
    lambda policy: _write_policy(policy, SCORING_POLICIES),
    lambda data, where: _read_policy(data, where, SCORING_POLICIES),
)
_ROTATION = Codec(
    lambda policy: _write_policy(policy, ROTATION_POLICIES),
    lambda data, where: _read_policy(data, where, ROTATION_POLICIES),
)

SCORING_POLICIES: dict[str, JsonFields] = {
    "points": JsonFields(Points, right=AS_IS, wrong=AS_IS, king=AS_IS),
    "streak_bonus": JsonFields(StreakBonus, base=_SCORING, every=AS_IS, bonus=AS_IS),
    "speed_bonus": JsonFields(SpeedBonus, base=_SCORING, within=DURATION, bonus=AS_IS),
}
ROTATION_POLICIES: dict[str, JsonFields] = {
    "upright": JsonFields(Upright),
    "random_start": JsonFields(RandomStart),
    "wandering": JsonFields(Wandering, one_in=AS_IS),
}
_NUMBERS = Codec(sorted, plain(list).read)
# The fields that a later round may change. It lists only those that it does.
CHANGES = JsonFields(
    dict,
    scoring=_SCORING,
    rotation=_ROTATION,
    labels=_NUMBERS,
    mistake_rotation=_ROTATION,
    card_time=or_null(DURATION),
    cards=AS_IS,
)
_CHANGES = Codec(lambda changes: _write_changes(changes), lambda *found: _read_changes(*found))
RULES = JsonFields(
    dict,
    scoring=_SCORING,
    rotation=_ROTATION,
    labels=_NUMBERS,
    variant=Codec(lambda variant: variant.value, plain(str).read),
    winnable=AS_IS,
    mistake_rotation=_ROTATION.unless(Upright()),
    lives=AS_IS.unless(None),
    time_limit=or_null(DURATION).unless(None),
    name=AS_IS.unless(None),
    rounds=AS_IS.unless(None),
    card_time=or_null(DURATION).unless(None),
    cards=AS_IS.unless(52),
    drill=_NUMBERS.unless(()),
    _later=tuple_of(_CHANGES, MAX_DESCRIBED - 1).unless(())._replace(key="then"),
)


def _write_changes(changes: Changes) -> dict[str, Any]:
    values, known = dict(changes), CHANGES.fields.items()
    return {key: codec.write(values[name]) for key, (name, codec) in known if name in values}


def _read_changes(data: object, where: str) -> Changes:
    changes = []
    for key, value in expect(data, dict, where).items():
        if key not in CHANGES.fields:
            raise LoadError(f"{where} has an unknown field, {key[:40]!r}")
        name, codec = CHANGES.fields[key]
        changes.append((name, codec.read(value, f"{where}.{key}")))
    return tuple(changes)


def _write_policy(policy: object, built_in: dict[str, JsonFields]) -> dict[str, Any]:
    for name, spec in built_in.items():
        if type(policy) is spec.kind:  # The exact class, as a subclass may behave in any way.
            return {"name": name, **spec.write(policy)}
    return {"name": "custom"}


def _read_policy(data: object, where: str, built_in: dict[str, JsonFields]) -> object:
    name = expect(expect(data, dict, where).get("name"), str, f"{where}.name")
    if name == "custom":
        fields(data, where, "name")
        return lambda *_: 0  # Holds the place of the caller's own, while the rules are compared.
    if name not in built_in:
        raise LoadError(f"{where}.name must be one of {[*built_in, 'custom']}, not {name[:40]!r}")
    if where.count(".base") > MAX_BONUSES:
        raise LoadError(f"at most {MAX_BONUSES} bonuses may wrap one another")
    return built_in[name].read_strictly(data, where, "name")
