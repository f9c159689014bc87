"""What the terminal keeps, and where."""

import subprocess
import sys

import pytest

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import DATA, LADDER, ROOT, tries_missing_sevens
from ..surface import MODULES
from .helpers import COMMAND, best_play

MOVES = best_play(cs.deal(61)).splitlines(keepends=True)


def games_in(folder):
    profile = Profile(folder)
    sessions = {profile.session, *profile.earlier, *profile.finished} - {None}
    return sorted((each.game.seed, each.game.score) for each in sessions)


def test_with_no_option_the_game_and_the_high_scores_are_there_next_time(run, data):
    assert run("--seed", 61, typed="".join(MOVES[:9])).endswith(f"Score 9. Saved in {data}.\n")
    assert "You win round 1!" in run(typed="".join(MOVES[9:]))
    assert "Won: 1 of 1" in (out := run(typed="scores\n\n"))
    assert " 1. 52 " in out


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize(
    ("options", "rules"),
    [(["--level", 3], cs.Rules.level(3)), (["--rules", ROOT / "examples/ladder.toml"], LADDER)],
)
def test_the_last_rules_are_dealt_again_after_a_loss(
    run, data, tmp_path, elsewhere, options, rules
):
    where, folder = (["--data", tmp_path], tmp_path) if elsewhere else ([], data)
    run(*where, "--level", 2, typed="c\n")
    run(*where, *options, "--seed", 61, typed="resign\n")
    run(*where)
    game = Profile(folder).session.game
    assert (game.rules, game.over, data.exists()) == (rules, False, not elsewhere)


def test_another_program_shares_the_games_and_keeps_its_settings(run, data):
    with Profile(data) as desktop:
        desktop.settings["level"] = 2
        desktop.new_game(cs.Rules.level(2), 61)
    run(typed="10\n")
    assert (games_in(data), Profile(data).settings) == ([("61", 1)], {"level": 2})


def test_auto_neither_reads_nor_writes_a_profile(run, data, save):
    run("--auto")
    run("--auto", "--data", data, "--save", save)
    assert not data.exists()
    run("--level", 3, "--seed", 61, "--variant", "relaxed")
    before = (data / "profile.sqlite3").read_bytes()
    assert "Score 42." in run("--auto", "--seed", 0)
    assert (data / "profile.sqlite3").read_bytes() == before


def test_a_file_that_auto_has_played_earns_no_high_score(run, data, save):
    run("--auto", "--seed", 61, "--save", save)
    run("--save", save)
    assert (games_in(data), Profile(data).stats.high_scores(cs.Rules())) == ([("61", 52)], ())


def test_a_new_game_leaves_the_files_game_among_the_earlier_ones(run, data, save):
    save.write_text(cs.dumps(cs.step(cs.reveal(cs.deal(61)))))
    run("--save", save, typed="new\n")
    assert [(each.game.seed, each.game.score) for each in Profile(data).earlier] == [("61", 1)]
    assert cs.loads(save.read_text()).seed == Profile(data).session.game.seed != "61"


@pytest.mark.parametrize(
    "typed", ["", "11\n", "11\nu\n", "11\nresign\n", "".join(MOVES)], ids=range(5)
)
def test_the_files_game_is_in_the_profile_once_however_often_it_is_opened(run, data, save, typed):
    run("--seed", 61, "--save", save, typed=typed)
    games, events = games_in(data), tuple(cs.loads(save.read_text()).events)
    run("--save", save)
    assert games_in(data) == games
    run("--seed", "other")
    run("--save", save)
    assert games_in(data) == [*games, ("other", 0)]
    assert tuple(cs.loads(save.read_text()).events) == events


@pytest.mark.parametrize("ending", ["", "resign\n"])
def test_a_game_that_was_played_on_without_its_file_brings_the_file_up_to_date(
    run, data, save, ending
):
    run("--seed", 61, "--save", save, typed="".join(MOVES[:3]))
    run(typed="".join(MOVES[3:7]) + ending)
    run("--save", save)
    assert (games_in(data), cs.loads(save.read_text()).score) == ([("61", 7)], 7)


def test_a_file_is_not_taken_for_another_game_of_the_same_seed(run, data, save):
    run("--seed", 61, typed="11\nresign\n")
    save.write_text(cs.dumps(cs.deal(61)))
    run("--save", save)
    assert games_in(data) == [("61", 0), ("61", 1)]


