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
from ._copies import Copy
from ._folder import PLAYER, Folder
from ._games import Version
from ._record import MOST_FINISHED, Context, Record, give_up_if_ranked, worth_keeping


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
        #: A message for each stored thing that cannot be read. Such things are never changed.
        self.problems: list[str] = []
        #: Your app's own choices. They must fit in JSON, and :meth:`save` stores them.
        self.settings: dict[str, Any] = {}
        self._store, self._player = store, player
        self._context = Context(clock, self._report, own_rules)
        self._held: dict[str, Copy] = {}  # So that a game is the same session each time.
        self._current: Copy | None = None
        # What the next save has yet to store: the games put aside, and a change of game.
        self._put_aside: list[Copy] = []
        self._switched = False
        self._stats = 0, Stats()  # With the count of changes that they are up to date with.
        with contextlib.suppress(OSError), self._reading() as record:
            self.settings = record.settings()
            # Every game is checked now, so that damage is among the problems from the start.
            whole = [
                head for head in map(record.head, record.order) if head and record.is_whole(head)
            ]
            if whole and whole[0].id == record.order[0] and not whole[0].is_over(current=True):
                self._current = self._copy(record, whole[0].id)
        self._saved_settings = as_json(self.settings, "settings")

    @property
    def session(self) -> Session | None:
        """The game in progress, or None. One that was loaded starts paused, unless it is ranked.

        A lost game stays here until the next deal, but a profile never opens with one.
        """
        return self._current.session if self._current else None

    @property
    def earlier(self) -> tuple[Session, ...]:
        """Up to ten unfinished games that were put aside, newest first.

        A new deal, a restart or another window can put a game aside. When there are too many,
        the three newest that were begun are kept. Of the others, the one with the fewest cards
        placed makes room.
        """
        games = {
            each: each.draft().head for each in self._games(over=False) if each is not self._current
        }
        kept = worth_keeping([head for head in games.values() if not head.is_over(current=False)])
        return tuple(each.session for each, head in games.items() if head in kept)

    @property
    def finished(self) -> tuple[Session, ...]:
        """The last twenty games that are over, newest first."""
        games = self._games(over=True)
        over = [each for each in games if each.draft().head.is_over(current=each is self._current)]
        return tuple(each.session for each in over[:MOST_FINISHED])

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
        if session is not self.session:
            held = next((each for each in self._copies() if each.session is session), None)
            if held and session.ranked:
                raise refusal("ranked", "cannot go back to a ranked game that was put aside")
            if self._current:
                old = self._current.session
                give_up_if_ranked(old)
                if not old.ranked:
                    old.pause()
                self._put_aside.append(self._current)
            self._current, self._switched = held or Copy(self._context, session), True
            self._put_aside = [each for each in self._put_aside if each is not held]
        try:
            self.save()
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
        settings, old = as_json(self.settings, "settings"), self._saved_settings
        changed = {
            name: value
            for name, value in settings.items()
            if name not in old or json.dumps(value) != json.dumps(old[name])
        }
        removed = old.keys() - settings.keys()
        for each in self._copies():
            self._put_aside += each.collect()
        drafts = {each: each.draft() for each in self._copies()}
        moved = [*self._put_aside, self._current] if self._switched or self._put_aside else []
        drafts = {
            each: new for each, new in drafts.items() if each in moved or each.has_changed(new)
        }
        if not (drafts or changed or removed):
            return
        with self._store.open(self._player) as entries:
            record = Record(entries, self._context)
            if changed or removed:
                record.change_settings(changed, removed)
            order = record.order
            saved = {
                each: self._write(record, each, new, each in moved) for each, new in drafts.items()
            }
            if record.order != order:
                record.make_room()
        # Only now that it is all safely written is it marked as saved.
        for each, version in saved.items():
            if version:
                each.mark_saved(version)
        self._held = {each.id: each for each in self._copies() if each.id in record.order}
        self._put_aside, self._switched, self._saved_settings = [], False, settings

    def reset_stats(self) -> None:
        """Save, and then forget the results. The games and the settings are kept.

        :raises OSError: If the store fails. The results are then as they were.
        """
        self.save()
        with self._store.open(self._player) as entries:
            Record(entries, self._context).reset_results()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    def _write(self, record: Record, copy: Copy, draft: Version, moved: bool) -> Version | None:
        is_current, acted_on = copy is self._current, copy.is_acted_on(draft)
        is_stale = copy.is_behind(record) or copy.id not in record.order
        if is_stale and not (acted_on or copy.passed or (is_current and moved)):
            return None  # Only time has passed here, while another program has played.
        version = copy.write(record, draft)
        if moved or (is_current and acted_on):
            record.bring_forward(copy.id)
        if moved and not is_current:
            record.leave(copy.id, version)
        return version

    def _copies(self) -> list[Copy]:
        """Every game that this object holds, in the order that they were played."""
        latest = [*self._put_aside, *filter(None, [self._current])]
        return [each for each in self._held.values() if each not in latest] + latest

    def _games(self, *, over: bool) -> list[Copy]:
        """Those that are not yet saved, and then the stored ones of that kind."""
        games = [*filter(None, [self._current]), *reversed(self._put_aside)]
        with contextlib.suppress(OSError), self._reading() as record:
            self._held = {id: each for id, each in self._held.items() if id in record.order}
            games += filter(
                None, [self._copy(record, head.id) for head in record.listed(over=over)]
            )
        return list(dict.fromkeys(games))

    def _copy(self, record: Record, id: str) -> Copy | None:
        held = [each for each in self._copies() if each.id == id]
        if fresh := next((each for each in held if not each.is_behind(record)), None):
            return fresh
        if (version := record.load(id, held[0].known if held else None)) is None:
            return None
        session = self._context.session(version, paused=True)
        self._held[id] = Copy(self._context, session, version, id)
        return self._held[id]

    @contextlib.contextmanager
    def _reading(self) -> Iterator[Record]:
        store = self._store
        try:
            with store.read() if isinstance(store, Folder) else store.open(self._player) as entries:
                yield Record(entries, self._context)
        except OSError as error:
            self._report(f"the profile cannot be read: {error}")
            raise

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)
