"""The review names a simulated player's true weakness, and seldom one that they do not have."""

import functools
import re

import attrs
import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, ui
from clock_solitaire.analysis import Habit
from clock_solitaire.session import Session

from ..helpers import Clock
from .players import Person, either_neighbour, played, with_habit

SEEDS = range(150)
LEVEL_3 = cs.Rules.level(3)
WINNABLE = cs.Rules.level(3, winnable=True)
QUARTERS = {3, 6, 9, 12, 13}
OTHER_HOURS = set(cs.Rank) - QUARTERS
PLAYERS = {
    "even": Person(),
    "unsteady": Person(noise=0.6),
    "careless": Person(slips=0.2),
    "slips to either side": Person(slips=1 / 3, slips_to=either_neighbour),
    "waits for turns": Person(seconds=1.3, waits=0.9),
    "weak at five": Person(hard_ranks={5}),
    "knows the quarters": Person(hard_ranks=OTHER_HOURS),
    "thrown by turns": Person(turns_are_hard=True),
}


def review_of(player, seed=61, rules=LEVEL_3, is_called_away=False):
    away_at = 1 + 7 * seed % 19 if is_called_away else None
    return analysis.review(played(seed, rules, player, away_at))


@functools.cache
def reviews(name):
    found = [review_of(PLAYERS[name], seed, is_called_away=seed % 3 == 0) for seed in SEEDS]
    return [each for each in found if "too few" not in ui.describe(each)]


def named(review):
    return {*review.slow, *review.missed}


def share(verdicts):
    verdicts = list(verdicts)
    assert len(verdicts) >= 100
    return sum(verdicts) / len(verdicts)


@pytest.mark.thorough
@pytest.mark.parametrize("player", ["even", "unsteady", "careless"])
def test_an_even_player_is_seldom_blamed(player):
    assert share(bool(named(each) or each.turns_hurt) for each in reviews(player)) <= 0.1


@pytest.mark.thorough
@pytest.mark.parametrize("player", PLAYERS)
def test_a_player_who_errs_at_random_is_seldom_given_a_habit(player):
    assert share(each.habit is not None for each in reviews(player)) <= 0.05


@pytest.mark.thorough
@pytest.mark.parametrize("habit", Habit)
def test_a_habit_on_a_third_of_the_cards_is_named_and_neither_hours_nor_turns_are_blamed(habit):
    found = [review_of(with_habit(habit, n, LEVEL_3), n, is_called_away=n % 3 == 0) for n in SEEDS]
    assert share(each.habit is habit for each in found) >= 0.9
    assert share(bool(named(each) or each.turns_hurt) for each in found) <= 0.1


@pytest.mark.thorough
def test_a_player_who_only_waits_for_each_turn_is_seldom_blamed():
    found = reviews("waits for turns")
    assert share(each.turns_hurt for each in found) <= 0.05
    assert share(bool(named(each)) for each in found) <= 0.05


@pytest.mark.thorough
def test_one_weak_hour_is_named_in_ordinary_deals_and_others_seldom_are():
    found = [each for each in reviews("weak at five") if each.by_rank[5].right >= 3]
    assert share(5 in named(each) for each in found) >= 0.9
    assert share(bool(named(each) - {5}) or each.turns_hurt for each in found) <= 0.1


@pytest.mark.thorough
@pytest.mark.parametrize("case", ["sevens", "the first card's hour", "called away"])
def test_an_hour_that_takes_2_2_times_as_long_is_named(case):
    def is_named(seed):
        rank = cs.reveal(cs.deal(seed, WINNABLE)).card.rank if "first" in case else cs.Rank.SEVEN
        player = Person(hard_ranks={rank}, factor=2.2, misses=Person().slips)
        return rank in review_of(player, seed, WINNABLE, is_called_away="away" in case).slow

    assert share(map(is_named, SEEDS)) >= 0.85


@pytest.mark.thorough
@pytest.mark.parametrize("rules", [LEVEL_3, WINNABLE], ids=["random", "winnable"])
def test_an_even_player_who_is_called_away_is_seldom_blamed(rules):
    found = [review_of(Person(), seed, rules, is_called_away=True) for seed in SEEDS]
    assert share(bool(named(each) or each.turns_hurt) for each in found) <= 0.05


@pytest.mark.thorough
def test_a_player_who_knows_only_the_quarters_is_told_most_of_the_other_hours():
    found = reviews("knows the quarters")
    assert share(len(named(each) - QUARTERS) > 4 for each in found) >= 0.9
    assert share(bool(named(each) & QUARTERS) for each in found) <= 0.1


@pytest.mark.thorough
def test_a_player_who_is_thrown_by_turns_is_told_so_and_no_hour_is_blamed():
    found = [each for each in reviews("thrown by turns") if each.after_turn.right >= 3]
    assert share(each.turns_hurt for each in found) >= 0.9
    assert share(bool(named(each)) for each in found) <= 0.1


@pytest.mark.thorough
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


def exactly(seed=61, rules=LEVEL_3, **traits):
    """The review of a player who leaves nothing to chance but which wrong pile they slip to."""
    steady = Person(noise=0, slips=0, factor=5, misses=1, habit_share=1)
    return review_of(attrs.evolve(steady, **traits), seed, rules)


def findings(review):
    return review.habit, review.slow, review.missed, review.turns_hurt


