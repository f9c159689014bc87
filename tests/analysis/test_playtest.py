"""A playtest agrees with arithmetic, and with the engine."""

import itertools
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from multiprocessing import get_context

import pytest
from hypothesis import example, given

import clock_solitaire as cs
from clock_solitaire import analysis, testing
from clock_solitaire.analysis import Learner, playtest

SECOND = timedelta(seconds=1)
INSTANT = timedelta(microseconds=1)


def steady(view, events, dice):
    return view.position_of(view.card.rank), SECOND


def never_right(view, events, dice):
    return cs.Position((view.position_of(view.card.rank).value + 1) % 13), SECOND


def misses_once(view, events, dice):
    has_missed = isinstance(events[-1], cs.Misplaced)
    return (steady if has_missed else never_right)(view, events, dice)


def assert_share(count, total, chance):
    """Allow three and a half standard errors."""
    error = math.sqrt(chance * (1 - chance) / total)
    assert count / total == pytest.approx(chance, abs=3.5 * error)


def test_wins_with_two_lives_agree_with_arithmetic():
    report = playtest(range(600), cs.Rules(winnable=True, lives=2), player=Learner(slips=0.03))
    no_slip = 0.97**52
    assert_share(report.scores[52], 600, no_slip)
    assert_share(report.wins, 600, no_slip + 52 * 0.03 * no_slip)
    assert report.losses == {cs.Loss.OUT_OF_LIVES: 600 - report.wins}


def test_the_mean_time_and_score_on_a_turned_dial_agree_with_arithmetic():
    report = playtest(range(200), cs.Rules.level(2, winnable=True), player=Learner(1, 0.1, 2))
    # Eight cards are kings or marked queens. The other 44 have double the time and the slips.
    easy, hard = 8 / 0.9, 44 / 0.8
    assert report.mean_time / SECOND == pytest.approx(easy + 2 * hard, abs=2)
    assert report.mean_score == pytest.approx(52 - 5 * (easy + hard - 52), abs=4.5)


def test_a_second_a_card_costs_a_second_a_card():
    minute = cs.Rules(winnable=True, time_limit=60 * SECOND)
    report = playtest(range(50), minute, player=Learner(seconds=1, slips=0))
    assert report.wins == 50
    assert report.mean_time / SECOND == pytest.approx(52, abs=1)


@pytest.mark.parametrize("variant", cs.Variant)
def test_a_faultless_player_does_as_well_as_best_play(variant):
    rules = cs.Rules.level(3, variant=variant)
    report, best = playtest(range(60), rules, player=steady), analysis.simulate(range(60), rules)
    assert (report.wins, report.scores) == (best.wins, best.histogram)
    assert report.losses == {cs.Loss.BLOCKED: 60 - best.wins}
    assert report.mean_time / SECOND == pytest.approx(report.mean_score)


@pytest.mark.parametrize(("rounds", "played"), [(None, 1), (1, 1), (3, 3)])
def test_it_plays_every_round_or_else_one(rounds, played):
    report = playtest([1, 2], cs.Rules(winnable=True, rounds=rounds), player=steady)
    cards = 52 * played
    assert report == analysis.Playtest(2, 2, cards, cards * SECOND, {cards: 2}, {played: 2}, {})


def test_a_game_that_is_lost_in_a_later_round_is_no_win():
    rules = cs.Rules(winnable=True, rounds=3).then().then(card_time=SECOND / 2)
    report = playtest([1], rules, player=steady)
    assert (report.wins, report.rounds_won, report.mean_time) == (0, {2: 1}, 104.5 * SECOND)


@pytest.mark.parametrize(
    ("player", "limit", "time", "score", "score_won"),
    [
        (steady, "time_limit", 52 * SECOND, 51, 52),
        (steady, "card_time", SECOND, 0, 52),
        (misses_once, "card_time", 2 * SECOND, -5, -4 * 52),
    ],
)
def test_a_try_counts_only_if_it_lands_in_time(player, limit, time, score, score_won):
    late = playtest([1], cs.Rules(winnable=True, **{limit: time}), player=player)
    assert late.losses == {cs.Loss.OUT_OF_TIME: 1}
    assert (late.scores, late.mean_time) == ({score: 1}, time)
    in_time = playtest([1], cs.Rules(winnable=True, **{limit: time + INSTANT}), player=player)
    assert (in_time.wins, in_time.scores) == (1, {score_won: 1})


