"""Reading a message from a client, which may have sent anything."""

import hashlib
from datetime import UTC, timedelta, timezone
from typing import Any, TypeAlias

import clock_solitaire as cs

from .._base.errors import refusal
from .._base.strict_json import parse

Message: TypeAlias = dict[str, Any]

MAX_MESSAGE = 8192


def read_message(message: object) -> Message:
    """Give the fields of a message that came as JSON text or as data, or refuse it."""
    if _size(message) > MAX_MESSAGE:
        raise refusal("too_large", f"a message may have at most {MAX_MESSAGE:,} bytes")
    if isinstance(message, str | bytes | bytearray):
        try:
            message = parse(bytes(message) if isinstance(message, bytearray) else message, "it")
        except cs.LoadError as error:
            raise refusal("malformed", str(error)) from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise refusal("malformed", "a message is an object with a type")
    return message


def players_move(message: Message) -> cs.Move:
    """The move that a message is, as data."""
    try:
        move = cs.from_data(message)
    except cs.LoadError as error:
        raise refusal("malformed", str(error)) from None
    if not isinstance(move, cs.Move):
        raise refusal("malformed", "not a move")
    if not isinstance(move, cs.Reveal | cs.Place | cs.Choose) and move != cs.NextRound():
        raise refusal("host_only", "not a player's move")
    return move


def picked(position: object) -> cs.Position:
    """The pile that a message names."""
    if type(position) is not int or not 0 <= position <= 12:
        raise refusal("malformed", "no such position")
    return cs.Position(position)


def players_zone(message: Message) -> timezone:
    """The time zone that the board says it is in, if there is such a zone on Earth. Else UTC."""
    minutes = message.get("utc_offset")
    if type(minutes) is int and -12 * 60 <= minutes <= 14 * 60:
        return timezone(timedelta(minutes=minutes))
    return UTC


def token(view: cs.View) -> str:
    """Names what is on the board, so that a click on anything older can be refused."""
    piles = [(pile.face_down, len(pile.face_up)) for pile in view.piles]
    figures = view.event_count, view.round, view.score, view.mistakes
    members = [each and each._value_ for each in (view.phase, view.twelve, view.active, view.loss)]
    return digest_of([piles, figures, members, str(view.card)])


def digest_of(data: object) -> str:
    return hashlib.sha256(ascii(data).encode()).hexdigest()[:16]


def check_game_id(message: Message) -> None:
    if message.get("game") is not None and not is_id(message["game"]):
        raise refusal("malformed", "that is not a game's id")


def is_id(value: object) -> bool:
    """Whether it could name a game."""
    return isinstance(value, str) and value.isascii()


def _size(message: object) -> int:
    """No more than its length as JSON. Counting stops at the limit."""
    size, unread = 0, [message]
    while unread and size <= MAX_MESSAGE:
        item = unread.pop()
        if isinstance(item, str | bytes | bytearray | list | dict):
            size += len(item)
        if isinstance(item, list | dict) and size <= MAX_MESSAGE:
            unread += [*item, *item.values()] if isinstance(item, dict) else item
    return size
