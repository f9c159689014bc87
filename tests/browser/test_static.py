"""The static page, which keeps its games in the browser.

Python takes seconds to start in each page, so some tests share two windows, and few reload one.
"""

import json
import re
import textwrap
import time

import pytest

from clock_solitaire import ui

from ..helpers import DATA, ROOT

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Static  # noqa: E402
from .player import Player, check_a_stale_window_catches_up  # noqa: E402

GUIDE = (ROOT / "docs" / "your-page.rst").read_text("utf-8")
POLICY = re.search("``(script-src .*?)``", GUIDE)[1]
COUNTS_ASKING = """window.asked = 0;
    if (navigator.storage) navigator.storage.persist = async () => Boolean((window.asked += 1));"""
pytestmark = pytest.mark.xdist_group("Static")


@pytest.fixture
def kind():
    return Static


@pytest.fixture
def player(shared_player):
    with shared_player(Static) as player:
        player.deal(61)
        yield player
        fail_writes(player.page, False)


@pytest.fixture
def other(player, home):
    """A second window, on the same game."""
    pages = player.page.context.pages
    other = Player(pages[1]) if len(pages) > 1 else home.visit(player.page.context.new_page())
    other.run(f"probe.reset(); board.refresh('{player.read('probe.reply.game')}')")
    other.wait_for_answers()
    return other


def reopen(player, unsaved=False):
    """Put a new board in its place. It starts as after a reload, but Python is still running."""
    player.wait_for_answers()
    assert player.read("probe.reply.unsaved") == unsaved
    player.run("board.replaceWith(Object.assign(board.cloneNode(), { send: board.send }))")
    return player.ready()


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


def test_a_second_window_in_view_takes_back_no_move(player, other):
    player.play(1)
    other.run("window.looking = setInterval(() => board.refresh(), 5)")
    player.play(*range(2, 14))
    other.sees(score=13)
    other.run("clearInterval(looking)")


def test_a_second_window_catches_up_and_its_stale_click_costs_nothing(player, other):
    other.hold_clock()
    place_a_card(player, 1)
    check_a_stale_window_catches_up(player, other)


def test_each_window_keeps_its_own_game(player, other):
    other.deal("cards that no other test has seen", level=2)
    place_a_card(player, 1)
    expect(reopen(other)["#rules"]).to_have_text("Level 2, Classic")


def test_a_window_that_could_not_save_does_not_overwrite_another(player, other):
    player.hold_clock()
    fail_writes(player.page)
    place_a_card(player, 1)
    for score in (1, 2, 3):
        place_a_card(other, score)
    fail_writes(player.page, False)
    assert look(player)["view"]["score"] == 3
    reopen(other).sees(score=3)


def test_moves_that_could_not_be_saved_are_saved_when_there_is_room(player, other):
    fail_writes(player.page)
    for score in (1, 2):
        place_a_card(player, score)
    assert look(player)["unsaved"]
    reopen(player, unsaved=True).sees(ui.ENGLISH["web.no_storage"], score=2)
    fail_writes(player.page, False)
    assert not look(player)["unsaved"]
    reopen(other).sees(score=2)


def play_through_a_failed_read_and_a_closed_connection(player):
    player.run("""const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...given) {
            window.connection = this;
            return transaction.apply(this, given);
        };""")
    place_a_card(player, 1)
    fail_one_read(player.page)
    place_a_card(player, 2)
    reopen(player).sees(score=2)
    player.run("connection.close()")
    for score in (3, 4):
        place_a_card(player, score)
    reopen(player).sees(score=4)


def test_a_read_that_fails_or_a_connection_that_closes_loses_nothing(player):
    play_through_a_failed_read_and_a_closed_connection(player)


def test_a_closed_tab_keeps_the_game_its_rules_and_the_form_and_its_time_is_not_counted(
    player, other, home
):
    other.deal_by_form(61, level=3, variant="relaxed")
    began = time.monotonic()
    place_a_card(other, 1)
    other.page.close()
    time.sleep(2)
    again = home.visit(player.page.context.new_page())
    again.sees(score=1)
    assert again.seconds() < time.monotonic() - began - 2
    expect(again["#rules"]).to_contain_text("Level 3, Relaxed")
    again.press("menu", "new_game")
    expect(again["[name=level]:checked"]).to_have_value("3")
    expect(again["[name=variant]:checked"]).to_have_value("relaxed")
    again.page.close()


