"""Cards and decks as other programs hold them."""

import enum
import itertools
import re
import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from .helpers import PACK, ROOT, raises

TEN = cs.Card(cs.Rank.TEN, cs.Suit.HEARTS)
ADVICE = (
    "programs number cards in different ways, so convert it to text first, "
    "as treys.Card.int_to_str does"
)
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
        ("JKR", "Clock is played without jokers"),
        ("🃏", "Clock is played without jokers"),
        ("Red Joker", "Clock is played without jokers"),
        ("??", "it stands for an unknown card, and every card must be known"),
        ("?", "it stands for an unknown card, and every card must be known"),
        ("10?", "its suit is lost, as happens to suit symbols in a legacy encoding: save as UTF-8"),
        ("1H", "1 could be an ace or a cut-off ten: write A or 10"),
        ("H1", "1 could be an ace or a cut-off ten: write A or 10"),
        ("11H", "ranks are A, 2 to 10, J, Q and K"),
        ("S13", "ranks are A, 2 to 10, J, Q and K"),
        ("37", "it is a bare number..."),
        ("T\u041d", "it has CYRILLIC CAPITAL LETTER EN (U+041D): retype it in plain Latin letters"),
        ("\u0391♠", "it has GREEK CAPITAL LETTER ALPHA (U+0391)..."),
        ("\u212aH", "it has KELVIN SIGN (U+212A)..."),
        ("A\u017f", "it has LATIN SMALL LETTER LONG S (U+017F)..."),
        ("\uff21S", "it has FULLWIDTH LATIN CAPITAL LETTER A (U+FF21)..."),
        ("ten of h\u0435arts", "it has CYRILLIC SMALL LETTER IE (U+0435)..."),
        ("King's", "write a rank and a suit..."),
        ("JACK'S", "write a rank and a suit..."),
        ("A", "it has no suit"),
        ("hearts", "it has no rank"),
        ("TH 2C", "it names 2 cards"),
        ("ThTh", "it names 2 cards"),
        ("ten of hearts 2C", "it names 2 cards"),
        ("10 H TH", "it names 2 cards"),
        ("", "write a rank and a suit, such as TH, 10h or ten of hearts"),
        ("TH x", "write a rank and a suit..."),
        ("aces", "write a rank and a suit..."),
        ("ThX", "write a rank and a suit..."),
        ("ten to hearts", "write a rank and a suit..."),
        ("\U0001f0ac", "write a rank and a suit..."),
        ("x" * 40, "write a rank and a suit..."),
    ],
)
def test_text_that_is_not_one_card_is_refused_with_the_cause(text, cause):
    with raises(cs.DeckError, f"{text!r} is not a card: {cause}"):
        cs.as_card(text)


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (0, f"an int is not a card: {ADVICE}"),
        (" '1H' ", "'1H' is not a card: 1 could be an ace..."),
        ({"rank": "T", "suit": 2}, "the card's suit is a number..."),
        ({"rank": "T", "suit": Numbered.OTHER}, "the card's suit is a number..."),
        ({"rank": 1, "suit": "H"}, "the card's rank is a number..."),
        ({"rank": 11, "suit": "H"}, "the card's rank is a number..."),
        ({"suit": "H"}, "a card's rank must be text, not NoneType"),
        (SimpleNamespace(suit="H"), "a card's rank must be text, not NoneType"),
        ({"rank": 2.0, "suit": "H"}, "a card's rank must be text, not float"),
        (("1", "H"), "'1' is not a rank: write A, 2 to 10, J, Q or K, or the rank's name"),
        (("T", "cups"), "'cups' is not a suit: write C, D, H or S, or the suit's name or symbol"),
        (("T", "\u041d"), "'\u041d' is not a suit: it has CYRILLIC CAPITAL LETTER EN..."),
        (
            {"value": "JOKER", "suit": "RED"},
            "'joker' is not a card: Clock is played without jokers",
        ),
        ({"name": "King", "rank": 10, "suit": "S"}, "the card's name says KS, but ... say TS"),
        ({"name": "King of Clubs", "value": 10, "suit": "S"}, "the card's name says KC..."),
        ({"rank": "T"}, "a card's mapping needs 'suit' with 'rank' or 'value', or else 'code'"),
        (
            {"code": "AS", "value": "10", "suit": "HEARTS"},
            "the card's code says AS, but its rank and suit say TH",
        ),
    ],
)
def test_an_unclear_object_is_refused_with_the_cause(thing, message):
    with raises(cs.DeckError, message):
        cs.as_card(thing)


