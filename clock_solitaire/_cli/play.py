"""The ``play`` command: starting or resuming a game."""

import argparse
import contextlib
import sys

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from .commands import Player
from .save_file import SaveFile
from .screen import Screen


def play(options: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    profile, file = Profile(options.data), options.save and SaveFile(options.save)
    with file.locked() if file else contextlib.nullcontext():
        saved = file.load() if file else profile.session
        rules = cs.Rules.level(
            options.level or 1,
            practice=options.practice,
            variant=options.variant or cs.Variant.CLASSIC,
            winnable=options.winnable,
        )
        if saved and not (options.level or options.practice or options.variant or options.winnable):
            rules = saved.game.rules
        differs = saved and (
            rules != saved.game.rules or options.seed not in (None, saved.game.seed)
        )
        player = Player(profile, file, Screen(options.plain), rules)
        # A profile can put its game aside for the one that was asked for. A file cannot.
        if saved and (file or not differs):
            profile.resume(saved)
            news = [ui.say("terminal.resumed.own_rules" if differs else "terminal.resumed")]
        else:
            news = [*player.deal(options.seed), ui.say("terminal.start")]
        for problem in profile.problems:
            print(f"clock-solitaire: {problem}", file=sys.stderr)
        if options.auto:
            player.session.assisted |= options.data is not None  # It earns no high score.
            print(*(news if differs and file else []), _play_a_round(player.session), sep="\n")
            player.save()
        else:
            player.run([ui.say("storage.cannot_read")] * bool(profile.problems) + news)


def _play_a_round(session: Session) -> str:
    if session.game.phase is cs.Phase.WON:
        session.next_round()
    while not session.game.phase.ended:
        session.pick(cs.hint(session.game))
    return ui.describe(
        next(e for e in reversed(session.game.events) if isinstance(e, cs.Won | cs.Lost))
    )
