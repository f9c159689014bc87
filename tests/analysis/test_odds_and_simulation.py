import functools
import itertools
import math
import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, analysis, testing

from ..helpers import PACK, of_kind, refused

SECOND_CHANCE = Fraction(418340488974691403951, 1119099404311054366200)


@settings(max_examples=settings().max_examples * 6)
@given(testing.decks() | testing.decks(winnable=True))
def test_solve_the_loops_and_the_engine_agree(deck):
    solution, end = analysis.solve(deck), cs.finish(cs.deal("a", deck=deck))
    revealed = of_kind(cs.Revealed, end)
    assert (solution.exposed, solution.last) == (len(revealed), revealed[-1].card)
    assert solution.won == (end.phase is Phase.WON) == (not solution.loops)

    leads_to = {at: cs.Position(pile[-1].rank % 13) for at, pile in cs.peek(end).items() if pile}
    for loop in solution.loops:
        assert [leads_to[at] for at in loop] == [*loop[1:], loop[0]]
    in_a_loop = set(leads_to)
    for _ in range(12):
        in_a_loop = {leads_to[at] for at in in_a_loop}
    assert Counter(itertools.chain(*solution.loops)) == Counter(in_a_loop)


def test_each_loop_starts_at_its_earliest_hour():
    for seed in range(100):
        for loop in analysis.solve(cs.shuffled(seed)).loops:
            assert loop[0].value == min(pile.value for pile in loop)


def test_in_a_new_pack_every_hour_is_its_own_loop():
    assert analysis.solve(map(str, PACK)).loops == tuple((cs.Position(n),) for n in range(1, 13))


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        (cs.Rules(), Fraction(1, 13)),
        (cs.Rules(variant="watch"), SECOND_CHANCE),
        (cs.Rules(variant="relaxed"), SECOND_CHANCE),
        (cs.Rules(winnable=True), 1),
    ],
)
def test_the_chance_at_the_deal_is_exact_and_agrees_with_simulation(rules, chance):
    assert analysis.win_chance(cs.deal("a", rules)) == chance
    assert type(analysis.win_chance(cs.deal("a", rules))) is Fraction
    result = analysis.simulate(range(3000), rules)
    assert abs(result.wins - 3000 * chance) <= 3 * math.sqrt(3000 * chance * (1 - chance))


def by_trying_every_arrangement(game):
    deck = cs.shuffled(game.seed)
    seen = {getattr(event, "card", None) for event in game.events}
    unseen = [card for card in deck if card not in seen]
    wins = []
    for arrangement in map(iter, itertools.permutations(unseen)):
        cards = [card if card in seen else next(arrangement) for card in deck]
        twin = functools.reduce(cs.apply, game.moves, cs.deal(game.seed, game.rules, deck=cards))
        assert twin.events == game.events
        wins.append(cs.finish(twin).phase is Phase.WON)
    return Fraction(sum(wins), len(wins))


def futures(game):
    """Every later state, with each legal second chance and otherwise best play."""
    yield game
    if game.phase is Phase.CHOOSE:
        for pile in cs.view(game).piles:
            for depth in range(pile.face_down)[: 4 if cs.view(game).card else 1]:
                yield from futures(cs.choose(game, pile.position, depth))
    elif not game.phase.ended:
        yield from futures(cs.step(game))


@pytest.mark.thorough
@pytest.mark.parametrize("variant", cs.Variant)
def test_late_chances_match_trying_every_arrangement(variant):
    rules = cs.Rules(variant=variant, rotation=cs.Wandering(2))
    chances, phases = set(), set()
    for seed in [*range(12), 61]:
        for game in futures(cs.deal(seed, rules)):
            if len({event.card for event in game.events if hasattr(event, "card")}) >= 48:
                chance = analysis.win_chance(game)
                assert chance == by_trying_every_arrangement(game)
                chances.add(chance)
                phases.add(game.phase)
    assert len(chances) >= 5
    assert phases == set(Phase) - ({Phase.CHOOSE} if variant is cs.Variant.CLASSIC else set())


@given(testing.games(cs.Rules.level(3, variant="watch"), phase=Phase.CHOOSE))
def test_a_swap_wins_d_in_m_at_the_bottom_and_never_higher_up(game):
    counts = [pile.face_down for pile in cs.view(game).piles]
    assert analysis.win_chance(game) == Fraction(max(counts), sum(counts))
    for depth in range(max(counts) - 1):
        assert analysis.win_chance(cs.choose(game, cs.hint(game), depth)) == 0


def test_a_new_round_has_a_new_second_chance():
    ends = (cs.finish(cs.deal(seed, cs.Rules(variant="watch"))) for seed in range(50))
    won = next(game for game in ends if game.phase is Phase.WON)
    assert of_kind(cs.Chosen, won)
    assert analysis.win_chance(cs.next_round(won)) == SECOND_CHANCE


def test_the_distribution_is_exact_and_agrees_with_simulation():
    chances = analysis.exposed_distribution()
    assert sum(chances.values()) == 1
    assert sum(n * chance for n, chance in chances.items()) == Fraction(212, 5)
    histogram = analysis.simulate(range(20_000)).histogram
    for n, chance in chances.items():
        assert abs(histogram.get(n, 0) - 20_000 * chance) <= 4 * math.sqrt(20_000 * chance) + 1


@given(st.lists(st.integers() | st.text(min_size=1), max_size=8), testing.rules())
def test_simulate_plays_as_the_engine_does(seeds, rules):
    ends = [cs.finish(cs.deal(seed, rules)) for seed in seeds]
    result = analysis.simulate(iter(seeds), rules)
    assert (result.games, result.wins) == (len(seeds), sum(end.phase is Phase.WON for end in ends))
    assert result.histogram == Counter(len(of_kind(cs.Placed, end)) for end in ends)


def test_the_interval_is_wilsons():
    assert analysis.Simulation(100, 50, {}).interval == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert analysis.Simulation(10, 0, {}).interval == (0, pytest.approx(0.27753, abs=1e-5))
    assert analysis.Simulation(10, 10, {}).interval == (pytest.approx(0.72247, abs=1e-5), 1)
    assert analysis.simulate([]).interval == (0, 1)


def test_a_process_pool_gives_the_same_result_and_progress():
    rules, done = cs.Rules(scoring=lambda _: 0), []
    with ProcessPoolExecutor(2) as pool:
        result = analysis.simulate(range(4500), rules, executor=pool, progress=done.append)
    assert result == analysis.simulate(range(4500))
    assert done == [2000, 4000, 4500]


def test_an_executor_is_fed_seeds_as_it_needs_them():
    def stop(games):
        raise KeyboardInterrupt

    seeds = iter(range(10**9))
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        analysis.simulate(seeds, executor=pool, progress=stop)
    assert next(seeds) < 10**7


def test_memory_stays_flat():
    peaks = []
    for games in (4000, 12_000):
        tracemalloc.start()
        analysis.simulate(range(games))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_simulate_checks_its_arguments():
    for seeds in (1000, "demo"):
        with refused(TypeError, "seeds"):
            analysis.simulate(seeds)
    with refused(TypeError, "seed", "float"):
        analysis.simulate([1.0])
    with refused(TypeError, "executor", "int"):
        analysis.simulate([1], executor=4)
    with refused(TypeError, "progress", "bool"):
        analysis.simulate([1], progress=True)
