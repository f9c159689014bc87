"""A drill in the terminal, and the trend."""

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile

from ..helpers import tries_missing_sevens, tries_to_win


def lines(*typed):
    return "".join(f"{each}\n" for each in typed)


def test_a_review_leads_to_a_drill_which_outlasts_quitting_and_leads_back(run, data):
    tries = tries_missing_sevens(cs.deal(61, cs.Rules.level(2)))
    out = run("--level", 2, "--seed", 61, typed=lines(*tries, "v", "d"))
    assert ui.ENGLISH["terminal.drill"] in out
    for _ in range(3):
        out = run(typed=lines("", *tries_to_win(next_to_play(data))))
    assert "100% missed.\nIn this drill: " in out
    assert ui.ENGLISH["terminal.keys.drill"] in out
    assert "Won: 1 of 1" in run(typed=lines("scores", ""))
    assert Profile(data).session.game.rules == cs.Rules.level(2)


def next_to_play(data):
    game = Profile(data).session.game
    assert game.rules.drill == {7}
    return cs.next_round(game) if game.phase.ended else game


def test_n_goes_back_from_a_drill_to_the_game_that_was_left(run, data):
    tries = tries_missing_sevens(cs.deal(61))[:-2]
    out = run("--seed", 61, typed=lines(*tries, "v", "d", "resign", "n"))
    assert ui.ENGLISH["terminal.resumed"] in out
    assert cs.view(Profile(data).session.game).placed == 50


def test_the_scores_in_a_drill_are_those_of_the_players_own_level(run):
    tries = tries_missing_sevens(cs.deal(61, cs.Rules.level(2)))
    run("--level", 2, "--seed", 61, typed=lines(*tries, "v", "d"))
    out = run(typed=lines("scores", ""))
    assert f"{ui.describe(cs.Rules.level(2))}\n{ui.say('stats.won', won=1, played=1)}" in out


def test_a_review_that_found_nothing_offers_no_drill(run, data):
    assert "practise" not in run("--seed", 61, typed=lines("v", "d"))
    assert Profile(data).session.game.seed == "61"


def test_a_drill_from_a_level_file_is_dealt_again(run, data, tmp_path):
    (level := tmp_path / "sevens.toml").write_text("drill = [7]\ncards = 8\n")
    assert "back to your level" not in run("--rules", level, typed=lines("resign", "n"))
    assert Profile(data).session.game.rules == cs.Rules(drill={7}, cards=8)


def test_the_scores_give_the_trend_from_the_fourth_game(run):
    for seed in range(4):
        tries = tries_to_win(cs.deal(seed, cs.Rules(winnable=True)))
        out = run("--winnable", "--seed", seed, typed=lines(*tries, "scores", ""))
        assert ("Your last 2 games: " in out) == (seed == 3)
