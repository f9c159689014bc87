"""The ``playtest`` command."""

import os
import re
import subprocess
import textwrap

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis
from clock_solitaire._cli import main

from ..helpers import ROOT
from .helpers import COMMAND


@pytest.fixture
def level(tmp_path):
    def level(text):
        path = tmp_path / "level.toml"
        path.write_text(text, "utf-8")
        return path

    return level


def tables(printed):
    """The number of games in each row, under each heading."""
    return {
        table.split("  ")[0]: {
            label: int(games) for label, games in re.findall(r"(?m)^  (.+?) +(\d+) +\S+%", table)
        }
        for table in printed.split("\n\n")[1:]
    }


def test_it_prints_what_the_library_finds_and_keeps_nothing(run, data):
    path = ROOT / "examples" / "ladder.toml"
    printed = run("playtest", path, "--games", 30, "--seconds", 1, "--slips", 0.02, "--turned", 1.2)
    learner = analysis.Learner(1, 0.02, 1.2)
    report = analysis.playtest(range(30), cs.read_level(path), player=learner)
    found = tables(printed)
    assert found["Outcome"]["Won"] == report.wins > 0
    assert found["Outcome"]["Out of lives"] == report.losses[cs.Loss.OUT_OF_LIVES]
    assert {int(won): n for won, n in found["Rounds won"].items() if n} == report.rounds_won
    assert sum(found["Score"].values()) == 30
    assert f"mean score {report.mean_score:.1f}" in printed
    assert not data.exists()


def test_the_manual_shows_what_it_prints(run, level):
    page = (ROOT / "docs" / "terminal.rst").read_text("utf-8")
    example = re.search(r"toml\n\n( .*?)\n\n\S.*?prints::\n\n(.*?\n)\n(?=\S)", page, re.S)
    text, printed = map(textwrap.dedent, example.groups())
    assert run("playtest", level(text)) == printed


def test_it_says_what_to_try_when_no_game_is_won(run, level):
    printed = run("playtest", level("time_limit = 50"), "--games", 20)
    assert "winnable = true" in printed
    assert "without time_limit" in printed
    assert max(map(len, printed.splitlines())) <= 80
    printed = run("playtest", level("time_limit = 500\nwinnable = true"), "--games", 2)
    assert "winnable" not in printed
    assert "time_limit" not in printed


def test_a_long_name_and_huge_scores_fit_80_columns(run, level):
    scoring = 'scoring = { name = "points", right = 1_000_000, wrong = -1_000_000 }'
    path = level(f'name = "{"n" * 100}"\nrounds = 25\nwinnable = true\n{scoring}')
    assert max(map(len, run("playtest", path, "--games", 7).splitlines())) <= 80


def test_the_progress_bar_fits_its_terminal_and_is_then_erased(level):
    termios, (screen, line) = pytest.importorskip("termios"), os.openpty()
    termios.tcsetwinsize(line, (24, 60))
    command = [*COMMAND, "playtest", level("lives = 1"), "--games", "50"]
    out = subprocess.check_output(command, stderr=line, text=True, cwd=ROOT)
    err = os.read(screen, 10_000).decode()
    for each in (screen, line):
        os.close(each)
    *bars, last = filter(None, err.split("\r"))
    assert "25 of 50 games" in bars[1]
    assert last == " " * 59
    assert {len(bar) for bar in bars} == {59}
    assert "\r" not in out


def test_a_learner_who_is_never_right_gets_a_remedy(run, level):
    assert "lower --slips" in run("playtest", level("level = 2"), "--slips", 0.7, status=1)


def test_a_bad_file_is_named(run, level, tmp_path):
    assert "level.toml" in run("playtest", level("livs = 2"), status=1)
    assert "missing.toml" in run("playtest", tmp_path / "missing.toml", status=1)


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--games=0", "from 1 up"),
        ("--games=many", "whole number"),
        ("--slips=5%", "such as 0.03"),
        ("--slips=5", "from 0 to 1"),
        ("--seconds=nan", "from 0 to 3,600"),
        ("--turned=0.5", "from 1 to 100"),
    ],
)
def test_a_bad_option_is_named(option, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["playtest", "level.toml", option])
    assert cause in capsys.readouterr().err