def test_very_long_text_is_refused_and_not_quoted_whole():
    assert cs.as_card("TH".ljust(10_000)) == TEN
    with pytest.raises(cs.DeckError) as refusal:
        cs.as_card("x" * 10_001)
    assert str(refusal.value) == f"'{'x' * 37}...' is not a card: it is over 10,000 characters long"


@pytest.mark.parametrize("thing", [None, 1.5, ("T", "H", "x")])
def test_what_could_never_be_a_card_is_a_type_error(thing):
    wanted = "text, or an object or mapping with a rank and a suit"
    with raises(TypeError, f"a card must be {wanted}, not {type(thing).__name__}"):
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


def test_missing_and_repeated_cards_are_named():
    with raises(cs.DeckError, "a deck is 52 different cards; repeated: 3C TH; missing: AC 2C"):
        cs.as_deck(["10h", "3c", *PACK[2:]])
    with raises(cs.DeckError, "a deck is 52 different cards, not 51; missing: KS"):
        cs.as_deck(PACK[:-1])
    with raises(cs.DeckError, "a deck is 52 different cards, not 53; repeated: AC"):
        cs.as_deck([*PACK, "AC"])
    with raises(cs.DeckError, "card 2: '??' is not a card..."):
        cs.as_deck(["AC", "??"])


def test_too_many_cards_are_refused_quickly():
    with raises(cs.DeckError, "a deck is 52 different cards, not 520; repeated: AC 2C ..."):
        cs.as_deck(PACK * 10)
    with raises(cs.DeckError, "a deck has 52 cards, but this has more than 520"):
        cs.as_deck(itertools.cycle(PACK))
    with raises(cs.DeckError, "the text holds more than one deck: use read_decks"):
        cs.as_deck((" ".join(map(str, PACK)) + "\n") * 2 + "AS ??")


@pytest.mark.parametrize("things", [set(PACK), dict.fromkeys(PACK), 52])
def test_a_deck_must_have_an_order(things):
    with raises(
        TypeError, f"a deck must be cards in order, such as a list, not {type(things).__name__}"
    ):
        cs.as_deck(things)


def test_pokerkits_cards_are_read():
    pokerkit = pytest.importorskip("pokerkit")
    theirs = pokerkit.Deck.STANDARD
    expected = [repr(card).upper() for card in theirs]
    for form in (theirs, map(str, theirs), "\n".join(map(str, theirs)), repr(list(theirs))):
        assert list(map(str, cs.as_deck(form))) == expected
    with pytest.raises(cs.DeckError):
        cs.as_card(pokerkit.Card.UNKNOWN)


def recipe(library):
    """The embedding guide's expression for that library's deck, top card first."""
    guide = (ROOT / "docs" / "embedding.rst").read_text("utf-8")
    return re.search(rf"\* - {library}\n +- ``(.*?)``", guide)[1]


def test_a_points_value_is_not_taken_for_the_rank():
    assert str(cs.as_card({"name": "King", "value": 10, "suit": "Spades"})) == "KS"


def test_the_recipe_for_treys_gives_the_order_in_which_it_draws():
    treys = pytest.importorskip("treys")
    deck = treys.Deck()
    with raises(cs.DeckError, f"card 1: an int is not a card: {ADVICE}"):
        cs.as_deck(deck.cards)
    ours = cs.as_deck(eval(recipe("treys"), {"treys": treys, "deck": deck}))
    assert ours == cs.as_deck(map(treys.Card.int_to_str, deck.draw(52)))


