"""Why a deal was lost: the loops, their words and their picture."""

import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, Position, analysis, testing, ui
from examples.german import GERMAN

from ..helpers import PACK, english_in, of_kind, refused

LOST = cs.finish(cs.deal(0))


def loops(game):
    return ui.loops(cs.view(game), cs.peek(game))


def picture(game, **options):
    return ElementTree.fromstring(ui.svg(cs.view(game), peek=cs.peek(game), **options))


def test_a_game_is_solved_for_the_deck_of_its_round_on_its_own_dial():
    game = cs.next_round(cs.finish(cs.deal(61)), deck=cs.shuffled(0))
    assert analysis.solve(cs.finish(game)) == analysis.solve(cs.shuffled(0))
    assert analysis.solve(cs.rotate(game, 5)).loops[1] == (Position(9).turned(5),)


@given(testing.games())
def test_each_loop_is_real_and_is_one_of_the_deals_own(game):
    view, hidden = cs.view(game), cs.peek(game)
    for loop in loops(game):
        assert loop in analysis.solve(game).loops
        leads_to = [view.position_of(hidden[pile][-1].rank) for pile in loop]
        assert leads_to == [*loop[1:], loop[0]]
    drawn = [each.get("data-loop") for each in picture(game).iterfind(".//*[@data-loop]")]
    assert drawn == [" ".join(str(pile.value) for pile in loop) for loop in loops(game)]


@given(st.integers(), st.sampled_from(cs.Variant))
def test_best_play_is_blocked_by_every_loop_that_the_second_chance_left(seed, variant):
    game = cs.finish(cs.deal(seed, cs.Rules.level(3, variant=variant)))
    assert bool(loops(game)) == (game.phase is Phase.LOST)
    assert 0 <= len(analysis.solve(game).loops) - len(loops(game)) <= len(of_kind(cs.Chosen, game))


@pytest.mark.parametrize("variant", ["watch", "relaxed"])
def test_a_loop_is_gone_as_soon_as_the_second_chance_breaks_it(variant):
    game = next(
        g
        for g in cs.history(cs.finish(cs.deal(0, cs.Rules(variant=variant))))
        if g.phase is Phase.CHOOSE
    )
    five, alone = loops(game)
    depth = -1 if variant == "watch" else 0
    assert loops(cs.choose(game, Position(9), depth)) == (five,)
    assert loops(cs.choose(game, Position(10), depth)) == (alone,)


def test_no_loop_is_blamed_for_another_kind_of_loss():
    game = cs.resign(cs.deal(0))
    assert loops(game) == ()
    assert "loop" not in ui.explain(cs.view(game), cs.peek(game), numbers=False)


@given(testing.games(), st.sampled_from(["dial", "rows"]))
def test_the_picture_shows_every_face_down_card(game, shape):
    root = picture(game, shape=shape)
    for position, cards in cs.peek(game).items():
        pile = root.find(f".//*[@data-position='{position.value}']")
        assert all(ui.describe(card) in pile.get("aria-label") for card in cards)
        if cards:
            assert sorted(pile.itertext()) == sorted(card.rank.symbol for card in cards)


@given(st.sampled_from(Position), st.sampled_from(Position), st.sampled_from(["dial", "rows"]))
def test_an_arrow_runs_from_one_label_to_the_other(start, end, shape):
    layout = ui.Layout(600, 600, shape=shape)
    line, (tip, *_) = layout.arrow(start, end)
    reach = 0.4 * layout.hand.height
    assert math.dist(line[0], layout.label(start)) < reach
    assert math.dist(tip, layout.label(end)) < reach


def test_a_solution_and_a_loss_are_put_into_words():
    assert "all 52" in ui.describe(analysis.solve(cs.shuffled(61)))
    assert re.search(
        r"after 42 cards.*pile 5, pile 10\. Pile 9 waits", ui.describe(analysis.solve(LOST))
    )
    assert "three of diamonds is at the bottom of pile 1, and belongs on pile 3" in ui.explain(
        cs.view(LOST), cs.peek(LOST)
    )
    for numbers in (True, False):
        options = {"wording": GERMAN, "numbers": numbers}
        said = (
            ui.describe(analysis.solve(LOST), **options),
            ui.explain(cs.view(LOST), cs.peek(LOST), **options),
        )
        assert not english_in([*said, *picture(LOST, wording=GERMAN).itertext()])
        assert bool(re.search(r"Stapel \d", " ".join(said))) == numbers


def test_the_cards_of_another_game_are_refused():
    with refused(ValueError, "same game"):
        ui.svg(cs.view(LOST), peek=cs.peek(cs.deal(0)))
    with refused(TypeError, "peek"):
        ui.svg(cs.view(LOST), peek=True)


def test_a_game_and_a_view_draw_themselves_in_jupyter_and_show_only_the_view():
    game, twin = cs.deal("a"), cs.deal("b", deck=PACK)
    assert (
        game._repr_svg_()
        == twin._repr_svg_()
        == cs.view(game)._repr_svg_()
        == ui.svg(cs.view(game))
    )
