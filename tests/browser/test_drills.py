"""A learner on a phone: from a review to a drill, and back."""

import pytest

import clock_solitaire as cs

from ..helpers import tries_missing_sevens

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import WHOLE_PAGE, Hosted  # noqa: E402


def tap(player, pile):
    player.take_a_moment()
    count = player.read("board.view.event_count")
    player.page.touchscreen.tap(*player.places()[pile])
    player.until(f"board.view.event_count > {count}")


@pytest.mark.parametrize("kind", [Hosted])
@pytest.mark.parametrize("size", [(375, 667)])
def test_missed_sevens_lead_to_a_drill_that_outlasts_a_reload_and_shows_the_gain(home, context):
    player = home.show(context.new_page(), WHOLE_PAGE, "unseeded").ready()
    player.deal(61, level=2)
    player.fast_forward(tries_missing_sevens(cs.deal(61, cs.Rules.level(2))))
    player.press("review", "drill")
    expect(player["#rules"]).to_contain_text("Drill")
    for card in range(30):
        if card in (10, 20):
            player.press("next_round")
            player.until("board.view.phase === 'place'")
        if card == 15:
            player.reload().sees(score=15)
        tap(player, player.right_pile())
    player.sees("100% missed.")
    expect(player[".gain"].last).to_contain_text(", 0% missed.")
    assert player.violations() == []
    player.press("way_back")
    expect(player["#rules"]).to_have_text("Level 2, Classic")

    player.fast_forward(5)
    player.press("menu", "give_up", "yes")
    player.until("board.view.over")
    player.press("menu", "record")
    expect(player[".chart circle"]).to_have_count(4)
    assert player.violations() == []
