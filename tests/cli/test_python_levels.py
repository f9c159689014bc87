"""A level in a Python file, as a designer uses it."""

import sys

import attrs
import pytest

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile
from examples.policies import RULES

from ..helpers import ROOT, tries_to_win

EXAMPLE = ROOT / "examples" / "policies.py"
NEEDS_RULES, DAMAGED = ui.ENGLISH["storage.needs_rules"], ui.ENGLISH["storage.cannot_read"]
MINE = """import clock_solitaire as cs
RULES = cs.Rules(name="Mine", lives={lives}, scoring=lambda attempt: {points})
"""


@pytest.fixture
def level(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def level(text=MINE, lives=3, points=7):
        (path := tmp_path / "mine.py").write_text(text.format(lives=lives, points=points))
        return path

    return level


def words(output):
    return " ".join(output.split())


@pytest.mark.parametrize("has_file", [False, True])
def test_it_is_played_and_goes_on_after_a_quit(run, data, save, has_file):
    options = ["--rules", EXAMPLE, *(["--save", save] if has_file else [])]
    piles = [f"{pile}\n" for pile in tries_to_win(cs.deal(61, RULES))]
    run(*options, "--seed", 61, typed="".join(piles[:20]))
    assert ui.ENGLISH["terminal.resumed"] in run(*options, typed="".join(piles[20:]))
    (best,) = Profile(data, rules=RULES).stats.high_scores(RULES)
    assert best.score == cs.finish(cs.deal(61, RULES)).score > 52


def test_it_is_playtested(run):
    assert run("playtest", EXAMPLE, "--games", 5).startswith("Level 4: --games 5")


def test_options_override_its_fields(run, data):
    run("--rules", EXAMPLE, "--level", 2, "--practice", "--variant", "watch")
    wanted = attrs.evolve(RULES, rotation=cs.RandomStart(), labels=[3, 6, 9, 12], variant="watch")
    assert Profile(data, rules=wanted).session.game.rules == wanted


def test_it_can_import_a_file_beside_it_and_is_not_run_as_a_program(run, level, tmp_path):
    (tmp_path / "beside_mine.py").write_text("POINTS = 9")
    text = f"from beside_mine import POINTS\n{MINE}\nassert __name__ != '__main__'"
    assert "Score 9." in run("--rules", level(text, points="POINTS"), "--seed", 61, typed="11\n")


@pytest.mark.parametrize("change", [None, {"lives": 2}, {"points": 8}])
def test_a_game_without_its_rules_is_not_called_damaged_and_is_kept(run, level, change):
    run("--rules", level(), "--seed", 61, typed="11\n")
    options = ["--plain", *(["--rules", level(**change)] if change else [])]
    out = words(run(*options))
    assert (NEEDS_RULES in out, DAMAGED in out) == (True, False)
    assert NEEDS_RULES not in words(run(*options))
    assert "Mine: round 1, score 7" in run("--rules", level(), "--seed", 0, typed="back\n")


def test_a_save_file_without_its_rules_says_how_to_give_them(run, level, save):
    run("--rules", level(), "--save", save)
    assert "start with --rules" in run("--save", save, status=1)


def test_a_profile_names_the_field_in_which_the_rules_differ(tmp_path):
    Profile(tmp_path).new_game(RULES)
    (problem,) = Profile(tmp_path, rules=attrs.evolve(RULES, lives=2)).problems
    assert "needs its own rules: the game was saved with lives 3" in problem


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("", "sets no RULES"),
        ("RULES = 3", "RULES of type int"),
        ("\nRULES = (", "line 2"),
        ("import clock_solitaire as cs\nRULES = cs.Rules(lives=0)", "line 2: ValueError: lives"),
    ],
)
def test_a_fault_in_the_file_is_named(run, level, text, fact):
    error = run("--rules", level(text), status=1)
    assert "mine.py" in error
    assert fact in error


def test_a_policys_fault_is_not_blamed_on_the_learner(run, level):
    error = run("playtest", level(points=0.5), status=1)
    assert ("must return an int" in error, "--slips" in error) == (True, False)


def test_read_level_never_runs_code(level, tmp_path):
    with pytest.raises(cs.LoadError):
        cs.read_level(level(f"open({str(tmp_path / 'ran')!r}, 'w')"))
    assert not (tmp_path / "ran").exists()
