"""The game in a real terminal of 80 by 24, under a shell."""

import os
import re
import select
import shlex
import signal
import subprocess
import time
import unicodedata

import pytest

import clock_solitaire as cs
from clock_solitaire import testing, ui
from clock_solitaire.profile import Profile

from ..helpers import ROOT
from .helpers import COMMAND, best_play

fcntl = pytest.importorskip("fcntl")
termios = pytest.importorskip("termios")

SHELL, QUESTION = r"shell\$ $", r"\x1b\[J[^\n]*[>.] $"
# The most that a level can have to say, under the longest name, in characters of double width.
WORDY = f"""
name = "{"時" * 100}"
level = 2
variant = "watch"
winnable = true
practice = true
lives = 99
time_limit = 9000
card_time = 600
rounds = 3
mistake_rotation = "wandering"
scoring = {{name = "streak_bonus", base = {{name = "speed_bonus"}}}}
[[then]]
level = 3
labels = [1, 2, 4, 5, 7, 8, 10, 11]
card_time = 500
mistake_rotation = "upright"
scoring = {{name = "speed_bonus", base = {{name = "streak_bonus"}}}}
"""


def take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Tests that run in the background ignore it.


class Terminal:
    def __init__(self):
        self.keyboard, line = os.openpty()
        termios.tcsetwinsize(line, (24, 80))
        env = {name: os.environ[name] for name in os.environ.keys() - {"COLUMNS", "LINES"}}
        self.shell = subprocess.Popen(
            ["bash", "--norc", "--noediting", "-i"],
            **dict.fromkeys(("stdin", "stdout", "stderr"), line),
            cwd=ROOT,
            env=env | {"PS1": "shell$ ", "TERM": "xterm", "HISTFILE": "", "PYTHONUTF8": "1"},
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )
        os.close(line)
        self.press("", SHELL)

    def press(self, keys, until):
        os.write(self.keyboard, keys.encode())
        output = b""
        while not re.search(until.encode(), output):
            assert select.select([self.keyboard], [], [], 60)[0], output
            output += os.read(self.keyboard, 65536)
        return output.decode()

    def start(self, *arguments):
        return self.type(shlex.join([*COMMAND, *map(str, arguments)]))

    def type(self, line):
        """Give the next screen, having checked that it is drawn in place and fits."""
        output = self.press(line + "\n", QUESTION)
        assert "\x1b[2J" not in output
        rows = re.sub(r"\x1b\[\d*[A-Za-z]", "", output.split("\x1b[H")[1]).split("\r\n")
        assert len(rows) <= 24, output
        for row in rows:
            assert sum(1 + (unicodedata.east_asian_width(char) == "W") for char in row) < 80, row
        return " ".join(" ".join(rows).split())

    def read_page(self, command):
        """Give a whole page, and go back to the board."""
        parts = [self.type(command)]
        while parts[-1].endswith("for more."):
            parts.append(self.type(""))
        assert parts[-1].endswith("play on.")
        self.type("")
        return " ".join(parts)

    def read_every_page(self):
        for command in ("?", "l", "p", "v", "scores", "back", "reset"):
            self.read_page(command)


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    os.close(terminal.keyboard)  # That hangs up on the shell and the game.
    terminal.shell.wait(60)


@pytest.mark.parametrize("level", [1, 2, 3, "wordy"])
def test_every_board_and_page_of_a_game_fits(terminal, tmp_path, level):
    (file := tmp_path / "level.toml").write_text(
        WORDY if level == "wordy" else f"level = {level}", "utf-8"
    )
    terminal.start("--rules", file, "--seed", 0)
    first = terminal.type("seed 61")
    for words in ("type back", "Place all 52", "king the centre.", "Where does", "q: quit"):
        assert words in first
    terminal.read_every_page()
    for pile in best_play(cs.deal(61, cs.read_level(file))).split():
        board = terminal.type(pile)
    assert "You win round 1!" in board
    terminal.read_every_page()
    assert "Where does" in (second := terminal.type(""))
    assert "..." not in second
    for line in ("c", "c", "1", "1", "h", "u", "r", "x", "restart", "seed " + "時" * 256, "seed"):
        assert "Where does" in terminal.type(line)
    assert "give up" in terminal.type("resign")
    terminal.read_page("why")
    terminal.read_every_page()


