"""From a review to the rules of a drill."""

from datetime import timedelta

import attrs
import pytest

import clock_solitaire as cs
from clock_solitaire import analysis

from ..helpers import of_kind, refused

NOTHING = analysis.review(cs.finish(cs.deal(61)))
FINDINGS = {
    "one hour": {"missed": (cs.Rank.SEVEN,)},
    "two hours": {"missed": (cs.Rank.SEVEN,), "slow": (cs.Rank.FIVE,)},
    "three hours": {"slow": (cs.Rank.THREE, cs.Rank.SIX, cs.Rank.NINE)},
    "kings": {"slow": (cs.Rank.KING,)},
    "queens": {"missed": (cs.Rank.QUEEN,)},
    "turns": {"turns_hurt": True},
    **{habit.name: {"habit": habit} for habit in analysis.Habit},
}


def whole_game(seed, rules):
    game = cs.finish(cs.deal(seed, rules))
    while not game.over:
        game = cs.finish(cs.next_round(game))
    return game


def test_a_review_that_found_nothing_has_no_drill():
    assert analysis.drill(NOTHING, cs.Rules.level(3)) is None


@pytest.mark.parametrize("found", FINDINGS.values(), ids=FINDINGS)
def test_a_drill_is_won_in_about_a_minute_and_is_mostly_of_the_weak_kind(found):
    review = attrs.evolve(NOTHING, **found)
    rules = analysis.drill(review, cs.Rules.level(3))
    for seed in range(20):
        game = whole_game(seed, rules)
        cards = [each.card for each in of_kind(cs.Placed, game)]
        assert game.phase is cs.Phase.WON
        assert len(cards) == 30
        if review.turns_hurt or review.habit is analysis.Habit.BEFORE_TURN:
            weak = analysis.review(game).after_turn.cards
        else:
            weak = sum(card.rank in rules.drill for card in cards)
        assert weak >= 12
    assert rules.drill >= {*review.slow, *review.missed}


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_it_keeps_the_marks_and_turns_any_dial_but_an_upright_one(level, practice):
    played = cs.Rules.level(level, practice=practice, time_limit=timedelta(minutes=1))
    rules = analysis.drill(attrs.evolve(NOTHING, **FINDINGS["one hour"]), played)
    turns = sum(len(of_kind(cs.Rotated, whole_game(seed, rules))) for seed in range(10))
    assert (rules.labels, rules.time_limit) == (played.labels, None)
    assert turns == 0 if level == 1 else turns > 100


def test_the_wrong_arguments_are_named():
    with refused(TypeError, "review"):
        analysis.drill(cs.deal(61), cs.Rules())
    with refused(TypeError, "rules"):
        analysis.drill(NOTHING, 3)


def test_a_drill_for_turns_turns_even_if_only_the_host_turned_the_dial():
    rules = analysis.drill(attrs.evolve(NOTHING, turns_hurt=True), cs.Rules())
    assert analysis.review(whole_game(0, rules)).after_turn.cards >= 12
