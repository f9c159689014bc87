"""The board in a framework's page, and in a page that has its own controls."""

import json
import re
import subprocess
import textwrap

import pytest

from clock_solitaire import ui

from ..helpers import ROOT

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import CardApp, Hosted, Smallest  # noqa: E402
from .player import Player  # noqa: E402

GUIDE = (ROOT / "docs" / "your-page.rst").read_text("utf-8")
BIND = textwrap.dedent(re.search(r"code-block:: js\n(.*?)\n\n(?=\S)", GUIDE, re.S)[1])
BIND = BIND.replace('"play"', '"/play/plain"')
HEARS = """<script>addEventListener("clock-change", ({ detail }) => (last = detail))</script>"""


@pytest.fixture
def kind():
    return Hosted


def node(script):
    command = ["node", "--input-type=module", "-e", script]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def bundled(script):
    command = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--format=esm", "--log-level=error"]
    return subprocess.check_output(command, input=script, cwd=ROOT, encoding="utf-8")


def run_app(home, context, markup, app, board_is_first):
    scripts = ["/board.js", "/app.js"] if board_is_first else ["/app.js", "/board.js"]
    loader = "".join(f'await import("{each}");' for each in scripts)
    context.route(
        "**/app.js", lambda route: route.fulfill(body=app, content_type="text/javascript")
    )
    body = f'<!doctype html><div id="app">{markup}</div><script type="module">{loader}</script>'
    context.route(home.url, lambda route: route.fulfill(body=body, content_type="text/html"))
    return home.visit(context.new_page())


def plays_and_is_heard(player):
    expect(player.page.locator("output")).to_have_text("0")
    player.click(11)
    expect(player.page.locator("output")).to_have_text("1")


@pytest.mark.parametrize("board_is_first", [True, False])
def test_svelte_binds_it_as_the_guide_says(home, context, board_is_first):
    source = f"""<script>import {{ onMount }} from "svelte"; {BIND}
        let board, score = $state(), watching = $state(false);
        onMount(() => bind(board, (detail) => (score = detail.view.score)));</script>
        <output>{{score}}</output><clock-solitaire bind:this={{board}} readonly={{watching}}
        ></clock-solitaire>"""
    code = node(
        f"""import {{ compile }} from "svelte/compiler";
        console.log(compile({json.dumps(source)}, {{ name: "App" }}).js.code)"""
    )
    start = (
        'import { mount } from "svelte"; mount(App, { target: document.getElementById("app") });'
    )
    plays_and_is_heard(run_app(home, context, "", bundled(code + start), board_is_first))


@pytest.mark.parametrize("board_is_first", [True, False])
def test_hydrated_react_binds_it_as_the_guide_says(home, context, board_is_first):
    app = f"""import {{ createElement as h, useEffect, useRef, useState }} from "react"; {BIND}
        function App() {{
            const [board, [score, setScore]] = [useRef(null), useState("none")];
            useEffect(() => bind(board.current, (detail) => setScore(detail.view.score)), []);
            return h("div", null, h("output", null, score), h("clock-solitaire", {{ ref: board }}));
        }}"""
    render = """import * as server from "react-dom/server";
        console.log(server.renderToString(h(App)));"""
    markup = node(app + render)
    start = """import { hydrateRoot } from "react-dom/client";
        hydrateRoot(document.getElementById("app"), h(App));"""
    plays_and_is_heard(run_app(home, context, markup.strip(), bundled(app + start), board_is_first))


def test_properties_reflect_the_attributes_even_if_they_are_set_before_it_is_defined(home, context):
    early = """{ src: "SRC", controls: "none", storageKey: "k", readonly: false }"""
    script = f'<script>Object.assign(document.querySelector("clock-solitaire"), {early})</script>'
    player = home.show(context.new_page(), f"<clock-solitaire></clock-solitaire>{script}").ready()
    attributes = "board => Object.fromEntries([...board.attributes].map((a) => [a.name, a.value]))"
    found = player.board.evaluate(attributes)
    assert found == {"src": "/play/plain", "controls": "none", "storage-key": "k"}
    player.board.evaluate("board => Object.assign(board, { controls: null, readonly: true }) && 0")
    assert player.board.evaluate(attributes).keys() == {"src", "storage-key", "readonly"}