def test_scoring_sees_the_time_that_a_try_took():
    rules = cs.Rules(winnable=True, scoring=lambda attempt: attempt.think_time // SECOND)
    assert playtest([1], rules, player=misses_once).scores == {(1 + 2) * 52: 1}


def test_a_player_is_given_each_event_once_and_new_dice_for_each_try():
    rules = cs.Rules.level(3, winnable=True, rounds=2, scoring=cs.Points(wrong=0))
    told, throws = [], []

    def player(view, events, dice):
        told.extend(events)
        throws.append(dice.below(2**64))
        assert len(told) == view.event_count
        return misses_once(view, events, dice)[0], timedelta(0)

    playtest([7], rules, player=player)
    game = cs.finish(cs.next_round(cs.finish(cs.deal(7, rules))))
    assert [each for each in told if not isinstance(each, cs.Misplaced)] == list(game.events[:-2])
    assert len(set(throws)) == len(throws) == 2 * 2 * 52


def test_the_same_arguments_give_the_same_result_in_other_processes():
    rules, counts = cs.Rules.level(3, variant="watch", lives=3), []
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        report = playtest(iter(range(60)), rules, executor=pool, progress=counts.append)
    assert report == playtest(range(60), rules) != playtest(range(60, 120), rules)
    assert len(counts) > 1
    assert counts == sorted(counts)
    assert counts[-1] == 60


@given(testing.rules())
@example(cs.Rules.level(3, practice=True, variant="watch", rounds=2, winnable=True))
@example(cs.Rules.level(3, mistake_rotation=cs.Wandering(one_in=1)))
def test_a_learner_plays_the_same_when_it_is_given_views_like_any_player(rules):
    learner = Learner(slips=0.1, turned=2)

    def through_views(view, events, dice):
        return learner(view, events, dice)

    assert playtest(range(2), rules, player=learner) == playtest(
        range(2), rules, player=through_views
    )


def test_no_seeds_give_an_empty_playtest():
    assert playtest([]) == analysis.Playtest(0, 0, 0, timedelta(0), {}, {}, {})


def test_a_player_who_is_never_right_loses_or_is_refused():
    assert playtest([1], cs.Rules(lives=3), player=never_right).losses == {cs.Loss.OUT_OF_LIVES: 1}
    assert playtest([1], cs.Rules(card_time=9 * SECOND), player=never_right).scores == {-40: 1}
    with pytest.raises(cs.PolicyError, match="1,000 wrong piles for one card"):
        playtest([1], player=never_right)
    with pytest.raises(cs.PolicyError, match="1,000 wrong piles for one card"):
        playtest([1], cs.Rules(time_limit=SECOND), player=Learner(seconds=0, slips=1))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "a Position and a timedelta, not NoneType"),
        (cs.Position(1), "not Position"),
        ((1, SECOND), "not int and timedelta"),
        ((cs.Position(1), 1.5), "not Position and float"),
        ((cs.Position(1), -SECOND), "zero or more"),
    ],
)
def test_a_bad_answer_is_named(answer, cause):
    with pytest.raises(cs.PolicyError, match=cause):
        playtest([1], player=lambda view, events, dice: answer)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seeds": 500}, "such as range"),
        ({"rules": 3}, "rules must be"),
        ({"player": Learner}, r"write Learner\(\)"),
        ({"player": lambda view: None}, r"called with \(view, events, dice\)"),
        ({"executor": 2}, "executor must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(TypeError, match=cause):
        playtest(**{"seeds": [], **arguments})


@pytest.mark.parametrize("name", ["seconds", "slips", "turned"])
def test_a_learner_refuses_bad_numbers(name):
    for value in (-1, math.nan, math.inf):
        with pytest.raises(ValueError, match=f"{name} must be from"):
            Learner(**{name: value})
    for value in ("1", True, SECOND):
        with pytest.raises(TypeError, match=f"{name} must be a number"):
            Learner(**{name: value})


JACK = cs.reveal(cs.deal(61))
MARKED_JACK = cs.reveal(cs.deal(61, cs.Rules(labels=[11])))
KING = next(
    game
    for game in (cs.reveal(cs.deal(seed)) for seed in itertools.count())
    if cs.view(game).card.rank is cs.Rank.KING
)


@pytest.mark.parametrize(
    ("game", "first_event", "difficulty"),
    [
        (JACK, 0, 1),
        (cs.reveal(cs.deal(61, cs.Rules.level(2))), 0, 2),
        (cs.rotate(JACK, 3), 0, 4),
        (cs.rotate(JACK, 3), 2, 4),
        (cs.place(cs.rotate(JACK, 3), cs.Position.CENTER), 3, 2),
        (cs.rotate(cs.rotate(JACK, 3), -3), 0, 2),
        (cs.rotate(MARKED_JACK, 3), 0, 2),
        (cs.rotate(KING, 3), 0, 2),
    ],
)
def test_a_learner_is_slower_and_slips_more_on_a_turned_dial(game, first_event, difficulty):
    learner, view, events = Learner(1, 0.1, 2), cs.view(game), game.events[first_event:]
    tries = [learner(view, events, cs.Dice(seed, 1, 0)) for seed in range(2000)]
    seconds = [time / SECOND / difficulty for _, time in tries]
    assert statistics.mean(seconds) == pytest.approx(1, abs=0.03)
    assert 0.5 <= min(seconds) < max(seconds) <= 1.5
    assert_share(sum(pile is not cs.hint(game) for pile, _ in tries), 2000, 0.1 * difficulty)
    assert {pile for pile, _ in tries} == set(cs.Position)
