"""Obeying one message, for one session."""

from typing import Any

import clock_solitaire as cs

from .. import ui
from .._play.act import act_in_turn
from ..session import Session
from ..session._session import live_play_of
from ._messages import actions_for, read_message
from ._replies import Replies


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
    live, replies = live_play_of(session), Replies(wording, theme)
    try:
        fields = read_message(message)
    except cs.IllegalMoveError as error:
        return replies.state(live.play) | replies.refusal(error.reason)
    replies = replies.to(fields)
    with live.lock:
        before, now = live.play, live.now()
        if fields.get("watch") is True:
            return replies.to_onlooker(fields["type"], before, now) | replies.setup(fields)
        actions, reason = actions_for(fields, before, now, live.new_id(), is_stored=live.is_lent)
        after, facts, refusal = act_in_turn(before, actions, now, is_stored=live.is_lent)
        live.advance(after, facts)
    return replies.after(fields["type"], before, after, reason or refusal) | replies.setup(fields)