@pytest.mark.parametrize("kind", [Smallest])
@pytest.mark.parametrize("knows_of_the_loss", [False, True])
def test_a_bare_board_tells_its_page_of_a_server_that_restarts_and_deals_again(
    home, context, knows_of_the_loss
):
    board = '<clock-solitaire src="play" controls="none"></clock-solitaire>'
    body = f'<!doctype html>{HEARS}{board}<script type="module" src="board.js"></script>'
    context.route(home.url, lambda route: route.fulfill(body=body, content_type="text/html"))
    player = home.visit(context.new_page())
    player.act("daily")
    player.until(r"/^\d{4}-\d\d-\d\d$/.test(last.daily) && !last.paused && !last.problem")
    home.stop()
    for file in home.folder.glob("clock.sqlite3*"):  # So that the game is lost.
        file.unlink()
    if knows_of_the_loss:
        player.board.evaluate("board => board.refresh()")
        player.until("last.problem?.includes('cannot be reached')")
    home.start()
    if knows_of_the_loss:
        player.until("last.problem?.includes('no longer kept')")
    player.act("deal")
    player.until("last.events[0]?.type === 'dealt' && !last.daily && !last.problem")
    expect(player["[data-hand]"]).to_be_visible()


@pytest.mark.parametrize("kind", [CardApp])
def test_the_react_app_says_when_it_is_offline_or_paused_and_asks_before_a_new_deal(home, context):
    player = home.visit(page := context.new_page())
    for score in (1, 2, 3):
        player.type([player.right_pile()])
        expect(page.locator("h1")).to_have_text(f"Score: {score}")
    player.hold_clock()
    player.wait_for_answers()
    context.set_offline(True)
    for _ in range(3):
        page.click("text=Undo")
    expect(page.locator("output")).to_contain_text(ui.ENGLISH["web.undelivered"])
    player.until("probe.sent.at(-1).type === 'look'")  # It has given up on every Undo.
    context.set_offline(False)
    expect(page.locator("output")).to_be_empty(timeout=15_000)
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message) or dialog.dismiss())
    page.click("text=New deal")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("h1")).to_have_text("Paused")
    page.reload()
    expect(page.locator("h1")).to_have_text("Paused")
    page.click("text=Resume")
    expect(page.locator("h1")).to_have_text("Score: 3")
    assert asked == ["Leave this game for a new one?"]


@pytest.mark.parametrize("kind", [CardApp])
def test_the_react_app_keeps_its_language_and_rounds_won_through_a_paused_reload(home, context):
    player = home.visit(page := context.new_page())
    player.finish_round()
    page.click("text=Next round")
    player.until("board.view.round === 2")
    player['[data-pile="12"]'].focus()
    player.play(53)
    page.click("text=Deutsch")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("h1")).to_have_text("Pause")
    page.reload()
    expect(page.locator("h1")).to_have_text("Pause")
    expect(page.locator("aside p")).to_have_text("Gewonnene Runden: 1 ★")


def test_a_visitor_who_signs_in_and_out_has_their_games_back(home, context):
    def visit(query=""):
        markup = f'<clock-solitaire src="SRC{query}" storage-key="k"></clock-solitaire>'
        return home.show(page, markup).ready()

    page = context.new_page()
    visit().type([11])
    Player(page).sees(score=1)
    visit("?player=ann").sees(score=0)
    visit().sees(score=1)


@pytest.mark.parametrize("kind", [CardApp])
def test_the_react_apps_keys_play_after_its_tab_and_it_deals_when_its_game_is_gone(home, context):
    player = home.visit(page := context.new_page())
    for tab in ("Lobby", "Clock"):
        page.get_by_role("button", name=tab).click()
    player.play(1)
    home.stop()
    home.start()
    player.run("board.refresh()")
    player.until("!board.view")
    page.on("dialog", lambda dialog: context.faults.append(dialog.message) or dialog.dismiss())
    page.click("text=New deal")
    player.sees(score=0)
