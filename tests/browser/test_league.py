"""The Django example, on a phone and a laptop."""

import contextlib
import re
import sqlite3

import pytest

from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import League  # noqa: E402
from .player import Player, violations  # noqa: E402

PHONE, LAPTOP = (375, 667), (1366, 768)
PASSWORD = "long enough to pass"
pytestmark = pytest.mark.parametrize("size", [PHONE], ids=["phone"])


@pytest.fixture
def home(driver, tmp_path):
    """Each test has its own site, with empty leaderboards."""
    home = League(tmp_path)
    home.start()
    yield home
    home.stop()


@pytest.fixture
def laptop(new_context, home):
    with new_context(home, size=LAPTOP) as context:
        yield context
        assert not context.faults


def check(page):
    """Check a page with axe and for overflow."""
    page.wait_for_load_state()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def submit(page, name, twice=False):
    """Fill in the form to join or to log in, and wait for the board."""
    page.fill("[name=username]", name)
    page.wait_for_load_state()
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    button = page.locator("main button")
    if twice:  # From the page, so that a late second click cannot land on the next one.
        button.evaluate("button => [0, 60].map((delay) => setTimeout(() => button.click(), delay))")
    else:
        button.click()
    page.wait_for_selector("clock-solitaire")
    return Player(page).ready()


def open_page(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def start(player, level):
    player.page.get_by_role("button", name=f"Play the {level}").click()
    expect(player["#rules"]).to_contain_text(re.compile(f"{level}.* · Ranked"))


def fits(player):
    for selector in ("#board", "#bar"):
        expect(player[selector]).to_be_in_viewport(ratio=0.99)
    assert player['[data-pile="6"]'].bounding_box()["width"] >= 24
    height = player.page.evaluate("document.documentElement.scrollHeight")
    assert height <= player.page.viewport_size["height"]


def test_two_people_join_play_the_days_deal_and_find_their_places(home, context, laptop):
    names, players = ["ann", "bartholomew.featherstonehaugh@example.org"], []
    for device, name in zip([context, laptop], names, strict=True):
        page = open_page(device, home.url)
        check(page)
        page.click("text=Join and play")
        check(page)
        players.append(player := submit(page, name, twice=True))
        expect(page.get_by_role("navigation")).to_contain_text(name)
        fits(player)
        check(page)
        start(player, "Cup")
        expect(page.get_by_role("button", name="Play the")).to_have_count(0)

    ann, bart = players
    ann.click(ann.right_pile())
    ann.sees(score=1)
    bart.play(1, 2)
    for player in players:
        fits(player)
        check(player.page)
    bart.press("menu", "give_up", "yes")
    expect(bart.page.locator("#today")).to_contain_text("1st of 1 in the Cup, with 2 points")
    ann.press("menu", "new_game", "deal")
    expect(ann["#content"]).to_contain_text("give it up")
    ann.press("yes")
    expect(ann.page.locator("#today")).to_contain_text("2nd of 2 in the Cup, with 1 point.")

    for player, name, place in zip(players, names, ["2", "1"], strict=True):
        page = player.page
        fits(player)
        check(page)
        page.click("#today a")
        expect(page.locator("#cup tbody tr")).to_have_count(2)
        expect(page.locator("#you td")).to_contain_text([place, f"{name} (you)"])
        check(page)
        page.click("text=Your results")
        expect(page.locator("tbody tr")).to_contain_text(re.compile(rf"Cup Lost\s+{place}(st|nd)"))
        check(page)
        page.click("text=Log out")
        check(page)
        page.fill("[name=username]", name)
        page.fill("[name=password]", "a guess")
        page.click("main button")
        expect(page.locator(".errorlist")).to_be_visible()
        check(page)
        page.context.clear_cookies()
        page.fill("[name=password]", PASSWORD)
        page.click("main button")
        expect(page.get_by_role("heading")).to_have_text("This page has expired")
        check(page)
        page.goto(home.url + "nowhere")
        check(page)


def test_yesterdays_result_is_shown_and_the_ladder_is_not_given_up_between_rounds(home, context):
    player = submit(page := open_page(context, home.url + "join"), "ann")
    with contextlib.closing(sqlite3.connect(home.folder / "db")) as db, db:
        db.execute(
            "INSERT INTO league_result (user_id, day, level, round, outcome, points, time)"
            " VALUES (1, '2020-02-01', 'Cup', 1, 'Lost', 40, 90000000)"
        )
    player.reload()
    expect(page.locator("#today")).to_contain_text("1 February: 1st of 1 in the Cup")
    fits(player)
    check(page)
    expect(practice := page.get_by_text("The game below is practice")).to_be_visible()
    start(player, "Ladder")
    expect(practice).to_be_hidden()
    player.finish_round()
    expect(player.button("next_round")).to_be_visible()
    player.reload()
    expect(page.get_by_role("heading", level=1)).to_have_accessible_name(re.compile("in play"))
    expect(page.get_by_role("button", name="Play the")).to_have_count(0)
    player.press("next_round")
    player.until("board.view.round === 2")
    player.press("menu", "give_up", "yes")
    expect(page.locator("#today")).to_contain_text("1st of 1 in the Ladder, with 52 points")
    fits(player)
    expect(practice).to_be_hidden()
    check(page)
    page.click("#today a")
    expect(page.locator("#ladder td")).to_contain_text(["1", "ann (you)", "Lost in round 2", "52"])
    check(page)


def test_the_results_page_shows_a_try_that_ends_while_it_is_open(home, context):
    player = submit(open_page(context, home.url + "join"), "ann")
    start(player, "Cup")
    player.play(1)
    results = open_page(context, home.url + "results")
    expect(results.locator("main")).to_contain_text("still in play")
    check(results)
    player.press("menu", "give_up", "yes")
    expect(results.locator("tbody tr")).to_contain_text("1st")


def test_after_logging_out_and_in_again_in_another_tab_it_plays_on(home, context):
    player = submit(page := open_page(context, home.url + "join"), "ann")
    start(player, "Cup")
    player.play(1)
    other = open_page(context, home.url + "leaderboard")
    other.click("text=Log out")
    player.type([player.right_pile()])
    player.sees("Log in again", score=1)
    expect(page.locator("#today").get_by_role("link", name="Log in")).to_be_visible()
    check(page)

    submit(other, "ann")
    player.play(2)
    expect(page.locator("#today")).not_to_contain_text("logged out")

    other.goto(home.url + "join")
    submit(other, "bob")
    player.type([player.right_pile()])
    player.sees("Someone else has logged in", score=2)
    page.click("text=Log out")  # This form was made before both of those logins.
    expect(page).to_have_url(home.url + "login")


def test_the_days_deal_asks_before_it_costs_a_practice_game(home, context):
    player = submit(page := open_page(context, home.url + "join"), "ann")
    player.fast_forward(1)
    for answer, is_ranked in [("back", False), ("yes", True)]:
        player.take_a_moment()
        page.get_by_role("button", name="Play the Ladder").click()
        expect(player[".warning"]).to_contain_text(ui.ENGLISH["web.counts_as_loss"])
        player.press(answer)
        expect(player["#rules"]).to_contain_text("Ladder · Ranked" if is_ranked else "Cup")
