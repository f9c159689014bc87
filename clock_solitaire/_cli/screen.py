"""What the terminal game shows and asks."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable

import clock_solitaire as cs
from clock_solitaire import ui

COLUMNS, ROWS = 80, 24
MAX_LINE = 10_000


class Screen:
    """A drawn board, or in plain mode only sentences."""

    def __init__(self, plain: bool) -> None:
        self._plain = plain
        self._terminal = sys.stdout is not None and sys.stdout.isatty()
        # Windows' old console would print the escape codes.
        capable = os.name != "nt" or "WT_SESSION" in os.environ
        self._clears = not plain and self._terminal and capable and os.environ.get("TERM") != "dumb"

    def play(self, game: cs.Game, news: str) -> str:
        """Show the game and the news, and give the player's answer."""
        view, rules = cs.view(game), ui.describe(game.rules)
        end = f".{view.phase.value}" if view.phase.ended else ""
        if view.over and not view.loss:
            end = ".won.game"
        whats_new = ui.whats_new(game.rules, game.round) if view.placed == 0 and not end else ""
        advice = " ".join(filter(None, [whats_new, ui.lesson(game, by="type")]))
        news = f"{news}\n{advice}".strip()
        keys = ui.say(f"terminal.keys{end}")
        question = f"{keys} > " if end else "> "
        seed = [ui.say("label.seed", seed=game.seed)] if view.loss else []
        if self._plain or self._too_small():
            small = [] if self._plain else [ui.say("terminal.small")]
            title = [f"{rules}."] if len(game.moves) <= 2 or end else []
            self._print([*small, *title, *filter(None, [news]), ui.describe(view), *seed])
            answer = self._ask(question)
            return answer or ("look" if small and not end else "")
        self._clear()
        board = ui.text(view, unicode=_can_print("╔▒♣·")).split("\n")
        board[-1] = f"{board[-1]:27}{rules:>52.52}"
        # A loss is told by its event if it has just happened, and otherwise by the prompt.
        told = view.loss and ui.describe(game.events[-1]) in news
        lines = _wrapped(filter(None, [news, "" if told else ui.prompt(view), *seed]))
        padding = [""] * (4 - len(lines))
        self._print([*board, *padding, *lines, *([] if end else [keys])])
        return self._ask(question)

    def help(self, rules: cs.Rules) -> list[str]:
        """How to play."""
        drawing = [] if self._plain else [ui.say("terminal.drawing")]
        controls = " ".join([ui.say("terminal.numbers"), *drawing])
        return [*ui.instructions(rules), "", controls, "", ui.say("terminal.commands")]

    def page(self, lines: Iterable[str], question: str = "terminal.wait") -> str:
        """Show text in place of the board, and give the answer to a question."""
        self._clear()
        self._print(list(lines) if self._plain else _wrapped(lines))
        return self._ask(f"\n{ui.say(question)} ")

    def _ask(self, prompt: str) -> str:
        """Read a line, or raise EOFError."""
        print(prompt, end="", flush=True)
        line = sys.stdin.readline(MAX_LINE + 1) if sys.stdin else ""
        if not line:
            print()
            raise EOFError
        if len(line) > MAX_LINE:
            raise OSError(f"a line of input is over {MAX_LINE:,} characters long")
        return line.strip()

    def _print(self, lines: list[str]) -> None:
        # A seed may come from a file, and must not be able to control the terminal.
        text = "".join(c if c.isprintable() or c == "\n" else "?" for c in "\n".join(lines))
        turn = ui.say("rotated.unnumbered")
        print(text.replace(turn, f"\x1b[7m{turn}\x1b[0m") if self._clears else text)

    def _too_small(self) -> bool:
        columns, rows = shutil.get_terminal_size((COLUMNS, ROWS))
        return self._terminal and (columns < COLUMNS or rows < ROWS)

    def _clear(self) -> None:
        print("\x1b[H\x1b[2J" if self._clears else "\n", end="")


def _wrapped(paragraphs: Iterable[str]) -> list[str]:
    lines = "\n".join(paragraphs).splitlines()
    return [part for line in lines for part in textwrap.wrap(line, COLUMNS - 1) or [""]]


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeError:
        return False
    return True
