import functools
import importlib
import itertools
import random
import secrets
import sys
import time

import hypothesis
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, analysis, testing

from ..helpers import PACK, SECOND, of_kind, refused, steps

WATCH = cs.Rules.level(3, variant="watch")


@given(testing.cards(), testing.decks(), testing.decks(winnable=True))
def test_decks_are_whole_and_win_if_asked_to(card, deck, winner):
    assert card in deck
    assert sorted(deck, key=PACK.index) == list(PACK)
    assert analysis.solve(winner).won


@pytest.mark.parametrize("phase", Phase)
@settings(max_examples=10)
@given(data=st.data())
def test_games_come_in_the_phase_and_rules_asked_for(phase, data):
    assert data.draw(testing.games(phase=phase)).phase is phase
    game = data.draw(testing.games(WATCH, phase=phase))
    assert (game.phase, game.rules) == (phase, WATCH)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "feature",
    [
        lambda game: game.round == 2,
        lambda game: game.elapsed,
        lambda game: of_kind(cs.Misplaced, game),
        lambda game: any(event.steps < 0 for event in of_kind(cs.Rotated, game)),
        lambda game: of_kind(cs.Chosen, game),
        lambda game: of_kind(cs.Adjusted, game),
        lambda game: any(getattr(move, "deck", None) for move in game.moves),
    ],
)
def test_games_are_varied(feature):
    search = settings(max_examples=500, phases=[hypothesis.Phase.generate])
    assert feature(find(testing.games(), feature, settings=search))


@pytest.mark.parametrize("loss", cs.Loss)
def test_games_are_lost_in_every_way(loss):
    lost = testing.games(cs.Rules(lives=2, time_limit=600 * SECOND), phase=Phase.LOST)
    search = settings(max_examples=500, phases=[hypothesis.Phase.generate])
    assert find(lost, lambda game: cs.view(game).loss is loss, settings=search).phase is Phase.LOST


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("before", [0, 1, 100])
def test_game_in_stops_short_of_the_phase(phase, before):
    assert steps(testing.game_in(phase, WATCH, before=before), before).phase is phase


@pytest.mark.parametrize(
    "ask", [testing.game_in, lambda phase, rules: testing.games(rules, phase=phase)]
)
def test_a_phase_that_never_comes_is_refused(ask):
    with refused(ValueError, "CHOOSE", "classic"):
        ask(Phase.CHOOSE, cs.Rules())
    with refused(ValueError, "LOST", "winnable"):
        ask(Phase.LOST, cs.Rules(winnable=True))


@settings(max_examples=10)
@given(testing.rules())
def test_the_built_in_policies_pass_the_checker(rules):
    assert testing.check_rules(rules, games=2) is None


def counter(every):
    calls = itertools.count()
    return lambda *_: next(calls) // every


def high_water_mark():
    rounds = set()
    return lambda first, *_: rounds.add(first.round) or max(rounds)


@pytest.mark.parametrize("kind", ["scoring", "rotation"])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: counter(1), "keeps state"),
        (lambda: counter(500), "keeps state"),
        (high_water_mark, "keeps state"),
        (lambda: lambda *_: time.perf_counter_ns(), "reads a clock"),
        (lambda: lambda *_: secrets.randbelow(2), "chance of its own"),
        (lambda: lambda *_: int(random.random() < 1e-9), "uses global randomness"),
        (lambda: lambda *_: 1.0, "must return an int, not float"),
        (lambda: lambda first, *_: first.round < 3 or 1, "must return an int, not bool"),
        (lambda: lambda first, *_: 1 if first.round < 3 else None, "must return an int"),
    ],
)
def test_the_checker_catches_a_faulty_policy(kind, make, cause):
    with refused(cs.PolicyError, f"{kind} policy", f"{cause}"):
        testing.check_rules(cs.Rules(**{kind: make()}), games=5)


def test_the_checker_catches_numpys_global_randomness():
    numpy = pytest.importorskip("numpy.random")
    with refused(cs.PolicyError, "scoring", "global randomness"):
        testing.check_rules(cs.Rules(scoring=lambda _: int(numpy.random() < 1e-9)))


def test_the_checker_catches_a_policy_that_changes_after_its_examination():
    calls = itertools.count()
    testing.check_rules(cs.Rules(scoring=lambda _: next(calls) * 0), games=1)
    total, calls = next(calls), itertools.count()
    with refused(cs.PolicyError, "not pure", "a save loads"):
        testing.check_rules(cs.Rules(scoring=lambda _: int(next(calls) > total - 9)), games=1)


def test_without_hypothesis_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    with refused(ModuleNotFoundError, "'testing' extra"):
        importlib.reload(testing)


@pytest.mark.parametrize("policy", [counter(1), lambda *_: random.randrange(12)])
def test_the_checker_examines_the_mistake_policy_too(policy):
    with refused(cs.PolicyError, "mistake_rotation"):
        testing.check_rules(cs.Rules(mistake_rotation=policy))


def test_the_checker_passes_a_pure_policy_with_a_cache():
    class Scorer:
        @functools.cache  # noqa: B019
        def points(self, attempt):
            return attempt.placed

    for policy in (functools.cache(lambda attempt: attempt.placed), Scorer().points):
        testing.check_rules(cs.Rules(scoring=policy), games=3)


def test_the_checker_catches_a_faulty_policy_behind_a_cache():
    with refused(cs.PolicyError, "scoring", "keeps state"):
        testing.check_rules(cs.Rules(scoring=functools.cache(counter(1))))


def test_games_reach_each_round_that_the_rules_describe():
    rules = cs.Rules(winnable=True).then(level=2).then(level=3).then(card_time=SECOND)
    search = settings(max_examples=500, phases=[hypothesis.Phase.generate], database=None)
    assert find(testing.games(rules), lambda game: game.round >= 4, settings=search).round == 4
