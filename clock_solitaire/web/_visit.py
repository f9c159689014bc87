"""A visit: one player's record, open for one message or for one call by the host.

The keeper decides what is stored. A visit gives it the sessions, and can take back what was done
to them if the store then keeps nothing.
"""

import contextlib
import copy
from collections.abc import Callable, Iterator

import clock_solitaire as cs

from .._base.errors import refusal
from ..profile._context import Context
from ..profile._keeper import Keeper
from ..profile._open_game import OpenGame, random_id
from ..session import Session, _seam
from ..session._state import State
from ._players import Player


class Visit:
    def __init__(self, context: Context, player: Player, keeper: Keeper) -> None:
        self.context, self.player, self.keeper = context, player, keeper
        self.sessions: dict[str, Session] = {}  # By id. With no store, they outlast the visit.
        self._states_before: list[tuple[Session, State]] = []

    def session(self, game_id: str) -> Session:
        """A game's session. Raises KeyError or LoadError."""
        if game_id not in self.sessions:
            self.sessions[game_id] = self.keeper.load(game_id).session
        return self.sessions[game_id]

    @contextlib.contextmanager
    def attending(self, game_id: str, *, away: bool) -> Iterator[OpenGame]:
        """Open a game for a message, or refuse that. The caller then has the keeper store it.

        :param away: Whether to leave out the time since the last message, in place of counting it.
        """
        with self._or_refuse(self._changing(game_id)) as game:
            _seam.update(game.session, State.after_absence if away else State.count_time)
            yield game

    @contextlib.contextmanager
    def watching(self, game_id: str) -> Iterator[Session]:
        """Open a game that will not be changed, or refuse the message."""
        with self._or_refuse(self._open(game_id)) as game:
            yield game.session

    @contextlib.contextmanager
    def lending(self, game_id: str) -> Iterator[Session]:
        """Lend a game to the host, and store it if the host changes it."""
        session = self.session(game_id)
        if self.keeper.is_aside(game_id):
            _seam.update(session, State.wait_for_move)
        with lent_to_host(session, on_change=lambda: self.store(game_id, session)):
            yield session

    @contextlib.contextmanager
    def adding(self, session: Session) -> Iterator[OpenGame]:
        """Make a new game the one in progress. That gives up a ranked game that is in play."""
        game = OpenGame(self.context, session, random_id())
        with self._named(game):
            self.turn_to(game)
            yield game

    def store(self, game_id: str, session: Session) -> None:
        self.keeper.store(self._open_game(game_id, session))

    def turn_to(self, game: OpenGame) -> None:
        self.keeper.turn_to(game, self._changing)

    def finish(self) -> None:
        """Store the games that restarts have replaced, and make room."""
        while self.keeper.replaced:
            with self._named(game := self.keeper.replaced.pop(0)):
                self.keeper.store(game)
        self.keeper.finish()

    def roll_back(self) -> None:
        """Put every session back as it was, because nothing will be stored."""
        for session, state in reversed(self._states_before):
            _seam.restore(session, state)
        self._states_before = []

    @contextlib.contextmanager
    def _changing(self, game_id: str) -> Iterator[OpenGame]:
        """Open a game for this thread alone, so that the change can be rolled back."""
        with self._open(game_id) as game, _seam.exclusively(game.session):
            self._states_before.append((game.session, _seam.state_of(game.session)))
            if self.keeper.is_aside(game_id):  # Earlier releases left its clock running.
                _seam.update(game.session, State.wait_for_move)
            try:
                yield game
            except BaseException:
                self.roll_back()
                raise

    @contextlib.contextmanager
    def _or_refuse(self, loan: contextlib.AbstractContextManager[OpenGame]) -> Iterator[OpenGame]:
        with contextlib.ExitStack() as stack:
            try:
                game = stack.enter_context(loan)
            except KeyError:
                raise refusal("unknown_game", "no such game") from None
            except cs.LoadError as error:
                raise refusal("damaged_game", str(error)) from None
            yield game

    def _open_game(self, game_id: str, session: Session) -> OpenGame:
        record = self.keeper.record
        if game_id in record.order and record.head(game_id) is None:
            raise cs.LoadError("the stored game is damaged")
        return OpenGame(self.context, session, game_id, self.keeper.versions.get(game_id))

    # Where sessions come from, and where their ids come from.

    @contextlib.contextmanager
    def _open(self, game_id: str) -> Iterator[OpenGame]:
        yield self._open_game(game_id, self.session(game_id))

    @contextlib.contextmanager
    def _named(self, game: OpenGame) -> Iterator[None]:
        game.id = self.player.new_id()
        self.sessions[game.id] = game.session
        yield


@contextlib.contextmanager
def lent_to_host(session: Session, on_change: Callable[[], None]) -> Iterator[None]:
    """Let the host read a session without counting time. Afterwards, say if it was changed."""
    with _seam.clock_held(session):
        state, notes = _seam.state_of(session), copy.deepcopy(session.notes)
        yield
        if _seam.state_of(session) != state or session.notes != notes:
            on_change()
