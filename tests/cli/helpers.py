import sys

import clock_solitaire as cs

from ..helpers import of_kind

COMMAND = [sys.executable, "-m", "clock_solitaire"]


def best_play(game):
    return "".join(f"{event.position.value}\n" for event in of_kind(cs.Placed, cs.finish(game)))