@pytest.mark.thorough
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("variant", ["watch", "relaxed"])
def test_each_phase_fits_with_a_warning(terminal, data, save, level, variant):
    data.write_text("a file is in the way")
    for phase in cs.Phase:
        save.write_text(cs.dumps(testing.game_in(phase, cs.Rules.level(level, variant=variant))))
        board = terminal.start("--save", save, "--seed", "another")
        assert "but you can play on." in board
        assert ui.ENGLISH["terminal.resumed.own_rules"] in board
        terminal.read_page("?")
        terminal.press("q\n", SHELL)


def test_full_lists_fit_and_nothing_is_left_out(terminal, data):
    rules = cs.Rules(name="時" * 100, winnable=True, rounds=1)
    with Profile(data) as profile:
        for seed in range(11):
            session = profile.new_game(rules, seed)
            while not session.game.over:
                session.pick(cs.hint(session.game))
        for seed in range(11, 23):
            profile.new_game(rules, seed).pick(cs.Position.ONE)
    terminal.start()
    for command in ("scores", "back"):
        numbers = re.findall(r" (\d+)\. \S", terminal.read_page(command))
        assert numbers == [str(number) for number in range(1, 11)]


@pytest.mark.parametrize("in_the_background", [False, True])
def test_ctrl_z_pauses_and_fg_draws_the_board_again(terminal, data, in_the_background):
    terminal.start("--seed", 61)
    began = time.monotonic()
    terminal.type("11")
    assert "\x1b[?1049l" in terminal.press("\x1a", SHELL)  # The cards are hidden.
    if in_the_background:
        assert "\x1b[H" not in terminal.press("bg; wait %1\n", SHELL)
    stopped = time.monotonic()
    with Profile(data) as other:  # The game is saved, and the profile is not held.
        other.settings["theme"] = "dark"
        assert other.session.game.score == 1
    time.sleep(1.5)
    away = time.monotonic() - stopped
    assert "Where does the four" in terminal.type("fg")
    assert "Right" in terminal.type("4")
    time.sleep(0.2)
    assert "Score 2." in terminal.press("q\n", SHELL)
    elapsed = Profile(data).session.game.elapsed.total_seconds()
    assert 0.2 <= elapsed <= time.monotonic() - began - away


def test_fg_goes_back_to_the_page_that_was_open_each_time(terminal):
    terminal.start("--seed", 61)
    page = terminal.type("p")
    for _ in range(2):
        terminal.press("\x1a", SHELL)
        assert terminal.type("fg") == page
    terminal.type("")
    assert "Right" in terminal.type("11")


@pytest.mark.parametrize("keys", ["q\n", "\x03", "\x04"])
def test_the_shells_screen_comes_back_however_the_player_leaves(terminal, keys):
    terminal.start()
    assert "\x1b[?1049l" in terminal.press(keys, SHELL)


def test_under_a_script_ctrl_z_gives_a_prompt_on_the_shells_own_screen(terminal, tmp_path):
    (script := tmp_path / "play.sh").write_text(f"{shlex.join(COMMAND)} --seed 61\necho done\n")
    terminal.type(f"sh {script}")
    output = terminal.press("\x1a", SHELL)
    assert output.index("\x1b[?1049l") < output.index("Stopped")
    terminal.type("fg")
    assert "Right" in terminal.type("11")
    assert "done" in terminal.press("q\n", SHELL)


def test_ctrl_c_stops_a_loop_of_playtests(terminal, tmp_path):
    command = shlex.join([*COMMAND, "playtest", "examples/ladder.toml", "--games", "99999"])
    (script := tmp_path / "loop.sh").write_text(f"for n in 1 2; do {command}; echo next; done\n")
    terminal.press(f"bash {script}\n", "games")
    assert "next" not in terminal.press("\x03", f"{SHELL}|next")
