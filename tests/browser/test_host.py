"""The board in someone else's page."""

import os
import re
import subprocess
from functools import partial

import pytest

from clock_solitaire import ui, web

from ..helpers import ROOT, english_in

expect = pytest.importorskip("playwright.sync_api").expect

from .conftest import CHROMIUM, OFFLINE  # noqa: E402
from .homes import CardApp, Hosted, Smallest  # noqa: E402
from .player import PATIENCE, PROBE, Player  # noqa: E402

everywhere = pytest.mark.parametrize("engine", ["chromium", "firefox"])
BOARD = '<clock-solitaire src="SRC"></clock-solitaire>'
HEARS = """<script>heard = [];
for (const type of ["clock-change", "clock-end"])
  addEventListener(type, ({ detail }) => heard.push({ type, ...detail }));</script>"""


@pytest.fixture
def kind():
    return Hosted


@pytest.fixture
def show(home, context):
    return lambda markup=BOARD, *more: home.show(context.new_page(), markup, *more).ready()


def having(attributes):
    return BOARD.replace(" src", f" {attributes} src")


LAYOUTS = [
    '<div style="display: flex">X</div>',
    "<dialog open>X</dialog>",
    '<div style="display: grid; place-items: center">X</div>',
    '<div style="display: flex; flex-flow: column; align-items: center"><div>X</div></div>',
    '<span style="float: left">X</span>',
    "<table><tr><td>X</table>",
    '<html style="font: 10px/0 serif; text-transform: uppercase; white-space: pre">X',
]


@everywhere
def test_it_shows_in_any_usual_layout_with_only_a_height(home, context):
    page = context.new_page()
    for layout in LAYOUTS:
        player = home.show(page, layout.replace("X", having('style="height: 500px"'))).ready()
        for width, height in [(375, 667), (1000, 900)]:
            page.set_viewport_size({"width": width, "height": height})
            player.until(f"innerWidth === {width}")
            assert player["#board"].bounding_box()["width"] > 250, layout
            assert page.evaluate("document.documentElement.scrollWidth") <= width, layout
            assert player["#prompt"].inner_text() == "Where does the jack of diamonds go?"


def framed(home, context, style, script=""):
    inner = home.address_of(BOARD + script)
    page = home.show(context.new_page(), f'<iframe style="{style}" src="{inner}"></iframe>').page
    return Player(page.frames[1]).ready()


def test_a_frame_that_fits_itself_to_its_content_leaves_a_usable_size(home, context):
    fit = "if (frameElement) frameElement.style.height = `${document.body.offsetHeight}px`"
    script = f"<script>new ResizeObserver(() => {{ {fit} }}).observe(document.body)</script>"
    player = framed(home, context, "width: 700px; height: 0", script)
    # The frame has stopped changing when it is as high as its content.
    player.until("innerHeight > 0 && innerHeight === document.body.offsetHeight")
    assert player["#board"].bounding_box()["width"] > 300


def test_in_a_very_high_frame_a_dialog_opens_over_the_board(home, context):
    player = framed(home, context, "width: 700px; height: 14000px")
    player.press("menu", "new_game")
    expect(player["#sheet"]).to_be_in_viewport(ratio=1)


@everywhere
def test_a_page_that_runs_right_to_left_does_not_change_the_drawing(show):
    pictures = []
    for way in ("ltr", "rtl"):
        player = show(
            f'<html dir="{way}">' + having('storage-key="" style="height: 800px; width: 600px"')
        )
        player.board.evaluate(
            "board => { board.style.position = 'absolute'; board.style.left = 0 }"
        )
        player.type([3])
        player.sees(score=-5)
        player.end_animations()
        boxes = "texts => texts.map((text) => text.getStartPositionOfChar(0).x)"
        pictures.append(player["text:not([data-figure=time])"].evaluate_all(boxes))
    assert pictures[0] == pictures[1]


@everywhere
def test_a_dragged_card_follows_the_pointer_in_a_scaled_parent(show):
    player = show(f'<div style="transform: scale(.5)">{BOARD}</div>')
    player.end_animations()
    player.drag(player.middle("#hand"), target := player.middle('[data-pile="11"]'))
    assert player.middle("[data-hand]") == pytest.approx(target, abs=2)
    player.page.mouse.up()
    player.sees(score=1)


def counts_only_the_time_in_sight(home, player, hide, reveal):
    """Play a card, with a second in sight on each side of a minute out of it."""
    player.run("const now = Date.now(); Date.now = () => now")  # A stall is not to pass for sleep.
    player.hold_clock()
    with player.telling_the_server():
        player.run("board.refresh()")
    before = player.seconds()
    home.let_pass(1)
    with player.telling_the_server():
        hide()
    home.let_pass(60)
    with player.telling_the_server():
        reveal()
        player.until("!document.hidden")
    home.let_pass(1)
    player.play(player.read("board.view.score") + 1)
    return player.seconds() - before == pytest.approx(2)


