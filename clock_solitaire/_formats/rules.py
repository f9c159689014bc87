"""Rules as JSON data. Built-in policies go by name, and a user's as "custom".

These tables are the save format, and high-score tables are named from what they
write. So never change a line of them. The fields marked `unless` are those of format 2.
"""

from typing import Any

from .._base.errors import LoadError
from .._rules.rotation import RandomStart, Upright, Wandering
from .._rules.rules import Rules
from .._rules.scoring import MAX_BONUSES, Points, SpeedBonus, StreakBonus
from .codecs import AS_IS, DURATION, Codec, Record, or_null, plain
from .strict_json import expect, fields

_SCORING = Codec(
    lambda policy: _write_policy(policy, SCORING_POLICIES),
    lambda data, where: _read_policy(data, where, SCORING_POLICIES),
)
_ROTATION = Codec(
    lambda policy: _write_policy(policy, ROTATION_POLICIES),
    lambda data, where: _read_policy(data, where, ROTATION_POLICIES),
)

SCORING_POLICIES: dict[str, Record] = {
    "points": Record(Points, right=AS_IS, wrong=AS_IS, king=AS_IS),
    "streak_bonus": Record(StreakBonus, base=_SCORING, every=AS_IS, bonus=AS_IS),
    "speed_bonus": Record(SpeedBonus, base=_SCORING, within=DURATION, bonus=AS_IS),
}
ROTATION_POLICIES: dict[str, Record] = {
    "upright": Record(Upright),
    "random_start": Record(RandomStart),
    "wandering": Record(Wandering, one_in=AS_IS),
}
RULES = Record(
    Rules,
    scoring=_SCORING,
    rotation=_ROTATION,
    labels=Codec(sorted, plain(list).read),
    variant=Codec(lambda variant: variant.value, plain(str).read),
    winnable=AS_IS,
    mistake_rotation=_ROTATION.unless(Upright()),
    lives=AS_IS.unless(None),
    time_limit=or_null(DURATION).unless(None),
    name=AS_IS.unless(None),
)


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """The ``rules`` field of a save."""
    return RULES.write_briefly(rules)


def rules_from_data(data: object, given: Rules | None) -> Rules:
    """Rebuild the saved rules, or check that the caller's are the same."""
    try:
        saved: Rules = RULES.read_strictly(data, "rules")
    except LoadError:
        raise
    except (TypeError, ValueError) as error:
        raise LoadError(f"the saved rules are not valid: {error}") from None
    theirs = RULES.write(saved)
    if given is None:
        _refuse_custom(theirs, "rules")
        return saved
    ours = RULES.write(given)
    for key, value in theirs.items():
        if ours[key] != value:
            raise LoadError(f"the game was saved with {key} {value}, but rules= has {ours[key]}")
    return given


def _write_policy(policy: object, built_in: dict[str, Record]) -> dict[str, Any]:
    for name, record in built_in.items():
        if type(policy) is record.kind:  # The exact class, as a subclass may behave in any way.
            return {"name": name, **record.write(policy)}
    return {"name": "custom"}


def _read_policy(data: object, where: str, built_in: dict[str, Record]) -> object:
    name = expect(expect(data, dict, where).get("name"), str, f"{where}.name")
    if name == "custom":
        fields(data, where, "name")
        return lambda *_: 0  # Holds the place of the caller's own, while the rules are compared.
    if name not in built_in:
        raise LoadError(f"{where}.name must be one of {[*built_in, 'custom']}, not {name[:40]!r}")
    if where.count(".base") > MAX_BONUSES:
        raise LoadError(f"at most {MAX_BONUSES} bonuses may wrap one another")
    return built_in[name].read_strictly(data, where, "name")


def _refuse_custom(data: dict[str, Any], where: str) -> None:
    for key, value in data.items():
        if value == {"name": "custom"}:
            raise LoadError(f"{where}.{key} is a policy of your own: pass the same rules as rules=")
        if isinstance(value, dict):
            _refuse_custom(value, f"{where}.{key}")
