"""Cards and decks as other programs hold them."""

import enum
import itertools
import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import PACK, refused

TEN = cs.Card(cs.Rank.TEN, cs.Suit.HEARTS)
Numbered = enum.IntEnum("Numbered", ["TEN", "HEARTS", "OTHER"])
Lettered = enum.Enum("Lettered", {"X": "T", "Y": "h"})

SPELLINGS = (
    "TH|Th|th|10h|HT|H10|10♥|♡10|0H|T❤|10♥\ufe0f|🂺| TH\n|'TH'|[T♥]|ten of hearts|10 of Hearts|"
    "TEN OF HEART|ten hearts|hearts 10|10 ♥|T of H|10_of_hearts|ten-of-hearts|10-H|hearts_10|"
    "TEN OF HEARTS (Th)|\ufeffT\u200bH"
)


@pytest.mark.parametrize(
    "thing",
    [
        *SPELLINGS.split("|"),
        TEN,
        {"code": "0H", "value": "10", "suit": "HEARTS", "image": "0H.png"},
        {"code": "0H"},
        {"Rank": "T", "Suit": " h ", 0: None},
        {"rank": 10, "suit": "♥", "value": "A", "code": 7},
        SimpleNamespace(rank="10", suit="Hearts", value="A"),
        SimpleNamespace(value="10", suit="Hearts"),
        SimpleNamespace(rank=Numbered.TEN, suit=Numbered.HEARTS),
        SimpleNamespace(rank=Lettered.X, suit=Lettered.Y),
        {"name": "Ten", "value": 0, "suit": "Hearts"},
        {"name": "Ten of Hearts", "value": 5},
        {"name": "my lucky card", "value": 10, "suit": "Hearts"},
        SimpleNamespace(face="ten", value=3, suit="Hearts"),
        ("10", "H"),
        ["hearts", 10],
        (Numbered.HEARTS, Numbered.TEN),
    ],
)
def test_the_ten_of_hearts_is_known_in_every_form(thing):
    assert cs.as_card(thing) == TEN


def test_every_card_is_read_in_every_style():
    for card in PACK:
        rank, suit = card.rank, card.suit
        outline = "♧♢♡♤"["♣♦♥♠".index(suit.symbol)]
        words = f"{rank.name} of {suit.name}"
        styles = [
            str(card),
            str(card)[::-1],
            rank.symbol + suit.symbol,
            outline + rank.symbol,
            words,
        ]
        assert {cs.as_card(text) for text in styles} == {card}
    assert cs.as_card("knave of spades") == cs.as_card("🂫") == cs.as_card("JS")
    assert cs.as_card("deuce of clubs") == cs.as_card((2, "C")) == cs.as_card("2C")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("JKR", "jokers"),
        ("🃏", "jokers"),
        ("Red Joker", "jokers"),
        ("??", "unknown card"),
        ("?", "unknown card"),
        ("10?", "suit is lost"),
        ("1H", "cut-off ten"),
        ("H1", "cut-off ten"),
        ("11H", "2 to 10"),
        ("S13", "2 to 10"),
        ("37", "bare number"),
        ("T\u041d", "CYRILLIC CAPITAL LETTER EN (U+041D)"),
        ("\u0391♠", "GREEK CAPITAL LETTER ALPHA (U+0391)"),
        ("\u212aH", "KELVIN SIGN (U+212A)"),
        ("A\u017f", "LATIN SMALL LETTER LONG S (U+017F)"),
        ("\uff21S", "FULLWIDTH LATIN CAPITAL LETTER A (U+FF21)"),
        ("ten of h\u0435arts", "CYRILLIC SMALL LETTER IE (U+0435)"),
        ("King's", "a rank and a suit"),
        ("JACK'S", "a rank and a suit"),
        ("A", "no suit"),
        ("hearts", "no rank"),
        ("TH 2C", "2 cards"),
        ("ThTh", "2 cards"),
        ("ten of hearts 2C", "2 cards"),
        ("10 H TH", "2 cards"),
        ("", "a rank and a suit"),
        ("TH x", "a rank and a suit"),
        ("aces", "a rank and a suit"),
        ("ThX", "a rank and a suit"),
        ("ten to hearts", "a rank and a suit"),
        ("\U0001f0ac", "a rank and a suit"),
        ("x" * 40, "a rank and a suit"),
    ],
)
def test_text_that_is_not_one_card_is_refused_with_the_cause(text, cause):
    with refused(cs.DeckError, f"{text!r}", f"{cause}"):
        cs.as_card(text)


