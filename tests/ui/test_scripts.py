"""Words in scripts that are wide, or that run from right to left."""

import unicodedata

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, ui

from ..helpers import misplace

WIDE = {"label.score": "得点", "label.round": "ラウンド", "symbol.jack": "士", "jack": "時" * 30}


def width(text):
    return sum(1 + (unicodedata.east_asian_width(char) == "W") for char in text)


@pytest.mark.parametrize("score", ["得点", "Sco\N{COMBINING ACUTE ACCENT}re"])
def test_the_columns_of_the_text_board_line_up(score):
    game = cs.reveal(cs.deal(61))
    lines = ui.text(cs.view(game), wording=WIDE | {"label.score": score}).splitlines()
    lines = [unicodedata.normalize("NFC", line) for line in lines]
    assert len({width(line.rpartition(" ")[0]) for line in lines[1:5]}) == 1
    assert len({width(line) for line in lines[8:13]}) == 1  # The card in hand.
    assert max(map(width, lines)) <= 79


def test_a_wide_symbol_fits_its_pile():
    view = cs.view(cs.step(cs.reveal(cs.deal(61))))
    usual, wide = (ui.text(view, wording=each) for each in (None, {"symbol.jack": "士"}))
    assert list(map(width, wide.splitlines())) == list(map(width, usual.splitlines()))


def test_only_right_to_left_words_get_marks_of_direction():
    game, hebrew = misplace(cs.reveal(cs.deal(61))), {"misplaced": "שגוי ({points:+}) {card}"}
    assert "(\u2066-5\u2069)" in ui.describe(game.events[-1], wording=hebrew)
    assert ui.describe(game.events[-1], wording={"misplaced": "Öl ({points:+})"}) == "Öl (-5)"
    assert ui.review_svg(analysis.review(cs.finish(game))).count("\u2068") == 0
