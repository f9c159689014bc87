import itertools
import math
import re
from datetime import timedelta
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, Position, testing, ui

from ..helpers import SECOND, misplace, refused, steps

sizes = st.floats(1, 5000)
layouts = st.builds(
    ui.Layout, sizes, sizes, card_aspect=st.floats(0.2, 5), shape=st.sampled_from(["dial", "rows"])
)
JACK = cs.reveal(cs.deal(61))


def overlap(a, b):
    return (
        a.x < b.x + b.width
        and b.x < a.x + a.width
        and a.y < b.y + b.height
        and b.y < a.y + a.height
    )


def tree(view, **options):
    return ElementTree.fromstring(ui.svg(view, **options))


@given(layouts, st.floats(-12, 12))
@example(ui.Layout(1, 1, card_aspect=2), 0)
@example(ui.Layout(800, 600), 0.25)
def test_nothing_overlaps_or_leaves_the_board(layout, turn):
    turn = turn if layout.shape == "dial" else round(turn)
    rects = [layout.pile(position, turn) for position in Position] + [layout.hand]
    side = 0.3 * layout.hand.height
    for position in Position:
        x, y = layout.label(position, turn)
        rects.append(ui.Rect(x - side / 2, y - side / 2, side, side))
    assert not any(overlap(a, b) for a, b in itertools.combinations(rects, 2))
    for x, y, width, height in rects:
        assert 0 <= x <= x + width <= layout.width
        assert 0 <= y <= y + height <= layout.height
    assert layout.hand.width / layout.hand.height == pytest.approx(layout.card_aspect)


@given(layouts, st.sampled_from(Position))
def test_a_point_hits_the_pile_under_it(layout, position):
    x, y, width, height = layout.pile(position)
    assert layout.hit(x, y) is layout.hit(x + width, y + height) is position
    assert layout.hit(x - height / 1000, y) is None
    assert layout.hit(*layout.hand.center) is None
    assert layout.hit(math.nan, y) is None


@given(layouts, st.sampled_from(Position), st.integers(-12, 12))
def test_a_whole_step_of_a_turn_lands_on_the_next_pile(layout, position, steps):
    assert layout.pile(position, steps) == pytest.approx(layout.pile(position.turned(steps)))
    assert layout.pile(position, steps - 1e-9) == pytest.approx(
        layout.pile(position, steps), abs=1e-3
    )


def test_a_dial_is_a_clock_and_rows_read_like_a_page():
    dial, rows = ui.Layout(600, 400), ui.Layout(600, 400, shape="rows")
    assert dial.pile(Position.CENTER).center == pytest.approx((300, 200))
    assert dial.pile(Position(3)).center[0] > 400
    assert dial.pile(Position(12)).center[1] < 100
    in_order = sorted(Position, key=lambda at: (rows.pile(at).y, rows.pile(at).x))
    assert [position.value for position in in_order] == [*range(1, 13), 0]


def test_a_layout_needs_a_real_size_and_shape():
    for width in (0, -1, math.inf, math.nan):
        with refused(ValueError, "width", f"{width}"):
            ui.Layout(width, 1)
    with refused(TypeError, "height", "str"):
        ui.Layout(1, "1")
    with refused(ValueError, "shape", "'ring'"):
        ui.svg(cs.view(JACK), shape="ring")
    with refused(TypeError, "position", "int"):
        ui.Layout(1, 1).pile(3)


@given(testing.games())
def test_the_text_board_fits_a_terminal_and_can_be_ascii(game):
    view = cs.view(game)
    lines = ui.text(view).splitlines()
    assert len(lines) == 17
    assert max(map(len, lines)) < 80
    assert ui.text(view).count("▒") == sum(pile.face_down for pile in view.piles)
    assert ui.text(view, unicode=False).isascii()
    assert len(re.findall(r"\b[IVX]+\b", ui.text(view))) == len(
        game.rules.for_round(game.round).labels
    )
    assert re.search(rf"Score +{view.score}\b", ui.text(view))


def test_the_text_board_puts_an_hour_by_its_pile():
    rows = ui.text(cs.view(cs.rotate(cs.tick(JACK, 61 * SECOND), 3)), unicode=False).splitlines()
    assert re.match(r"\|####\| +\. +\*### \* +XII +\|####\|", rows[8])
    assert "Time    1:01" in rows[4]
    assert rows[13].endswith("jack of diamonds")


@pytest.mark.parametrize(
    ("turn", "labels", "option", "shown"),
    [
        (0, {12}, None, True),
        (1, {12}, None, False),
        (1, set(), None, False),
        (1, {6}, None, False),
        (1, {12, 4, 8}, None, False),
        (1, {12, 3, 6, 9}, None, True),
        (1, {12}, True, True),
        (0, {12}, False, False),
    ],
)
def test_placed_cards_are_hidden_where_they_would_give_the_hours_away(turn, labels, option, shown):
    view = cs.view(cs.rotate(steps(cs.deal(61, cs.Rules(labels=labels)), 2), turn))
    assert ("J♦" in ui.text(view, faces=option)) == shown
    drawing = ui.svg(view, faces=option)
    assert (">J<" in drawing) == (ui.suit_path(cs.Suit.DIAMONDS) in drawing) == shown
    assert "jack" not in drawing + ui.describe(view)


