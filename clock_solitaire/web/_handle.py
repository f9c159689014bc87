"""Obeying one message, for one session."""

import copy
from typing import Any

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type
from .._base.errors import refusal
from .._play.decisions import is_right
from ..session import Session, _seam
from ..session._state import State
from ._actions import ONLOOKERS
from ._messages import Message, picked, players_move, read_message
from ._replies import Replies, Reply, token

_REQUESTS = ("open", "look", "pause", "resume", "why", "review")  # These are never stale.
_COMMANDS = ("pick", "hint", "undo", "redo", "restart", "give_up")


def handle(
    session: Session,
    message: object,
    *,
    wording: ui.Wording | None = None,
    theme: ui.Theme = ui.Theme(),
) -> dict[str, Any]:
    """Obey one message from ``<clock-solitaire>``, and give the reply, as JSON data.

    The message is JSON, as text, bytes or data, of at most :data:`MAX_MESSAGE` bytes.
    It never raises on a client's input. A stale, malformed or host-only move changes
    nothing, and its reply has a ``refusal``. :ref:`messages` lists them all.

    >>> from clock_solitaire import web
    >>> from clock_solitaire.session import Session
    >>> session = Session(cs.deal(61))
    >>> seen = web.handle(session, {"type": "look"})["seen"]
    >>> click = {"type": "pick", "position": 11, "seen": seen}
    >>> web.handle(session, click)["view"]["score"]
    1
    >>> web.handle(session, click)["refusal"]["reason"]
    'stale'

    A paused session shows no card. To start the clock with the first move, give the session
    ``wait=True``.
    """
    check_type("session", session, Session)
    replies = Replies(wording, theme)
    try:
        fields = read_message(message)
    except cs.IllegalMoveError as error:
        return replies.state(_as_last_counted(session)) | replies.refusal(error.reason)
    replies = replies.to(fields)
    if fields.get("watch") is True:
        return watch(session, fields, replies) | replies.setup(fields)
    with _seam.exclusively(session):
        _seam.update(session, State.after_absence if is_away(fields) else State.count_time)
        return obey(session, fields, replies) | replies.setup(fields)


def is_away(message: Message) -> bool:
    """Whether the player was away since the last message. One who resumes has been."""
    return message.get("away") is True or message["type"] == "resume"


def obey(session: Session, message: Message, replies: Replies) -> Reply:
    """Answer a message for a session whose time has been counted."""
    was_assisted, game = session.assisted, session.game
    try:
        reply = _answer(session, message, replies)
    except cs.IllegalMoveError as error:
        return replies.state(session) | replies.refusal(error.reason)
    if session.assisted and not was_assisted:
        has_won = game.round > 1 or game.phase is cs.Phase.WON
        cost = replies.say("helped.after_win" if has_won else "helped")
        reply |= {key: f"{reply[key]} {cost}" for key in ("news", "spoken")}
    return reply


def watch(session: Session, message: Message, replies: Replies) -> Reply:
    """Answer an onlooker, and change nothing."""
    with _seam.clock_held(twin := _as_last_counted(session)):
        reply = replies.state(twin) | {"actions": sorted(ONLOOKERS)}
    return reply if message["type"] in ONLOOKERS else reply | replies.refusal("not_now")


def _as_last_counted(session: Session) -> Session:
    """A copy to look at. Unless it is ranked, it lacks the time that is yet to be counted."""
    with _seam.exclusively(session):
        twin = copy.copy(session)
    _seam.update(twin, State.after_absence)
    return twin


def _answer(session: Session, message: Message, replies: Replies) -> Reply:
    kind = message["type"]
    if kind in _REQUESTS:
        return _answer_request(session, kind, replies)
    move = None if kind in _COMMANDS else players_move(message)
    position = _meant(session, message) if kind == "pick" else None
    if message.get("seen") != token(before := cs.view(session.game)):
        raise refusal("stale" if "seen" in message else "malformed", "not the latest board")
    if kind == "restart":
        return replies.gone_back(session, before, "restarted", _restart(session))
    is_doubtful = message.get("if_right") is True and not session.ranked
    if position and is_doubtful and not is_right(session.game, position):
        return replies.state(session)
    if move and move not in cs.legal_moves(session.game):
        raise refusal("not_now", "not a legal move")
    if session.game.phase.ended:
        session.resume()  # No pause is shown once a round has ended.

    if move:
        return replies.state(session, session.apply(move))
    if position:
        return replies.state(session, session.click(position))
    if kind == "hint":
        return replies.hint(session, session.hint())
    if kind == "undo":
        session.undo()
        return replies.gone_back(session, before, "undone")
    if kind == "redo":
        reply = replies.state(session, session.redo())
        return reply | {"news": f"{replies.say('redone')} {reply['news']}".strip()}
    return replies.state(session, session.resign())


def _answer_request(session: Session, kind: str, replies: Replies) -> Reply:
    if kind == "why":
        return replies.why(session)
    if kind == "review":
        return replies.review(session)
    if kind == "pause":
        session.pause()
    elif kind == "resume":
        session.resume()
    return replies.state(session)


def _restart(session: Session) -> tuple[cs.Event, ...]:
    """Restart, with the cards showing and the clock stopped until the first move."""
    events = session.restart()
    session.resume()
    _seam.update(session, State.wait_for_move)
    return events


def _meant(session: Session, message: Message) -> cs.Position:
    """The pile picked. If the aim lay on two, the other counts when it is the right one."""
    position = picked(message, "position")
    also = position if message.get("also") is None else picked(message, "also")
    return also if is_right(session.game, also) and not session.ranked else position