def test_the_fives_of_seed_7_are_named_with_the_way_to_find_them():
    review = exactly(seed=7, hard_ranks={5})
    assert findings(review) == (None, (5,), (5,), False)
    assert "The five goes on 5, the pile just before 6." in ui.describe(review)


def test_each_finding_has_advice_that_fits_it():
    learner = exactly(hard_ranks=OTHER_HOURS)
    assert learner.slow == learner.missed == (1, 2, 4, 5, 7, 8, 10, 11)
    assert ui.ENGLISH["review.advice"] in ui.describe(learner)
    thrown = ui.describe(exactly(turns_are_hard=True))
    assert "100% missed" in thrown
    assert ("find twelve first" in thrown, "o'clock" in thrown) == (True, False)
    hasty = ui.describe(exactly(hard_ranks={1, 9}, factor=0.4))
    assert "just after 12. Nine is a quarter turn back from twelve. Take a moment longer" in hasty


def test_the_card_after_a_turn_is_allowed_one_more_second():
    for seed in range(20):
        assert findings(exactly(seed, seconds=1.3, waits=0.9)) == (None, (), (), False)
    assert not exactly(seconds=1, waits=1.35).turns_hurt
    assert exactly(seconds=1, waits=1.45).turns_hurt


@pytest.mark.parametrize(
    ("habit", "advice"),
    [
        (Habit.UPRIGHT, "For each card, find twelve first"),
        (Habit.BEFORE_TURN, "The piles move with the dial"),
        (Habit.ONE_SHORT, "do not count twelve itself"),
        (Habit.ONE_PAST, "stop on the card's own number"),
        (Habit.ANTICLOCKWISE, "always run clockwise"),
    ],
)
def test_a_habit_on_every_card_is_the_only_finding_and_has_its_advice(habit, advice):
    review = exactly(habit=habit)
    assert findings(review) == (habit, (), (), False)
    words = ui.describe(review)
    assert (advice in words, "o'clock" in words, "No hour" in words) == (True, False, False)


def test_to_play_half_the_cards_as_if_twelve_were_at_the_top_is_named():
    assert findings(exactly(habit=Habit.UPRIGHT, habit_share=0.5)) == (Habit.UPRIGHT, (), (), False)


@pytest.mark.parametrize("how_often", [1 / 3, 1])
def test_a_weak_hour_is_found_beside_a_habit(how_often):
    traits = {"habit": Habit.ONE_SHORT, "habit_share": how_often, "hard_ranks": {5}}
    assert findings(exactly(**traits, factor=0.4)) == (Habit.ONE_SHORT, (), (5,), False)
    assert findings(exactly(**traits, misses=0)) == (Habit.ONE_SHORT, (5,), (), False)


def test_turns_that_hurt_are_found_beside_a_habit():
    review = exactly(habit=Habit.ONE_PAST, turns_are_hard=True, misses=0)
    assert findings(review) == (Habit.ONE_PAST, (), (), True)


def test_to_confuse_two_hours_with_the_ones_before_them_is_no_habit():
    review = exactly(hard_ranks={5, 8}, factor=0.4, slips_to=lambda right, dice: right.turned(-1))
    assert findings(review) == (None, (), (5, 8), False)


def test_misses_that_fit_two_habits_go_to_the_one_that_the_player_less_often_avoided():
    """Every turn is one step on, so where a pile was is also one pile short."""
    rules = cs.Rules(rotation=lambda turn, dice: int(turn.placed % 4 == 3))
    assert exactly(rules=rules, habit=Habit.ONE_SHORT).habit is Habit.ONE_SHORT
    assert exactly(rules=rules, habit=Habit.BEFORE_TURN).habit is Habit.BEFORE_TURN


def test_of_two_habits_that_nothing_can_tell_apart_the_first_is_named():
    twelve_at_one = cs.Rules(rotation=lambda turn, dice: int(turn.fresh_dial))
    assert exactly(rules=twelve_at_one, habit=Habit.ONE_SHORT).habit is Habit.UPRIGHT


@pytest.mark.parametrize("is_called_away", [False, True])
def test_the_first_card_and_an_interrupted_one_count_for_mistakes_and_have_no_time(is_called_away):
    player = Person(seconds=1, noise=0, slips=0, hard_ranks={7}, factor=5, misses=0)
    review = analysis.review(played(21, WINNABLE, player, 9 if is_called_away else None))
    assert cs.reveal(cs.deal(21, WINNABLE)).card.rank == 7
    times = {rank: tries.think_time.total_seconds() for rank, tries in review.by_rank.items()}
    assert times == dict.fromkeys(cs.Rank, 1) | {7: 5}
    assert (review.slow, review.by_rank[7].right) == ((7,), 4)
    assert ">5.0 s<" in ui.review_svg(review)


@pytest.mark.parametrize("undoes", [False, True])
def test_a_first_card_that_is_missed_has_no_time(undoes):
    session = Session(cs.deal(61), clock=(clock := Clock()), wait=True)
    session.pick(cs.Position(4))
    if undoes:
        session.undo()
    clock.now += 3
    session.pick(cs.Position(11))
    assert analysis.review(session).by_rank[11] == analysis.Tries(1, 1, None, 1, 1)


def test_a_slow_players_long_card_is_no_interruption():
    player = Person(seconds=8, noise=0, slips=0, hard_ranks={7}, factor=5, misses=0)
    assert review_of(player).by_rank[7].think_time.total_seconds() == 40
