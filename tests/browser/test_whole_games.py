"""A newcomer is taught, a quick player is understood, and a regular has a reason to come back."""

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import WHOLE_PAGE, Hosted  # noqa: E402
from .player import Fingers, right_piles, with_motion  # noqa: E402

PHONE, DESKTOP = (375, 667), (1366, 768)
LEVEL_3 = cs.Rules.level(3, winnable=True)


def wait_for(player, placed):
    player.until(f"board.view?.placed >= {placed} || board.view?.mistakes")


def focused(player):
    return player.board.evaluate("board => board.shadowRoot.activeElement?.id")


def running(player):
    """The properties that are being animated."""
    frames = player.board.evaluate(
        "board => board.shadowRoot.getAnimations().flatMap((each) => each.effect.getKeyframes())"
    )
    return {name for frame in frames for name in frame} & {"translate", "scale", "opacity"}


@with_motion
def test_a_whole_game_of_level_3_by_double_clicks_scores_52(player):
    player.deal("a", level=3, winnable=True)
    player.end_animations()
    player.hold_clock()
    spots = player.places()
    piles, placed = right_piles("a", LEVEL_3), 0
    while placed < 52:
        player.page.mouse.click(*spots[piles[placed]])
        wait_for(player, placed + 1)
        player.skip(0.2)
        player.page.mouse.click(*spots[piles[placed]])
        player.wait_for_answers()
        player.skip(0.1)
        # The second click may rightly have placed the next card, if it belongs there too.
        placed = max(placed + 1, player.read("board.view.placed"))
        if placed < 52 and piles[placed] == piles[placed - 1]:
            player.skip()
    player.until("board.view.phase === 'won' && board.view.score === 52")


@pytest.mark.parametrize("size", [PHONE])
@with_motion
def test_a_whole_game_of_level_3_by_flicks_and_taps_scores_52(player):
    player.deal("a", level=3, winnable=True)
    player.end_animations()
    player.hold_clock()
    spots = player.places()
    hand, fingers = player.middle("#hand"), Fingers(player.page)
    for placed, pile in enumerate(right_piles("a", LEVEL_3)):
        if placed % 2:
            fingers.tap(spots[pile])
        else:
            fingers.down(hand)
            fingers.slide(spots[pile])
            fingers.up()
        wait_for(player, placed + 1)
        player.skip(0.25)
    player.until("board.view.phase === 'won' && board.view.score === 52")


def test_the_rule_stays_until_it_is_followed_and_comes_back_after_two_mistakes(player):
    for score, pile in [(-5, 1), (-10, 2), (-15, 3)]:
        player.type([pile])
        player.sees("The jack goes on 11 o'clock. Tap that pile.", score=score)
    for score, pile in enumerate(right_piles(61, cs.Rules())[:4], -14):
        player.type([pile])
        player.sees(score=score)
    wrong = (player.right_pile() + 1) % 13
    player.type([wrong])
    player.sees(score=score - 5)
    expect(player["#lesson"]).to_be_empty()
    player.type([(wrong + 1) % 13])
    player.sees(ui.ENGLISH["start.touch"], score=score - 10)


def test_after_a_pause_or_a_win_by_keys_enter_presses_the_main_button(player):
    player.type([11])
    player.sees(score=1)
    for condition in ("!board.view", "board.view"):
        player.page.keyboard.press("p")
        player.until(condition)
        assert focused(player) == "main"
    player.finish_round()
    expect(player[".main:focus"]).to_have_attribute("data-action", "next_level")
    expect(player[".main:focus"]).not_to_have_css("outline-style", "none")
    player.skip()
    player.page.keyboard.press("Enter")
    expect(player["#rules"]).to_contain_text("Level 2")


def test_a_hint_stays_through_the_menu_and_goes_with_the_card(player):
    player.type([11])
    player.sees(score=1)
    player.press("hint", "menu", "back")
    player.wait_for_answers()
    player.sees("Hint")
    expect(player[".pile.hint"]).to_have_attribute("data-pile", "4")
    player.type([4])
    player.sees(score=2)
    expect(player[".pile.hint"]).to_have_count(0)


@pytest.mark.parametrize("motion", [True, False])
def test_cards_turn_over_and_points_rise_unless_motion_is_reduced(player, motion):
    player.end_animations()
    player.hold_animations()
    player.type([11])
    player.sees(score=1)
    assert running(player) == ({"translate", "scale", "opacity"} if motion else set())
    expect(player[".points"]).to_have_text(["+1"] if motion else [])
    player.click(4)  # The animations are still held, and the move does not wait for them.
    player.sees(score=2)


@with_motion
def test_a_click_during_the_deal_is_taken_where_the_pile_will_be(player):
    player.hold_animations()
    player.deal(61)
    assert "translate" in running(player)
    player.click(0)  # Every pile is still drawn there, the right one included.
    player.sees(score=-5)


@pytest.mark.parametrize("kind", [Hosted])
@pytest.mark.parametrize("size", [PHONE])
def test_a_regular_shares_the_days_deal_and_finds_it_in_the_record(home, context):
    def check(*in_sight):
        for width, height in (DESKTOP, PHONE):
            player.page.set_viewport_size({"width": width, "height": height})
            assert player.violations() == []
            for action in in_sight:
                expect(player.button(action)).to_be_in_viewport(ratio=1)

    context.grant_permissions(["clipboard-read", "clipboard-write"])
    player = home.show(context.new_page(), WHOLE_PAGE, "daily").ready()
    check()
    player.finish_round()
    player.press("menu", "new_game", "daily")
    expect(player["#rules"]).to_contain_text("Ranked")
    player.play(1)
    home.let_pass(42)
    player.finish_round()
    check("share")
    player.press("share")
    player.sees("copied")
    text = player.page.evaluate("navigator.clipboard.readText()")
    assert ("Deal of 20" in text, "Won: 52 in 0:42" in text) == (True, True)
    player.page.evaluate("void (navigator.share = async ({ text }) => (window.shared = text))")
    player.press("share")
    assert player.page.evaluate("window.shared") == text

    player.press("review")
    check()
    player.press("back", "menu", "record")
    expect(player["#content"]).to_contain_text("Days in a row: 1")
    day = text.split("\n")[0][-10:]
    expect(player["#content td:last-child"]).to_have_text([f"{day}Level 1, Classic", day, day])
    check()

    player.press("back", "menu", "new_game", "deal")
    player.sees(score=0)
    player.play(1)
    player.press("menu", "give_up")
    expect(player[".warning"]).to_contain_text("counts as a loss. That ends your streak of 2.")
    check()
    player.press("back", "menu", "new_game")
    expect(player[".warning"]).to_contain_text(ui.ENGLISH["web.counts_as_loss"])
    check()


@pytest.mark.parametrize("size", [PHONE])
def test_a_deal_that_could_not_be_won_offers_one_that_can(player):
    player.deal(0)
    player.fast_forward(right_piles(0, cs.Rules()))
    expect(player.button("winnable")).to_be_in_viewport(ratio=1)
    assert player.violations() == []
    player.press("winnable")
    expect(player["#rules"]).to_contain_text("winnable")


@pytest.mark.parametrize("kind", [Hosted])
@pytest.mark.parametrize("size", [PHONE, (375, 480)])
def test_the_whole_lesson_is_in_sight_on_a_turned_dial(home, context):
    player = home.show(context.new_page(), WHOLE_PAGE, "daily").ready()
    player.deal(61, level=2)
    player.sees(ui.ENGLISH["help.count"])
    expect(player["#lesson"]).to_be_in_viewport(ratio=1)
