import pytest

import clock_solitaire as cs

from ..helpers import PACK, refused


def test_a_card_is_two_ascii_characters():
    assert list(map(str, PACK)) == [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


def test_symbols_are_those_printed_on_cards():
    assert " ".join(rank.symbol for rank in cs.Rank) == "A 2 3 4 5 6 7 8 9 10 J Q K"
    assert [suit.symbol for suit in cs.Suit] == ["♣", "♦", "♥", "♠"]
    assert [suit.is_red for suit in cs.Suit] == [False, True, True, False]


def test_a_card_is_built_from_a_rank_and_a_suit_only():
    with refused(TypeError, "rank", "as_card"):
        cs.Card(10, cs.Suit.HEARTS)
    with refused(TypeError, "suit", "as_card"):
        cs.Card(cs.Rank.TEN, "H")


def test_a_position_is_not_a_number():
    assert cs.Position(4) != 4
    assert cs.Position(4) != cs.Rank.FOUR
    with refused(ValueError, "13"):
        cs.Position(13)
    with refused(TypeError, "position", "str"):
        cs.Position("4")


@pytest.mark.parametrize(
    ("start", "steps", "end"), [(1, 11, 12), (12, 1, 1), (2, -3, 11), (0, 5, 0)]
)
def test_positions_turn_round_the_centre(start, steps, end):
    assert cs.Position(start).turned(steps) is cs.Position(end)


def test_positions_turn_by_whole_steps():
    with refused(TypeError, "steps", "float"):
        cs.Position(1).turned(0.5)
