"""Reading a message, which may hold anything, and the actions that it asks for. All is pure."""

import hashlib
from datetime import UTC, timedelta, timezone
from typing import Any, TypeAlias

import clock_solitaire as cs

from .._base.errors import refusal
from .._base.strict_json import parse
from .._play.act import act
from .._play.actions import Action, Click, Do, Restart
from .._play.decisions import is_right
from .._play.play import Play, all_mistakes, can_peek, with_clock

Message: TypeAlias = dict[str, Any]

MAX_MESSAGE = 8192

ONLOOKERS = frozenset({"look", "open"})
# These neither play in a game nor change which one is in progress.
ALLOWED_DURING_RANKED = ONLOOKERS | {"pause", "why", "review", "seed", "record", "reset"}
# A server replays a game that it has not cached, so a client may not make one of any length.
MOST_MISTAKES, MOST_ROUNDS = 1000, 100

# The messages that need no `seen` token, and their actions.
_NEVER_STALE: dict[str, tuple[Action, ...]] = {
    "look": (),
    "open": (),
    "review": (),
    "pause": (Do.PAUSE,),
    "resume": (Do.RESUME,),
    "why": (Do.PEEK,),
}
_BUTTONS: dict[str, Action] = {
    "hint": Do.HINT,
    "undo": Do.UNDO,
    "redo": Do.REDO,
    "give_up": cs.Resign(),
}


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


def hides_cards(play: Play) -> bool:
    """Whether the player has paused a round that is not over."""
    return play.paused and not play.game.phase.ended


def allowed(play: Play) -> frozenset[str]:
    """What `web.handle` would obey now."""
    phase = play.game.phase
    if phase.ended:  # No pause is shown once a round has ended.
        play = with_clock(play, paused=False)
    names = {"give_up" if name == "resign" else name for name in play.actions}
    if "pick" in names:
        names.add(phase.value)  # The same move as data: "place" or "choose".
    if phase.ended:
        names.add("review")
    if can_peek(play):
        names.add("why")
    return ONLOOKERS | names


def timing_of(message: Message) -> Action:
    """What to do with the time since the last message. A player who resumes has been away."""
    if message.get("away") is True or message["type"] == "resume":
        return Do.SKIP_TIME
    return Do.COUNT_TIME if message.get("away") is False else Do.LOOK


def actions_for(
    message: Message, play: Play, now: timedelta, spare_id: str, *, is_stored: bool
) -> tuple[tuple[Action, ...], str | None]:
    """The actions that a message asks for, and the reason if it is refused.

    The first is always `timing_of` it, which holds even if the rest is refused.
    """
    timing = timing_of(message)
    play, _ = act(play, timing, now, is_stored=is_stored)
    try:
        return (timing, *_asked_for(message, play, spare_id)), None
    except cs.IllegalMoveError as error:
        return (timing,), error.reason


def _asked_for(message: Message, play: Play, spare_id: str) -> tuple[Action, ...]:
    kind, game = message["type"], play.game
    if kind == "review" and not game.phase.ended:
        raise refusal("not_now", "the round has not ended")
    if kind in _NEVER_STALE:
        return _NEVER_STALE[kind]

    action: Action
    if kind == "pick":
        action = Click(_pile_meant(message, play))
    elif kind == "restart":
        action = Restart(spare_id, wait=True)
    else:
        action = _BUTTONS.get(kind) or players_move(message)
    if message.get("seen") != token(cs.view(game)):
        raise refusal("stale" if "seen" in message else "malformed", "not the latest board")
    if isinstance(action, Click):
        is_doubtful = message.get("if_right") is True and not play.ranked
        if is_doubtful and not is_right(game, action.position):
            return ()
    elif kind not in ("restart", *_BUTTONS) and action not in cs.legal_moves(game):
        raise refusal("not_now", "not a legal move")
    _refuse_past_the_limits(action, play)
    ends_a_pause = game.phase.ended or kind == "restart"
    return (Do.RESUME, action) if ends_a_pause else (action,)


def _refuse_past_the_limits(action: Action, play: Play) -> None:
    """Refuse a right pile too. If only wrong piles were refused, guessing would be free."""
    if isinstance(action, Click | cs.Place) and all_mistakes(play) >= MOST_MISTAKES:
        raise refusal("too_long", f"a game may have at most {MOST_MISTAKES:,} mistakes")
    is_endless = play.game.rules.rounds is None
    if isinstance(action, cs.NextRound) and is_endless and play.game.round >= MOST_ROUNDS:
        raise refusal("too_long", f"a game may have at most {MOST_ROUNDS} rounds")


def _pile_meant(message: Message, play: Play) -> cs.Position:
    """The pile picked. If the aim lay on others too, one of them counts when it is right."""
    position, also = picked(message.get("position")), message.get("also", [])
    if not isinstance(also, list):
        raise refusal("malformed", "also is a list of positions")
    others = [picked(each) for each in also]
    if play.ranked:  # To try two piles at once would be a free guess.
        return position
    return next((each for each in others if is_right(play.game, each)), position)
