"""Legacy: a subclass of `Games` that overrides `add` or `open`, to keep or to watch the sessions.

The two methods are its *hooks*. A message then gets every session through them, and the player's
record holds a copy. A hook may call the method that it overrides, which comes back here.
"""

import contextlib
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from ..profile._keeper import Keeper
from ..profile._open_game import OpenGame
from ..session import Session
from . import _legacy_pause
from ._players import Player, new_visitor
from ._site import Site
from ._visit import Visit


class Hooks(Protocol):
    def add(self, session: Session) -> str: ...
    def open(self, game_id: str) -> AbstractContextManager[Session]: ...


class Added(NamedTuple):
    """What a hook passed to `Games.add`."""

    session: Session
    player: Player | None


class HookedVisit(Visit):
    """A visit whose sessions come from the hooks."""

    def __init__(
        self, site: Site, player: Player, keeper: Keeper, hooks: Hooks, *, overrides_add: bool
    ) -> None:
        super().__init__(site.context, player, keeper)
        self._site, self._hooks, self._overrides_add = site, hooks, overrides_add
        # Set while we call a hook, so that its `super()` call does not open the store again.
        self.is_in_hook = False
        self._is_lent = False  # Set while the `open` hook has lent a session.
        self._added: dict[str, Added] = {}

    def add_from_hook(self, session: Session, player: Player | None) -> str:
        """Do `Games.add` for a hook. Whose the game is, is known only when the hook returns."""
        game_id = secrets.token_hex(16)
        self._added[game_id] = Added(session, player)
        if not self._site.has_store:
            self._site.live[game_id] = session
        return game_id

    def open_from_hook(self, game_id: str) -> Session:
        """Do `Games.open` for a hook."""
        if game_id in self._added:
            return self._added[game_id].session
        return self.session(game_id) if self._site.has_store else self._site.live[game_id]

    def add_other_players_games(self) -> None:
        """Keep the games that the `add` hook made besides the player's. Call it after the visit."""
        for game_id, (session, player) in self._added.items():
            with self._site.visit(player or new_visitor()) as visit:
                visit.sessions[game_id] = session
                visit.turn_to(OpenGame(self._site.context, session, game_id))

    @contextlib.contextmanager
    def _open(self, game_id: str) -> Iterator[OpenGame]:
        if self._is_lent:  # A subclass may have one lock for all games, so do not ask for a second.
            session = self._site.live.get(game_id) or self.keeper.load(game_id).session
            yield self._open_game(game_id, session)
            return
        with contextlib.ExitStack() as stack:
            with self._calling_hook():
                session = stack.enter_context(self._hooks.open(game_id))
            stack.enter_context(_legacy_pause.translated(session))
            self._is_lent = True
            try:
                yield self._open_game(game_id, session)
            finally:
                self._is_lent = False

    @contextlib.contextmanager
    def _named(self, game: OpenGame) -> Iterator[None]:
        if not self._overrides_add:
            with super()._named(game):
                yield
            return
        _legacy_pause.to_paused(game.session)
        already_added = set(self._added)
        with self._calling_hook():
            game.id = self._hooks.add(game.session)
        if new_ids := [each for each in self._added if each not in already_added]:
            # The hook may have passed on another session, or returned an id of its own.
            game.session = self._added.pop(game.id if game.id in new_ids else new_ids[0]).session
        self.sessions[game.id] = game.session
        with _legacy_pause.translated(game.session):
            yield

    @contextlib.contextmanager
    def _calling_hook(self) -> Iterator[None]:
        self.is_in_hook = True
        try:
            yield
        finally:
            self.is_in_hook = False


def running_hook(site: Site) -> HookedVisit | None:
    """The visit that has called a hook, if this thread is now in that hook."""
    visit = site.current_visit
    return visit if isinstance(visit, HookedVisit) and visit.is_in_hook else None
