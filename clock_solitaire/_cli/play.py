"""The ``play`` command: starting or resuming a game."""

import argparse
import contextlib
import signal
import sys

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from .._formats.level_files import read_changed_level
from .commands import Commands
from .save_file import SaveFile
from .screen import Screen

_CHOICES = ("level", "practice", "variant", "winnable")


def play(options: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    # So that the game is saved on the way out.
    for name in {"SIGHUP", "SIGTERM"} & set(dir(signal)):
        signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    profile, file = Profile(options.data), options.save and SaveFile(options.save)
    with file.locked() if file else contextlib.nullcontext():
        saved = file.load() if file else profile.session
        given = {name: value for name in _CHOICES if (value := getattr(options, name))}
        keeps_rules = not (given or options.rules)
        if saved and keeps_rules:
            rules = saved.game.rules
        elif options.rules:
            rules = read_changed_level(options.rules, given)
        else:
            rules = cs.Rules.from_data(given)
        asked = rules, options.seed or (saved and saved.game.seed)
        differs = saved and asked != (saved.game.rules, saved.game.seed)
        commands = Commands(profile, file, Screen(options.plain), rules)
        # A profile can put its game aside for the one that was asked for. A file cannot.
        if saved and (file or not differs):
            key = "terminal.resumed.own_rules" if differs else "terminal.resumed"
            news = commands.resume(saved, key)
        else:
            news = commands.deal(options.seed)
        for problem in profile.problems:
            print(f"clock-solitaire: {problem}", file=sys.stderr)
        if options.auto:
            commands.session.assisted |= options.data is not None  # It earns no high score.
            if differs and file:
                print(news)
            print(_play_a_round(commands.session))
            commands.save()
            profile.save()  # With no player to warn, a failure is an error.
        else:
            commands.run(f"{ui.say('storage.cannot_read')} {news}" if profile.problems else news)


def _play_a_round(session: Session) -> str:
    if "next_round" in session.actions:
        session.next_round()
    while "pick" in session.actions:
        session.pick(cs.hint(session.game))
    return ui.describe(
        next(e for e in reversed(session.game.events) if type(e) in (cs.Won, cs.Lost))
    )
