"""How the rest of the library reaches a session's state. No front end needs these."""

import contextlib
from collections.abc import Callable, Iterator

import clock_solitaire as cs

from .._formats.sessions import Extras
from ._session import Session
from ._state import State


def state_of(session: Session) -> State:
    """The session's state. Taking it does not read the clock."""
    return session._state


def update(session: Session, change: Callable[[State], State]) -> State:
    """Replace the session's state with what *change* makes of it, and give the old one."""
    with session._lock:
        old = session._state
        session._state = change(old)
    return old


def restore(session: Session, state: State) -> None:
    """Put back a state that was taken earlier."""
    update(session, lambda _: state)


def save(session: Session, next_clock: Callable[[], float]) -> tuple[cs.Game, Extras]:
    """All that `Session.dumps` would write, without the cost of writing it."""
    return session._save(next_clock)


def load(game: cs.Game, extras: Extras, clock: Callable[[], float]) -> Session:
    """The session that `save` gave those for."""
    return Session._load(game, extras, clock)


@contextlib.contextmanager
def clock_held(session: Session) -> Iterator[None]:
    """Within the block, reading the session does not read its clock. A player's move still does."""
    with session._lock:
        session._clock_holders += 1
    try:
        yield
    finally:
        with session._lock:
            session._clock_holders -= 1


@contextlib.contextmanager
def exclusively(session: Session) -> Iterator[None]:
    """Keep other threads out of the session, and hold its clock."""
    with session._lock, clock_held(session):
        yield
