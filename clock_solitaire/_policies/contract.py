"""What policies of both kinds must keep to."""

from .._errors import PolicyError

# The largest parameter of a built-in policy. It keeps the numbers in a save small.
MAX_PARAMETER = 1_000_000


def whole_number(answer: object, kind: str) -> int:
    """Check the answer of a policy of either kind."""
    if type(answer) is int:
        return answer
    if isinstance(answer, int) and not isinstance(answer, bool):
        return int(answer)
    raise PolicyError(f"a {kind} policy must return an int, not {type(answer).__name__}")