@given(testing.games(), st.sampled_from(["dial", "rows"]))
def test_the_svg_names_each_pile_and_stands_alone(game, shape):
    view = cs.view(game)
    piles = tree(view, shape=shape).findall(".//*[@data-position]")
    assert [int(pile.get("data-position")) for pile in piles] == list(range(13))
    assert [pile.get("aria-label") for pile in piles] == list(map(ui.describe, view.piles))
    assert (tree(view).find(".//*[@data-hand]") is None) == (view.card is None)
    assert not re.search(r"href|url\(|<style| id=|[♣♦♥♠]", ui.svg(view))


@pytest.mark.parametrize("shape", ["dial", "rows"])
def test_the_svg_background_fills_the_picture_in_numbers_since_qt_cannot_read_percentages(shape):
    picture = tree(cs.view(JACK), shape=shape)
    background = picture.find("{*}rect")
    assert picture.get("viewBox") == f"0 0 {background.get('width')} {background.get('height')}"
    assert "%" not in ui.svg(cs.view(JACK), shape=shape)


def test_the_svg_shows_in_jupyter():
    drawing = ui.svg(cs.view(JACK), size=320, theme=ui.Theme(back="teal"))
    assert drawing._repr_svg_() == drawing
    assert 'width="320"' in drawing
    assert 'fill="teal"' in drawing


@given(st.text() | st.just('"><script>&\0\ud800</script>'))
def test_a_callers_text_stays_text_in_the_svg(text):
    view = cs.view(JACK)
    theme = ui.Theme(**dict.fromkeys(attrs.fields_dict(ui.Theme).keys() - {"art"}, text))
    wording = dict.fromkeys(ui.ENGLISH, lambda **_: text)
    root = tree(view, title=text, theme=theme, wording=wording)
    assert [(e.tag, e.keys()) for e in root.iter()] == [
        (e.tag, e.keys()) for e in tree(view).iter()
    ]
    if text.isprintable():
        assert root.get("aria-label") == text


def test_each_event_has_its_sentence():
    game = cs.step(cs.rotate(misplace(JACK), 4))
    assert list(map(ui.describe, game.events)) == [
        "Round 1 is dealt.",
        "You turn up the jack of diamonds from the centre pile.",
        "Wrong: the jack of diamonds does not go on pile 12 (-5).",
        "The dial turns! Twelve o'clock is now at pile 4.",
        "Right: the jack of diamonds goes on pile 3 (+1).",
    ]
    ace, zero = cs.as_card("AS"), timedelta(0)
    events = [cs.Chosen(ace, Position(2), 0, swapped, zero) for swapped in (True, False)]
    assert list(map(ui.describe, [*events, cs.Won(2, 9, zero), cs.Lost(2, 9, 1, zero)])) == [
        "You swap the king for the ace of spades from pile 2.",
        "You take the ace of spades from pile 2.",
        "You win round 2! Score 9.",
        "You lose round 2, with 1 still face down: the fourth king came too soon. "
        "Most deals cannot be won in full. Score 9.",
    ]


def test_a_blind_player_hears_enough_to_play():
    view = cs.view(cs.rotate(JACK, 5))
    assert ui.describe(view) == (
        "Round 1, score 0, kings 0 of 4. 12 o'clock is at pile 5. "
        "Where does the jack of diamonds go?"
    )
    assert ui.describe(view.piles[5]) == "pile 5, marked 12 o'clock: 4 face down, 0 placed"
    view = cs.view(testing.game_in(Phase.CHOOSE, cs.Rules(variant="relaxed")))
    heard = re.findall(r"Pile (\d+) has (\d) face down", ui.describe(view))
    assert heard == [(str(at), str(p.face_down)) for at, p in enumerate(view.piles) if p.face_down]


def test_a_time_is_told_in_whole_seconds():
    assert [ui.describe(n * SECOND) for n in (0.9, 600, 3661)] == ["0:00", "10:00", "1:01:01"]


@given(testing.games())
def test_every_word_can_be_replaced(game):
    wording = dict.fromkeys(ui.ENGLISH, lambda **_: "字")
    for item in (cs.view(game), *cs.view(game).piles, *game.events[-4:]):
        assert set(ui.describe(item, wording=wording)) <= {"字", " "}


def test_a_wording_replaces_only_what_it_lists():
    wording = {"card": "{rank} de {suit}", "jack": "valet", "prompt.place": "où va le {card} ?"}
    assert ui.prompt(cs.view(JACK), wording=wording) == "Où va le valet de diamonds ?"


def test_a_faulty_wording_is_explained():
    with refused(ValueError, "'position'", "'number'", "'n'"):
        ui.describe(Position(1), wording={"position": "{n}"})
    with refused(TypeError, "'position'", "NoneType"):
        ui.describe(Position(1), wording={"position": None})
    with refused(TypeError, "wording", "str"):
        ui.describe(Position(1), wording="fr")


@pytest.mark.parametrize("function", [ui.text, ui.svg, ui.describe, ui.prompt, ui.shows_faces])
def test_the_kit_refuses_a_game(function):
    with refused(TypeError, "not Game"):
        function(JACK)
