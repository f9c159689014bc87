"""What the board looks like: the dial, the frames, and the dialogs on a phone."""

import math

import pytest

import clock_solitaire as cs

from ..helpers import tries_missing_sevens

expect = pytest.importorskip("playwright.sync_api").expect

from .player import with_motion  # noqa: E402


def gap(one, other):
    """The distance between two boxes."""
    across, down = (
        max(one[start] - other[start] - other[size], other[start] - one[start] - one[size], 0)
        for start, size in [("x", "width"), ("y", "height")]
    )
    return math.hypot(across, down)


def smallest_text(picture):
    """In pixels on the screen."""
    return picture.locator("text").evaluate_all(
        """all => Math.min(...all.map(
            (each) => each.getAttribute("font-size") * each.getScreenCTM().a))"""
    )


def is_whole(player, selector):
    """Whether each can be scrolled into full view, and nothing scrolls sideways."""
    return player[selector].evaluate_all(
        """all => all.length > 0 && all.every((each) => {
            each.scrollIntoView({ block: "nearest" });
            const holder = each.closest("#content, #sheet");
            const [box, room] = [each, holder].map((it) => it.getBoundingClientRect());
            return [each, holder].every((it) => it.scrollWidth <= it.clientWidth)
                && box.left >= room.left - 1 && box.right <= room.right + 1
                && box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
        })"""
    )


def test_twelve_at_the_right_is_by_its_pile_and_clear_of_the_card_in_hand(player):
    player.deal(18, level=2)
    player.end_animations()
    expect(player['[data-label="3"]']).to_have_text("12")
    mark, hand, pile = (
        player[each].bounding_box()
        for each in ('[data-label="3"]', "[data-hand]", '[data-position="3"]')
    )
    assert gap(mark, hand) > mark["width"] / 2 > 3 * gap(mark, pile) > 0


@with_motion
def test_the_face_turns_with_the_piles_unless_motion_is_reduced(player):
    player.hold_animations(at=500)
    player.deal(18, level=2)
    angle = float(player["[data-dial]"].evaluate("it => parseFloat(getComputedStyle(it).rotate)"))
    (x, y), (left, top) = player.middle('[data-position="12"]'), player.middle("[data-dial]")
    assert abs(angle) > 10
    assert math.degrees(math.atan2(x - left, top - y)) == pytest.approx(angle, abs=1)

    player.page.emulate_media(reduced_motion="reduce")
    player.deal(18, level=2)
    expect(player["[data-dial]"]).to_have_css("rotate", "none")


@with_motion
def test_a_card_shows_its_back_and_then_its_face(player):
    player.end_animations()
    player.hold_animations()
    player.play(1)
    expect(player["[data-hand] .back"]).to_have_css("opacity", "1")
    player.board.evaluate("board => board.shadowRoot.getAnimations().forEach((it) => it.play())")
    expect(player[".back"]).to_have_count(0)


def test_a_wrong_pile_by_keyboard_shows_both_its_frame_and_the_focus(player):
    player.page.keyboard.press("Tab")
    player['[data-pile="12"]'].focus()
    player.page.keyboard.press("Enter")
    pile = player[".pile.wrong:focus-visible"]
    look = pile.evaluate("pile => ({ ...getComputedStyle(pile) })")
    assert look["outlineStyle"] == look["borderTopStyle"] == "solid"
    assert look["outlineColor"] != look["borderTopColor"]
    for length in ("outlineWidth", "outlineOffset", "borderTopWidth"):
        assert float(look[length].removesuffix("px")) >= 2


def test_the_review_and_the_record_are_whole_and_legible_on_a_phone(player):
    phones = [(375, 667), (360, 640), (320, 568)]
    player.deal(61, level=2)
    player.fast_forward(tries_missing_sevens(cs.deal(61, cs.Rules.level(2))))
    player.press("review")
    expect(player.button("drill")).to_be_visible()
    for width, height in phones:
        player.page.set_viewport_size({"width": width, "height": height})
        assert is_whole(player, ".picture, #sheet button")
        assert smallest_text(player[".picture"]) >= width / 32
    assert player.violations() == []

    player.press("back")
    player.deal(18, level=2)  # A chart needs two results.
    player.fast_forward(8)
    player.press("menu", "give_up", "yes")
    player.until("board.view.over")
    player.press("menu", "record")
    expect(player[".chart"]).to_be_visible()
    for width, height in phones:
        player.page.set_viewport_size({"width": width, "height": height})
        assert is_whole(player, ".chart, td, #sheet button")
        assert smallest_text(player[".chart"]) >= width / 32
    assert player.violations() == []
