"""Rounds of fewer than 52 cards, and drills."""

import json
from collections import Counter
from fractions import Fraction
from importlib.resources import files

import attrs
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, analysis, stores, testing, ui
from clock_solitaire.profile import Profile
from clock_solitaire.stats import Stats
from examples.german import GERMAN

from ..helpers import SECOND, english_in, in_round, refused, steps

SEVENS = cs.Rules(drill={7}, cards=10, rounds=3)
QUICK = cs.Rules(cards=13)
SCHEMA = json.loads((files("clock_solitaire") / "schemas" / "save.json").read_text())


def ranks_played(game):
    return [attempt.card.rank for attempt in cs.attempts(cs.finish(game))]


@pytest.mark.parametrize("winnable", [False, True])
def test_a_seeds_deck_is_the_same_however_many_cards_win(winnable):
    rules = cs.Rules(winnable=winnable)
    assert cs.peek(cs.deal(0, attrs.evolve(rules, cards=5))) == cs.peek(cs.deal(0, rules))


@pytest.mark.parametrize("variant", cs.Variant)
def test_a_round_is_won_on_the_fourth_king_with_no_second_chance(variant):
    game = cs.finish(cs.deal(0, cs.Rules(cards=42, variant=variant)))  # Its 42nd is that king.
    assert (game.phase, cs.view(game).kings, game.score) == (Phase.WON, 4, 42)
    assert Phase.CHOOSE not in [state.phase for state in cs.history(game)]
    assert [attempt.wins_round for attempt in cs.attempts(game)] == [False] * 41 + [True]


@pytest.mark.parametrize("variant", cs.Variant)
def test_a_fourth_king_that_is_one_card_early_is_too_soon(variant):
    game = cs.finish(cs.deal(0, cs.Rules(cards=43, variant=variant)))
    assert game.phase is (Phase.LOST if variant is cs.Variant.CLASSIC else Phase.WON)
    assert not cs.view(game).second_chance


def test_winnable_rules_take_any_deck_that_wins_their_round():
    deck = cs.shuffled(0)
    assert cs.finish(cs.deal(1, cs.Rules(cards=42, winnable=True), deck=deck)).score == 42
    with refused(cs.DeckError, "winnable"):
        cs.deal(1, cs.Rules(cards=43, winnable=True), deck=deck)


@given(st.integers(0), st.sets(st.integers(1, 13), min_size=1), st.integers(1, 52))
def test_a_drill_is_won_and_has_all_that_it_can_of_its_ranks(seed, drill, cards):
    played = ranks_played(cs.deal(seed, cs.Rules(drill=drill, cards=cards)))
    assert len(played) == cards
    assert sum(rank in drill for rank in played) == min(cards, 4 * len(drill))


def test_a_drilled_rank_is_as_likely_in_one_place_as_another():
    deals = [ranks_played(cs.deal(seed, SEVENS)) for seed in range(1000)]
    sevens = Counter(at for deal in deals for at, rank in enumerate(deal) if rank == 7)
    assert all(350 < sevens[at] < 450 for at in range(10))
    assert len({tuple(rank == 7 for rank in deal) for deal in deals}) > 200  # Of 210.


def test_a_drill_takes_only_a_deck_that_is_one():
    piles = cs.peek(cs.deal(0, SEVENS))
    deck = [piles[cs.Position(at % 13)][depth] for depth in (3, 2, 1, 0) for at in range(1, 14)]
    assert cs.peek(cs.deal(1, SEVENS, deck=deck)) == piles
    with refused(cs.DeckError, "drill", "leave out the deck"):
        cs.deal(1, SEVENS, deck=cs.shuffled(61))
    with refused(cs.DeckError, "drill"):
        cs.deal(1, cs.Rules(drill={13}), deck=cs.shuffled(0))


@pytest.mark.parametrize(
    ("data", "facts"),
    [
        ({"cards": 0}, "cards|1 to 52"),
        ({"cards": 53}, "cards|1 to 52"),
        ({"cards": "13"}, "cards|whole number"),
        ({"drill": 7}, "drill|[7, 8]"),
        ({"drill": "7"}, "drill|[7, 8]"),
        ({"drill": [14]}, "drill|1 to 13"),
        ({"then": [{"cards": 0}]}, "round 2|cards"),
        ({"then": [{"drill": [7]}]}, "round 2|whole game"),
    ],
)
def test_a_level_with_bad_cards_or_ranks_is_refused(data, facts):
    with refused(cs.LoadError, *facts.split("|")):
        cs.Rules.from_data(data)


