"""One player's record while a message is answered, kept in step with the sessions."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from datetime import date
from typing import Literal, Protocol

import attrs

import clock_solitaire as cs

from .._base.errors import refusal
from ..profile._games import Version
from ..profile._record import Context, Record, before_restarts, give_up_if_ranked
from ..session import Session
from ..session._custody import Milestone, attending, checkpoint, take_milestones, watch_for_change
from ..stats._counting import helped_by_host
from ._offer import day_of
from ._players import Player


@attrs.frozen
class Ending:
    """A round has ended."""

    #: The host's id for the player, or the library's own for a visitor.
    player: str
    #: A visitor's game ids let anyone play as that visitor, so do not show them.
    game_id: str
    #: The game as the round left it.
    game: cs.Game
    #: Whether the player had help, or had seen these cards before.
    assisted: bool
    #: Whether the game is ranked.
    ranked: bool
    #: The day whose deal it is, or None.
    daily: date | None


class Sessions(Protocol):
    """Where the sessions are. A subclass of `Games` may keep them itself."""

    def add(self, session: Session) -> str: ...
    def open(self, game_id: str) -> AbstractContextManager[Session]: ...


@attrs.define
class Held:
    """What this process remembers of one player, by game. The store is the authority."""

    versions: dict[str, Version] = attrs.Factory(dict)
    sessions: dict[str, Session] = attrs.Factory(dict)  # With no store, this keeps them alive.
    signposted: str | None = None  # The day on which all of the player's signposts were seen to.


@attrs.define
class Visit:
    """Every session is reached through `sessions`, and every change to one goes to `record`."""

    player: Player
    record: Record
    context: Context
    held: Held
    sessions: Sessions
    on_end: Callable[[Ending], object] | None
    new_ids: list[str] = attrs.Factory(list)
    loaded: dict[str, Session] = attrs.Factory(dict)  # Every session that has been used.
    calling: Literal["add", "open"] | None = None  # So that `Games` knows the call for its own.
    added: Session | None = None  # What reached `Games.add`. A subclass may pass on another.
    _undo: list[Callable[[], None]] = attrs.Factory(list)
    _replaced: list[tuple[Session, Version, tuple[Milestone, ...]]] = attrs.Factory(list)

    def load(self, game_id: str) -> Session:
        """A game from the record, with its clock as it was. Raises KeyError or LoadError."""
        if game_id not in self.loaded:
            if game_id not in self.record.order:
                raise KeyError(game_id)
            if (version := self.record.load(game_id, self.held.versions.get(game_id))) is None:
                raise cs.LoadError("the stored game is damaged, or needs rules that were not given")
            self.held.versions[game_id] = version
            self.loaded[game_id] = self.context.session(version, paused=False)
        return self.loaded[game_id]

    @contextlib.contextmanager
    def opened(self, game_id: str) -> Iterator[Session]:
        """Lend a game, or refuse the message."""
        with contextlib.ExitStack() as stack:
            try:
                with self._calling("open"):
                    session = stack.enter_context(self.sessions.open(game_id))
            except KeyError:
                raise refusal("unknown_game", "no such game") from None
            except cs.LoadError as error:
                raise refusal("damaged_game", str(error)) from None
            yield session

    @contextlib.contextmanager
    def playing(self, game_id: str, *, away: bool = False) -> Iterator[Session]:
        """Lend a game, and then keep it. One that the record lacks is taken in first."""
        with self.opened(game_id) as session, attending(session, away=away):
            if game_id not in self.record.order:
                self.keep(game_id, session, tell=False)
            self._undo.append(checkpoint(session))
            try:
                yield session
                self.keep(game_id, session)
            except BaseException:
                self.undo()  # Now, because a subclass may store the session as it is let go.
                raise

    def lend(self, game_id: str) -> Iterator[Session]:
        """Yield a game to the host, and then keep it. Only to read it counts no time."""
        has_changed = watch_for_change(session := self.load(game_id))
        yield session
        if has_changed():
            self.keep(game_id, session)

    def add(self, session: Session) -> str:
        """Make a new game the one in progress."""
        self._give_up_ranked()
        game_id, session = self._hand_over(session)
        self.keep(game_id, session, tell=False)
        self.turn_to(game_id)
        return game_id

    def keep(
        self,
        game_id: str,
        session: Session,
        *,
        tell: bool = True,
        passed: tuple[Milestone, ...] = (),
    ) -> None:
        """Put a session in the record, and *tell* the host of each round that has newly ended."""
        known, stored = self.held.versions.get(game_id), self.record.head(game_id)
        self.loaded[game_id] = session
        new = self.context.version(game_id, session, known)
        if stored is None or stored.progress != new.head.progress:
            new = self.record.with_known_help(session, new)
        if stored is None:
            self.context.remember(new.game.rules)
            self.new_ids.append(game_id)
        own = take_milestones(session)
        ends = self.record.keep(new, known, passed + own)
        if self.record.take_untold(game_id):
            ends = ends or [new.game]
        self.held.versions[game_id] = new
        first_help = tuple(each for each in own if each.kind == "first help")
        self._replaced += [
            (each, new, first_help) for each in before_restarts(session, own, self.context.clock)
        ]
        if tell and self.on_end:
            for game in ends:
                assisted, day = session.assisted or helped_by_host(game), day_of(session.notes)
                self.on_end(Ending(self.player.name, game_id, game, assisted, session.ranked, day))

    def turn_to(self, game_id: str) -> None:
        """Make a game the one in progress, and put the last aside."""
        if (last := self.record.order[0]) != game_id:
            self._give_up_ranked()
            self.record.bring_forward(game_id)
            self.record.leave(last, self.held.versions.get(last))

    def tidy(self) -> None:
        """Keep the games that restarts have replaced, and make room."""
        while self._replaced:
            session, original, passed = self._replaced.pop(0)
            game_id, session = self._hand_over(session)
            self.held.versions[game_id] = original  # So that it is known for the same play.
            self.keep(game_id, session, tell=False, passed=passed)
            self.record.leave(game_id, self.held.versions[game_id])
        if self.new_ids:
            self.record.make_room()

    def undo(self) -> None:
        """Put every session back as it was, because nothing will be stored."""
        while self._undo:
            self._undo.pop()()

    def _hand_over(self, session: Session) -> tuple[str, Session]:
        """Give a new game's id, and the session that is kept under it."""
        self.added = None
        with self._calling("add"):
            return self.sessions.add(session), self.added or session

    @contextlib.contextmanager
    def _calling(self, method: Literal["add", "open"]) -> Iterator[None]:
        self.calling = method
        try:
            yield
        finally:
            self.calling = None

    def _give_up_ranked(self) -> None:
        head = self.record.head(self.record.order[0]) if self.record.order else None
        if head and head.extras.ranked and (head.untold or not head.phase.ended):
            with contextlib.suppress(cs.IllegalMoveError), self.playing(head.id) as session:
                give_up_if_ranked(session)
