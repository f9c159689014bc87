"""What is true of every game, whatever its rules and moves."""

import contextlib
import pickle

from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import PACK, of_kind


@given(testing.games())
def test_each_of_the_52_cards_is_in_exactly_one_place(game):
    view = cs.view(game)
    cards = [card for pile in view.piles for card in pile.face_up]
    cards += [card for pile in cs.peek(game).values() for card in pile]
    cards += [view.card] if view.card else []
    assert (len(cards), set(cards)) == (52, set(PACK))


@given(testing.decks() | testing.decks(winnable=True), st.integers(1, 3))
def test_a_classic_round_ends_at_the_fourth_king_and_is_won_if_that_is_the_last_card(deck, level):
    game = cs.finish(cs.deal("any", cs.Rules.level(level), deck=deck))
    ranks = [event.card.rank for event in of_kind(cs.Placed, game)]
    assert (ranks.count(cs.Rank.KING), ranks[-1]) == (4, cs.Rank.KING)
    assert game.phase is (cs.Phase.WON if len(ranks) == 52 else cs.Phase.LOST)


@given(testing.games(), testing.moves())
def test_a_move_leaves_its_game_as_it_was_and_always_gives_the_same_new_one(game, move):
    twin = pickle.loads(pickle.dumps(game))
    with contextlib.suppress(cs.IllegalMoveError, *([cs.DeckError] if game.rules.drill else [])):
        assert cs.apply(game, move) == cs.apply(twin, move)
    assert (game, cs.view(game), cs.peek(game)) == (twin, cs.view(twin), cs.peek(twin))