def test_a_ranked_game_that_has_ended_in_a_file_makes_way_for_a_new_one(run, data, save):
    save.write_text(Session(cs.deal(61), ranked=True).dumps())
    run("--save", save, typed="11\nresign\n")
    run("--save", save)
    assert ("61", 1) in games_in(data)
    assert not cs.loads(save.read_text()).over


def test_a_data_folder_that_cannot_be_written_is_named_and_the_game_goes_on(run, data):
    data.write_text("a file is in the way")
    assert str(data) in run("--seed", 61, typed="11\nscores\n\nnew\nback\n1\n4\n", status=1)
    out = " ".join(run.out.split())
    assert "clock-solitaire, but you can play on." in out
    assert f"Score 2. Not saved in {data}: " in out


def test_with_no_profile_the_file_keeps_the_only_copy_of_its_game(run, data, save):
    data.write_text("a file is in the way")
    run("--seed", 61, "--save", save, typed="11\n", status=1)
    assert run.out.endswith(f"Saved in {save}.\n")
    assert "only copy" in run("--save", save, typed="new\n", status=1)
    assert cs.loads(save.read_text()).score == 1


def test_a_missing_folder_is_named_and_nothing_is_dealt(run, data, tmp_path):
    error = run("--save", tmp_path / "missing" / "game.json", status=1)
    assert error.endswith(f"there is no folder {tmp_path / 'missing'}\n")
    assert not data.exists()


def test_a_tilde_is_the_home_folder_in_every_path(run, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    (home / "level.toml").write_text("level = 2")
    (home / "decks.txt").write_bytes((DATA / "decks" / "ok-clean.txt").read_bytes())
    run("--data=~/clock", "--save=~/game.json", "--rules=~/level.toml")
    assert Profile(home / "clock").session.game.rules == cs.Rules.level(2)
    assert cs.loads((home / "game.json").read_text()).rules == cs.Rules.level(2)
    assert run("solve", "~/decks.txt") == (DATA / "decks" / "expected.txt").read_text()
    assert list(tmp_path.iterdir()) == [home]


def test_only_the_command_line_needs_platformdirs():
    names = ", ".join(each.__name__ for name, each in MODULES.items() if name != "notebook")
    code = f"import sys, {names}; print('platformdirs' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"


def test_a_new_users_first_deal_can_be_won(run, data, monkeypatch):
    monkeypatch.setattr(cs, "new_seed", lambda: "0")
    assert cs.finish(cs.deal("0")).phase is cs.Phase.LOST
    run()
    assert cs.finish(Profile(data).session.game).phase is cs.Phase.WON


def test_after_a_drill_and_a_quit_the_game_before_it_goes_on(run, data):
    rules = cs.Rules.level(2)
    piles = tries_missing_sevens(cs.deal(61, rules))[:-2]
    run("--level", 2, "--seed", 61, typed="".join(f"{pile}\n" for pile in piles) + "v\nd\n")
    drill = Profile(data).session.game
    typed = best_play(drill)
    while not (drill := cs.finish(drill)).over:
        typed += "\n" + best_play(drill := cs.next_round(drill))
    assert ui.ENGLISH["terminal.keys.drill"] in run(typed=typed)
    assert ui.ENGLISH["terminal.resumed"] in run(
        typed=f"{cs.hint(Profile(data).session.game).value}\n"
    )
    game = Profile(data).session.game
    assert (game.seed, game.rules, cs.view(game).placed) == ("61", rules, 51)


def test_blank_deals_do_not_push_out_a_won_game(run):
    game, typed = cs.deal(61, cs.Rules(winnable=True)), "new\n" * 10 + "seed 61\n"
    for _ in range(2):
        typed += best_play(game) + "\n"
        game = cs.next_round(cs.finish(game))
    out = run("--winnable", typed=typed + best_play(game) + "new\nback\n")
    assert " 1. Level 1, Classic, winnable: round 3, score 156" in out


@pytest.mark.parametrize("option", ["--rules", "--save", "--data", "--unknown"])
def test_an_escape_code_in_a_files_name_is_shown_as_text(tmp_path, option):
    (path := tmp_path / "a\x1b[31mb").write_text("not what it should be")
    done = subprocess.run([*COMMAND, option, path], input=b"", capture_output=True, cwd=ROOT)
    assert b"a?[31mb" in done.stderr
    assert b"\x1b" not in done.stdout + done.stderr


def test_a_relative_data_home_is_ignored(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    run()
    assert not (tmp_path / "relative").exists()
