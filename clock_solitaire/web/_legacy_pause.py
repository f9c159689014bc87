"""Legacy: a session that is paused at zero time stands for one whose clock is waiting.

Release 1.1 had no `Session(wait=True)`. To start the clock with the first move, a host paused a new
session. Such a host may store only a plain save and `paused`, so a session must go back to it in
the same form. A pause that the player asked for is then told apart by a note.
"""

import contextlib
from collections.abc import Iterator

import attrs

from .._engine.history import is_untouched
from ..session import Session, _seam
from ..session._state import State

_PLAYERS_PAUSE = "paused_by_player"


@contextlib.contextmanager
def translated(session: Session) -> Iterator[None]:
    """Within the block, the session is in today's form."""
    to_waiting(session)
    try:
        yield
    finally:
        if not _seam.state_of(session).stopwatch.waits:
            to_paused(session)


def to_waiting(session: Session) -> None:
    """If a session is paused at zero, make it wait. A pause that the player asked for goes on."""
    state = _seam.state_of(session)
    if not state.stopwatch.paused or not is_untouched(state.game):
        return
    if by_player := session.notes.get(_PLAYERS_PAUSE) is True:
        del session.notes[_PLAYERS_PAUSE]
    if not state.stopwatch.waiting:
        _set(session, paused=by_player, waiting=True)


def to_paused(session: Session) -> None:
    """If a session is waiting at zero, pause it in place of that."""
    state = _seam.state_of(session)
    if state.ranked or state.stopwatch.is_running or not is_untouched(state.game):
        return
    if state.stopwatch.paused:
        session.notes[_PLAYERS_PAUSE] = True
    _set(session, paused=True, waiting=False)


def _set(session: Session, *, paused: bool, waiting: bool) -> None:
    def change(state: State) -> State:
        stopwatch = attrs.evolve(state.stopwatch, paused=paused, waiting=waiting, waits=False)
        return state.with_stopwatch(stopwatch)

    _seam.update(session, change)
