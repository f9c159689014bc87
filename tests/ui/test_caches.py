"""What the drawing remembers is never out of date, and is bounded."""

import gc
import itertools
import sys

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing, ui

COLOURS = [each.name for each in attrs.fields(ui.Theme) if each.name not in ("loops", "art")]
IN_PLAY = cs.view(cs.history(cs.finish(cs.deal(61)))[41])


def caches():
    modules = [each for name, each in sys.modules.items() if name.startswith("clock_solitaire.ui")]
    things = [thing for module in modules for thing in vars(module).values()]
    return {thing for thing in things if hasattr(thing, "cache_clear")}


def drawn_afresh(view, **options):
    for cache in caches():
        cache.cache_clear()
    return ui.svg(view, **options)


def own_art(card):
    return f"/cards/{card}.png"


CHANGES = [
    *({"theme": ui.Theme(**{name: "plum"})} for name in COLOURS),
    {"theme": ui.Theme(art=own_art)},
    {"wording": {"position": "Stapel {number}", "symbol.jack": "B", "symbol.queen": "D"}},
    {"shape": "rows"},
    {"faces": True},
    {"faces": False},
]


@given(testing.games(), st.sampled_from(CHANGES))
def test_a_board_is_the_same_whatever_was_drawn_before(game, options):
    view = cs.view(game)
    expected = drawn_afresh(view, **options)
    drawn_afresh(view)
    for other in CHANGES:
        if other != options:
            ui.svg(view, **other)
    assert ui.svg(view, **options) == expected


@pytest.mark.parametrize("key", ["position", "pile.marked", "symbol.jack", "label.score"])
def test_a_wording_may_change_its_words_between_two_drawings(key):
    words = {}
    for wording in (words, {key: lambda **values: words[key]}):
        for said in ("Xa", "Xb"):
            words[key] = said
            assert said in ui.svg(IN_PLAY, wording=wording)


def test_art_may_change_its_urls_between_two_drawings():
    folder = "old"
    theme = ui.Theme(art=lambda card: f"/{folder}/{card}.png")
    old = ui.svg(IN_PLAY, theme=theme)
    folder = "new"
    assert ui.svg(IN_PLAY, theme=theme) == old.replace("/old/", "/new/") != old


@pytest.mark.thorough
def test_ever_new_themes_art_and_wordings_take_no_more_memory():
    numbers = itertools.count(100_000)

    def blocks_after(drawings):
        for number in itertools.islice(numbers, drawings):
            colours = dict.fromkeys(COLOURS, f"#{number}")
            theme = ui.Theme(**colours, art=lambda card, number=number: f"/{number}/{card}")
            ui.svg(IN_PLAY, theme=theme, wording={"position": f"{number} {{number}}"})
        gc.collect()
        return sys.getallocatedblocks()

    full = blocks_after(300)
    assert blocks_after(150) < full + 1000
