import sys

from ..helpers import tries_to_win

COMMAND = [sys.executable, "-m", "clock_solitaire"]


def best_play(game):
    return "".join(f"{pile}\n" for pile in tries_to_win(game))