def test_the_recipe_for_rlcard_gives_the_order_in_which_it_deals():
    numpy, holdem = map(pytest.importorskip, ["numpy", "rlcard.games.limitholdem"])
    dealer = holdem.Dealer(numpy.random.RandomState(0))
    ours = cs.as_deck(eval(recipe("RLCard"), {"dealer": dealer}))
    assert ours == cs.as_deck(dealer.deal_card() for _ in range(52))


def test_the_recipe_for_pokerkit_gives_the_order_in_which_it_deals():
    pokerkit = pytest.importorskip("pokerkit")
    steps = pokerkit.Automation.ANTE_POSTING, pokerkit.Automation.BET_COLLECTION
    steps += (pokerkit.Automation.BLIND_OR_STRADDLE_POSTING,)
    state = pokerkit.NoLimitTexasHoldem.create_state(steps, True, 0, (1, 2), 2, 200, 6)
    ours = cs.as_deck(eval(recipe("PokerKit"), {"state": state}))
    assert list(ours[:12]) == [cs.as_card(state.deal_hole().cards[0]) for _ in range(12)]


def test_the_recipe_for_pycarddeck_gives_the_order_in_which_it_draws():
    deck = pytest.importorskip("pyCardDeck").Deck()
    deck.load_standard_deck()
    deck.shuffle()
    ours = cs.as_deck(eval(recipe("pyCardDeck"), {"deck": deck}))
    assert ours == cs.as_deck(deck.draw() for _ in range(52))


def test_the_cards_of_eval7_endplay_and_phevaluator_are_read_as_text():
    eval7, types, ph = map(pytest.importorskip, ["eval7", "endplay.types", "phevaluator"])
    for card in PACK:
        text = str(card).capitalize()
        theirs = eval7.Card(text), types.Card(str(card)[::-1]), ph.Card(text)
        assert {cs.as_card(str(each)) for each in theirs} == {card}
    deck = eval7.Deck()
    deck.shuffle()
    ours = cs.as_deck(eval(recipe("eval7"), {"deck": deck}))
    assert ours == cs.as_deck(map(str, deck.deal(52)))


def test_pydealers_deck_is_read_and_deals_from_its_end():
    pydealer = pytest.importorskip("pydealer")
    theirs = pydealer.Deck()
    assert set(cs.as_deck(theirs)) == set(PACK)
    assert cs.as_card(pydealer.Card("10", "Hearts")) == TEN
    top_first = cs.as_deck(eval(recipe("pydealer"), {"deck": theirs}))
    assert top_first == cs.as_deck(theirs.deal(1)[0] for _ in range(52))
    with raises(cs.DeckError, "...without jokers"):
        cs.as_deck(pydealer.Deck(jokers=True, num_jokers=1))


def test_rlcards_cards_are_read():
    utils = pytest.importorskip("rlcard.utils")
    theirs = utils.init_standard_deck()
    assert list(map(str, cs.as_deck(theirs))) == [card.rank + card.suit for card in theirs]
    with raises(cs.DeckError, "card 53: ...without jokers"):
        cs.as_deck(utils.init_54_deck())


def test_a_quotation_is_cut_after_40_characters():
    with raises(cs.DeckError, "...") as refusal:
        cs.as_card("x" * 41)
    assert str(refusal.value).startswith(f"'{'x' * 37}...'")


def test_a_letter_with_no_name_is_given_by_number():
    tangut = "\U00017000"
    with raises(cs.DeckError, f"...it has {unicodedata.name(tangut, 'a letter')} (U+17000)..."):
        cs.as_card(tangut)


def test_only_a_rank_can_have_lost_its_suit():
    with raises(cs.DeckError, "'what?' is not a card: write a rank and a suit..."):
        cs.as_card("what?")
