"""What the terminal shows and asks, and how text is fitted into its columns and rows."""

import contextlib
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Play

from .._base.scripts import columns
from .._engine.history import is_begun
from ..ui._words.review import wording_for
from . import suspend

COLUMNS, ROWS = 80, 24
MAX_LINE = 10_000
_WIDTH = COLUMNS - 1  # Some terminals start a new line as soon as the last column is written.
_LEAST_MESSAGE_ROWS = 4  # So that the prompt seldom moves.

# A terminal's second screen has no scrollback, and the shell's screen returns when it is left.
_SECOND_SCREEN, _FIRST_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
_TO_TOP, _ERASE_LINE, _ERASE_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"
_REVERSE, _NORMAL = "\x1b[7m", "\x1b[0m"

# It goes before each character that is two columns wide, so that a text's length is its width.
_FILLER = "\0"


class Screen:
    """A drawn board, or in plain mode only sentences."""

    def __init__(self, plain: bool) -> None:
        self._plain = plain
        self._terminal = sys.stdout is not None and sys.stdout.isatty()
        # Windows' old console would print the escape codes.
        capable = os.name != "nt" or "WT_SESSION" in os.environ
        capable = capable and os.environ.get("TERM") != "dumb"
        self._draws_in_place = not plain and self._terminal and capable
        self._is_on_second_screen = False

    def play(self, play: Play, news: str, *, is_drill_to_leave: bool) -> str:
        """Show the game and the news, and give the player's answer."""
        game, wording = play.game, wording_for(play, None)
        view, rules = cs.view(game), ui.describe(game.rules)
        end = f".{view.phase.value}" if view.phase.ended else ""
        if play.over and not view.loss:
            end = ".won.game"
        keys = ui.say("terminal.keys.drill" if is_drill_to_leave else f"terminal.keys{end}")
        question = f"{keys} > " if end else "> "
        seed = [ui.say("label.seed", seed=game.seed)] if view.loss else []
        if self._plain or self._too_small():
            small = [] if self._plain else [ui.say("terminal.small")]
            title = [f"{rules}."] if not is_begun(game) or end else []
            self.close()
            said = [
                *small,
                *title,
                *filter(None, [news]),
                ui.describe(view, wording=wording).strip(),
                *seed,
            ]
            print(printable("\n".join(said)))
            answer = self._ask(question)
            return answer or ("look" if small and not end else "")
        board = ui.text(view, unicode=_can_print("╔▒♣·"), wording=wording).split("\n")
        board[-1] = f"{board[-1]:27}{right_aligned(rules, _WIDTH - 27)}"
        # A loss is told by its event if it has just happened, and otherwise by the prompt.
        told = view.loss and ui.describe(game.events[-1]) in news
        last = "\n".join([*([] if told else [ui.prompt(view, wording=wording)]), *seed])
        room = ROWS - len(board) - 1  # The last row is the question's.
        lines = fitted(news, last, _WIDTH, room)
        lines = [""] * (_LEAST_MESSAGE_ROWS - len(lines)) + lines
        if not end:
            if len(lines) < room:
                lines.append(keys)
            else:
                question = f"{keys} > "
        self._draw([*board, *lines])
        return self._ask(question)

    def help(self, rules: cs.Rules) -> list[str]:
        """How to play."""
        drawing = [] if self._plain else [ui.say("terminal.drawing")]
        controls = " ".join([ui.say("terminal.numbers"), *drawing])
        return [*ui.instructions(rules), "", controls, "", ui.say("terminal.commands")]

    def page(self, lines: Iterable[str], question: str = "terminal.wait") -> str:
        """Show text in place of the board, and give the answer to a question."""
        if self._plain:
            print("", printable("\n".join(lines)), "", sep="\n")
            return self._ask(f"{ui.say(question)} ")
        columns, rows = self._size()
        rest = wrapped("\n".join(lines), max(min(columns - 1, _WIDTH), 2))
        room = max(rows - 2, 1)
        while self._terminal and len(rest) > room:
            self._draw([*rest[:room], ""])
            if answer := self._ask(f"{ui.say('terminal.more')} "):
                return answer
            rest = rest[room:]
        self._draw([*rest, ""])
        return self._ask(f"{ui.say(question)} ")

    def close(self) -> None:
        """Bring back the shell's screen, until the next drawing."""
        if self._is_on_second_screen:
            self._is_on_second_screen = False
            with contextlib.suppress(OSError):  # The terminal may have been closed.
                print(_FIRST_SCREEN, end="", flush=True)

    def _ask(self, prompt: str) -> str:
        """Read a line, or raise EOFError."""
        line = suspend.ask(prompt, MAX_LINE + 1)
        if not line:
            print()
            raise EOFError
        if len(line) > MAX_LINE:
            raise OSError(f"a line of input is over {MAX_LINE:,} characters long")
        return line.strip()

    def _draw(self, lines: list[str]) -> None:
        """Put these lines in place of the last drawing, or after it if that cannot be done."""
        if not self._draws_in_place:
            print("", *lines, sep="\n")
            return
        start = _TO_TOP if self._is_on_second_screen else _SECOND_SCREEN + _TO_TOP
        self._is_on_second_screen = True
        text, turn = (
            "".join(f"{line}{_ERASE_LINE}\n" for line in lines),
            ui.say("rotated.unnumbered"),
        )
        print(start + text.replace(turn, _REVERSE + turn + _NORMAL) + _ERASE_BELOW, end="")

    def _size(self) -> tuple[int, int]:
        if not self._terminal:
            return COLUMNS, ROWS
        columns, rows = shutil.get_terminal_size((COLUMNS, ROWS))
        return columns, rows

    def _too_small(self) -> bool:
        columns, rows = self._size()
        return columns < COLUMNS or rows < ROWS


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeError:
        return False
    return True


def printable(text: str) -> str:
    """A seed or a file's name may come from anyone, and must not control the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)


def complain(text: str) -> None:
    print(printable(f"clock-solitaire: {text}"), file=sys.stderr)


def wrapped(text: str, width: int) -> list[str]:
    return [part for line in text.splitlines() for part in _wrap(line, width) or [""]]


def fitted(news: str, last: str, width: int, rows: int) -> list[str]:
    """Both texts in so many rows. If need be their lines run on, and then *news* is cut short."""
    for text in (f"{news}\n{last}", f"{_run_on(news)}\n{last}", _run_on(f"{news} {last}")):
        if len(lines := wrapped(text.strip(), width)) <= rows:
            return lines
    ending = _wrap(_run_on(last), width, rows - 1)
    return _wrap(_run_on(news), width, rows - len(ending)) + ending


def right_aligned(line: str, width: int) -> str:
    return f"{_filled(line):>{width}.{width}}".replace(_FILLER, "")


def _run_on(text: str) -> str:
    return text.replace("\n", " ")


def _wrap(line: str, width: int, rows: int | None = None) -> list[str]:
    filled = _filled(line)
    if _FILLER in filled:  # A break inside a word may part a character from its filler.
        width -= 1
    lines = textwrap.wrap(filled, width, max_lines=rows, placeholder=" ...")
    return [each.replace(_FILLER, "") for each in lines]


def _filled(line: str) -> str:
    return "".join(_FILLER + char if columns(char) == 2 else char for char in printable(line))
