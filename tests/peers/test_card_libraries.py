"""Other libraries' cards, and the embedding guide's recipe for each."""

import re

import pytest

import clock_solitaire as cs

from ..helpers import PACK, ROOT, refused

TEN = cs.Card(cs.Rank.TEN, cs.Suit.HEARTS)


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


def test_the_recipe_for_treys_gives_the_order_in_which_it_draws():
    treys = pytest.importorskip("treys")
    deck = treys.Deck()
    with refused(cs.DeckError, "card 1", "treys"):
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
    with refused(cs.DeckError, "jokers"):
        cs.as_deck(pydealer.Deck(jokers=True, num_jokers=1))


def test_rlcards_cards_are_read():
    utils = pytest.importorskip("rlcard.utils")
    theirs = utils.init_standard_deck()
    assert list(map(str, cs.as_deck(theirs))) == [card.rank + card.suit for card in theirs]
    with refused(cs.DeckError, "card 53", "jokers"):
        cs.as_deck(utils.init_54_deck())
