"""Where the terminal keeps its games: in a profile, and with ``--save`` in a file as well."""

from pathlib import Path

import platformdirs

import clock_solitaire as cs
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session, write_atomically

from .._base.strict_json import MAX_SIZE
from .._formats.saves import own_policy_in
from .._play.saves import save_document
from .._storage.rulebook import NEEDS_RULES, Rulebook
from ..session._files import exists
from ..stats._results import deck_of


class SaveFile:
    """Overwrites only what it has itself loaded or written."""

    def __init__(self, path: Path, rules: cs.Rules | None) -> None:
        self.path = path
        self._rulebook = Rulebook([rules] if rules else [])
        self._ours: bytes | None = None
        self._writing: bytes | None = None  # Also ours, if Ctrl-C came just after a write.

    def load(self) -> Session | None:
        """The saved game, if there is one."""
        if not self.path.parent.is_dir():
            raise OSError(f"cannot save to {self.path}: there is no folder {self.path.parent}")
        self._ours = self._read()
        if self._ours is None:
            return None
        try:
            saved = save_document(self._ours).get("rules")
            rules = self._rulebook.read(saved) if own_policy_in(saved, "rules") else None
            return Session.loads(self._ours, rules=rules)
        except cs.LoadError as error:
            cause = str(error)
            if NEEDS_RULES in cause:
                cause = (
                    f"{NEEDS_RULES}, so start with --rules and its Python file, as that file was"
                )
            raise cs.LoadError(
                f"{self.path} cannot be loaded, and is left as it is: {cause}"
            ) from None

    def save(self, session: Session) -> None:
        """Write the game, or raise OSError."""
        found, text = self._read(), session.dumps()
        if found not in (None, self._ours, self._writing):
            raise OSError(f"another program has changed {self.path}, so it is left as it is")
        self._writing = text.encode()
        try:
            write_atomically(self.path, text)
        except OSError as error:
            raise OSError(f"cannot save to {self.path}: {error.strerror or error}") from None
        self._ours = self._writing

    def _read(self) -> bytes | None:
        if not exists(self.path):
            return None
        with self.path.open("rb") as file:
            return file.read(MAX_SIZE + 1)  # Just enough for a larger file to be refused.


def data_folder() -> Path:
    """The user's own, which the desktop example uses too."""
    try:
        return platformdirs.user_data_path("clock-solitaire", appauthor=False)
    except RuntimeError as error:  # The user has no home folder.
        raise OSError(f"there is no data folder, so name one with --data: {error}") from None


class Storage:
    """A file that cannot be loaded is refused here, before the profile is opened."""

    def __init__(self, folder: Path, file: SaveFile | None, rules: cs.Rules | None) -> None:
        self.folder, self.file = folder, file
        loaded = file.load() if file else None
        self.profile = Profile(folder, rules=rules or ())
        self.in_file = loaded  # The game that the file holds.
        if loaded and (copy := self._copy_in_profile(loaded)):
            copy.assisted |= loaded.assisted
            copy.notes |= loaded.notes
            self.in_file = copy

    def save(self) -> dict[Path, OSError]:
        """Save the game in progress, and give the error for each place that failed."""
        session, errors = self.profile.session, {}
        assert session is not None
        try:
            self.profile.save()
        except OSError as error:
            errors[self.folder] = error
        if self.file is None:
            return errors
        if errors and self.in_file not in (None, session):
            reason = f"{self.file.path} is left as it is, since it has the only copy of its game"
            return errors | {self.file.path: OSError(reason)}
        try:
            self.file.save(session)
            self.in_file = session
        except OSError as error:
            errors[self.file.path] = error
        return errors

    def _copy_in_profile(self, loaded: Session) -> Session | None:
        """The profile's copy of the file's game, which may have been played on without the file."""
        profile, game = self.profile, loaded.game
        if profile.session and _is_level(profile.session.game, game):  # Replay no other game.
            return profile.session
        playable, finished = [*filter(None, [profile.session]), *profile.earlier], profile.finished
        # Events hold their times, so only an untimed game can look like the start of another.
        is_timed = bool(game.events[-1].elapsed)
        level = [each for each in (*playable, *finished) if _is_level(each.game, game)]
        others = [*playable, *finished] if is_timed else playable
        ahead = [each for each in others if _leads_to(game, each.game)]
        return next(iter(level or ahead), None)


def _is_level(one: cs.Game, other: cs.Game) -> bool:
    return _leads_to(one, other) and _leads_to(other, one)


def _leads_to(game: cs.Game, later: cs.Game) -> bool:
    """Whether *later* is the same game, with or without more play."""
    if (game.seed, game.rules, deck_of(game)) != (later.seed, later.rules, deck_of(later)):
        return False
    return tuple(game.events) == tuple(later.events)[: len(game.events)]
