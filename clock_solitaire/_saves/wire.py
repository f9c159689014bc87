"""Views and events as JSON-ready data for a client."""

import enum
from datetime import timedelta
from typing import Any

import attrs

from .._cards import Card
from .._checks import wrong_type
from .._events import Event
from .._state import Game
from .._view import Pile, View
from .strict_json import MICROSECOND


def to_data(item: View | Event) -> dict[str, Any]:
    """Give a view or an event as plain data for :func:`json.dumps`.

    >>> cs.to_data(cs.deal("demo").events[0])
    {'type': 'dealt', 'round': 1, 'twelve': 12, 'elapsed_us': 0, 'points': 0}

    :raises TypeError: For a :class:`Game`, which must not be sent to a player.
    """
    if isinstance(item, Game):
        raise TypeError("a Game holds the face-down cards: send to_data(view(game)) instead")
    if isinstance(item, View):
        return {"type": "view", **_record(item)}
    if isinstance(item, Event):
        return {"type": type(item).__name__.lower(), **_record(item), "points": item.points}
    raise wrong_type("the item", "a View or an event", item)


def _record(item: View | Pile | Event) -> dict[str, Any]:
    return {
        key + "_us" if isinstance(value, timedelta) else key: _plain(value)
        for key, value in attrs.asdict(item, recurse=False).items()
    }


def _plain(value: object) -> object:
    match value:
        case Card():
            return str(value)
        case enum.Enum():
            return value.value
        case timedelta():
            return value // MICROSECOND
        case Pile():
            return _record(value)
        case tuple():
            return [_plain(each) for each in value]
        case _:
            return value
