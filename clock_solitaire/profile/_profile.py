"""The profile: what is stored, and when."""

import copy
import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

import clock_solitaire as cs

from .._base.checks import check_type
from .._formats.sessions import as_json
from ..session import Session
from ..stats import Stats
from ._database import Database
from ._results import Results
from ._settings import read_settings, write_settings
from ._stored import Loader, Stored, Version, worth_keeping


class Profile:
    """One player's game in progress, earlier games, statistics and settings.

    >>> import tempfile
    >>> from clock_solitaire.profile import Profile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     with Profile(folder) as profile:  # It saves on leaving the block.
    ...         events = profile.new_game(cs.Rules(), seed=61).pick(cs.Position(11))
    ...     Profile(folder).session.game
    <Game round=1 phase=PLACE score=1>

    Several programs may use one folder at once. Use each profile from one thread.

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
        #: A message for each stored thing that cannot be read. Such things are never changed.
        self.problems: list[str] = []
        self._database = Database(None if folder is None else Path(folder), self._report)
        own_rules = [rules] if isinstance(rules, cs.Rules) else list(rules)
        for each in own_rules:
            check_type("rules", each, cs.Rules)
        self._loader = Loader(own_rules, clock, self._report)
        with self._database.reading() as db:
            #: Your app's own choices. They must fit in JSON, and :meth:`save` stores them.
            self.settings: dict[str, Any] = read_settings(db, self._report)
            self._current = next(iter(worth_keeping(self._loader.games(db, 1))), None)
        self._saved_settings = as_json(self.settings, "settings")
        # What the next save has yet to store: the games put aside, and a change of game.
        self._put_aside: list[Stored] = []
        self._switched = False

    @property
    def session(self) -> Session | None:
        """The game in progress, or None. One that was loaded starts paused.

        A lost game stays here until the next deal, but is not there when the folder is next opened.
        """
        return self._current.session if self._current else None

    @property
    def earlier(self) -> tuple[Session, ...]:
        """The last ten unfinished games that were put aside, newest first.

        A new deal, a restart or another window can put a game aside. To make room, a
        game in which no card was tried is dropped before any other.
        """
        with self._database.reading() as db:
            games = dict.fromkeys([*reversed(self._put_aside), *self._loader.games(db)])
        others = [each for each in games if each is not self._current]
        return tuple(each.session for each in worth_keeping(others))

    @property
    def stats(self) -> Stats:
        """The player's statistics, as last saved by any program."""
        with self._database.reading() as db:
            return Results(db, self._report).read()[1]

    def new_game(self, rules: cs.Rules, seed: str | int | None = None) -> Session:
        """Put the game in progress aside, deal, save, and give the new session.

        :raises OSError: As :meth:`save` does. The new game is :attr:`session` even so.
        """
        game = cs.deal(cs.new_seed() if seed is None else seed, rules)
        return self.resume(Session(game, paused=True, clock=self._loader.clock))

    def resume(self, session: Session) -> Session:
        """Put the game in progress aside, and go on with one from :attr:`earlier`, or any other.

        It saves, starts the session's clock, and gives the session.

        :raises OSError: As :meth:`save` does. The game is :attr:`session` even so.
        """
        check_type("session", session, Session)
        if session.game.rules not in self._loader.own_rules:
            self._loader.own_rules.append(session.game.rules)
        if session is not self.session:
            if self._current:
                self._current.session.pause()
                self._put_aside.append(self._current)
            known = {
                each.session: each for each in (*self._loader.known.values(), *self._put_aside)
            }
            self._current, self._switched = known.get(session) or Stored(session), True
            self._put_aside = [each for each in self._put_aside if each is not self._current]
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
        :raises OSError: If the folder cannot be written. Nothing is lost, and a later
            save stores it all.
        """
        settings = as_json(self.settings, "settings")
        self._keep_from_before_restarts()
        games = self._games_to_save()
        texts = {each: each.session.dumps() for each in games}
        same_games = all(each.version and each.version.text == texts[each] for each in games)
        same_settings = json.dumps(settings) == json.dumps(self._saved_settings)
        if same_games and same_settings and not self._switched:
            return
        with self._database.writing() as db:
            write_settings(db, self._saved_settings, settings)
            for before_help in filter(None, [each.session._before_help for each in games]):
                if clean := _last_end(before_help):
                    Results(db, self._report).record(clean, assisted=False)
            versions = {each: self._write(db, each, texts[each]) for each in games}
        # Only now that it is all safely written is it marked as saved.
        for each, version in versions.items():
            each.version, self._loader.known[version.row] = version, each
            each.session._before_help = None
        switched, self._switched = self._switched, False
        self._put_aside, self._saved_settings = [], settings
        if switched:
            self._make_room()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    def _games_to_save(self) -> list[Stored]:
        return [*self._put_aside, *filter(None, [self._current])]

    def _keep_from_before_restarts(self) -> None:
        for stored in self._games_to_save():
            session = stored.session
            for game in session._before_restarts:
                kept = Session(game, paused=True, clock=self._loader.clock)
                # It is assisted, since the player may now see more of the same cards.
                kept._assisted, kept.notes = True, copy.deepcopy(session.notes)
                self._put_aside.append(Stored(kept))
                self._switched = True
            session._before_restarts = ()

    def _write(self, db: sqlite3.Connection, stored: Stored, text: str) -> Version:
        results, session, old = Results(db, self._report), stored.session, stored.version
        game, played_on = session.game, stored.is_played_on(text)
        if old is None:
            results.note_deal(game)
        if played_on and session.assisted:
            results.note_help(game)
        if stored is not self._current:
            results.record(game, session.assisted)
        elif played_on and (game.phase.ended or game.round > (old.round if old else 1)):
            results.record(_last_end(game) or game, session.assisted)
        if old is None or played_on or (stored is self._current and self._switched):
            return stored.write(db, text)
        return stored.write_time(db, text, old)

    def _make_room(self) -> None:
        with self._database.writing() as db:
            others = [each for each in self._loader.games(db)[1:] if each is not self._current]
            for dropped in set(others) - set(worth_keeping(others)):
                assert dropped.version is not None
                Results(db, self._report).record(dropped.session.game, dropped.session.assisted)
                db.execute("DELETE FROM games WHERE id = ?", [dropped.version.row])
                del self._loader.known[dropped.version.row]

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _last_end(game: cs.Game) -> cs.Game | None:
    """The game as it was when a round last ended, if one has."""
    return next((state for state in reversed(cs.history(game)) if state.phase.ended), None)
