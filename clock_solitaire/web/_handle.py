"""Obeying one message from a client, which may have sent anything."""

from collections.abc import Sequence
from typing import Any

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type
from .._base.errors import refusal
from ..session import Session
from ..session._custody import attending, is_parked, pause_for_player, restart_for_player
from ..session._decisions import is_right
from ._replies import Replies, Reply, token

_REQUESTS = ("open", "look", "pause", "resume", "why")  # These are never stale.
_COMMANDS = ("pick", "hint", "undo", "redo", "restart", "give_up")


def handle(
    session: Session,
    message: object,
    *,
    wording: ui.Wording | None = None,
    theme: ui.Theme = ui.Theme(),
) -> dict[str, Any]:
    """Obey one message from ``<clock-solitaire>``, and give the reply. Both are JSON data.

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

    If the session is paused at zero time, its clock starts with the player's first move.
    """
    check_type("session", session, Session)
    replies = Replies(wording, theme)
    fields = message if isinstance(message, dict) else {}
    with attending(session, away=fields.get("away") is True):
        try:
            reply = _answer(session, fields, replies)
        except cs.IllegalMoveError as error:
            reply = replies.state(session) | replies.refusal(error.reason)
    return reply | replies.setup() if fields.get("type") == "open" else reply


def _answer(session: Session, message: dict[str, Any], replies: Replies) -> Reply:
    kind = message.get("type")
    if kind in _REQUESTS:
        if kind == "pause":
            pause_for_player(session)
        elif kind == "resume":
            session.resume()
        elif kind == "why":
            return replies.why(session)
        return replies.state(session)

    move = None if kind in _COMMANDS else _players_move(message)
    position = _position(message) if kind == "pick" else None
    if message.get("seen") != token(cs.view(session.game)):
        raise refusal("stale" if "seen" in message else "malformed", "not the latest board")
    if kind == "restart":
        return replies.state(session, restart_for_player(session))
    if position and message.get("if_right") is True and not is_right(session.game, position):
        return replies.state(session)
    if move and move not in cs.legal_moves(session.game):
        raise refusal("not_now", "not a legal move")
    if kind in ("undo", "redo") and not getattr(session, f"can_{kind}") and is_parked(session):
        raise refusal(f"no_{kind}", "nothing has been done")

    if is_parked(session) or session.game.phase.ended:
        session.resume()
    if kind == "hint":
        return _hint(session, replies)
    return replies.state(session, _play(session, kind, move, position))


def _play(
    session: Session, kind: object, move: cs.Move | None, position: cs.Position | None
) -> Sequence[cs.Event]:
    if move:
        return session.apply(move)
    if position:
        return session.click(position)
    if kind == "undo":
        session.undo()
        return ()
    return session.redo() if kind == "redo" else session.resign()


def _hint(session: Session, replies: Replies) -> Reply:
    pile = session.hint()
    return replies.state(session) | {
        "hint": pile.value,
        "news": replies.say("hint", pile=pile),
        "spoken": ui.say("hint", wording=replies.wording, pile=pile),
    }


def _players_move(message: dict[str, Any]) -> cs.Move:
    try:
        move = cs.from_data(message)
    except cs.LoadError as error:
        raise refusal("malformed", str(error)) from None
    if not isinstance(move, cs.Move):
        raise refusal("malformed", "not a move")
    if not isinstance(move, cs.Reveal | cs.Place | cs.Choose) and move != cs.NextRound():
        raise refusal("host_only", "not a player's move")
    return move


def _position(message: dict[str, Any]) -> cs.Position:
    position = message.get("position")
    if type(position) is not int or not 0 <= position <= 12:
        raise refusal("malformed", "no such position")
    return cs.Position(position)
