import pickle
import re

from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis, testing

from ..helpers import misplace, steps


@given(testing.decks(), st.sampled_from(cs.Variant), st.integers(0, 104), st.data())
def test_the_same_visible_history_gives_the_same_views_events_and_advice(
    deck, variant, moves, data
):
    rules = cs.Rules(variant=variant)
    states = cs.history(cs.finish(cs.deal("one", rules, deck=deck)))
    game = states[: moves + 1][-1]
    unseen = set(deck) - {getattr(event, "card", None) for event in game.events}
    others = iter(data.draw(st.permutations([card for card in deck if card in unseen])))
    other_deck = [next(others) if card in unseen else card for card in deck]
    twin = steps(cs.deal("two", rules, deck=other_deck), states.index(game))
    assert (cs.view(twin), twin.events, repr(twin)) == (cs.view(game), game.events, repr(game))
    assert analysis.win_chance(twin) == analysis.win_chance(game)
    if game.phase in (cs.Phase.PLACE, cs.Phase.CHOOSE):
        assert cs.hint(twin) is cs.hint(game)


def test_a_policy_is_not_shown_the_seed():
    shown = []

    def spy(*arguments):
        for argument in arguments:
            names = [name for name in dir(argument) if not name.startswith("__")]
            shown.extend([argument, *(getattr(argument, name) for name in names)])
        return 0

    cs.finish(cs.deal("swordfish", cs.Rules(scoring=spy, rotation=spy)))
    cs.place(cs.reveal(cs.deal("swordfish", cs.Rules(mistake_rotation=spy))), cs.Position(1))
    assert {cs.Attempt, cs.Turn, cs.Dice} <= set(map(type, shown))
    assert "swordfish" not in repr(shown)


def test_pickled_views_and_events_do_not_carry_the_game():
    game = steps(cs.deal("swordfish"), 5)
    assert b"swordfish" in pickle.dumps(game)
    assert b"swordfish" not in pickle.dumps((game.events, cs.view(game)))


@given(testing.games(), testing.moves())
def test_no_move_shows_a_card_that_is_still_face_down(game, move):
    try:
        after = cs.apply(game, move)
        shown = after.events[len(game.events) :], cs.view(after), after.moves, after
    except (cs.IllegalMoveError, cs.DeckError) as error:  # A drill refuses most decks.
        after, shown = game, error
    hidden = {str(card) for pile in cs.peek(after).values() for card in pile}
    assert hidden.isdisjoint(re.findall(r"\b\w\w\b", repr(shown)))


def test_a_move_says_whether_it_holds_a_deck_but_not_what_that_is():
    assert (repr(cs.NextRound()), repr(cs.NextRound(cs.shuffled(0)))) == (
        "NextRound()",
        "NextRound(deck=<hidden>)",
    )


@given(testing.decks(), st.sampled_from(cs.Variant), st.integers(1, 104), st.data())
def test_games_that_differ_only_in_hidden_cards_give_policies_equal_arguments(
    deck, variant, moves, data
):
    def arguments(seed, deck):
        shown = []

        def spy(argument, dice=None):
            shown.append(argument)
            return len(argument.events) % 3

        rules = cs.Rules(variant=variant, scoring=spy, rotation=spy, mistake_rotation=spy)
        game = cs.deal(seed, rules, deck=deck)
        for number in range(moves):
            if game.phase is cs.Phase.PLACE and number % 5 == 0:
                game = misplace(game)
            game = game if game.phase.ended else cs.step(game)
        return shown, game

    ours, game = arguments("swordfish", deck)
    unseen = set(deck) - {getattr(event, "card", None) for event in game.events}
    others = iter(data.draw(st.permutations([card for card in deck if card in unseen])))
    theirs, _ = arguments("another", [next(others) if card in unseen else card for card in deck])
    assert ours == theirs == pickle.loads(pickle.dumps(ours))
    assert b"swordfish" not in pickle.dumps(ours)