def come_back_from(release, player):
    """Leave in the browser only what that release stored, and open the board again."""
    player.wait_for_answers()
    player.page.evaluate(
        """(items) => new Promise((done) => {
            for (const storage of [localStorage, sessionStorage]) storage.clear();
            Object.assign(localStorage, items);
            indexedDB.open("clock-solitaire").onsuccess = ({ target: { result: database } }) => {
                const transaction = database.transaction("boards", "readwrite");
                transaction.objectStore("boards").clear();
                transaction.oncomplete = () => done(database.close());
            };
        })""",
        json.loads((DATA / f"static-{release}-storage.json").read_text()),
    )
    reopen(player)


def test_a_player_from_release_1_1_finds_their_game_and_the_earlier_ones(player):
    come_back_from("1.1", player)
    player.sees(score=3)
    reopen(player).press("menu", "earlier")
    expect(player['[data-action="game"]']).to_have_text(
        [re.compile("Level 2.*score 1.*With help"), re.compile("score 7")]
    )
    player.press("game")
    player.sees(score=1)
    place_a_card(player, 2)


def test_a_player_from_release_1_2_finds_their_games_and_results(player):
    come_back_from("1.2", player)
    player.sees(score=3)
    place_a_card(player, 4)
    reopen(player).press("menu", "earlier")
    expect(player['[data-action="game"]']).to_have_text(
        [re.compile("score 7"), re.compile("score 42")]
    )
    player.press("back", "menu", "record")
    expect(player["td"].first).to_have_text("42")
    player.press("back")


# Each test below starts Python in a page of its own.


@pytest.mark.parametrize("engine", ["firefox"])
def test_in_firefox_too_nothing_is_lost_and_lasting_storage_is_asked_for(home, context):
    context.add_init_script(COUNTS_ASKING)
    player = home.visit(context.new_page())
    play_through_a_failed_read_and_a_closed_connection(player)
    assert player.read("asked") == 1


@pytest.mark.parametrize(
    ("of_storage", "of_indexeddb"),
    [('throw new DOMException("no")',) * 2, ("return null", "return undefined")],
    ids=["forbidden", "missing"],
)
def test_without_storage_the_page_says_so_and_can_be_played(
    home, context, of_storage, of_indexeddb
):
    getters = {"localStorage": of_storage, "sessionStorage": of_storage, "indexedDB": of_indexeddb}
    for name, getter in getters.items():
        context.add_init_script(
            f'Object.defineProperty(window, "{name}", {{ get() {{ {getter}; }} }});'
        )
    player = home.visit(context.new_page())
    player.sees(ui.ENGLISH["web.no_storage"])
    for score in (1, 2):
        place_a_card(player, score)
    assert look(player)["unsaved"]


def test_two_boards_with_different_keys_have_two_games_and_ask_once_for_lasting_storage(
    home, context
):
    context.add_init_script(COUNTS_ASKING)
    boards = [f'<clock-solitaire storage-key="{key}"></clock-solitaire>' for key in "ab"]
    page = "<!doctype html><style>clock-solitaire { height: 430px }</style>" + "".join(boards)
    (home.folder / "two.html").write_text(
        f'{page}<script type="module" src="site/page.js"></script>'
    )
    (page := context.new_page()).goto(f"{home.url}two.html")
    first, second = (Player(page, number).ready() for number in (0, 1))
    first.click(first.right_pile())
    first.sees(score=1)
    reopen(first).sees(score=1)
    reopen(second).sees(score=0)
    assert first.read("asked") == 1


def visit_with_storage_from(release, home, context):
    (page := context.new_page()).goto(f"{home.url}{home.path}style.css")
    page.evaluate(
        """stored => new Promise((resolve) => {
            Object.assign(localStorage, stored.localStorage);
            const request = indexedDB.open("clock-solitaire");
            request.onupgradeneeded = () =>
                request.result.createObjectStore("boards").put(stored.indexedDB.game, "game");
            request.onsuccess = () => resolve(request.result.close());
        })""",
        json.loads((DATA / release / "static.json").read_text()),
    )
    return home.visit(page)


