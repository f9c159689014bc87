"""The profile: what is stored, and when."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from datetime import date
from pathlib import Path
from typing import Any, Self, TypeVar

import clock_solitaire as cs

from .._base.caches import ByPlayer
from .._base.checks import check_function, check_type, wrong_type
from .._play.saves import as_json, what_fits
from .._player.apply import apply
from .._player.commands import Reset
from .._player.dealing import Day, DealRequest
from .._player.needs import Needs
from .._player.player import Lists, Player, sort_games
from .._storage.pages import Moves
from .._storage.player import StoredPlayer
from .._storage.rulebook import Rulebook
from ..session import Session
from ..session._session import live_play_of
from ..stats import Result, Stats
from ..stores import Memory, Store
from ..stores._protocol import check_is_store, check_player
from ._folder import PLAYER, Folder
from ._window import Choice, Window

_T = TypeVar("_T")

# A host makes a new profile for each message. The store may differ too, so all of them share this.
# Cached moves are used only if they pass the check that is stored with the game.
_CACHED_MOVES: ByPlayer[dict[str, Moves]] = ByPlayer()
_MOST_CACHED = 3  # Games for one player's id, which several stores may use.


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

    def __init__(
        self,
        folder: str | os.PathLike[str] | None,
        *,
        rules: cs.Rules | Iterable[cs.Rules] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        store = Memory() if folder is None else Folder(Path(folder), self._report)
        self._set_up(store, PLAYER, rules, clock, holds=False)
        self._open()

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

        Use it in a ``with`` block for each message from the player. The block holds that player,
        so other callers wait until it ends, and its changes are stored then. To read a session in
        it changes nothing. A move counts the time since the last one, unless the game is paused.
        The block raises ``OSError`` if the store fails.

        Without ``with`` it is like the profile of a folder, and holds the player only to save.
        It reads the store when it is first used.

        :param player: Your own id for the player, of 1 to 255 characters.
        """
        check_is_store(store)
        check_player(player)
        profile = cls.__new__(cls)
        profile._set_up(store, player, rules, clock, holds=True)
        profile._cached_moves = _CACHED_MOVES.get(player, {})
        return profile

    def _set_up(
        self,
        store: Store,
        player: str,
        rules: cs.Rules | Iterable[cs.Rules],
        clock: Callable[[], float],
        *,
        holds: bool,
    ) -> None:
        own_rules = [rules] if isinstance(rules, cs.Rules) else list(rules)
        for each in own_rules:
            check_type("rules", each, cs.Rules)
        check_function("clock", clock)
        self._problems: list[str] = []
        self._settings: dict[str, Any] = {}
        self._has_read = self._is_checked = False
        self._store, self._player = store, player
        self._rulebook, self._window = Rulebook(own_rules), Window(clock)
        self._holds = holds  # Whether a `with` block holds the player.
        self._blocks: list[contextlib.ExitStack] = []  # Those that are open.
        self._stored: StoredPlayer | None = None  # While a transaction is open.
        self._cached_moves: dict[str, Moves] = {}
        self._cached_stats: tuple[object, Stats] = None, Stats()  # A key, and the statistics.
        self._saved_settings: dict[str, Any] = {}
        self._unsaved_settings: set[str] = set()  # Names that have changed since a save succeeded.

    def _open(self) -> None:
        """Read the store for the first time. `of` puts this off, since a block reads it anyway."""
        if not self._has_read:
            self._has_read = self._is_checked = True
            with contextlib.suppress(OSError), self._reading() as stored:
                stored.check()
                self._catch_up(stored)

    @property
    def settings(self) -> dict[str, Any]:
        """Your app's own choices. They must fit in JSON, and :meth:`save` stores them."""
        self._open()
        return self._settings

    @settings.setter
    def settings(self, settings: dict[str, Any]) -> None:
        self._open()
        self._settings = settings

    @property
    def problems(self) -> list[str]:
        """A message for each stored thing that cannot be read. Such things are never changed.

        For a game under a policy of your own that was not given, it says "needs its own rules".
        """
        self._open()
        if not self._is_checked:  # A block reads only the game in progress.
            self._is_checked = True
            self._read(StoredPlayer.check)
        return self._problems

    @property
    def session(self) -> Session | None:
        """The game in progress, or None. One that was loaded starts paused, unless it is ranked.

        A game that is over stays here until the next deal, but a profile never opens with one.
        After a drill, it opens with the game that :meth:`leave_drill` would go back to.
        """
        self._open()
        return self._window.current.session if self._window.current else None

    @property
    def earlier(self) -> tuple[Session, ...]:
        """Up to ten games that were put aside and can be played on, newest first.

        A new deal, a restart or another window can put a game aside. When there are too many,
        a deal in which no card was tried makes room first. Next is a game at a won round, since it
        is in :attr:`finished` too. Last is the one with the fewest cards placed, though the three
        newest are always kept.
        """
        return self._listed(lambda player, shown: _lists(player, shown).earlier)

    @property
    def finished(self) -> tuple[Session, ...]:
        """The last twenty games that are over, or were put aside at a won round, newest first."""
        return self._listed(lambda player, shown: _lists(player, shown).finished)

    @property
    def stats(self) -> Stats:
        """The player's statistics, as last saved by any program."""
        with contextlib.suppress(OSError), self._reading() as stored:
            player = stored.load(Needs())
            if (player.changes, player.day_in_progress) != self._cached_stats[0]:
                stats = stored.load(Needs(every_summary=True, every_result=True)).stats()
                self._cached_stats = (player.changes, player.day_in_progress), stats
        return self._cached_stats[1]

    def new_game(
        self,
        rules: cs.Rules | None = None,
        seed: str | int | None = None,
        *,
        wait: bool = False,
        ranked: bool = False,
        deck: Iterable[object] | None = None,
        daily: date | None = None,
    ) -> Session:
        """Put the game in progress aside, deal, save, and give the new session.

        To put a ranked game aside is to give it up. *wait* and *ranked* are as for
        :class:`~clock_solitaire.session.Session`, and *deck* is as for
        :func:`~clock_solitaire.deal`. With no *seed*, a player's very first game can be won, unless
        it is ranked.

        :param rules: With None, those that the player last chose, or else level 1.
        :param daily: The day whose deal this is. Give that day's *seed* with it. The rules are made
            winnable, and it has one round unless they set ``rounds``. To ask again for that day
            gives back the same game: a ranked one always, and any other unless it is lost or you
            ask for other rules outside a round. One that is over does not become :attr:`session`.
            A ranked one closes an hour after its day ends on this machine.
        :raises ValueError: If a save could not tell *rules* from others that this profile has.
        :raises OSError: As :meth:`save` does. The new game is :attr:`session` even so.
        """
        check_type("wait", wait, bool)
        check_type("ranked", ranked, bool)
        if daily is not None and type(daily) is not date:
            raise wrong_type("daily", "a date", daily)
        if daily is not None and seed is None:
            raise ValueError("daily needs that day's seed, such as Games.daily_seed gives")
        if rules is not None:
            check_type("rules", rules, cs.Rules)
            self._rulebook.add(rules)
        request = DealRequest(
            new_seed=cs.new_seed(),
            rules=rules,
            seed=seed,
            deck=deck,
            day=Day(daily, None) if daily else None,
            ranked=ranked,
            wait=wait,
        )
        return self._deal(request)

    def leave_drill(self, *, wait: bool = False) -> Session:
        """Go back from a drill to the player's own level, and give the session.

        That is the game that the drill was dealt after, if it is neither won nor over. Otherwise it
        is a new game under the same rules, or at level 1 if the profile has no such game.

        :raises OSError: As :meth:`save` does.
        :raises ValueError: If :attr:`session` is not a drill.
        """
        check_type("wait", wait, bool)
        if self.session is None or not self.session.game.rules.drill:
            raise ValueError("the game in progress is not a drill")
        return self._deal(DealRequest(new_seed=cs.new_seed(), wait=wait, leaves_drill=True))

    def result_of(self, session: Session) -> Result | None:
        """Give that game's result, as it is in :attr:`stats`, or None if it has none there.

        To find the game's place, save, and look for this among ``stats.high_scores``.
        """
        check_type("session", session, Session)
        return self._read(lambda stored: self._window.result_of(stored, session))

    def resume(self, session: Session) -> Session:
        """Put the game in progress aside, and go on with one from :attr:`earlier`, or any other.

        It saves, ends the session's pause, and gives the session.

        :raises OSError: As :meth:`save` does. The game is :attr:`session` even so.
        :raises ~clock_solitaire.IllegalMoveError: For a ranked game that was put aside.
        """
        self._rulebook.add(live_play_of(session).play.game.rules)
        if is_another := session is not self.session:
            self._window.turn_to(session)
        try:
            self._save(on_purpose=is_another)
        finally:
            session.resume()
        return session

    def save(self) -> None:
        """Store whatever has changed, and nothing else.

        It records a game in :attr:`stats` when it is won or lost, and when it is put aside.

        :raises TypeError: If ``settings``, or a session's ``notes``, does not fit in JSON.
            Everything else is stored first.
        :raises OSError: If the store fails. Nothing is lost, and a later save stores it all.
        """
        self._save(on_purpose=False)

    def reset_stats(self) -> None:
        """Save, and then forget the results. The games and the settings are kept.

        :raises OSError: If the store fails. The results are then as they were.
        """
        self.save()
        with self._transaction() as stored:
            player = stored.load(Needs(every_summary=True, every_result=True))
            stored.save(apply(player, Reset(), self._window.now())[0])

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as block:
            if self._holds and not self._blocks:
                stored = block.enter_context(self._transaction())
                block.enter_context(self._window.holding())
                self._catch_up(stored)
            self._blocks.append(block.pop_all())
        return self

    def __exit__(self, *error: object) -> None:
        with self._blocks.pop() as block:
            try:
                self.save()
            except (TypeError, ValueError):  # Bad notes or settings must not undo the rest.
                block.close()
                raise

    def _catch_up(self, stored: StoredPlayer) -> None:
        """Load the stored settings and game in progress, and keep any unsaved changes."""
        self._has_read = True
        changed, removed = self._changes_to_settings()
        self._saved_settings = stored.settings()
        settings = as_json(self._saved_settings, "settings") | changed
        self.settings.clear()
        self.settings.update({name: settings[name] for name in settings if name not in removed})
        self._window.open(stored)

    def _save(self, *, on_purpose: bool) -> None:
        """*on_purpose* is whether the player has just asked for another game."""
        (changed, removed), drafts = self._changes_to_settings(), self._window.changes()
        if drafts or changed or removed:
            with self._transaction() as stored:
                if changed or removed:
                    stored.change_settings(changed, removed)
                self._window.save(stored, drafts, on_purpose=on_purpose)
        # Raise for bad settings or notes only now, when the rest is stored.
        as_json(self.settings, "settings")
        self._window.check_notes()

    def _changes_to_settings(self) -> tuple[dict[str, Any], set[str]]:
        """The settings that are to be stored, and the names that are to be removed."""
        old = self._saved_settings
        new = what_fits(self.settings, old)
        self._unsaved_settings |= new.keys() ^ old.keys()
        self._unsaved_settings |= {
            name
            for name in new.keys() & old.keys()
            if json.dumps(new[name]) != json.dumps(old[name])
        }
        changed = {name: value for name, value in new.items() if name in self._unsaved_settings}
        return changed, self._unsaved_settings - new.keys()

    def _deal(self, request: DealRequest) -> Session:
        session, must_turn = self._read(lambda stored: self._window.deal(stored, request))
        return self.resume(session) if must_turn else session

    def _chosen_rules(self) -> cs.Rules:
        """Those that `new_game` deals if it is given none."""
        return self._read(self._window.chosen_rules)

    def _listed(self, choose: Choice) -> tuple[Session, ...]:
        return self._read(lambda stored: self._window.sessions(stored, choose))

    def _read(self, find: Callable[[StoredPlayer], _T]) -> _T:
        self._open()
        try:
            with self._reading() as stored:
                return find(stored)
        except OSError:  # The games that are not yet saved can still be found.
            return find(self._stored_in({}))

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[StoredPlayer]:
        """Open the player's record to change it, unless a `with` block has it open."""
        if self._stored:
            yield self._stored
            return
        try:
            with self._store.open(self._player) as entries:
                self._stored = stored = self._stored_in(entries)
                yield stored
        except BaseException:
            self._window.doubt()
            self._cached_stats = None, self._cached_stats[1]
            raise
        finally:
            self._stored = None
        self._window.confirm(stored.order)
        self._saved_settings = what_fits(self.settings, self._saved_settings)
        self._unsaved_settings = set()
        self._cache_moves(stored)

    @contextlib.contextmanager
    def _reading(self) -> Iterator[StoredPlayer]:
        if self._stored:
            yield self._stored
            return
        store = self._store
        try:
            with store.read() if isinstance(store, Folder) else store.open(self._player) as entries:
                yield (stored := self._stored_in(entries))
        except OSError as error:
            self._report(f"the profile cannot be read: {error}")
            raise
        self._cache_moves(stored)

    def _stored_in(self, entries: MutableMapping[str, str]) -> StoredPlayer:
        return StoredPlayer(entries, self._rulebook, self._report, self._cached_moves)

    def _cache_moves(self, stored: StoredPlayer) -> None:
        moves = stored.games.moves
        self._cached_moves = {id: moves[id] for id in stored.order if id in moves}
        if self._holds:
            games = _CACHED_MOVES.get(self._player, {}) | stored.moves_in_progress()
            _CACHED_MOVES.put(self._player, dict(list(games.items())[-_MOST_CACHED:]))

    def _report(self, problem: str) -> None:
        if problem not in self._problems:
            self._problems.append(problem)


def _lists(player: Player, shown: str | None) -> Lists:
    """Treat the *shown* game as the one in progress, and leave out any ranked game in play."""
    games = [
        summary for summary in player.ordered_summaries() if summary.id != player.ranked_in_play
    ]
    return sort_games(games, shown)