def test_time_out_of_sight_is_not_counted(show, home):
    player = show(f'<details id="panel" open>{having("id=one")}</details>', "timed")
    player.run("window.kept = board")
    player.play(1)
    for hide, reveal in [
        ("kept.hidden = true", "kept.hidden = false"),
        ("panel.open = false", "panel.open = true"),
        ("panel.style.display = 'none'", "panel.style.display = ''"),
        ("kept.remove()", "panel.append(kept)"),
    ]:
        steps = partial(player.run, hide), partial(player.run, reveal)
        assert counts_only_the_time_in_sight(home, player, *steps), hide


def test_time_in_a_really_hidden_tab_is_not_counted(driver, home, tmp_path):
    """Playwright's own browser pretends that every tab is in front, so this starts a plain one."""
    options = ["--headless", "--no-first-run", "--remote-debugging-port=0", *OFFLINE]
    options += [f"--user-data-dir={tmp_path}", *["--no-sandbox"] * (os.geteuid() == 0)]
    options.append("about:blank")  # Playwright waits for each tab, and the usual first one is slow.
    with subprocess.Popen([CHROMIUM, *options], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(
                found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
            )
            context = driver.chromium.connect_over_cdp(
                address, no_defaults=True, timeout=PATIENCE
            ).contexts[0]
            context.set_default_timeout(PATIENCE)
            context.add_init_script(path=PROBE)
            player = home.show(context.new_page(), BOARD, "timed").ready()
            player.play(1)

            def hide():
                context.new_page().bring_to_front()
                player.until("document.hidden")

            assert counts_only_the_time_in_sight(home, player, hide, player.page.bring_to_front)
        finally:
            process.kill()


@everywhere
def test_it_works_under_trusted_types_and_a_strict_policy(show):
    policy = "default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
    player = show(BOARD, "plain", {"Content-Security-Policy": policy})
    player.click(11)
    player.sees(score=1)


def test_the_hints_frame_keeps_its_contrast_under_forced_colours(show):
    player = show()
    player.page.emulate_media(forced_colors="active", color_scheme="light")
    player.press("hint")

    def brightness(selector, name):
        colour = player[selector].first.evaluate(f"each => getComputedStyle(each).{name}")
        shares = [int(each) / 255 for each in re.findall(r"\d+", colour)]
        parts = zip([0.2126, 0.7152, 0.0722], shares, strict=True)
        return 0.05 + sum(weight * ((share + 0.055) / 1.055) ** 2.4 for weight, share in parts)

    assert brightness(".hint", "outlineColor") / brightness("svg circle", "fill") >= 3


@everywhere
def test_the_host_hears_of_each_change_and_once_of_an_ending_even_from_a_shadow_root(home, context):
    inside = having('storage-key="k"')
    markup = f'{HEARS}<div><template shadowrootmode="open">{inside}</template></div>'
    player = home.show(context.new_page(), markup).ready()
    for action in ("pause", "resume", "give_up", "review"):
        player.until(f"board.actions.includes('{action}')")
        player.act(action)
    expect(player[".picture"]).to_be_visible()
    heard = player.page.evaluate("heard")
    assert [each["type"][6:] for each in heard] == ["change"] * 4 + ["end"]
    assert (heard[1]["view"], "resume" in heard[1]["actions"]) == (None, True)
    assert (heard[4]["view"]["loss"], heard[4]["events"][0]["type"]) == ("resigned", "lost")
    player.reload().sees(ui.ENGLISH["prompt.lost.resigned"])
    assert [each["type"] for each in player.page.evaluate("heard")] == ["clock-change"]


def test_the_host_hears_when_time_runs_out(show):
    player = show(HEARS + BOARD, "brief")
    player.type([11])
    player.until("heard.some((each) => each.type === 'clock-end')")


def test_without_controls_there_is_only_the_dial_and_speech_and_the_host_can_act(show):
    player = show(having('controls="none" style="width: 400px; height: 400px"'))
    player.click(11)
    expect(player["#spoken"]).to_contain_text("Right")
    assert player["#drawing circle"].first.bounding_box()["height"] > 380
    for action in ("restart", "give_up", "record", "why"):
        player.act(action)
        player.wait_for_answers()
        expect(
            player["button:not(.pile), [data-figure], dialog, p:not(#spoken)"].filter(visible=True)
        ).to_have_count(0)
    expect(player['[data-position="1"]']).to_have_attribute(
        "aria-label", re.compile("top card first")
    )
    player.act("look")
    expect(player['[data-position="1"]']).to_have_attribute("aria-label", re.compile("4 face down"))


def test_a_hosts_own_button_can_deal_the_ranked_deal_of_the_day(show):
    player = show(HEARS + having('controls="none"'), "levels")
    player.act("daily")
    player.until("heard.length === 2")
    expect(player["#rules"]).to_contain_text("Deal of")
    assert player.page.evaluate("heard[1].ranked")


def test_a_readonly_board_follows_the_game_and_changes_neither_it_nor_its_clock(show, home):
    player = show(having('storage-key="k"'), "timed")
    player.play(1)
    with player.telling_the_server():
        player.run("board.hidden = true")
    onlooker = show(having('storage-key="k" readonly'), "timed")
    onlooker.page.mouse.click(*onlooker.middle('[data-pile="3"]'))
    onlooker.type([3])
    onlooker.act("give_up")
    home.let_pass(60)
    with onlooker.telling_the_server():
        onlooker.run("board.refresh()")
    player.run("board.hidden = false")
    player.type([4])
    onlooker.sees(score=2)
    assert (player.seconds(), onlooker.read("board.actions")) == (0, ["look", "open"])


@everywhere
def test_the_pages_colours_win_and_its_styles_reach_the_parts(show):
    style = """<style>html { --clock-dial: rgb(1, 2, 3); --clock-red: rgb(4, 5, 6) }
        ::part(hint) { order: 7 } ::part(button) { z-index: 1 } ::part(panel) { order: 2 }
        ::part(board) { order: 3 } ::part(message) { order: 4 }</style>"""
    player = show(style + BOARD)
    for selector, name, value in [
        ("svg circle", "fill", "rgb(1, 2, 3)"),
        ("[data-hand] text", "fill", "rgb(4, 5, 6)"),
        ("[data-position] rect", "fill", "rgb(221, 160, 221)"),  # Python's own.
        ("[data-action=hint]", "order", "7"),
        ("#main", "z-index", "1"),
        *((each, "order", str(at)) for at, each in enumerate(["#panel", "#frame", "#words"], 2)),
    ]:
        expect(player[selector].first).to_have_css(name, value)


def test_every_word_follows_a_change_of_wording(show):
    player = show()
    player.type([3])
    player.sees("Wrong")
    player.board.evaluate("board => board.setAttribute('src', '/play/plain?language=de')")
    player.sees("Wohin", score=-5)
    everything = """board => [...board.shadowRoot.querySelectorAll("*")].flatMap((each) => [
        each.getAttribute("aria-label") ?? "", each.children.length ? "" : each.textContent])"""
    for buttons in (["menu"], ["new_game"], ["back", "menu", "record"], ["back", "menu", "help"]):
        player.press(*buttons)
        expect(player["#title"]).to_be_visible()
        assert not english_in(player.board.evaluate(everything))


def test_a_hosts_art_never_shows_a_face_that_must_be_hidden(show, context):
    asked = []
    context.on("request", lambda sent: asked.append(sent.url))
    player = show(BOARD, "art")
    for level in (2, 3):
        player.deal(61, level=level)
        for placed in range(1, 9):
            player.type([player.right_pile()])
            player.sees(score=placed)
            card, twelve = player.board.evaluate("({ view }) => [view.card, view.twelve]")
            player.end_animations()
            shown = set(player["image"].evaluate_all("all => all.map((each) => each.href.baseVal)"))
            assert twelve == 12 or shown == {"/art/back.svg", f"/art/{card}.svg"}
            assert twelve == 12 or player["[data-position] text"].count() == 0
    assert any(url.endswith("/art/JD.svg") for url in asked)


@everywhere
def test_art_that_does_not_load_leaves_a_card_that_can_be_read(show):
    player = show(BOARD, "broken-art")
    expect(player["image, script"]).to_have_count(0)
    expect(player["[data-hand] text"]).to_have_text("J")


def test_the_form_keeps_the_hosts_rules_and_offers_the_standard_ones(show):
    player = show(BOARD, "cup")
    for value, name in [(None, "Cup"), ("2", "Level 2, Classic"), ("own-0", "Cup")]:
        player.press("menu", "new_game")
        player.take_a_moment()
        if value:
            player[f'[name=level][value="{value}"]'].check()
        player.press("deal")
        player.wait_for_answers()
        expect(player["#rules"]).to_have_text(name)


def test_the_form_and_the_buttons_follow_what_the_host_allows(show):
    player = show(BOARD, "levels")
    expect(player["#bar button"].filter(visible=True)).to_have_text(["Menu"])
    player.press("menu", "new_game")
    expect(player["form label b"]).to_have_text(["Cup", "Easy"])
    player.take_a_moment()
    player['[value="own-1"]'].check()
    player.press("deal", "yes")
    expect(player["#rules"]).to_have_text("Easy · Ranked")
    player.hold_clock()
    player.wait_for_answers()
    player.click(wrong := (player.right_pile() + 1) % 13, wrong)
    player.play(-4)


@pytest.mark.parametrize("kind", [Smallest])
def test_the_guides_first_page_works_when_pasted(home, context):
    guide = (ROOT / "docs" / "your-page.rst").read_text("utf-8")
    code = re.search(r"code-block:: html\n(.*?)\n\n(?=\S)", guide, re.S)[1]
    context.route(home.url, lambda route: route.fulfill(body=code, content_type="text/html"))
    player = home.visit(context.new_page())
    player.page.click("text=Hint >> nth=0")
    expect(player[".hint"]).to_have_count(1)
    player.click(player.right_pile())
    expect(player.page.locator("output")).to_have_text("Score: 1")
    player.page.click("text=New game >> nth=0")
    expect(player.page.locator("output")).to_have_text("Score: 0")


@pytest.mark.parametrize("kind", [CardApp])
def test_the_react_app_plays_a_round_with_its_own_controls(home, context):
    player = home.visit(page := context.new_page())
    for placed in (1, 2, 3):
        player.type([player.right_pile()])
        expect(page.locator("h1")).to_have_text(f"Score: {placed}")
    page.click("text=Lobby")
    expect(player.board).to_be_hidden()
    page.get_by_role("button", name="Clock", exact=True).click()
    page.get_by_role("button", name="Pause").click()
    player.until("!board.view")
    expect(page.locator("h1")).to_have_text("Paused")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("h1")).to_have_text("Score: 3")
    player['[data-pile="12"]'].focus()
    player.finish_round()
    expect(page.locator("h1")).to_have_text("Score: 52")
    expect(page.locator("aside p")).to_have_text("Rounds won: 1 ★")
    expect(page.locator("output")).to_have_text("Well played!")
    page.click("text=Deutsch")
    page.click("text=Nächste Runde")
    expect(player["#spoken"]).to_contain_text("Wohin gehört")
    assert player['[data-hand] image[href^="art/"]'].count() == 1


