"""A newcomer is taught, a quick player is understood, and a regular has a reason to come back."""

import time

import pytest

import clock_solitaire as cs

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402
from .player import right_piles  # noqa: E402

PHONE, DESKTOP = (375, 667), (1366, 768)
LEVEL_3 = cs.Rules.level(3, winnable=True)
PAGE = """<html lang="en-GB"><title>Clock</title>
    <meta name="viewport" content="width=device-width"><body style="margin: 0">
    <main><h1 style="position: absolute; opacity: 0">Clock</h1>
    <clock-solitaire src="SRC" style="height: 100dvh"></clock-solitaire></main>"""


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


def test_a_whole_game_of_level_3_by_double_clicks_scores_52(player):
    player.deal("a", level=3, winnable=True)
    time.sleep(1.5)
    spots = [player.middle(f'[data-pile="{pile}"]') for pile in range(13)]
    piles, placed = right_piles("a", LEVEL_3), 0
    while placed < 52:
        for pause in (0.2, 0):
            player.page.mouse.click(*spots[piles[placed]])
            time.sleep(pause)
        wait_for(player, placed + 1)
        time.sleep(0.1)
        # The second click may rightly have placed the next card, if it belongs there too.
        placed = max(placed + 1, player.board.evaluate("board => board.view.placed"))
        if placed < 52 and piles[placed] == piles[placed - 1]:
            time.sleep(0.6)
    player.until("board.view.phase === 'won' && board.view.score === 52")


@pytest.mark.parametrize("size", [PHONE])
def test_a_whole_game_of_level_3_by_flicks_and_taps_scores_52(player, context):
    player.deal("a", level=3, winnable=True)
    time.sleep(1.5)
    spots = [player.middle(f'[data-pile="{pile}"]') for pile in range(13)]
    (x, y), screen = player.middle("#hand"), context.new_cdp_session(player.page)

    def touch(*path):
        for kind, points in [
            ("Start", path[:1]),
            *(("Move", [at]) for at in path[1:]),
            ("End", []),
        ]:
            points = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    for placed, pile in enumerate(right_piles("a", LEVEL_3)):
        to_x, to_y = spots[pile]
        if placed % 2:
            touch(spots[pile])
        else:
            touch(*((x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(5)))
        wait_for(player, placed + 1)
        time.sleep(0.25)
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
    player.sees("Tap the pile", score=score - 10)


def test_after_a_pause_or_a_win_by_keys_enter_presses_the_main_button(player):
    player.type([11])
    player.sees(score=1)
    for condition in ("!board.view", "board.view"):
        player.page.keyboard.press("p")
        player.until(condition)
        assert focused(player) == "main"
    player.type(right_piles(61, cs.Rules())[1:])
    player.until("board.view.phase === 'won'")
    assert focused(player) == "main"
    expect(player["#main"]).not_to_have_css("outline-style", "none")
    time.sleep(0.8)
    player.page.keyboard.press("Enter")
    player.until("board.view.round === 2")


def test_a_hint_stays_through_the_menu_and_goes_with_the_card(player):
    player.type([11])
    player.sees(score=1)
    player.press("hint", "menu", "back")
    player.until("board.view")
    player.sees("Hint")
    expect(player[".pile.hint"]).to_have_attribute("data-pile", "4")
    player.type([4])
    player.sees(score=2)
    expect(player[".pile.hint"]).to_have_count(0)


@pytest.mark.parametrize("reduced", [False, True])
def test_cards_turn_over_and_points_rise_unless_motion_is_reduced(player, reduced):
    player.page.emulate_media(reduced_motion="reduce" if reduced else "no-preference")
    time.sleep(0.8)
    player.board.evaluate("""board => board.addEventListener("clock-change", () => {
        for (const each of board.shadowRoot.getAnimations()) each.pause();
    })""")
    player.type([11])
    player.sees(score=1)
    assert running(player) == (set() if reduced else {"translate", "scale", "opacity"})
    expect(player[".points"]).to_have_text([] if reduced else ["+1"])
    player.click(4)  # The animations are still held, and the move does not wait for them.
    player.sees(score=2)


def test_a_click_during_the_deal_is_taken_where_the_pile_will_be(player):
    player.board.evaluate("""board => board.addEventListener("clock-change", () => {
        for (const each of board.shadowRoot.getAnimations()) each.pause();
    })""")
    player.deal(61)
    assert "translate" in running(player)
    time.sleep(0.7)
    player.click(0)  # Every pile is still drawn there, the right one included.
    player.sees(score=-5)


@pytest.mark.parametrize("kind", [Hosted])
@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_regular_shares_the_days_deal_and_finds_it_in_the_record(home, context, size, tmp_path):
    def look(name):
        time.sleep(0.9)
        player.page.screenshot(path=tmp_path / f"{name}-{size[0]}.png")
        assert player.violations() == []

    def play(cards):
        for placed in range(cards):
            player.type([player.right_pile()])
            wait_for(player, placed + 1)

    context.grant_permissions(["clipboard-read", "clipboard-write"])
    player = home.show(context.new_page(), PAGE, "daily").ready()
    look("first")
    play(52)
    player.press("menu", "new_game", "daily")
    expect(player["#rules"]).to_contain_text("Ranked")
    play(52)
    look("won")
    expect(player.button("share")).to_be_in_viewport(ratio=1)
    player.press("share")
    player.sees("copied")
    text = player.page.evaluate("navigator.clipboard.readText()")
    assert ("Deal of 20" in text, "Won: 52 in 0:" in text) == (True, True)
    player.page.evaluate("void (navigator.share = async ({ text }) => (window.shared = text))")
    player.press("share")
    assert player.page.evaluate("window.shared") == text

    player.press("review")
    look("review")
    player.press("back", "menu", "record")
    expect(player["#content"]).to_contain_text("Days in a row: 1")
    day = text.split("\n")[0][-10:]
    expect(player["#content td:last-child"]).to_have_text([f"{day}Level 1, Classic", day, day])
    look("record")

    player.press("back", "menu", "new_game", "deal")
    player.sees(score=0)
    play(1)
    player.press("menu", "give_up")
    expect(player[".warning"]).to_contain_text("counts as a loss. That ends your streak of 2.")
    look("give-up")
    player.press("back", "menu", "new_game")
    expect(player[".warning"]).to_contain_text("counts as a loss")
    look("new-game")


@pytest.mark.parametrize("size", [PHONE])
def test_a_deal_that_could_not_be_won_offers_one_that_can(player, tmp_path):
    player.deal(0)
    player.type(right_piles(0, cs.Rules()))
    expect(player.button("winnable")).to_be_in_viewport(ratio=1)
    time.sleep(0.9)
    player.page.screenshot(path=tmp_path / "blocked-375.png")
    assert player.violations() == []
    player.press("winnable")
    expect(player["#rules"]).to_contain_text("winnable")


@pytest.mark.parametrize("kind", [Hosted])
@pytest.mark.parametrize("size", [PHONE, (375, 480)])
def test_the_whole_lesson_is_in_sight_on_a_turned_dial(home, context):
    player = home.show(context.new_page(), PAGE, "daily").ready()
    player.deal(61, level=2)
    player.sees("Count clockwise")
    expect(player["#lesson"]).to_be_in_viewport(ratio=1)