@pytest.mark.parametrize(
    ("thing", "facts"),
    [
        (0, "an int|treys"),
        (" '1H' ", "'1H'|ace"),
        ({"rank": "T", "suit": 2}, "suit|number"),
        ({"rank": "T", "suit": Numbered.OTHER}, "suit|number"),
        ({"rank": 1, "suit": "H"}, "rank|number"),
        ({"rank": 11, "suit": "H"}, "rank|number"),
        ({"suit": "H"}, "rank|NoneType"),
        (SimpleNamespace(suit="H"), "rank|NoneType"),
        ({"rank": 2.0, "suit": "H"}, "rank|float"),
        (("1", "H"), "'1'|rank"),
        (("T", "cups"), "'cups'|suit"),
        (("T", "\u041d"), "suit|CYRILLIC CAPITAL LETTER EN"),
        (
            {"value": "JOKER", "suit": "RED"},
            "jokers",
        ),
        ({"name": "King", "rank": 10, "suit": "S"}, "name|KS|TS"),
        ({"name": "King of Clubs", "value": 10, "suit": "S"}, "name|KC"),
        ({"rank": "T"}, "'suit'"),
        (
            {"code": "AS", "value": "10", "suit": "HEARTS"},
            "code|AS|TH",
        ),
    ],
)
def test_an_unclear_object_is_refused_with_the_cause(thing, facts):
    with refused(cs.DeckError, *facts.split("|")):
        cs.as_card(thing)


def test_very_long_text_is_refused_and_not_quoted_whole():
    assert cs.as_card("TH".ljust(10_000)) == TEN
    with refused(cs.DeckError, "10,000") as refusal:
        cs.as_card("x" * 10_001)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("thing", [None, 1.5, ("T", "H", "x")])
def test_what_could_never_be_a_card_is_a_type_error(thing):
    with refused(TypeError, "card", f"{type(thing).__name__}"):
        cs.as_card(thing)


@given(st.text(max_size=6) | st.text("ATJK012hsc♥ of-_?", max_size=8))
def test_any_text_gives_a_card_or_a_deck_error(text):
    try:
        assert cs.as_card(text) in PACK
    except cs.DeckError as error:
        assert "is not a card: " in str(error)  # noqa: PT017


@given(testing.decks())
def test_a_deck_keeps_its_order(deck):
    text = " ".join(map(str, deck))
    for form in (deck, iter(text.split()), text, text.encode(), text.replace(" ", "")):
        assert cs.as_deck(form) == deck
    assert cs.deal("a", deck=text) == cs.deal("a", deck=deck)
    assert cs.NextRound(text) == cs.NextRound(text.encode()) == cs.NextRound(deck)


def test_missing_and_repeated_cards_are_named():
    with refused(cs.DeckError, "repeated: 3C TH", "missing: AC 2C"):
        cs.as_deck(["10h", "3c", *PACK[2:]])
    with refused(cs.DeckError, "51", "missing: KS"):
        cs.as_deck(PACK[:-1])
    with refused(cs.DeckError, "53", "repeated: AC"):
        cs.as_deck([*PACK, "AC"])
    with refused(cs.DeckError, "card 2", "'??'"):
        cs.as_deck(["AC", "??"])


def test_too_many_cards_are_refused_quickly():
    with refused(cs.DeckError, "520", "repeated: AC 2C"):
        cs.as_deck(PACK * 10)
    with refused(cs.DeckError, "more than 520"):
        cs.as_deck(itertools.cycle(PACK))
    with refused(cs.DeckError, "read_decks"):
        cs.as_deck((" ".join(map(str, PACK)) + "\n") * 2 + "AS ??")


@pytest.mark.parametrize("things", [set(PACK), dict.fromkeys(PACK), 52])
def test_a_deck_must_have_an_order(things):
    with refused(TypeError, "in order", f"{type(things).__name__}"):
        cs.as_deck(things)


def test_a_points_value_is_not_taken_for_the_rank():
    assert str(cs.as_card({"name": "King", "value": 10, "suit": "Spades"})) == "KS"


def test_a_letter_with_no_name_is_given_by_number():
    tangut = "\U00017000"
    with refused(cs.DeckError, f"{unicodedata.name(tangut, 'a letter')}", "U+17000"):
        cs.as_card(tangut)


def test_only_a_rank_can_have_lost_its_suit():
    with refused(cs.DeckError, "'what?'", "rank and a suit"):
        cs.as_card("what?")


@pytest.mark.parametrize("lowest", [0, 1, 2])
def test_no_game_is_dealt_from_ranks_that_a_program_numbers_in_its_own_way(lowest):
    deck = [(rank, suit) for suit in "CDHS" for rank in range(lowest, lowest + 13)]
    with refused(cs.DeckError, "number for its rank", "as text"):
        cs.deal(0, deck=deck)
