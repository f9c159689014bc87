"""The ``session`` field of a save, which holds what a game does not."""

import json
from typing import Any, NamedTuple

from .._base.errors import LoadError
from .._engine.moves import Move
from .moves import move_from_data, move_to_data
from .strict_json import MAX_NOTES, expect, fields, parse


class Extras(NamedTuple):
    """What a session adds to its game."""

    assisted: bool
    redo: tuple[tuple[Move, ...], ...]  # Each undo's moves. The next to redo comes last.
    notes: dict[str, Any]


def extras_to_data(extras: Extras) -> dict[str, Any]:
    """The field's value."""
    redo = [[move_to_data(move) for move in moves] for moves in extras.redo]
    notes = as_json(extras.notes, "notes")
    if len(json.dumps(notes)) > MAX_NOTES:
        raise ValueError(f"notes must be at most {MAX_NOTES:,} characters of JSON")
    return {"assisted": extras.assisted, "redo": redo, "notes": notes}


def extras_from_data(data: object) -> Extras:
    """Read the field's value."""
    assisted, redo, notes = fields(data, "session", "assisted", "redo", "notes")
    groups = [expect(moves, list, "session.redo[]") for moves in expect(redo, list, "session.redo")]
    return Extras(
        expect(assisted, bool, "session.assisted"),
        tuple(tuple(map(move_from_data, moves)) for moves in groups),
        expect(notes, dict, "session.notes"),
    )


def as_json(data: object, name: str) -> dict[str, Any]:
    """An app's own dict as it would be read back, or an error if it could not be."""
    try:
        return expect(parse(json.dumps(data, allow_nan=False), name), dict, name)
    except (TypeError, ValueError, RecursionError) as error:
        cause = (
            error if isinstance(error, LoadError) else f"{name} cannot be saved as JSON: {error}"
        )
        raise TypeError(str(cause)) from None
