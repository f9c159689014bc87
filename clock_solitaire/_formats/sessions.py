"""The ``session`` field of a save, which holds what a game does not."""

import json
from datetime import date, timedelta
from typing import Any, NamedTuple

from .._base.codecs import BOOL, DURATION, Codec, Record
from .._base.errors import LoadError
from .._base.strict_json import MAX_NOTES, duration, expect, fields, parse
from .._engine.moves import Move
from .moves import move_from_data, move_to_data


class Clock(NamedTuple):
    """How a game's clock stands."""

    paused: bool  # Stopped by the player. The cards are hidden.
    waiting: bool  # Stopped until the next move. The cards show, unless it is also paused.
    waits: bool  # Whether it waits again after a restart, and when the rules change.
    at: timedelta  # When the game's time was last counted, from the epoch.


class Daily(NamedTuple):
    """What makes a game a deal of the day."""

    day: date
    chose_winnable: bool  # Its rules are winnable in any case.


class Extras(NamedTuple):
    """What a session adds to its game."""

    assisted: bool
    redo: tuple[tuple[Move, ...], ...]  # Each undo's moves. The next to redo comes last.
    notes: dict[str, Any]
    ranked: bool = False
    clock: Clock | None = None  # These two came with format 3.
    daily: Daily | None = None  # This came with format 5.


# A clock that a host gives may read below zero.
_MOMENT = Codec(DURATION.write, lambda data, where: duration(data, where, signed=True), "_us")
_CLOCK = Record(Clock, paused=BOOL, waiting=BOOL, waits=BOOL, at=_MOMENT)


def extras_to_data(extras: Extras) -> dict[str, Any]:
    """The field's value."""
    redo = [[move_to_data(move) for move in moves] for moves in extras.redo]
    data = {"assisted": extras.assisted, "redo": redo, "notes": checked_notes(extras.notes)}
    return (
        data | {"ranked": extras.ranked, "clock": _CLOCK.write(extras.clock)}
        if extras.clock
        else data
    )


def extras_from_data(data: object, *, with_clock: bool) -> Extras:
    """Read the field's value."""
    names = ["assisted", "redo", "notes"]
    if with_clock:
        names += ["ranked", "clock"]
    assisted, redo, notes, *newer = fields(data, "session", *names)
    groups = [expect(moves, list, "session.redo[]") for moves in expect(redo, list, "session.redo")]
    if len(json.dumps(expect(notes, dict, "session.notes"))) > MAX_NOTES:
        raise LoadError(f"session.notes must be at most {MAX_NOTES:,} characters of JSON")
    undone = tuple(tuple(map(move_from_data, moves)) for moves in groups)
    extras = Extras(expect(assisted, bool, "session.assisted"), undone, notes)
    if not with_clock:
        return extras
    ranked = expect(newer[0], bool, "session.ranked")
    clock = _CLOCK.read_strictly(newer[1], "session.clock")
    if ranked and (clock.paused or undone):
        raise LoadError("a ranked session cannot be paused, or have moves to redo")
    return extras._replace(ranked=ranked, clock=clock)


def checked_notes(notes: object) -> dict[str, Any]:
    """A copy of a session's notes, or an error if they could not be saved."""
    copy = as_json(notes, "notes")
    if len(json.dumps(copy)) > MAX_NOTES:
        raise ValueError(f"notes must be at most {MAX_NOTES:,} characters of JSON")
    return copy


def as_json(data: object, name: str) -> dict[str, Any]:
    """An app's own dict as it would be read back, or an error if it could not be."""
    try:
        return expect(parse(json.dumps(data, allow_nan=False), name), dict, name)
    except (TypeError, ValueError, RecursionError) as error:
        cause = (
            error if isinstance(error, LoadError) else f"{name} cannot be saved as JSON: {error}"
        )
        raise TypeError(str(cause)) from None
