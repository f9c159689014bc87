"""Rules as JSON data. Built-in policies go by name, and a user's as "custom"."""

from datetime import timedelta
from typing import Any

import attrs

from .._errors import LoadError
from .._policies.rotation import RandomStart, Upright, Wandering
from .._policies.scoring import MAX_BONUSES, Points, SpeedBonus, StreakBonus
from .._rules import Rules
from .strict_json import MICROSECOND, duration, expect, fields

# Names and parameters here are part of save format 1.
_SCORING: dict[str, Any] = {
    "points": Points,
    "streak_bonus": StreakBonus,
    "speed_bonus": SpeedBonus,
}
_ROTATION: dict[str, Any] = {
    "upright": Upright,
    "random_start": RandomStart,
    "wandering": Wandering,
}


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """The ``rules`` field of a save."""
    return {
        "scoring": _policy_to_data(rules.scoring, _SCORING),
        "rotation": _policy_to_data(rules.rotation, _ROTATION),
        "labels": sorted(rules.labels),
        "variant": rules.variant.value,
        "winnable": rules.winnable,
    }


def _policy_to_data(policy: Any, built_in: dict[str, Any]) -> dict[str, Any]:
    # The exact class, because a subclass may behave in any way.
    name = next((name for name, kind in built_in.items() if type(policy) is kind), None)
    if name is None:
        return {"name": "custom"}
    data: dict[str, Any] = {"name": name}
    for key, value in attrs.asdict(policy, recurse=False).items():
        if key == "base":
            data[key] = _policy_to_data(value, built_in)
        elif isinstance(value, timedelta):
            data[key + "_us"] = value // MICROSECOND
        else:
            data[key] = value
    return data


def rules_from_data(data: object, given: Rules | None) -> Rules:
    """Rebuild the saved rules, or check that the caller's are the same."""
    scoring, rotation, labels, variant, winnable = fields(
        data, "rules", "scoring", "rotation", "labels", "variant", "winnable"
    )
    try:
        saved = Rules(
            scoring=_policy_from_data(scoring, _SCORING, "rules.scoring", given),
            rotation=_policy_from_data(rotation, _ROTATION, "rules.rotation", given),
            labels=expect(labels, list, "rules.labels"),
            variant=expect(variant, str, "rules.variant"),
            winnable=winnable,
        )
    except LoadError:
        raise
    except (TypeError, ValueError) as error:
        raise LoadError(f"the saved rules are not valid: {error}") from None
    if given is None:
        return saved
    ours = rules_to_data(given)
    for key, value in rules_to_data(saved).items():
        if ours[key] != value:
            raise LoadError(f"the game was saved with {key} {value}, but rules= has {ours[key]}")
    return given


def _policy_from_data(
    data: object, built_in: dict[str, Any], where: str, given: Rules | None, depth: int = 0
) -> Any:
    name = expect(expect(data, dict, where).get("name"), str, f"{where}.name")
    if name == "custom":
        fields(data, where, "name")
        if given is None:
            raise LoadError(f"{where} is a policy of your own: pass the same rules as rules=")
        return lambda *_: 0  # Only holds the place, while the rest is compared with `given`.
    if name not in built_in:
        raise LoadError(f"{where}.name must be one of {[*built_in, 'custom']}, not {name[:40]!r}")
    if depth > MAX_BONUSES:
        raise LoadError(f"at most {MAX_BONUSES} bonuses may wrap one another")
    kind = built_in[name]
    keys = list(_policy_to_data(kind(), built_in))
    parameters = dict(zip(keys[1:], fields(data, where, *keys)[1:], strict=True))
    if "base" in parameters:
        base = parameters["base"]
        parameters["base"] = _policy_from_data(base, built_in, f"{where}.base", given, depth + 1)
    if "within_us" in parameters:
        parameters["within"] = duration(parameters.pop("within_us"), f"{where}.within_us")
    return kind(**parameters)
