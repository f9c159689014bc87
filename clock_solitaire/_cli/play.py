"""The ``play`` command: starting or resuming a game."""

import argparse
import contextlib
import signal
import sys

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from .._formats.level_files import read_level
from .commands import Player
from .save_file import SaveFile
from .screen import Screen

_CHOICES = ("level", "practice", "variant", "winnable")


def play(options: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    for name in {"SIGHUP", "SIGTERM"} & set(
        dir(signal)
    ):  # So that the game is saved on the way out.
        signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    profile, file = Profile(options.data), options.save and SaveFile(options.save)
    with file.locked() if file else contextlib.nullcontext():
        saved = file.load() if file else profile.session
        given = {name: value for name in _CHOICES if (value := getattr(options, name))}
        keeps_rules = not (given or options.rules)
        rules = saved.game.rules if saved and keeps_rules else read_level(options.rules, given)
        asked = rules, options.seed or (saved and saved.game.seed)
        differs = saved and asked != (saved.game.rules, saved.game.seed)
        player = Player(profile, file, Screen(options.plain), rules)
        # A profile can put its game aside for the one that was asked for. A file cannot.
        if saved and (file or not differs):
            news = player.resume(saved, "terminal.resumed" + ".own_rules" * bool(differs))
        else:
            news = f"{player.deal(options.seed)} {ui.say('terminal.start')}"
        for problem in profile.problems:
            print(f"clock-solitaire: {problem}", file=sys.stderr)
        if options.auto:
            player.session.assisted |= options.data is not None  # It earns no high score.
            print(*[news] * bool(differs and file), _play_a_round(player.session), sep="\n")
            player.save()
            profile.save()  # With no player to warn, a failure is an error.
        else:
            player.run(f"{ui.say('storage.cannot_read')} {news}" if profile.problems else news)


def _play_a_round(session: Session) -> str:
    if "next_round" in session.actions:
        session.next_round()
    while "pick" in session.actions:
        session.pick(cs.hint(session.game))
    return ui.describe(
        next(e for e in reversed(session.game.events) if type(e) in (cs.Won, cs.Lost))
    )
