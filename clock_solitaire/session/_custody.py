"""What the library's own keepers of a session need from it: a profile, and a server.

No front end needs these, so they are not methods.
"""

import contextlib
import copy
from collections.abc import Callable, Iterator

import clock_solitaire as cs

from .._engine.history import is_begun
from .._formats.sessions import Extras
from ._session import Milestone as Milestone
from ._session import Session


def state_of(session: Session, clock: Callable[[], float]) -> tuple[cs.Game, Extras]:
    """All that a save would hold, to go on by that *clock*, without the cost of writing it."""
    return session._state(clock)


def from_state(game: cs.Game, extras: Extras, clock: Callable[[], float]) -> Session:
    """The session that had that state."""
    return Session._from_state(game, extras, clock)


def take_milestones(session: Session) -> tuple[Milestone, ...]:
    """The milestones that have been passed since this was last called."""
    with session._lock:
        taken, session._milestones = session._milestones, ()
    return taken


@contextlib.contextmanager
def attending(session: Session, *, away: bool) -> Iterator[None]:
    """Hold a session for one message, and count the time since the last unless it was *away*."""
    with session._lock:
        if away and not session.ranked:
            session._watch.skip()
        session._watch.set(session.game)
        yield


def watch_for_change(session: Session) -> Callable[[], bool]:
    """Give a function that says whether more has happened since than the passing of time."""

    def marks() -> object:
        notes = copy.deepcopy(session.notes)
        return session.paused, session.waiting, session.assisted, session._milestones, notes

    game, before = session._watch.game, marks()
    return lambda: (
        session._watch.game is not game or session._watch.has_run_out or marks() != before
    )


def as_last_counted(session: Session) -> Session:
    """A twin for an onlooker, so that looking counts no time and cannot see it run out."""
    with session._lock:
        twin = copy.copy(session)
    if not twin.ranked:
        twin._watch.skip()
    return twin


def checkpoint(session: Session) -> Callable[[], None]:
    """Give a function that puts the session back as it is now, for a move that was not stored."""
    state = session.__getstate__()
    del state["_lock"]
    return lambda: vars(session).update(state)


# Before a clock could wait, a host had it start with the first move by pausing it at zero. Such a
# host may store only a plain save and `paused`, so a player's own pause at zero is in the notes.
_OWN_PAUSE = "paused_by_player"


def is_parked(session: Session) -> bool:
    """Whether a session is paused only in that sense."""
    is_own = session._watch.waiting or _OWN_PAUSE in session.notes
    return session.paused and not is_own and is_untouched(session.game)


def actions_once_resumed(session: Session) -> frozenset[str]:
    """What could be done if the session were not paused."""
    twin = copy.copy(session)
    twin.resume()
    return twin.actions


def pause_for_player(session: Session) -> None:
    """Pause a session so that it cannot be taken for one that is parked."""
    session.pause()
    if is_parked(session):
        session._watch.waiting = session.notes[_OWN_PAUSE] = True


def resume_for_player(session: Session) -> None:
    """End that pause."""
    session.notes.pop(_OWN_PAUSE, None)
    session.resume()


def restart_for_player(session: Session) -> tuple[cs.Event, ...]:
    """Restart, with the cards showing and the clock stopped until the first move."""
    session.notes.pop(_OWN_PAUSE, None)
    session.pause()
    events = session.restart()
    if session._watch.waits:
        session.resume()
    return events


def is_untouched(game: cs.Game) -> bool:
    """Whether no time has passed and no card has been tried."""
    return not game.elapsed and not is_begun(game)
