"""The profile: what is stored, and when."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import clock_solitaire as cs

from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from .._formats.sessions import as_json
from ..session import Session
from ..stats import Stats
from ..stores import Memory, Store
from ..stores._protocol import check_is_store, check_player
from ._context import Context
from ._folder import PLAYER, Folder
from ._games import Head
from ._keeper import Keeper, give_up_if_ranked
from ._lists import Lists, sort_games
from ._local_game import LocalGame
from ._open_game import random_id
from ._record import PlayerRecord


class Profile:
    """One player's game in progress, earlier games, statistics and settings.

    >>> import tempfile
    >>> from clock_solitaire.profile import Profile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     with Profile(folder) as profile:  # It saves on leaving the block.
    ...         events = profile.new_game(cs.Rules(), seed=61).pick(cs.Position(11))
    ...     Profile(folder).session.game
    <Game round=1 phase=PLACE score=1>

    Several programs may use one folder or store at once. Use each profile from one thread.

    :param folder: Where to keep the data. It is made at the first save. With None,
        the data lasts only as long as this object.
    :param rules: Any rules with policies of your own, which a save cannot hold.
    :param clock: As for :class:`~clock_solitaire.session.Session`.
    """

    #: Your app's own choices. They must fit in JSON, and :meth:`save` stores them.
    settings: dict[str, Any]
    #: A message for each stored thing that cannot be read. Such things are never changed.
    problems: list[str]

    def __init__(
        self,
        folder: str | os.PathLike[str] | None,
        *,
        rules: cs.Rules | Iterable[cs.Rules] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        store = Memory() if folder is None else Folder(Path(folder), self._report)
        self._open(store, PLAYER, rules, clock)

    @classmethod
    def of(
        cls,
        store: Store,
        player: str,
        *,
        rules: cs.Rules | Iterable[cs.Rules] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> Self:
        """Give the profile of one player on any :class:`~clock_solitaire.stores.Store`.

        :param player: Your own id for the player, of 1 to 255 characters.
        """
        check_is_store(store)
        check_player(player)
        profile = cls.__new__(cls)
        profile._open(store, player, rules, clock)
        return profile

    def _open(
        self,
        store: Store,
        player: str,
        rules: cs.Rules | Iterable[cs.Rules],
        clock: Callable[[], float],
    ) -> None:
        own_rules = [rules] if isinstance(rules, cs.Rules) else list(rules)
        for each in own_rules:
            check_type("rules", each, cs.Rules)
        if not callable(clock):
            raise wrong_type("clock", "a function", clock)
        self.problems, self.settings = [], {}
        self._store, self._player = store, player
        self._context = Context(clock, lambda: time.time(), self._report, own_rules)
        self._current: LocalGame | None = None
        # The games that the next save is to store in this order: those turned to, or put aside.
        self._queue: list[LocalGame] = []
        self._cache: dict[str, LocalGame] = {}  # So that a game is the same session each time.
        self._stats = 0, Stats()  # A cache, with the count of changes that it has seen.
        with contextlib.suppress(OSError), self._reading() as record:
            self.settings = record.settings()
            # Every game is checked now, so that damage is among the problems from the start.
            whole = [head for head in record.heads() if record.is_whole(head)]
            head = record.head(record.in_progress)
            if head and head in whole and not head.is_over(is_aside=False):
                self._current = self._load(record, head.id)
        self._saved_settings = as_json(self.settings, "settings")

    @property
    def session(self) -> Session | None:
        """The game in progress, or None. One that was loaded starts paused, unless it is ranked.

        A game that is over stays here until the next deal, but a profile never opens with one.
        """
        return self._current.session if self._current else None

    @property
    def earlier(self) -> tuple[Session, ...]:
        """Up to ten games that were put aside and can be played on, newest first.

        A new deal, a restart or another window can put a game aside. When there are too many,
        one at a won round makes room first, since it is in :attr:`finished` too. Next is the one
        with the fewest cards placed, though the three newest that were begun are always kept.
        """
        return self._listed(lambda lists: lists.earlier)

    @property
    def finished(self) -> tuple[Session, ...]:
        """The last twenty games that are over, or were put aside at a won round, newest first."""
        return self._listed(lambda lists: lists.finished)

    @property
    def stats(self) -> Stats:
        """The player's statistics, as last saved by any program."""
        with contextlib.suppress(OSError), self._reading() as record:
            if (changes := record.results.changes) != self._stats[0] or not changes:
                self._stats = changes, record.results.stats()
        return self._stats[1]

    def new_game(
        self,
        rules: cs.Rules,
        seed: str | int | None = None,
        *,
        wait: bool = False,
        ranked: bool = False,
    ) -> Session:
        """Put the game in progress aside, deal, save, and give the new session.

        To put a ranked game aside is to give it up. *wait* and *ranked* are as for
        :class:`~clock_solitaire.session.Session`.

        :raises OSError: As :meth:`save` does. The new game is :attr:`session` even so.
        """
        game, clock = cs.deal(cs.new_seed() if seed is None else seed, rules), self._context.clock
        return self.resume(Session(game, paused=not ranked, clock=clock, wait=wait, ranked=ranked))

    def resume(self, session: Session) -> Session:
        """Put the game in progress aside, and go on with one from :attr:`earlier`, or any other.

        It saves, ends the session's pause, and gives the session.

        :raises OSError: As :meth:`save` does. The game is :attr:`session` even so.
        :raises ~clock_solitaire.IllegalMoveError: For a ranked game that was put aside.
        """
        check_type("session", session, Session)
        self._context.remember(session.game.rules)
        if is_another := session is not self.session:
            self._turn_to(session)
        try:
            self._save(on_purpose=is_another)
        finally:
            session.resume()
        return session

    def save(self) -> None:
        """Store whatever has changed, and nothing else.

        It records a game in :attr:`stats` when a round has ended, and when the game is
        put aside.

        :raises TypeError: If ``settings``, or a session's ``notes``, does not fit in JSON.
        :raises OSError: If the store fails. Nothing is lost, and a later save stores it all.
        """
        self._save(on_purpose=False)

    def _save(self, *, on_purpose: bool) -> None:
        """*on_purpose* is whether the player has just asked for another game."""
        settings, old = as_json(self.settings, "settings"), self._saved_settings
        changed = {
            name: value
            for name, value in settings.items()
            if name not in old or json.dumps(value) != json.dumps(old[name])
        }
        removed = old.keys() - settings.keys()
        self._queue_replaced_games()
        games = [game for game in self._games() if game.needs_saving()]
        if not (games or changed or removed):
            return
        with self._store.open(self._player) as entries:
            keeper = Keeper(entries, self._context, {each.id: each.known for each in self._games()})
            if changed or removed:
                keeper.record.change_settings(changed, removed)
            stored = [
                game
                for game in games
                if game.write(keeper, is_current=game is self._current, on_purpose=on_purpose)
            ]
            keeper.finish()
        # Only now that it is all safely written is it marked as saved.
        for game in stored:
            game.mark_saved(keeper.versions[game.id])
        self._cache = {game.id: game for game in self._games() if game.id in keeper.record.order}
        self._queue, self._saved_settings = [], settings

    def reset_stats(self) -> None:
        """Save, and then forget the results. The games and the settings are kept.

        :raises OSError: If the store fails. The results are then as they were.
        """
        self.save()
        with self._store.open(self._player) as entries:
            PlayerRecord(entries, self._context).reset_results()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    def _turn_to(self, session: Session) -> None:
        """Change games in memory. The keeper does the same in the store, at the next save."""
        new = next((game for game in self._games() if game.session is session), None)
        if new and session.ranked:
            raise refusal("ranked", "cannot go back to a ranked game that was put aside")
        new = new or LocalGame(self._context, session, random_id())
        self._queue_replaced_games()
        if old := self._current:
            old.is_turned_to = old.is_turned_to or old.is_played_on()
            give_up_if_ranked(old.session)
            if not old.session.ranked:
                old.session.pause()
            if old not in self._queue:
                self._queue.append(old)
        self._current, new.is_turned_to = new, True
        self._queue = [*(game for game in self._queue if game is not new), new]

    def _queue_replaced_games(self) -> None:
        """Queue each game that a restart replaced, after the game that it came from."""
        for game in self._games():
            if replaced := game.collect_milestones():
                self._queue += replaced if game in self._queue else [game, *replaced]

    def _games(self) -> list[LocalGame]:
        """Every game that this object holds, in the order to store them."""
        others = [game for game in self._cache.values() if game not in self._queue]
        current = [self._current] if self._current else []
        return list(dict.fromkeys([*others, *self._queue, *current]))

    def _listed(self, choose: Callable[[Lists], list[Head]]) -> tuple[Session, ...]:
        """One of the lists, made from the games that are not yet saved and then the stored ones."""
        unsaved = [game for game in (self._current, *reversed(self._queue)) if game]
        heads = {game: game.draft().head for game in unsaved}
        in_progress = heads[self._current] if self._current else None
        with contextlib.suppress(OSError), self._reading() as record:
            self._cache = {id: game for id, game in self._cache.items() if id in record.order}
            for head in record.playable_heads():
                is_ranked_elsewhere = head.extras.ranked and head.id == record.in_progress
                if is_ranked_elsewhere and not head.is_over(is_aside=False):
                    continue
                if (game := self._load(record, head.id)) and game not in heads:
                    heads[game] = game.draft().head
        chosen = choose(sort_games(list(heads.values()), in_progress))
        return tuple(game.session for game, head in heads.items() if head in chosen)

    def _load(self, record: PlayerRecord, id: str) -> LocalGame | None:
        """A stored game. It is the one that this object holds, unless that is behind."""
        held = [game for game in self._games() if game.id == id]
        if up_to_date := next((game for game in held if not game.is_behind(record)), None):
            return up_to_date
        if (version := record.load(id, held[0].known if held else None)) is None:
            return None
        self._cache[id] = LocalGame.loaded(self._context, version)
        return self._cache[id]

    @contextlib.contextmanager
    def _reading(self) -> Iterator[PlayerRecord]:
        store = self._store
        try:
            with store.read() if isinstance(store, Folder) else store.open(self._player) as entries:
                yield PlayerRecord(entries, self._context)
        except OSError as error:
            self._report(f"the profile cannot be read: {error}")
            raise

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)
