"""Lives, a time limit, a turn after a mistake, and what policies and views are told."""

from datetime import timedelta

import attrs
import pytest
from hypothesis import given

import clock_solitaire as cs
from clock_solitaire import Loss, Phase, Position, analysis, testing

from .. import model
from ..helpers import SECOND, misplace, news, of_kind, refused, steps, wrong_pile


def spy(calls, answer=0):
    return lambda argument, *_: calls.append(argument) or answer


def test_the_last_life_is_scored_and_ends_the_game_with_no_turn():
    rules = cs.Rules(lives=2, mistake_rotation=cs.Wandering(1))
    game = cs.reveal(cs.next_round(cs.finish(misplace(cs.reveal(cs.deal(61, rules))))))
    assert (cs.view(game).lives, cs.view(game).mistakes) == (1, 1)
    after = misplace(game)
    missed, lost = news(game, after)
    assert (missed.points, lost) == (-5, cs.Lost(2, 42, 51, 0 * SECOND, Loss.OUT_OF_LIVES))
    assert (cs.view(after).lives, cs.view(after).loss) == (0, Loss.OUT_OF_LIVES)
    assert cs.undo(after) == game


@pytest.mark.parametrize("last", [6 * SECOND, 7 * SECOND, timedelta.max])
def test_time_stops_exactly_at_the_limit(last):
    moved = cs.reveal(cs.tick(cs.deal(61, cs.Rules(time_limit=10 * SECOND)), 3 * SECOND))
    game = cs.tick(moved, SECOND)
    assert cs.view(game).time_left == 6 * SECOND
    assert cs.tick(game, 6 * SECOND - timedelta.resolution).phase is Phase.PLACE
    after = cs.tick(game, last)
    assert news(game, after) == (cs.Lost(1, 0, 51, 10 * SECOND, Loss.OUT_OF_TIME),)
    assert (after.elapsed, cs.view(after).time_left) == (10 * SECOND, timedelta(0))
    assert after == cs.tick(moved, 7 * SECOND)
    assert after.moves == (cs.Tick(3 * SECOND), cs.Reveal(), cs.Tick(7 * SECOND))
    assert cs.undo(after) == moved
    assert cs.history(after)[-2:] == (moved, after)


def test_a_won_round_waits_for_the_next_without_running_out_of_time():
    won = cs.finish(cs.deal(61, cs.Rules(time_limit=SECOND)))
    assert cs.tick(won, 9 * SECOND) == won


def test_the_dice_for_a_mistake_are_the_documented_ones():
    game = cs.reveal(cs.deal("a", cs.Rules(mistake_rotation=cs.Wandering(2))))
    expected = []
    for mistakes in range(1, 20):
        game = misplace(game)
        first, second = (model.number(f"mistake/{mistakes}/{draw}", "a") for draw in (0, 1))
        expected += [1 + second % 11] * (first % 2 == 0)
    assert [event.steps for event in of_kind(cs.Rotated, game)] == expected
    assert 0 < len(expected) < 19


def test_random_start_never_turns_after_a_mistake():
    game = misplace(cs.reveal(cs.deal(61, cs.Rules(mistake_rotation=cs.RandomStart()))))
    assert not of_kind(cs.Rotated, game)


def test_policies_are_told_how_the_game_stands():
    attempts, turns, slips = [], [], []
    rules = cs.Rules(scoring=spy(attempts, 2), rotation=spy(turns), mistake_rotation=spy(slips, 3))
    game = cs.tick(steps(cs.deal(61, rules), 3), SECOND)
    cs.step(cs.place(game, Position(9)))
    four, seven, nine = map(Position, (4, 7, 9))
    assert [attrs.astuple(each, recurse=False)[6:12] for each in attempts[1:]] == [
        (nine, four, 2, 1, 0, SECOND),
        (seven, seven, 4, 1, 1, SECOND),
    ]
    assert [attrs.astuple(each)[:7] for each in (*slips, turns[-1])] == [
        (1, 1, SECOND, 4, 0, 1, Position(12)),
        (1, 2, SECOND, 6, 1, 1, Position(3)),
    ]


@given(testing.games())
def test_a_view_agrees_with_the_events(game):
    seen = cs.view(game)
    assert seen.mistakes == len(of_kind(cs.Misplaced, game))
    assert seen.loss == next((event.loss for event in of_kind(cs.Lost, game)), None)
    this_round = game.events[game.events.index(of_kind(cs.Dealt, game)[-1]) :]
    taken = any(isinstance(event, cs.Chosen) for event in this_round)
    assert seen.second_chance == (seen.variant is not cs.Variant.CLASSIC and not taken)
    for rank in cs.Rank:
        assert all(card.rank is rank for card in seen.pile(seen.position_of(rank)).face_up)
    if seen.phase is Phase.PLACE:
        assert seen.position_of(seen.card.rank) is cs.hint(game) is not wrong_pile(game)


def test_the_chance_of_winning_ignores_lives_and_time_until_they_run_out():
    game = cs.deal(61, cs.Rules(lives=1, time_limit=SECOND))
    assert analysis.win_chance(game) == analysis.win_chance(cs.deal(61))
    assert analysis.win_chance(cs.tick(game, SECOND)) == 0
    assert analysis.win_chance(cs.resign(cs.deal(61, cs.Rules(winnable=True)))) == 0


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"lives": 0}, ValueError),
        ({"lives": True}, TypeError),
        ({"time_limit": 60}, TypeError),
        ({"time_limit": timedelta(0)}, ValueError),
        ({"mistake_rotation": cs.Wandering}, TypeError),
        ({"name": 4}, TypeError),
        ({"name": ""}, ValueError),
        ({"name": " "}, ValueError),
        ({"name": "x" * 101}, ValueError),
        ({"name": "two\nlines"}, ValueError),
        ({"name": "\x1b[2J"}, ValueError),
        ({"name": "\ud800"}, ValueError),
    ],
    ids=ascii,
)
def test_a_bad_rule_is_named(fields, kind):
    with refused(kind, *fields):
        cs.Rules(**fields)


@pytest.mark.parametrize("rank", [0, 14])
def test_a_rank_that_does_not_exist_is_named(rank):
    with refused(ValueError, "rank", "1 to 13"):
        cs.view(cs.deal(61)).position_of(rank)
