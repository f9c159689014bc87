"""What only a page has: its size, reloads, tabs, storage and a connection."""

import re
import textwrap
import time

import pytest

import clock_solitaire as cs

from ..helpers import ROOT

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Player, Server, Smallest, Static, right_piles  # noqa: E402

both = pytest.mark.parametrize("kind", [Server, Static])
SIZES = [(320, 568), (375, 553), (375, 667), (667, 375), (683, 650), (800, 700), (1440, 800)]


@pytest.fixture
def kind():
    return Server


@pytest.fixture
def home(home_of, kind):
    return home_of(kind)


@pytest.fixture
def context(new_context, home):
    with new_context(home) as context:
        yield context
        assert not context.faults


@pytest.fixture
def player(home, context):
    player = home.visit(context.new_page())
    player.deal(61)
    return player


def reload(player):
    player.page.reload()
    return player.ready()


def test_the_board_the_reason_for_a_loss_and_a_way_on_fit_any_window_even_after_a_reload(player):
    player.deal(0, variant="relaxed")
    player.click(*right_piles(0, cs.Rules()))
    for state in ("second chance", "you gave up"):
        for width, height in SIZES:
            player.page.set_viewport_size({"width": width, "height": height})
            player.sees(state)
            for selector in ("#board", "#prompt", "#main", "#help", '[data-pile="6"]'):
                expect(player[selector]).to_be_in_viewport(ratio=0.99)
            assert player['[data-pile="6"]'].bounding_box()["width"] >= 24
            assert player.page.evaluate("document.documentElement.scrollWidth") <= width
        if state == "second chance":
            player.press("Give up")
            player.sees("you gave up")
            reload(player)


@both
def test_a_reload_keeps_the_game_its_rules_and_the_form(player):
    player.deal(61, level=3, variant="relaxed")
    player.click(player.right_pile())
    player.sees(score=1)
    reload(player).sees(score=1)
    expect(player["#rules"]).to_have_text("Level 3, Relaxed")
    player.press("New game")
    expect(player["[name=level]"]).to_have_value("3")
    expect(player["[name=variant]"]).to_have_value("relaxed")


@both
def test_each_tab_keeps_its_own_game(player, home, context):
    other = home.visit(context.new_page())
    other.deal(0, level=2)
    player.click(11)
    player.sees(score=1)
    expect(reload(other)["#rules"]).to_have_text("Level 2, Classic")


@both
def test_a_second_tab_catches_up_and_its_stale_click_costs_nothing(player, home, context):
    other = home.visit(context.new_page())
    player.click(11)
    player.sees(score=1)
    other['[data-pile="11"]'].press("Enter")
    other.sees("too late", score=1)
    player.press("Pause")
    expect(player["#paused"]).to_be_visible()
    other.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(other["svg"]).to_have_count(0, timeout=1500)


@both
def test_time_with_the_tab_closed_is_not_counted(player, home, context):
    player.click(11)
    player.sees(score=1)
    player.page.close()
    time.sleep(3)
    again = home.visit(context.new_page())
    assert again['[data-figure="time"]'].text_content() in ("0:00", "0:01")
    again.sees(score=1)


@both
def test_blocked_storage_is_named_and_the_game_can_be_played(home, context):
    context.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new DOMException("no"); } });"""
    )
    player = home.visit(context.new_page())
    player.sees("blocks storage")
    player.click(player.right_pile())
    player.sees(score=1)


@both
def test_an_unknown_game_is_named_and_not_replaced_in_silence(player):
    player.page.evaluate("sessionStorage.setItem('game', 'gone')")
    reload(player).sees("no longer kept")
    expect(player["svg"]).to_have_count(0)
    player["#main"].click()
    player.press("Deal")
    player.sees("Click the pile")


def test_a_move_made_while_the_server_is_down_is_made_when_it_is_back(player, home):
    player.click(11)
    player.sees(score=1)
    home.stop()
    player.click(4)
    player.sees("cannot be reached")
    time.sleep(3)
    home.start()
    player.sees(score=2)
    assert player['[data-figure="time"]'].text_content() in ("0:00", "0:01")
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
    time.sleep(0.3)
    player.page.route("**/api/board", lose_the_reply, times=1)
    player.click(3)
    player.sees(score=-5)
    player.press("Hint")
    player.sees("Hint", score=-5)


def test_two_boards_share_a_page_and_a_users_text_stays_text(player):
    player.board.evaluate(
        """board => {
            const other = document.createElement("clock-solitaire");
            other.send = board.send;
            board.style.height = other.style.height = "440px";
            board.after(other);
        }"""
    )
    other, seed = Player(player.page, 1).ready(), "<img src=x onerror=alert(1)>"
    other.deal(seed)
    other.press("Give up", "Show seed")
    other.sees(seed)
    player.click(11)
    player.sees(score=1)
    assert (other["img"].count(), other['[data-figure="score"]'].text_content()) == (0, "0")


@pytest.mark.parametrize("kind", [Smallest])
def test_the_guides_smallest_site_can_be_played(player):
    player.click(11)
    player.sees(score=1)
    reload(player).sees(score=1)


@pytest.mark.parametrize("kind", [Static])
def test_the_guides_outline_of_a_static_page_can_be_played(home, context):
    guide = (ROOT / "docs" / "browser.rst").read_text("utf-8")
    code = textwrap.dedent(re.search(r"code-block:: js\n(.*?)\n\n(?=\S)", guide, re.S)[1])
    context.route(
        "**/page.js", lambda route: route.fulfill(body=code, content_type="text/javascript")
    )
    player = home.visit(context.new_page())
    player.click(player.right_pile())
    player.sees(score=1)
