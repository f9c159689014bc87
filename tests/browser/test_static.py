"""The static page, which keeps its games in the browser."""

import json
import re
import time

import pytest

import clock_solitaire as cs

from ..helpers import DATA, ROOT

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Static  # noqa: E402
from .player import Player, right_piles  # noqa: E402


@pytest.fixture
def kind():
    return Static


def test_a_second_window_in_view_takes_back_no_move(player, home, context):
    idle = home.visit(context.new_page())
    player.type([11])
    player.sees(score=1)
    idle.board.evaluate("board => void setInterval(() => board.refresh(), 5)")
    for score, pile in enumerate(right_piles(61, cs.Rules())[1:], 2):
        player.type([pile])
        player.sees(score=score)
    idle.sees(score=52)


def fail_one_read(page):
    """Abort the transaction of the next read, so that the browser itself fails the request."""
    page.evaluate("""() => {
        const { get } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.get = function (key) {
            IDBObjectStore.prototype.get = get;
            const request = get.call(this, key);
            this.transaction.abort();
            return request;
        };
    }""")


def fail_writes(page, fail=True):
    """Abort each transaction that writes, as a full quota does."""
    page.evaluate(
        """fail => {
            const put = (window.realPut ??= IDBObjectStore.prototype.put);
            IDBObjectStore.prototype.put = function (...given) {
                const request = put.apply(this, given);
                if (fail) request.addEventListener("success", () => this.transaction.abort());
                return request;
            };
        }""",
        fail,
    )


def place_a_card(player, score):
    player.click(player.right_pile())
    player.sees(score=score)


def look(player):
    """Send one message as the board would, and give the reply."""
    return player.board.evaluate("board => board.send({ type: 'open', latest: true }, () => {})")


@pytest.mark.parametrize("engine", ["chromium", "firefox"])
def test_a_read_that_fails_is_tried_again_and_loses_nothing(player):
    place_a_card(player, 1)
    fail_one_read(player.page)
    place_a_card(player, 2)
    player.reload().sees(score=2)


def test_a_window_that_could_not_save_does_not_overwrite_another(player, home, context):
    other = home.visit(context.new_page())
    fail_writes(player.page)
    place_a_card(player, 1)
    for score in (1, 2, 3):
        place_a_card(other, score)
    fail_writes(player.page, False)
    assert look(player)["view"]["score"] == 3
    other.reload().sees(score=3)


def test_moves_that_could_not_be_saved_are_saved_when_there_is_room(player):
    fail_writes(player.page)
    for score in (1, 2):
        place_a_card(player, score)
    assert look(player)["unsaved"]
    fail_writes(player.page, False)
    assert not look(player)["unsaved"]
    player.reload().sees(score=2)


@pytest.mark.parametrize("engine", ["chromium", "firefox"])
def test_a_connection_that_closes_is_opened_again_and_lasting_storage_is_asked_for(home, context):
    context.add_init_script("""
        const transaction = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (...given) {
            window.connection = this;
            return transaction.apply(this, given);
        };
        window.asked = 0;
        if (navigator.storage) navigator.storage.persist = async () => Boolean((window.asked += 1));
    """)
    player = home.visit(context.new_page())
    place_a_card(player, 1)
    player.page.evaluate("connection.close()")
    for score in (2, 3):
        place_a_card(player, score)
    assert player.page.evaluate("asked") == 1
    player.reload().sees(score=3)


@pytest.mark.parametrize("getter", ['throw new DOMException("no")', "return undefined"])
def test_without_indexeddb_the_page_says_so_and_can_be_played(home, context, getter):
    context.add_init_script(
        f'Object.defineProperty(window, "indexedDB", {{ get() {{ {getter}; }} }});'
    )
    player = home.visit(context.new_page())
    player.sees("blocks storage")
    for score in (1, 2):
        place_a_card(player, score)


def test_two_boards_with_different_keys_have_two_games(home, context):
    boards = [f'<clock-solitaire storage-key="{key}"></clock-solitaire>' for key in "ab"]
    page = "<!doctype html><style>clock-solitaire { height: 430px }</style>" + "".join(boards)
    (home.folder / "two.html").write_text(
        f'{page}<script type="module" src="site/page.js"></script>'
    )
    (page := context.new_page()).goto(f"{home.url}two.html")
    first, second = (Player(page, number).ready() for number in (0, 1))
    first.click(first.right_pile())
    first.sees(score=1)
    first.reload().sees(score=1)
    second.sees(score=0)


def test_a_player_from_release_1_2_finds_their_games_and_results(home, context):
    (page := context.new_page()).goto(f"{home.url}{home.path}style.css")
    items = json.loads((DATA / "static-1.2-storage.json").read_text())
    page.evaluate("items => Object.assign(localStorage, items) && 0", items)
    player = home.visit(page)
    player.sees(score=3)
    player.click(player.right_pile())
    player.sees(score=4)
    player.reload().press("menu", "earlier")
    expect(player['[data-action="game"]']).to_have_text(
        [re.compile("score 7"), re.compile("score 42")]
    )
    player.press("back", "menu", "record")
    expect(player["td"].first).to_have_text("42")


def test_a_player_from_release_1_3_finds_the_days_deal_and_each_game_from_1_1_once(home, context):
    """Release 1.3.0 imported static-1.1-storage.json, played on, and paused the day's deal."""
    (page := context.new_page()).goto(f"{home.url}{home.path}style.css")
    page.evaluate(
        """stored => new Promise((resolve) => {
            Object.assign(localStorage, stored.localStorage);
            const request = indexedDB.open("clock-solitaire");
            request.onupgradeneeded = () =>
                request.result.createObjectStore("boards").put(stored.indexedDB.game, "game");
            request.onsuccess = () => resolve(request.result.close());
        })""",
        json.loads((DATA / "release-1.3" / "static.json").read_text()),
    )
    player = home.visit(page)
    opened = look(player)
    assert (opened["day"], opened["paused"]) == ("2026-12-29", True)
    player.press("resume")
    player.sees(score=2)
    place_a_card(player, 3)
    player.reload().press("menu", "earlier")
    rows = ["Level 1.*score 4.*With help", "Level 2.*score 1.*With help", "Level 1.*score 7"]
    expect(player['[data-action="game"]']).to_have_text([re.compile(row) for row in rows])


def test_a_download_that_stalls_is_told_and_tried_again(home, context):
    context.route("**/*.wasm", lambda route: None, times=1)
    (page := context.new_page()).goto(home.url + home.path)
    said, player = set(), Player(page)
    deadline = time.monotonic() + 120
    while not player["[data-hand]"].count():
        assert time.monotonic() < deadline
        said.add(player["#trouble"].text_content())
        time.sleep(0.1)
    assert any("cannot be reached" in each for each in said)


@pytest.mark.parametrize("left_out", ["'wasm-unsafe-eval'", "blob:", None])
def test_it_starts_under_the_guides_policy_and_says_why_not_under_a_stricter(
    home, context, left_out
):
    policy = re.search("``(script-src .*?)``", (ROOT / "docs/your-page.rst").read_text("utf-8"))[1]
    headers = {"Content-Security-Policy": policy.replace(left_out or "?", "")}
    headers["Content-Type"] = "text/html"
    url = home.url + home.path
    context.route(url, lambda route: route.fulfill(response=route.fetch(), headers=headers))
    (page := context.new_page()).goto(url)
    if left_out:
        Player(page).sees("Content-Security-Policy")
    else:
        Player(page).ready().sees(score=0)
