"""Where the terminal keeps its games: in a profile, and with ``--save`` in a file as well."""

from pathlib import Path

import platformdirs

import clock_solitaire as cs
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..stats._results import deck_of
from .save_file import SaveFile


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
