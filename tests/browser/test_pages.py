"""What only a page has: its size, reloads, tabs, storage and a connection."""

import json
import re
import time

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

from ..helpers import DATA

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Smallest, Upgraded  # noqa: E402
from .player import Player, check_a_stale_window_catches_up, right_piles  # noqa: E402

SIZES = [(320, 568), (375, 553), (375, 667), (667, 375), (683, 650), (800, 700), (1440, 800)]


def test_the_board_the_reason_for_a_loss_and_a_way_on_fit_any_window_even_after_a_reload(player):
    player.deal(0, variant="relaxed")
    player.fast_forward(right_piles(0, cs.Rules()))
    for state in ("second chance", "you gave up"):
        for width, height in SIZES:
            player.page.set_viewport_size({"width": width, "height": height})
            player.sees(state)
            for selector in ("#board", "#prompt", "#main", "#bar", '[data-pile="6"]'):
                expect(player[selector]).to_be_in_viewport(ratio=0.99)
            assert player['[data-pile="6"]'].bounding_box()["width"] >= 24
            assert player.page.evaluate("document.documentElement.scrollWidth") <= width
        if state == "second chance":
            player.press("menu", "give_up", "yes")
            player.sees(ui.ENGLISH["prompt.lost.resigned"])
            player.reload()


def test_a_reload_keeps_the_game_its_rules_and_the_form(player):
    player.deal(61, level=3, variant="relaxed")
    player.click(player.right_pile())
    player.sees(score=1)
    player.reload().sees(score=1)
    expect(player["#rules"]).to_contain_text("Level 3, Relaxed")
    player.press("menu", "new_game")
    expect(player["[name=level]:checked"]).to_have_value("3")
    expect(player["[name=variant]:checked"]).to_have_value("relaxed")


def test_each_tab_keeps_its_own_game(player, home, context):
    other = home.visit(context.new_page())
    other.deal(0, level=2)
    player.click(11)
    player.sees(score=1)
    expect(other.reload()["#rules"]).to_have_text("Level 2, Classic")


def test_a_second_tab_catches_up_and_its_stale_click_costs_nothing(player, home, context):
    other = home.visit(context.new_page())
    other.hold_clock()
    player.click(11)
    player.sees(score=1)
    check_a_stale_window_catches_up(player, other)


def test_time_with_the_tab_closed_is_not_counted(player, home, context):
    began = time.monotonic()
    player.play(1)
    player.page.close()
    time.sleep(2)
    again = home.visit(context.new_page())
    again.sees(score=1)
    assert again.seconds() < time.monotonic() - began - 2


@pytest.mark.parametrize("getter", ['throw new DOMException("no")', "return null"])
def test_blocked_storage_is_named_and_the_game_can_be_played(home, context, getter):
    context.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { GETTER; } });""".replace("GETTER", getter)
    )
    player = home.visit(context.new_page())
    player.sees(ui.ENGLISH["web.no_storage"])
    player.click(player.right_pile())
    player.sees(score=1)


def test_an_unknown_game_is_named_and_not_replaced_in_silence(player):
    player.page.evaluate("sessionStorage.setItem('game', 'gone')")
    player.reload().sees(ui.ENGLISH["refusal.unknown_game"])
    expect(player["#drawing svg"]).to_have_count(0)
    player.press("new_game", "deal")
    player.sees(ui.ENGLISH["start.goal"])


def test_a_move_made_while_the_server_is_down_is_made_when_it_is_back(player, home):
    began = time.monotonic()
    player.play(1)
    home.stop()
    try:
        player.click(4)
        player.sees("cannot be reached")
        time.sleep(2)
    finally:
        home.start()
    player.sees(score=2)
    assert player.seconds() < time.monotonic() - began - 2
    expect(player["#trouble"]).to_be_empty()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=500), "error 500"),
        (lambda route: None, "Waiting"),
    ],
    ids=["down", "failing", "hanging"],
)
def test_a_page_opened_while_the_server_is_in_trouble_says_so_and_loses_nothing(
    player, fault, cause
):
    player.click(11)
    player.sees(score=1)
    player.page.route("**/api/board", fault)
    player.page.reload()
    player.sees(cause)
    player.page.unroute_all(behavior="ignoreErrors")
    player.sees(score=1)


def test_a_move_whose_reply_is_lost_is_not_made_twice(player):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    player.page.mouse.move(*player.middle("#board"))
    player.wait_for_answers()  # A board looks again when the pointer comes over it.
    player.page.route("**/api/board", lose_the_reply, times=1)
    player.click(3)
    player.sees(score=-5)
    player.press("hint")
    player.sees("Hint", score=-5)


def test_two_boards_share_a_page_and_a_users_text_stays_text(player):
    player.board.evaluate(
        """board => {
            const other = document.createElement("clock-solitaire");
            other.setAttribute("src", board.getAttribute("src"));
            board.style.height = other.style.height = "440px";
            board.after(other);
        }"""
    )
    other, seed = Player(player.page, 1).ready(), "<img src=x onerror=alert(1)>"
    other.deal_by_form(seed)
    other.press("menu", "give_up", "yes")
    other.sees(ui.ENGLISH["prompt.lost.resigned"])
    other.press("menu", "seed")
    other.sees(seed)
    player.click(11)
    player.sees(score=1)
    assert (other["img"].count(), other['[data-figure="score"]'].text_content()) == (0, "0")


@pytest.mark.parametrize("kind", [Smallest])
def test_the_guides_smallest_site_can_be_played(player):
    player.click(11)
    player.sees(score=1)
    player.reload().sees(score=1)


@pytest.mark.parametrize("kind", [Upgraded])
def test_a_visitor_from_release_1_1_finds_their_game_and_the_earlier_ones(home, context):
    page = context.new_page()
    page.goto(f"{home.url}{home.path}style.css")
    items = json.loads((DATA / "web-1.1-storage.json").read_text())
    page.evaluate("items => Object.assign(localStorage, items) && 0", items)
    player = home.visit(page)
    player.sees(score=3)
    player.reload().press("menu", "earlier")
    expect(player['[data-action="game"]']).to_have_text(
        [re.compile("Level 2.*score 1.*With help"), re.compile("score 7")]
    )
    player.press("game")
    player.sees(score=1)
    player.click(player.right_pile())
    player.sees(score=2)
