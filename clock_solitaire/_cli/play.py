"""The ``play`` command: starting or resuming a game."""

import argparse
import contextlib
import signal
import sys

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session

from .._storage.rulebook import NEEDS_RULES
from .commands import Commands
from .levels import level_in
from .screen import Screen, complain, printable
from .storage import SaveFile, Storage, data_folder

_CHOICES = ("level", "practice", "variant", "winnable")


def play(options: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    # So that the game is saved on the way out.
    for name in {"SIGHUP", "SIGTERM"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    rules = _rules_asked_for(options)
    file = options.save and SaveFile(options.save, rules)
    if options.auto:
        _play_by_itself(file, rules, options.seed)
        return
    storage = Storage(options.data or data_folder(), file, rules)
    commands = Commands(storage, Screen(options.plain), rules)
    has_a_game = storage.profile.session is not None
    news = _begin(commands, rules, options.seed)
    if file and (error := storage.save().get(file.path)):
        raise error
    commands.run(f"{_report_problems(storage, has_a_game=has_a_game)} {news}")
    _say_goodbye(storage, commands.session)


def _rules_asked_for(options: argparse.Namespace) -> cs.Rules | None:
    given = {name: value for name in _CHOICES if (value := getattr(options, name))}
    if options.rules:
        return level_in(options.rules, given)
    return cs.Rules.from_data(given) if given else None


def _report_problems(storage: Storage, *, has_a_game: bool) -> str:
    """Give the words for the board. Another level's game matters only if it was the last played."""
    problems = storage.profile.problems
    damage = [each for each in problems if NEEDS_RULES not in each]
    for problem in damage:
        complain(f"in {storage.folder}, {problem}")
    if damage:
        return ui.say("storage.cannot_read")
    return ui.say("storage.needs_rules") if problems and not has_a_game else ""


def _fits(session: Session, rules: cs.Rules | None, seed: str | None) -> bool:
    return rules in (None, session.game.rules) and seed in (None, session.game.seed)


def _begin(commands: Commands, rules: cs.Rules | None, seed: str | None) -> str:
    """Resume or deal, and give the news. The file's game comes before the options."""
    if saved := commands.storage.in_file:
        key = "terminal.resumed" if _fits(saved, rules, seed) else "terminal.resumed.own_rules"
        with contextlib.suppress(cs.IllegalMoveError):  # It is a ranked game that has ended.
            return commands.resume(saved, key)
    elif (current := commands.profile.session) and _fits(current, rules, seed):
        return commands.resume(current)
    return commands.deal(seed)


def _say_goodbye(storage: Storage, session: Session) -> None:
    """Say where the game is. A place that is not up to date is an error."""
    errors, said = storage.save(), [ui.say("terminal.score", score=session.game.score)]
    if error := errors.get(storage.folder):
        said.append(
            ui.say("terminal.not_saved", path=storage.folder, cause=error.strerror or error)
        )
    places = [storage.file.path, storage.folder] if storage.file else [storage.folder]
    if saved_in := [place for place in places if place not in errors]:
        said.append(ui.say("terminal.saved", path=saved_in[0]))
    print(printable(" ".join(said)))
    if storage.file and storage.file.path in errors:
        raise errors[storage.file.path]
    if errors:
        raise OSError(f"the profile in {storage.folder} is not up to date")


def _play_by_itself(file: SaveFile | None, rules: cs.Rules | None, seed: str | None) -> None:
    """Play one round, with no profile."""
    session = file.load() if file else None
    if session is None:
        session = Session(cs.deal(seed or cs.new_seed(), rules or cs.Rules()))
    elif not _fits(session, rules, seed):
        print(ui.say("terminal.resumed.own_rules"))
    session.resume()
    session.assisted = True  # So that the file's game earns no high score later.
    if "next_round" in session.actions:
        session.next_round()
    while "pick" in session.actions:
        session.pick(cs.hint(session.game))
    endings = [event for event in session.game.events if isinstance(event, cs.Won | cs.Lost)]
    print(ui.describe(endings[-1]))
    if file:
        file.save(session)
