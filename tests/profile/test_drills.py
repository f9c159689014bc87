"""A drill in a profile: what it is compared with, and the way back."""

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, ui
from clock_solitaire.profile import Profile

from ..helpers import LADDER, Clock, refused, tries_missing_sevens, tries_to_win


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def profile(tmp_path, clock):
    return Profile(tmp_path, clock=clock)


def play(session, clock, tries, seconds):
    for pile in tries(session.game):
        clock.now += seconds
        session.pick(cs.Position(pile))


def start_drill(profile, clock, rules):
    own = profile.new_game(rules, 61)
    play(own, clock, tries_missing_sevens, 1.5)
    return own, profile.new_game(analysis.drill(analysis.review(own), rules.for_round(1)))


def finish(session, clock):
    play(session, clock, tries_to_win, 1)
    while "next_round" in session.actions:
        session.next_round()
        play(session, clock, tries_to_win, 1)


def test_a_drill_outlasts_a_restart_shows_the_gain_and_leaves_no_trace(profile, clock, tmp_path):
    own, drill = start_drill(profile, clock, cs.Rules.level(2))
    stats = profile.stats
    play(drill, clock, tries_to_win, 1)
    assert ui.before_and_after(drill) == ui.before_and_after(own) == ""
    profile.save()

    profile = Profile(tmp_path, clock=clock)
    profile.session.resume()
    finish(profile.session, clock)
    assert ui.before_and_after(profile.session) == (
        "Before: 3.0 s a card, 100% missed.\nIn this drill: 1.0 s a card, 0% missed."
    )
    back = profile.leave_drill()
    assert (back.game.rules, back.game.score) == (cs.Rules.level(2), 0)
    assert profile.stats == stats
    assert (stats.won, stats.streak) == (1, 1)
    assert {each.game.seed for each in (*profile.earlier, *profile.finished)} == {"61"}


def test_the_way_back_from_two_drills_is_to_the_ladder_that_was_left(profile, clock):
    own, drill = start_drill(profile, clock, LADDER)
    profile.new_game(drill.game.rules)
    assert profile.leave_drill().game == own.game
    assert "next_round" in profile.session.actions


def test_a_drill_that_follows_no_game_has_only_an_after_and_leads_to_level_1(profile, clock):
    drill = profile.new_game(cs.Rules(drill={7}, cards=8, rounds=1))
    finish(drill, clock)
    assert ui.before_and_after(drill) == "In this drill: 1.0 s a card, 0% missed."
    assert profile.leave_drill().game.rules == cs.Rules()
    with refused(ValueError, "not a drill"):
        profile.leave_drill()


def test_a_drill_that_is_given_up_at_once_has_only_a_before(profile, clock):
    _, drill = start_drill(profile, clock, cs.Rules())
    drill.resign()
    assert ui.before_and_after(drill) == "Before: 3.0 s a card, 100% missed."
