"""What policies of both kinds must keep to."""

import functools
import inspect
from typing import Any

from .._base.checks import MAX_DIGITS, plain_int, wrong_type
from .._base.errors import PolicyError

# The largest parameter of a built-in policy. It keeps the numbers in a save small.
MAX_PARAMETER = 1_000_000

# No score may reach this.
TOO_MANY_POINTS: int = 10**MAX_DIGITS


def check_policy(name: str, policy: object, *arguments: str) -> None:
    """Refuse what cannot be called with these *arguments*, and a class for its instance."""
    if isinstance(policy, type):
        raise TypeError(f"{name} must be a policy, not a class: write {policy.__name__}()")
    if not callable(policy):
        raise wrong_type(name, "a function or other callable", policy)
    try:
        fault = _cached_call_fault(policy, arguments)
    except TypeError:  # The policy cannot be hashed.
        fault = _call_fault(policy, arguments)
    if fault:
        own_name = getattr(policy, "__name__", type(policy).__name__)
        raise TypeError(
            f"{name} is called with ({', '.join(arguments)}), but {own_name} cannot be: {fault}"
        )


def _call_fault(policy: Any, arguments: tuple[str, ...]) -> str | None:
    """Why a call with these arguments would fail, if that can be told without making it."""
    # A functools.cache passes its arguments on. Any other wrapper may add some of its own.
    is_cache = hasattr(type(policy), "cache_info")
    try:
        signature = inspect.signature(policy, follow_wrapped=is_cache)
    except (TypeError, ValueError):  # Some compiled functions do not say what they take.
        return None
    try:
        signature.bind(*arguments)
    except TypeError as error:
        return str(error)
    return None


# Reading a signature is slow, and `Rules.for_round` makes rules during play.
_cached_call_fault = functools.lru_cache(maxsize=128, typed=True)(_call_fault)


def whole_number(answer: object, kind: str) -> int:
    """Check the answer of a policy of either kind."""
    if type(answer) is int:
        return answer
    if (number := plain_int(answer)) is None:
        raise PolicyError(f"a {kind} policy must return an int, not {type(answer).__name__}")
    return number


def can_add(score: int, points: int) -> bool:
    """Whether the points, and the score with them added, can be printed and saved."""
    return abs(points) < TOO_MANY_POINTS and abs(score + points) < TOO_MANY_POINTS
