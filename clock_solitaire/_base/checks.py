"""Argument checks, so that every function words its refusals alike."""

import operator
from typing import Any

import attrs

MAX_DIGITS = 4300  # Python will neither print nor read a longer number.


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """Name the type found but never the value, which might be a seed."""
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_type(name: str, value: object, kind: type) -> None:
    """Refuse anything but a *kind*."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOUaeiou" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)


def check_function(name: str, value: object) -> None:
    if not callable(value):
        raise wrong_type(name, "a function", value)


def plain_int(value: Any) -> int | None:
    """Give an int of any kind, such as NumPy's, as Python's own. A bool is not one."""
    if type(value) is int:
        return value
    if type(value).__name__ in ("bool", "bool_"):  # Python's, or NumPy's.
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def as_int(name: str, value: object, least: int | None = None, most: int | None = None) -> int:
    """Give an argument as a plain int, or refuse it. The bounds are inclusive."""
    if (number := plain_int(value)) is None:
        raise wrong_type(name, "an int", value)
    if (least is not None and number < least) or (most is not None and number > most):
        wanted = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        found = f"{number:,}" if number.bit_length() <= 64 else "a huge number"
        raise ValueError(f"{name} must be {wanted}, not {found}")
    return number


def int_field(name: str, default: int | None, least: int, most: int) -> Any:
    """An attrs field that holds an int within bounds, or None if that is its default."""

    # attrs gives the argument the type that its converter takes, so there is one for each type.
    def number(value: int) -> int:
        return as_int(name, value, least, most)

    def number_or_none(value: int | None) -> int | None:
        return None if value is None else number(value)

    if default is None:
        return attrs.field(default=None, converter=number_or_none)
    return attrs.field(default=default, converter=number)
