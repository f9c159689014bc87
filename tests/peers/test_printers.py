"""Pretty-printers must not show what a repr hides."""

import re

import pytest
from hypothesis.vendor import pretty as hypothesis_pretty

import clock_solitaire as cs

from ..helpers import PACK


def test_rich_prints_no_more_than_repr_does():
    pretty = pytest.importorskip("rich.pretty")
    assert (
        pretty.pretty_repr(cs.deal("a")) == "Game(round=1, phase=<Phase.REVEAL: 'reveal'>, score=0)"
    )


def test_nothing_that_holds_a_supplied_deck_prints_it():
    printers = [repr, str, pytest.importorskip("rich.pretty").pretty_repr, hypothesis_pretty.pretty]
    printers.append(pytest.importorskip("IPython.lib.pretty").pretty)
    game = cs.next_round(cs.finish(cs.deal("swordfish", deck=cs.shuffled(61))), deck=PACK)
    for thing in (game, game.moves, game.events[-1], cs.history(game), cs.NextRound(PACK)):
        for printer in printers:
            assert not re.search(r"Card|Rank|\b[AK]S\b|swordfish", printer(thing))
