import argparse
import sys
from pathlib import Path

import platformdirs
import pygame

from clock_solitaire.profile import Profile

from ..german import GERMAN
from .app import App
from .player import Player

WORDINGS = {"en": None, "de": GERMAN}

parser = argparse.ArgumentParser(description="Clock Solitaire in a window.")
parser.add_argument(
    "--data",
    type=Path,
    default=platformdirs.user_data_path("clock-solitaire", appauthor=False),
    help="the folder for the saved games and statistics (default: %(default)s)",
)
parser.add_argument("--language", choices=WORDINGS, default="en")
options = parser.parse_args()
profile = Profile(options.data)
for problem in profile.problems:
    print(f"In {options.data}, {problem}", file=sys.stderr)
try:
    App(Player(profile, WORDINGS[options.language])).run()
except pygame.error as error:
    parser.exit(1, f"Clock Solitaire cannot go on: {error}\n")
except KeyboardInterrupt:
    parser.exit(130)
