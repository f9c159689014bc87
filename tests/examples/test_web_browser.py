"""The web game in headless Chromium, played from what is on the page."""

import re
import shutil
import socket
import subprocess
import sys
import time

import pytest

import clock_solitaire as cs
from clock_solitaire.session import Session

from ..helpers import ROOT, pile_for

pytest.importorskip("fastapi")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

from examples.web.store import Store  # noqa: E402

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


class Server:
    def __init__(self, database):
        self.database = database
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        options = ["--port", str(self.port), "--database", self.database]
        self.process = subprocess.Popen([sys.executable, "-m", "examples.web", *options], cwd=ROOT)
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        pytest.fail("the server did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web") / "games.sqlite3")
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def page(browser, server):
    phone = {"width": 360, "height": 740}
    with browser.new_context(viewport=phone, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.goto(server.url)
        settle(page)
        yield page
        assert not faults


def settle(page):
    page.wait_for_selector('#board[aria-busy="false"]', state="attached")


def open_game(page, server, seed, rules):
    game_id = Store(server.database).add(Session(cs.deal(seed, rules)))
    page.evaluate("id => localStorage.setItem('game', id)", game_id)
    page.reload()
    settle(page)


def figure(page, name):
    return page.locator(f'[data-figure="{name}"]')


def right_pile(page):
    twelve = page.locator("[data-label]", has_text="12").get_attribute("data-label")
    rank = re.match(r"In hand: (\w+)", page.get_attribute("[data-hand]", "aria-label"))[1]
    return pile_for(rank, int(twelve))


def click(page, position):
    page.click(f'[data-position="{position}"]')
    settle(page)


def test_level_3_is_played_to_a_win_by_mouse(page):
    page.click("text=New game")
    page.select_option("[name=level]", "3")
    page.check("[name=winnable]")
    page.click("#deal")
    settle(page)
    expect(page.get_by_role("status")).to_contain_text("The dial turns!")
    click(page, (right_pile(page) + 1) % 13)
    expect(page.get_by_role("status")).to_contain_text("Wrong")
    for _ in range(52):
        click(page, right_pile(page))
    expect(page.get_by_role("status")).to_contain_text("You win round 1! Score 47.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("#next")
    expect(figure(page, "round")).to_have_text("2")


def test_level_3_is_played_to_a_loss_by_keyboard(page, server):
    open_game(page, server, 0, cs.Rules.level(3))
    page.keyboard.press("Tab")
    for _ in range(42):
        target = right_pile(page)
        way = ["ArrowRight"] * target if target <= 6 else ["ArrowLeft"] * (12 - target)
        for key in ["ArrowUp", *way, "Enter"] if target else ["ArrowDown", "Space"]:
            page.keyboard.press(key)
        settle(page)
    expect(page.get_by_role("status")).to_contain_text("You lose round 1")
    expect(figure(page, "score")).to_have_text("42")
    expect(page.locator("#deal")).to_be_focused()


def test_the_game_survives_a_reload_and_a_server_restart(page, server):
    open_game(page, server, 61, cs.Rules.level(2))
    click(page, right_pile(page))
    server.stop()
    click(page, right_pile(page))
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    server.start()
    page.reload()
    settle(page)
    click(page, right_pile(page))
    expect(figure(page, "score")).to_have_text("2")


def test_a_stale_or_doubled_click_costs_nothing(page, server):
    open_game(page, server, 61, cs.Rules())
    other = page.context.new_page()
    other.goto(server.url)
    other.dblclick('[data-position="11"]', delay=100)
    settle(other)
    click(page, 11)
    expect(page.get_by_role("status")).to_contain_text("too late")
    expect(figure(page, "score")).to_have_text("1")


def test_a_pause_hides_the_cards(page):
    page.click("#pause")
    expect(page.locator("#board svg")).to_have_count(0)
    page.click("#resume")
    expect(page.locator("[data-hand]")).to_have_count(1)


def test_the_dial_is_seen_to_turn(page):
    page.emulate_media(reduced_motion="no-preference")
    page.click("text=New game")
    page.select_option("[name=level]", "2")
    page.evaluate("""() => {
        window.moving = 0;
        const count = () => { moving = Math.max(moving, document.getAnimations().length); };
        new MutationObserver(count).observe(document.querySelector("#board"), { childList: true });
    }""")
    page.click("#daily")
    settle(page)
    assert page.evaluate("moving") >= 24
    click(page, right_pile(page))
    expect(figure(page, "score")).to_have_text("1")
