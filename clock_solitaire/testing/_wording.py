"""A check of a translation."""

import string
from collections.abc import Mapping
from datetime import timedelta

import clock_solitaire as cs

from .. import ui
from .._base.checks import wrong_type
from ..ui._words.speaker import Speaker

_EVENT = {"elapsed"}
# The values that an entry is given, beyond those that its English uses. Each row is for a key, and
# for the keys that start with it and a dot.
_ALSO_GIVEN = {
    "dealt": _EVENT | {"pile"},
    "revealed": _EVENT | {"pile"},
    "placed": _EVENT | {"pile"},
    "misplaced": _EVENT | {"pile"},
    "rotated": _EVENT | {"pile", "steps"},
    "chosen": _EVENT | {"pile", "depth", "swapped"},
    "swapped": _EVENT | {"pile", "depth", "swapped"},
    "adjusted": _EVENT,
    "won": _EVENT,
    "lost": _EVENT | {"face_down"},
    "prompt": {"card", "pile"},
    "guide": {"hour"},
    "next_level": {"level"},
    "hint": {"pile"},
    "move.resign": {"out_of_time"},
    "pile": {"hour"},
    "position": {"number"},
    "review.hour": {"symbol"},
    "review.center": {"hour", "symbol"},
    "rules.life": {"lives"},
    "rules.one_round": {"rounds"},
    "rules.one_card": {"count"},
    "new.last_round": {"round", "rounds"},
}
_TEXTS = {"first", "rest", "time", "piles", "cards", "hours", "rules", "seed", "name", "date"}
_TEXTS |= {"status", "path", "symbol", "now", "result", "values"}


def check_wording(wording: ui.Wording) -> None:
    """Raise ``AssertionError`` if a wording has an entry that would fail when it is needed.

    It names each entry that is unknown or empty, or that needs a value which is not given.
    It calls each function once. Entries that are left out are no fault: they are said in English.

    >>> testing.check_wording({"won": "Runde {runde} gewonnen!"})
    Traceback (most recent call last):
    AssertionError: 'won' fails on the values elapsed, round, score: ...
    """
    if not isinstance(wording, Mapping):
        raise wrong_type("wording", "a mapping like ENGLISH", wording)
    if faults := [fault for key, entry in wording.items() if (fault := _fault(key, entry))]:
        raise AssertionError("\n".join(faults))


def values_given(key: str) -> set[str]:
    """The names of the values that the library gives an entry."""
    names = {name for _, name, _, _ in string.Formatter().parse(ui.ENGLISH[key]) if name}
    for start, others in _ALSO_GIVEN.items():
        if key == start or key.startswith(f"{start}."):
            names |= others
    return names


def _fault(key: str, entry: object) -> str | None:
    if key not in ui.ENGLISH:
        return f"{key!r} is not a key of ui.ENGLISH"
    if not isinstance(entry, str) and not callable(entry):
        return f"{key!r} must be text or a function, not {type(entry).__name__}"
    values = {name: _example(name) for name in sorted(values_given(key))}
    try:
        said = entry(**values) if callable(entry) else entry.format(**values)
    except Exception as error:  # A function may raise anything.
        given = f"the values {', '.join(values)}" if values else "no values"
        return f"{key!r} fails on {given}: {error!r}"
    if not isinstance(said, str):
        return f"{key!r} gives {type(said).__name__}, and not text"
    return None if said.strip() else f"{key!r} is empty"


def _example(name: str) -> object:
    speaker, card = Speaker(None), cs.as_card("JD")
    things: dict[str, cs.Card | cs.Rank | cs.Suit | cs.Position] = {
        "card": card,
        "rank": card.rank,
        "suit": card.suit,
        "pile": cs.Position.FOUR,
        "home": cs.Position.FIVE,
    }
    if name in things:
        return speaker.name(things[name])
    return timedelta(seconds=2) if name == "elapsed" else "two" if name in _TEXTS else 2
