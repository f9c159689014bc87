"""The widget and its documentation, which need anywidget."""

import pytest

import clock_solitaire as cs

from ..helpers import ROOT, refused
from ..project.documents import check_docstrings, check_page

pytest.importorskip("anywidget")

from clock_solitaire.notebook import Board


def test_its_examples_run():
    check_docstrings("clock_solitaire.notebook._board")
    check_page(ROOT / "docs" / "browser.rst")


def test_a_board_starts_the_clock_only_of_a_game_that_is_begun():
    fresh, begun = Board(cs.deal(61)), Board(cs.step(cs.step(cs.deal(61))))
    assert (bool(fresh.game.elapsed), bool(begun.game.elapsed)) == (False, True)
    with refused(TypeError, "Game"):
        Board(cs.view(cs.deal(61)))