def test_a_player_from_release_2_0_finds_the_days_deal_and_their_earlier_games(home, context):
    player = visit_with_storage_from("release-2.0", home, context)
    opened = look(player)
    assert (opened["day"], opened["paused"]) == ("2027-01-01", True)
    player.press("resume")
    place_a_card(player, 2)
    reopen(player).press("menu", "earlier")
    rows = ["Level 2.*score 2", "Level 1.*score 3"]
    expect(player['[data-action="game"]']).to_have_text([re.compile(row) for row in rows])


def test_a_player_from_release_1_3_finds_the_days_deal_and_each_game_from_1_1_once(home, context):
    """Release 1.3.0 imported static-1.1-storage.json, played on, and paused the day's deal."""
    player = visit_with_storage_from("release-1.3", home, context)
    opened = look(player)
    assert (opened["day"], opened["paused"]) == ("2026-12-29", True)
    player.press("resume")
    player.sees(score=2)
    place_a_card(player, 3)
    reopen(player).press("menu", "earlier")
    rows = ["Level 1.*score 4.*With help", "Level 2.*score 1.*With help", "Level 1.*score 7"]
    expect(player['[data-action="game"]']).to_have_text([re.compile(row) for row in rows])


def said_while_loading(page, url):
    """Each thing that the board says of its trouble, from when it starts to load until it has."""
    page.goto(url)
    (player := Player(page)).sees("Loading")
    player.run("""const trouble = board.shadowRoot.getElementById("trouble");
        window.said = [trouble.textContent];
        const listener = new MutationObserver(() => said.push(trouble.textContent));
        listener.observe(trouble, { childList: true });""")
    player.ready().sees(score=0)
    said = player.read("said")
    return set(said[: said.index("")])


def test_it_starts_from_another_folder_on_a_host_that_stalls_fails_and_gives_wrong_types(
    home, context
):
    def without_a_type(route):
        route.fulfill(
            path=home.folder / route.request.url.removeprefix(home.url),
            content_type="application/octet-stream",
        )

    context.route(re.compile(r"\.(mjs|wasm)$"), without_a_type)
    context.route("**/*.wasm", lambda route: route.fulfill(status=503), times=1)
    context.route("**/*.wasm", lambda route: None, times=1)
    sample = r"The static folder\n-+\n.*?code-block:: html\n(.*?)\n\n(?=\S)"
    (home.folder / "elsewhere.html").write_text(textwrap.dedent(re.search(sample, GUIDE, re.S)[1]))
    said = " ".join(said_while_loading(page := context.new_page(), f"{home.url}elsewhere.html"))
    assert ("cannot be reached" in said, "error 503" in said) == (True, True)
    place_a_card(Player(page), 1)


def serve_under(policy, home, context):
    headers = {"Content-Security-Policy": policy, "Content-Type": "text/html"}
    url = home.url + home.path
    context.route(url, lambda route: route.fulfill(response=route.fetch(), headers=headers))
    return url


def test_it_starts_under_the_guides_policy_and_on_a_slow_link_says_that_it_is_loading(
    home, context
):
    url = serve_under(POLICY, home, context)
    link = {"offline": False, "latency": 40, "downloadThroughput": 5e6 / 8, "uploadThroughput": -1}
    page = context.new_page()
    context.new_cdp_session(page).send("Network.emulateNetworkConditions", link)
    said = said_while_loading(page, url)
    assert len(said) > 20
    assert all(re.fullmatch(r"Loading the game… \d+%", text) for text in said)


@pytest.mark.parametrize("left_out", ["'wasm-unsafe-eval'", "blob:"])
def test_under_a_stricter_policy_it_says_why_it_cannot_start(home, context, left_out):
    url = serve_under(POLICY.replace(left_out, ""), home, context)
    (page := context.new_page()).goto(url)
    Player(page).sees("Content-Security-Policy")
