"""What the terminal game shows and asks."""

import os
import sys
from collections.abc import Sequence
from typing import TypeAlias

import clock_solitaire as cs
from clock_solitaire import ui

# What to tell the player: events, and remarks of the program's own.
News: TypeAlias = Sequence[cs.Event | str]

_RULES = """\
Put each card on its hour: ace at 1 o'clock, jack at 11, queen at 12, and king
in the centre. The next card comes from that pile. A right pile scores 1 and a
wrong one costs 5. Place all 52 to win the round; the fourth king ends it.
Watch then gives you one pile's bottom card, and Relaxed one pile's top card.

Type a pile's number, or c for the centre, and press Enter. The numbers are
places on the screen, and never move. At levels 2 and 3 the hours do move, so
count clockwise from twelve o'clock: if that is at pile 5, a two goes on pile 7.
"""
_DRAWING = """
Roman numerals mark hours: XII is twelve o'clock. Each block in a pile is a
face-down card, and the bold frame is the pile that your card came from.
"""
_COMMANDS = """
  h  hint      u  undo      p  pause     l  list the piles
  n  next round or new game, once a round has ended
  ?  help      q  quit"""
_KEYS = "1-12 or c: pile   h: hint   u: undo   p: pause   ?: help   q: quit"


class Screen:
    """A drawn board, or in plain mode only sentences."""

    def __init__(self, plain: bool) -> None:
        self._plain = plain
        # Windows' old console would print the escape codes.
        capable = os.name != "nt" or "WT_SESSION" in os.environ
        terminal = sys.stdout is not None and sys.stdout.isatty()
        self._clears = not plain and terminal and capable and os.environ.get("TERM") != "dumb"

    def show(self, view: cs.View, news: News) -> None:
        """Show the game, and what has happened since it was last shown."""
        # The prompt names the new card, so that event need not.
        lines = [self._say(each) for each in news if not isinstance(each, cs.Revealed)]
        if self._plain:
            print(*lines, ui.describe(view), sep="\n")
            return
        self._clear()
        print(ui.text(view, unicode=_can_print("╔▒♣·")))
        print(*[""] * (3 - len(lines)), *lines, ui.prompt(view), sep="\n")
        if not view.phase.ended:
            print(_KEYS)

    def help(self) -> None:
        """Explain the game, and wait."""
        self.wait(_RULES + ("" if self._plain else _DRAWING) + _COMMANDS)

    def wait(self, text: str) -> None:
        """Show *text* in place of the board until Enter is pressed."""
        self._clear()
        print(text)
        self.ask("\nPress Enter to play on. ")

    def ask(self, prompt: str) -> str:
        """Read a line, or raise EOFError."""
        print(prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            print()
            raise EOFError
        return line.strip().lower()

    def _say(self, item: cs.Event | str) -> str:
        said = item if isinstance(item, str) else ui.describe(item)
        stands_out = self._clears and isinstance(item, cs.Rotated)
        return f"\x1b[7m{said}\x1b[0m" if stands_out else said

    def _clear(self) -> None:
        print("\x1b[H\x1b[2J" if self._clears else "\n", end="")


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeError:
        return False
    return True
