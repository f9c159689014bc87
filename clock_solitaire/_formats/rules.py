"""The rules in a save."""

from typing import Any

from .._base.errors import LoadError
from .._rules.json_fields import RULES
from .._rules.rules import Rules


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """The ``rules`` field of a save."""
    return RULES.write_briefly(rules)


def rules_from_data(data: object, given: Rules | None) -> Rules:
    """Rebuild the saved rules, or check that the caller's are the same."""
    try:
        saved = Rules(**RULES.read_strictly(data, "rules"))
    except LoadError:
        raise
    except (TypeError, ValueError) as error:
        raise LoadError(f"the saved rules are not valid: {error}") from None
    theirs = RULES.write(saved)
    if given is None:
        if where := own_policy_in(theirs, "rules"):
            raise LoadError(f"{where} is a policy of your own: pass the same rules as rules=")
        return saved
    ours = RULES.write(given)
    for key, value in theirs.items():
        if ours[key] != value:
            raise LoadError(f"the game was saved with {key} {value}, but rules= has {ours[key]}")
    return given


def own_policy_in(data: object, where: str) -> str | None:
    """Where the saved rules first have a policy of the user's own, if they have one."""
    if data == {"name": "custom"}:
        return where
    parts: dict[str, object] = {}
    if isinstance(data, dict):
        parts = {f"{where}.{key}": value for key, value in data.items()}
    elif isinstance(data, list):
        parts = {f"{where}[{at}]": value for at, value in enumerate(data)}
    return next(filter(None, (own_policy_in(part, at) for at, part in parts.items())), None)