def test_the_react_app_fits_the_typings_and_the_module_needs_no_dom(driver, tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "board.js").write_text(web.script(), "utf-8")
    (tmp_path / "board.d.ts").write_text(web.typings(), "utf-8")
    app = (ROOT / "examples" / "card_app" / "app.tsx").read_text("utf-8")
    check = [
        ROOT / "node_modules/.bin/tsc",
        "app.tsx",
        "--noEmit",
        "--strict",
        "--jsx",
        "react-jsx",
    ]
    for text, fits in [(app, True), (app.replace("view?.score", "view?.points"), False)]:
        (tmp_path / "app.tsx").write_text(text, "utf-8")
        done = subprocess.run(check, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode == 0) == fits, done.stdout
    subprocess.run(["node", "board.js"], cwd=tmp_path, check=True)


def test_games_that_a_restarted_server_has_not_heard_of_stay_remembered(show):
    player = show(having('storage-key="k"'))
    player.page.evaluate("""localStorage["k:earlier"] = '[{"id": "old"}]'""")
    player.deal(61)
    assert player.page.evaluate('JSON.parse(localStorage["k:earlier"])') == [{"id": "old"}]


def test_the_ladder_is_played_to_its_end_with_a_reload_in_round_3(show):
    player = show(having('storage-key="k"'), "ladder")
    news = ["Round 1 of 4", "Three, six and nine", "Only twelve", "4 s for each card"]
    for number, words in enumerate(news, 1):
        if number == 3:
            player.reload()
        player.sees(words, round=number)
        player.finish_round()
        player.sees("Game won" if number == 4 else "Round won", score=52 * number)
        if number < 4:
            player.press("next_round")
    expect(player["#cheer"]).to_have_text(ui.ENGLISH["web.won.game"])
    expect(player["#main"]).to_have_text(ui.ENGLISH["button.again"])


def test_in_the_ladders_last_round_a_card_runs_out_of_time(show, home):
    player = show(BOARD, "ladder")
    game = player.page.request.post(f"{home.url}last-round").json()
    player.run(f"board.refresh('{game}')")
    player.sees(round=4)
    player.play(157)
    expect(player["#fuse"]).to_be_visible()
    home.let_pass(5)
    player.skip(5)
    player.sees("time has run out", score=157)


@pytest.mark.parametrize(("key", "score"), [("", 1), ('storage-key=""', 0)])
def test_a_visitors_game_outlasts_a_reload_unless_the_key_is_empty(show, key, score):
    first = show(f'<clock-solitaire src="SRC" {key}></clock-solitaire>' * 2).ready()
    first.click(11)
    first.sees(score=1)
    first.reload().sees(score=score)
    Player(first.page, 1).ready().sees(score=0)
