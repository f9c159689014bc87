"""Undo, history, the event log, and games as values."""

import copy
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import PACK, SECOND, misplace, refused, steps


def test_there_is_nothing_to_undo_at_the_deal():
    with refused(cs.IllegalMoveError, "undo", "no move"):
        cs.undo(cs.tick(cs.deal("a", cs.Rules.level(2)), SECOND))


def test_undo_goes_back_to_the_time_of_the_move():
    game = cs.tick(cs.deal("a"), SECOND)
    assert cs.undo(cs.tick(cs.reveal(game), SECOND)) == game


def test_redo_across_a_turn_or_a_new_round_gives_equal_games():
    states = cs.history(cs.finish(cs.deal(61, cs.Rules.level(3))))
    turned = next(game for game in states[1:] if isinstance(game.events[-1], cs.Rotated))
    assert cs.step(cs.undo(turned)) == turned
    second = cs.next_round(states[-1])
    assert cs.next_round(cs.undo(second)) == second


def test_history_is_the_deal_and_the_state_after_each_move():
    states = [cs.deal(61, cs.Rules.level(3))]
    for move in (cs.reveal, misplace, cs.step, lambda game: cs.rotate(game, 1)):
        states.append(move(cs.tick(states[-1], SECOND)))
    assert cs.history(cs.tick(states[-1], SECOND)) == tuple(states)


@given(testing.games())
def test_games_and_their_parts_are_values(game):
    for thing in (game, game.rules, game.events, cs.view(game), *game.events[-3:]):
        for twin in (pickle.loads(pickle.dumps(thing)), copy.copy(thing), copy.deepcopy(thing)):
            assert twin == thing
            assert hash(twin) == hash(thing)


@given(testing.games())
def test_a_pickled_game_has_the_same_past_and_the_same_future(game):
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.events, twin.moves) == (game.events, game.moves)
    assert list(map(cs.view, cs.history(twin))) == list(map(cs.view, cs.history(game)))
    assert cs.view(cs.finish(twin)) == cs.view(cs.finish(game))


def test_a_given_deck_survives_pickling():
    game = cs.reveal(cs.deal("a", deck=PACK))
    assert pickle.loads(pickle.dumps(game)) == game


def test_games_differ_if_anything_about_them_does():
    game = cs.reveal(cs.deal("a"))
    others = [
        cs.reveal(cs.deal("b", deck=cs.shuffled("a"))),
        cs.reveal(cs.deal("a", cs.Rules(labels=[]))),
        cs.tick(game, SECOND),
        cs.rotate(cs.rotate(game, 1), -1),
        cs.rotate(cs.rotate(game, 2), -2),
    ]
    assert len({game, *others}) == 6
    assert others[-1] != others[-2]


def test_the_states_of_a_game_hash_apart():
    states = cs.history(cs.finish(cs.deal(61)))
    assert len(set(map(hash, states))) == len(states)


def test_a_game_hashes_even_if_its_policy_does_not():
    @attrs.define
    class Unhashable:
        def __call__(self, attempt):
            return 1

    rules = cs.Rules(scoring=Unhashable())
    assert hash(cs.deal("a", rules)) == hash(cs.deal("a", rules))


def test_a_long_game_overflows_no_stack():
    game = cs.deal("long")
    for _ in range(20_000):
        game = cs.rotate(game, 1)
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game == copy.deepcopy(game) == cs.loads(cs.dumps(game))
    assert hash(twin) == hash(game)
    assert len(cs.history(game)) == len(game.events) == 20_001
    assert repr(game) == "<Game round=1 phase=REVEAL score=0>"


@given(testing.games(), st.data())
def test_events_behave_as_a_tuple_does(game, data):
    events, expected = game.events, tuple(game.events)
    at = data.draw(st.integers(-len(expected), len(expected) - 1))
    part = data.draw(st.slices(len(expected) + 2))
    assert events[at] == expected[at]
    assert events[part] == expected[part]
    assert events.index(expected[at], at) == expected.index(expected[at], at)
    assert list(reversed(events)) == list(reversed(expected))
    assert (events, hash(events), repr(events)) == (expected, hash(expected), repr(expected))
    assert events != list(expected)
    assert events != expected[1:]


def test_an_index_past_the_events_is_an_error():
    with refused(IndexError, "no event 1"):
        cs.deal("a").events[1]


def test_games_views_and_events_work_with_match():
    game = steps(cs.deal(61), 2)
    match game, cs.view(game), game.events[-1]:
        case cs.Game(round=1), cs.View(cs.Phase.REVEAL), cs.Placed(cs.Card(rank), position, points):
            assert (rank, position, points) == (cs.Rank.JACK, cs.Position(11), 1)
        case _:
            pytest.fail("no match")


def test_an_event_can_be_looked_for_from_a_later_start():
    events = misplace(misplace(cs.reveal(cs.deal("a")))).events
    assert (events.index(events[3]), events.index(events[3], 3)) == (2, 3)


def test_events_of_the_same_length_can_differ():
    assert cs.reveal(cs.deal(61)).events != cs.reveal(cs.deal(0)).events
