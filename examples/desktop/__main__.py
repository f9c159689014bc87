import argparse
import runpy
import sys
from pathlib import Path

import platformdirs
import pygame

import clock_solitaire as cs
from clock_solitaire.profile import Profile

from ..german import GERMAN
from .app import App
from .player import LADDER, Player

WORDINGS = {"en": None, "de": GERMAN}


def level_in(path: Path) -> cs.Rules:
    """A Python file is run, and must set RULES."""
    if path.suffix.lower() != ".py":
        return cs.read_level(path)
    sys.path.insert(0, str(path.resolve().parent))  # As for any script, so that it can import.
    if not isinstance(rules := runpy.run_path(str(path)).get("RULES"), cs.Rules):
        raise cs.LoadError(f"{path} must set RULES to a Rules")
    return rules


def as_text(message: str) -> str:
    """A file's name must not be able to control the terminal."""
    return "".join(char if char.isprintable() else "?" for char in message)


parser = argparse.ArgumentParser(description="Clock Solitaire in a window.")
parser.add_argument(
    "--data",
    type=lambda text: Path(text).expanduser(),
    default=platformdirs.user_data_path("clock-solitaire", appauthor=False),
    help="the folder for the saved games and statistics (default: %(default)s)",
)
parser.add_argument("--language", choices=WORDINGS, default="en")
parser.add_argument("--rules", metavar="FILE", help="a TOML or .py level, to offer for the ladder")
options = parser.parse_args()
try:
    own_level = level_in(Path(options.rules)) if options.rules else LADDER
except (cs.LoadError, OSError) as error:
    parser.exit(1, f"{as_text(str(error))}\n")
profile = Profile(options.data, rules=own_level)
if options.rules:
    profile.settings["level"] = "own"
for problem in profile.problems:
    print(as_text(f"In {options.data}, {problem}"), file=sys.stderr)
try:
    App(Player(profile, WORDINGS[options.language], own_level)).run()
except pygame.error as error:
    parser.exit(1, f"Clock Solitaire cannot go on: {error}\n")
except KeyboardInterrupt:
    parser.exit(130)
