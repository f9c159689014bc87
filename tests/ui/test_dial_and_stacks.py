"""The clock face, the stacks, and what they cost a reply."""

import json
import math
import re
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given

import clock_solitaire as cs
from clock_solitaire import testing, ui, web
from clock_solitaire.session import Session
from examples.german import GERMAN

from ..helpers import PACK
from ..web.client import Tab

START = cs.view(cs.deal(61))


def part(view, attribute, **options):
    return ElementTree.fromstring(ui.svg(view, **options)).find(f".//*[@{attribute}]")


@given(testing.games())
def test_the_clock_face_is_the_same_in_every_game(game):
    faces = [ElementTree.tostring(part(view, "data-dial")) for view in (cs.view(game), START)]
    assert faces[0] == faces[1]


def test_the_clock_face_looks_the_same_from_all_twelve_sides():
    counts = set()
    for ring in part(START, "data-dial"):
        assert ring.tag.endswith("}circle")
        assert not {"cx", "cy", "transform"} & set(ring.keys())
        if dashes := ring.get("stroke-dasharray"):
            length = float(ring.get("pathLength"))
            assert length == pytest.approx(2 * math.pi * float(ring.get("r")), abs=0.5)
            counts.add(round(length / sum(map(float, dashes.split())), 3))
    assert counts == {12, 60}


def drawn_pile(face_up, face_down, **options):
    pile = attrs.evolve(START.piles[1], face_up=tuple(face_up), face_down=face_down)
    view = attrs.evolve(START, piles=(START.piles[0], pile, *START.piles[2:]))
    return part(view, "data-position='1'", **options)[0]


@pytest.mark.parametrize("faces", [True, False])
def test_a_pile_shows_an_edge_for_each_of_its_cards(faces):
    for up, down in [(0, 1), (0, 4), (1, 3), (2, 1), (3, 1), (4, 0), (4, 1)]:
        pile = drawn_pile(PACK[:up], down, faces=faces, theme=ui.Theme(card="ivory"))
        paper = pile.find("{*}path[@fill='ivory']")
        assert len(set(re.findall("M[^M]+", paper.get("d")))) == up + down


@pytest.mark.parametrize("face_down", [0, 2])
def test_every_hidden_face_is_drawn_alike(face_down):
    piles = {ElementTree.tostring(drawn_pile([card], face_down, faces=False)) for card in PACK}
    assert len(piles) == 1


def deck(shift):
    """Each hour holds the four cards of a later one. Clubs take most to draw, and come up last."""
    ranks = [(rank + shift) % 13 + 1 for rank in range(13)]
    suits = [cs.Suit.CLUBS, cs.Suit.SPADES, cs.Suit.HEARTS, cs.Suit.DIAMONDS]
    return [cs.Card(cs.Rank(rank), suit) for suit in suits for rank in ranks]


@pytest.mark.parametrize("labels", [[12], range(1, 13)], ids=["one mark", "twelve marks"])
@pytest.mark.parametrize(
    ("seed", "cards"),
    [(0, deck(1)), (0, deck(0)), (3, None), (13, None), (22, None)],
    ids=["longest faces", "twelve loops", "late loss", "long loop", "full piles"],
)
def test_the_largest_replies_are_at_most_30_kb(seed, cards, labels):
    session = Session(cs.deal(seed, cs.Rules(labels=labels), deck=cards))

    class Server:
        def handle(self, message):
            return web.handle(session, message, wording=GERMAN)

    tab = Tab(Server())
    reply = tab.send("open")
    name, sizes = reply["setup"]["name"], []
    while "pick" in reply["actions"]:
        tab.state = reply
        reply = tab.send("pick", position=tab.right_pile(), setup=name)
        sizes.append(len(json.dumps(reply)))
    if "why" in reply["actions"]:
        reply = tab.send("why", seen=reply["seen"], setup=name)
        assert "data-loop" in reply["svg"]
        sizes.append(len(json.dumps(reply)))
    assert max(sizes) <= 30_000
