"""What policies of both kinds must keep to."""

from .._base.checks import MAX_DIGITS, plain_int
from .._base.errors import PolicyError

# The largest parameter of a built-in policy. It keeps the numbers in a save small.
MAX_PARAMETER = 1_000_000

# No score may reach this.
TOO_MANY_POINTS: int = 10**MAX_DIGITS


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
