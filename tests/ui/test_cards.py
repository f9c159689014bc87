"""The cards that the SVG draws, and a host's own."""

import itertools
import math
from xml.etree import ElementTree

import pytest
from hypothesis import given

import clock_solitaire as cs
from clock_solitaire import testing, ui

from ..helpers import PACK, refused


def held(card):
    game = cs.reveal(cs.deal(0, deck=[*(each for each in PACK if each != card), card]))
    return ElementTree.fromstring(ui.svg(cs.view(game))).find(".//*[@data-hand]")


def test_a_number_card_has_that_many_pips_and_each_court_card_its_own_picture():
    outlines = {card: "".join(part.get("d", "") for part in held(card).iter()) for card in PACK}
    for card in PACK:
        pips = outlines[card].count(ui.suit_path(card.suit)[1:]) - 1  # One is in the corner.
        assert pips == (card.rank if card.rank <= 10 else 0)
    assert len(set(outlines.values())) == 52


def test_one_card_is_drawn_as_on_the_board():
    for card in PACK:
        alone = ElementTree.fromstring(ui.card_svg(card, size=100))
        outlines = [path.get("d") for path in alone.iterfind(".//{*}path")]
        assert outlines == [path.get("d") for path in held(card).iterfind(".//{*}path")]
        assert (alone.get("width"), alone.get("height")) == ("100", "140")
    assert ">B<" in ui.card_svg(cs.as_card("JD"), wording={"symbol.jack": "B"})
    with refused(TypeError, "card"):
        ui.card_svg("JD")


@given(testing.games())
def test_art_is_asked_only_for_the_faces_that_may_be_shown(game):
    asked, view = set(), cs.view(game)
    ui.svg(view, theme=ui.Theme(art=lambda card: asked.add(card) or "x"))
    placed = {card for pile in view.piles for card in pile.face_up}
    assert view.card is None or view.card in asked
    assert asked <= {None, view.card} | (placed if ui.shows_faces(view) else set())


def test_a_url_stays_text():
    url, view = '"/><script>alert(1)</script>&', cs.view(cs.deal(61))
    root = ElementTree.fromstring(ui.svg(view, theme=ui.Theme(art=lambda card: url)))
    assert [image.get("href") for image in root.findall(".//{*}image")] == [url] * 13
    with refused(TypeError, "art"):
        ui.Theme(art="cards/")
    with refused(TypeError, "URL"):
        ui.svg(view, theme=ui.Theme(art=lambda card: None))


@pytest.mark.parametrize("shape", ["dial", "rows"])
def test_every_arrow_has_a_shaft_that_is_longer_than_its_head(shape):
    layout = ui.Layout(640, 640, shape=shape)
    for start, end in itertools.product(list(cs.Position)[1:], repeat=2):
        line, head = layout.arrow(start, end)
        assert sum(map(math.dist, line, line[1:])) > math.dist(line[-1], head[0])
