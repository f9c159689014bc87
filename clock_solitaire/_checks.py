"""Argument checks, so that every function words its refusals alike."""


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """Name the type found but never the value, which might be a seed."""
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def check_type(name: str, value: object, kind: type) -> None:
    """Refuse anything but a *kind*. A bool does not pass for an int."""
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        article = "an" if kind.__name__[0] in "AEIOUaeiou" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)


def check_int(name: str, value: int, least: int, most: int | None = None) -> None:
    """Refuse anything but an int within the bounds, which are inclusive."""
    check_type(name, value, int)
    if value < least or (most is not None and value > most):
        wanted = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        found = f"{value:,}" if value.bit_length() <= 64 else "a huge number"
        raise ValueError(f"{name} must be {wanted}, not {found}")


def check_policy(name: str, policy: object) -> None:
    """Refuse what cannot be called, and a class where its instance was meant."""
    if isinstance(policy, type):
        raise TypeError(f"{name} must be a policy, not a class: write {policy.__name__}()")
    if not callable(policy):
        raise wrong_type(name, "a function or other callable", policy)