def test_there_is_one_way_to_have_no_drill():
    assert cs.Rules(drill=None) == cs.Rules(drill=[], cards=52) == cs.Rules()


@pytest.mark.parametrize("rules", [QUICK, cs.Rules(drill={7}), cs.Rules().then(cards=5)])
def test_they_need_save_format_5(rules):
    game = cs.finish(cs.deal(61, rules))
    save = json.loads(cs.dumps(game))
    assert (save["format"], cs.loads(json.dumps(save))) == (5, game)
    assert cs.Rules.from_data(rules.to_data()) == rules
    jsonschema.validate(save, SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(save | {"format": 4}, SCHEMA)


def test_a_view_from_an_earlier_release_is_of_52_cards():
    view = cs.view(cs.deal(0))
    data = cs.to_data(view)
    del data["cards"]
    assert cs.from_data(data) == view


def test_short_rounds_have_their_own_table_and_are_no_best_round():
    stats = Stats()
    for rules in (QUICK, cs.Rules(cards=13, rounds=2), cs.Rules()):
        stats = stats.record(cs.finish(cs.tick(cs.deal(61, rules), rules.cards * SECOND)))
    assert [each.won for each in stats.results] == [True, False, True]
    assert [each.score for each in stats.high_scores(QUICK)] == [13]
    assert stats.best_round == 52 * SECOND
    assert Stats.loads(stats.dumps()) == stats


def test_a_drill_leaves_no_result():
    stats = Stats().record(cs.finish(cs.deal(61)))
    for game in (cs.finish(in_round(3, SEVENS)), cs.resign(steps(cs.deal(0, SEVENS), 4))):
        assert stats.record(game) == stats


def test_a_profile_keeps_a_drill_but_does_not_count_it_or_its_deck():
    store = stores.Memory()
    for _ in range(2):
        with Profile.of(store, "ann") as profile:
            session = profile.new_game(SEVENS, seed=61)
            session.pick(cs.hint(session.game))
            assert not session.assisted
            session.hint()
    with Profile.of(store, "ann") as profile:
        profile.new_game(cs.Rules(), seed=0)
        assert profile.stats.played == 0
    with store.open("ann") as entries:
        assert not [key for key in entries if key.startswith("deck/")]


def test_a_profile_loads_rounds_of_different_lengths():
    store = stores.Memory()
    with Profile.of(store, "ann") as profile:
        session = profile.new_game(cs.Rules(cards=2).then(cards=3), seed=61)
        while session.game.round < 3:
            session.apply(
                cs.NextRound() if session.game.phase.ended else cs.best_move(session.game)
            )
    with Profile.of(store, "ann") as profile:
        assert (profile.stats.results[0].right, profile.problems) == (5, [])


@pytest.mark.parametrize("variant", cs.Variant)
@pytest.mark.parametrize("others", [{"cards": 45}, {"cards": 9, "winnable": True}, {"drill": {7}}])
def test_a_simulation_is_what_best_play_gives(variant, others):
    rules = cs.Rules(variant=variant, **others)
    ends = [cs.view(cs.finish(cs.deal(seed, rules))) for seed in range(60)]
    result = analysis.simulate(range(60), rules)
    assert result.histogram == Counter(end.placed for end in ends)
    assert result.wins == sum(end.phase is Phase.WON for end in ends)


@pytest.mark.parametrize("variant", cs.Variant)
def test_the_chance_of_a_short_round_is_what_a_simulation_finds(variant):
    rules = cs.Rules(variant=variant, cards=48)
    chance = analysis.win_chance(cs.deal(0, rules))
    assert analysis.simulate(range(10_000), rules).win_rate == pytest.approx(chance, abs=0.015)
    assert analysis.win_chance(cs.deal(0, attrs.evolve(rules, drill={7}))) == 1
    assert analysis.win_chance(cs.deal(0, attrs.evolve(rules, cards=4))) == 1


def test_a_king_swapped_onto_other_cards_may_still_win_a_short_round():
    expected, wins = Fraction(0), 0
    for seed in range(400):
        game = cs.deal(seed, cs.Rules(variant="watch", cards=44))
        while game.phase in (Phase.REVEAL, Phase.PLACE):
            game = cs.step(game)
        if game.phase is Phase.CHOOSE:
            game = cs.choose(game, cs.hint(game), 0)
            expected += analysis.win_chance(game)
            wins += cs.finish(game).phase is Phase.WON
    assert wins > 20
    assert wins == pytest.approx(expected, abs=15)


@pytest.mark.parametrize("variant", cs.Variant)
@pytest.mark.parametrize("cards", [1, 4, 5, 8, 9, 30, 51])
def test_an_example_is_found_in_each_phase_that_a_short_round_has(variant, cards):
    rules, is_classic = cs.Rules(variant=variant, cards=cards), variant is cs.Variant.CLASSIC
    never = {Phase.CHOOSE: is_classic or cards <= 4, Phase.LOST: cards <= (4 if is_classic else 8)}
    for phase in Phase:
        if never.get(phase):
            with refused(ValueError, "never reach"):
                testing.game_in(phase, rules)
            continue
        assert testing.game_in(phase, rules).phase is phase
        assert testing.game_in(phase, rules, before=min(max(2 * cards - 3, 0), 100)).round == 1
    with refused(ValueError, "before"):
        testing.game_in(Phase.WON, rules, before=2 * cards + 1)


def test_rules_whose_rounds_differ_in_length_pass_the_check():
    testing.check_rules(SEVENS.then(cards=3), games=3)


def test_no_loop_blocks_a_round_that_ends_before_it():
    for cards, count in [(42, 0), (43, 2)]:
        for game in cs.history(cs.finish(cs.deal(0, cs.Rules(cards=cards)))):
            assert len(ui.loops(cs.view(game), cs.peek(game))) == count


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (QUICK, "Level 1, Classic, 13 cards"),
        (cs.Rules(cards=1), "Level 1, Classic, one card"),
        (SEVENS, "Drill: 7 o'clock"),
        (cs.Rules(drill={13, 7}), "Drill: 7 o'clock, the centre"),
        (cs.Rules.level(2, drill=range(1, 12)), "Drill: finding the hours"),
        (cs.Rules.level(3, drill=range(1, 12)), "Drill: finding the hours after turns"),
    ],
)
def test_their_names(rules, name):
    assert ui.describe(rules) == name


