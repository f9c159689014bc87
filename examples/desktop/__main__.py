import argparse
from pathlib import Path

import platformdirs
import pygame

from .app import App
from .player import Player

parser = argparse.ArgumentParser(description="Clock Solitaire in a window.")
parser.add_argument(
    "--data",
    type=Path,
    default=platformdirs.user_data_path("clock-solitaire", appauthor=False),
    help="the folder for the saved game and statistics (default: %(default)s)",
)
folder = parser.parse_args().data
try:
    App(Player(folder)).run()
except (OSError, pygame.error) as error:
    parser.exit(1, f"Clock Solitaire cannot go on: {error}\n")
except KeyboardInterrupt:
    parser.exit(130)
