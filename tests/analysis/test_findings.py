"""The review names a simulated player's true weakness, and seldom one that they do not have."""

import functools
import random
import re

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, ui

from ..helpers import SECOND, misplace

GAMES = 150
QUARTERS = {3, 6, 9, 12, 13}


def played(
    seed, is_hard, rules=cs.Rules.level(3), *, noise=0.35, slips=0.03, factor=2.5, misses=0.4
):
    """By a player whose times vary, who is slower and often wrong on the cards that are hard."""
    chance, game, turned = random.Random(seed), cs.deal(seed, rules), False
    while not game.phase.ended:
        game = cs.reveal(game)
        hard = is_hard(cs.view(game).card.rank, turned)
        seconds = 1.2 * chance.lognormvariate(0, noise) * (factor if hard else 1)
        game = cs.tick(game, seconds * SECOND)
        if chance.random() < (misses if hard else slips):
            game = cs.tick(misplace(game), 0.8 * SECOND)
        game = cs.step(game)
        turned = isinstance(game.events[-1], cs.Rotated)
    return game


@functools.cache
def reviews(player, **habits):
    is_hard = {
        "even": lambda rank, turned: False,
        "weak at five": lambda rank, turned: rank == 5,
        "knows the quarters": lambda rank, turned: rank not in QUARTERS,
        "thrown by turns": lambda rank, turned: turned,
    }[player]
    found = [analysis.review(played(seed, is_hard, **habits)) for seed in range(GAMES)]
    return [each for each in found if "too few" not in ui.describe(each)]


def named(review):
    return {*review.slow, *review.missed}


def share(verdicts):
    verdicts = list(verdicts)
    assert len(verdicts) >= 100
    return sum(verdicts) / len(verdicts)


@pytest.mark.parametrize("habits", [{}, {"noise": 0.6}, {"slips": 0.2}], ids=str)
def test_an_even_player_is_seldom_blamed(habits):
    assert share(bool(named(each) or each.turns_hurt) for each in reviews("even", **habits)) <= 0.1


def test_one_weak_hour_is_named_in_ordinary_deals_and_others_seldom_are():
    found = [each for each in reviews("weak at five") if each.by_rank[5].right >= 3]
    assert share(5 in named(each) for each in found) >= 0.9
    assert share(bool(named(each) - {5}) or each.turns_hurt for each in found) <= 0.1


def test_a_player_who_knows_only_the_quarters_is_told_most_of_the_other_hours():
    found = reviews("knows the quarters")
    assert share(len(named(each) - QUARTERS) > 4 for each in found) >= 0.9
    assert share(bool(named(each) & QUARTERS) for each in found) <= 0.1


def test_a_player_who_is_thrown_by_turns_is_told_so_and_no_hour_is_blamed():
    found = [each for each in reviews("thrown by turns") if each.after_turn.right >= 3]
    assert share(each.turns_hurt for each in found) >= 0.9
    assert share(bool(named(each)) for each in found) <= 0.1


@pytest.mark.parametrize(
    "player", ["even", "weak at five", "knows the quarters", "thrown by turns"]
)
def test_no_hour_that_is_marked_has_a_better_figure_than_one_that_is_not(player):
    for review in reviews(player)[:40]:
        times, misses = {True: [], False: []}, {True: [], False: []}
        for rank, marks, drawn in re.findall(
            r'data-rank="(\d+)"(.*?)>(.*?)</g>', ui.review_svg(review)
        ):
            is_slow, is_missed = "slow" in marks, "missed" in marks
            assert (is_slow, is_missed) == (int(rank) in review.slow, int(rank) in review.missed)
            times[is_slow] += map(float, re.findall(r">([\d.]+) s<", drawn))
            misses[is_missed] += [int(a) / int(b) for a, b in re.findall(r"(\d+)/(\d+)<", drawn)]
        for figures in (times, misses):
            assert min(figures[True], default=99) >= max(figures[False], default=0)


def exactly(is_hard, seed=61, **habits):
    habits = {"noise": 0, "slips": 0, "factor": 5, "misses": 1} | habits
    return analysis.review(played(seed, is_hard, **habits))


def test_the_fives_of_seed_7_are_named_with_the_way_to_find_them():
    review = exactly(lambda rank, turned: rank == 5, seed=7)
    assert (review.slow, review.missed, review.turns_hurt) == ((5,), (5,), False)
    assert "The five goes on 5, the pile just before 6." in ui.describe(review)


def test_each_finding_has_advice_that_fits_it():
    learner = exactly(lambda rank, turned: rank not in QUARTERS)
    assert learner.slow == learner.missed == (1, 2, 4, 5, 7, 8, 10, 11)
    assert "Six is opposite" in ui.describe(learner)
    thrown = ui.describe(exactly(lambda rank, turned: turned))
    assert "100% missed" in thrown
    assert ("find twelve first" in thrown, "o'clock" in thrown) == (True, False)
    hasty = ui.describe(exactly(lambda rank, turned: rank in (1, 9), factor=0.4))
    assert "just after 12. Nine is a quarter turn back from twelve. Take a moment longer" in hasty