def test_a_drill_says_what_it_is_for_as_it_starts():
    purpose = "This drill is practice at finding 7 o'clock."
    assert purpose in ui.whats_new(SEVENS, 1)
    assert purpose not in ui.whats_new(SEVENS, 2)
    assert ui.instructions(SEVENS)[0].startswith(purpose)
    assert ui.instructions(SEVENS)[2].endswith("3 rounds to win the game. Every round can be won.")


def test_a_round_of_another_length_is_announced():
    assert ui.whats_new(QUICK.then(cards=52), 2) == "Place 52 cards to win this round."


@pytest.mark.parametrize(
    "rules",
    [
        QUICK,
        SEVENS,
        cs.Rules(cards=1, rounds=1),
        cs.Rules(cards=30, variant="watch"),
        cs.Rules(cards=12, drill=range(1, 12)),
        cs.Rules.level(3, cards=12, drill=range(1, 12)),
    ],
)
def test_no_words_take_a_short_round_for_a_whole_one(rules):
    games = [cs.deal(0, rules), testing.game_in(Phase.WON, rules)]
    if rules.cards > 12:
        games.append(testing.game_in(Phase.LOST, rules))

    def words(wording):
        said = [*ui.instructions(rules, wording=wording), ui.describe(rules, wording=wording)]
        said += [ui.lesson(game, wording=wording) for game in games]
        return said + [ui.describe(cs.view(game), wording=wording) for game in games]

    for untrue in ("52", "Every card", "Most deals"):
        assert untrue not in " ".join(words(None))
    assert not english_in(words(GERMAN))
