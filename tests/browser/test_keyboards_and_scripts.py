"""Players who are not at a US keyboard, with a mouse, in English."""

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

from ..helpers import tries_missing_sevens

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import WHOLE_PAGE, Hosted  # noqa: E402
from .player import right_piles  # noqa: E402

pytestmark = pytest.mark.parametrize("kind", [Hosted])

CODES = ["KeyC", *(f"Digit{number % 10}" for number in range(1, 11)), "Minus", "Equal"]
# What those keys type, and then the keys H and P. In France the 6 needs Shift, since that key
# otherwise types a hyphen, which the board knows.
LAYOUTS = {
    "russian": [*"\u04411234567890-=", "\u0440", "\u0437"],
    "french": [*"c&é\"'(6è_çà)=", "h", "p"],
    "german": [*"c1234567890ß", "Dead", "h", "p"],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_round_is_played_on_any_keyboard(home, context, layout):
    player = home.show(page := context.new_page(), WHOLE_PAGE).ready()
    keyboard, codes = context.new_cdp_session(page), [*CODES, "KeyH", "KeyP"]

    def press(at):
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "key": LAYOUTS[layout][at], "code": codes[at]}
            keyboard.send("Input.dispatchKeyEvent", event)

    press(-2)
    expect(player[".pile.hint"]).to_have_count(1)
    for is_paused in (True, False):
        press(-1)
        expect(player["#paused"]).to_be_visible(visible=is_paused)
    for pile in right_piles(61, cs.Rules()):
        press(pile)
    player.until("board.view.phase === 'won'")
    player.sees(score=52)


def test_a_latin_letter_goes_by_what_it_types_and_not_by_its_place(home, context):
    player = home.show(page := context.new_page(), WHOLE_PAGE).ready()
    keyboard = context.new_cdp_session(page)
    for key, code in [("j", "KeyC"), ("-", "Quote")]:  # As on a Dvorak keyboard.
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    player.sees(score=1)


# The contrast of a focused control's ring with what lies against its inner or outer edge.
RING_CONTRAST = """(control) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const luminance = (colour) => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
            .map((x) => x / 255)
            .map((x) => x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const style = getComputedStyle(control), root = control.getRootNode().getElementById("root");
    if (style.outlineStyle === "none" || parseFloat(style.outlineWidth) < 2) return 0;
    const beside = [getComputedStyle(root).backgroundColor];
    const inner = style.boxShadow.match(/^(.*?\\)) .*inset/)?.[1] ?? style.backgroundColor;
    if (parseFloat(style.outlineOffset) <= 0 && inner !== "rgba(0, 0, 0, 0)") beside.push(inner);
    const ring = luminance(style.outlineColor) + 0.05;
    const ratios = beside.map((colour) => ring / (luminance(colour) + 0.05));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


def contrasts(player):
    """Of each control that the keyboard can reach now."""
    player.wait_for_answers()
    player.page.keyboard.press("Shift")  # So that the browser shows the focus.
    place = ":is(#dialog[open], #game:not([inert]))"
    found = {}
    for control in player[f"{place} :is(button, input, summary, [tabindex='0'])"].all():
        if control.is_visible() and control.is_enabled():
            control.focus()
            found[control.evaluate("each => each.outerHTML")] = control.evaluate(RING_CONTRAST)
    return found


def test_the_focus_starts_on_the_offer_and_can_be_seen_on_every_control(home, context):
    page = WHOLE_PAGE.replace('src="SRC"', 'src="SRC" sound')
    player = home.show(context.new_page(), page, "unseeded").ready()
    player.deal(61)
    found = contrasts(player)
    *piles, last = tries_missing_sevens(cs.deal(61))
    player.fast_forward(piles)
    player.type([last])
    expect(player.button("next_level")).to_be_focused()
    found |= contrasts(player)
    player.press("review")
    expect(player.button("drill")).to_be_focused()
    for actions in [[], ["back", "menu"], ["new_game"], ["back", "menu", "record"], ["reset"]]:
        player.press(*actions)
        expect(player["#dialog"]).to_be_visible()
        found |= contrasts(player)
    assert len(found) > 40
    assert {control: ratio for control, ratio in found.items() if ratio < 3} == {}


def lefts(player, selector, *texts):
    """Where on the screen each of these texts starts, in the first such element."""
    return player[selector].first.evaluate(
        """(element, texts) => texts.map((text) => {
            const [node, range] = [element.firstChild, new Range()];
            range.setStart(node, node.data.indexOf(text));
            range.setEnd(node, node.data.indexOf(text) + 1);
            return range.getBoundingClientRect().left;
        })""",
        texts,
    )


@pytest.mark.parametrize("engine", ["chromium", "firefox"])
@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_hebrew_is_in_order_and_the_dial_is_never_mirrored(home, context, direction):
    page = WHOLE_PAGE.replace("<main>", f'<main dir="{direction}">')
    player = home.show(context.new_page(), page, "hebrew").ready()
    player.type([(player.right_pile() + 1) % 13])
    player.sees(score=-5)
    sign, digit, word = lefts(player, "#news", "-", "5", "ל")
    assert sign < digit < word
    assert player.middle('[data-position="9"]') < player.middle('[data-position="3"]')
    player.finish_round()
    player.press("review")
    word, number = lefts(player, '.picture [data-rank="1"] text:nth-of-type(2)', "ש", ".")
    assert word < number


def test_five_seconds_on_each_seven_is_named_and_a_drill_gives_the_times_that_were_taken(
    home, context
):
    def play(slow):
        while (view := player.read("board.view"))["phase"] == "place":
            home.let_pass(slow if view["card"][0] == "7" else 1)
            player.type([player.right_pile()])
            player.until(f"board.view.event_count > {view['event_count']}")

    player = home.show(context.new_page(), WHOLE_PAGE, "days").ready()
    player.deal(21, level=3, winnable=True)
    play(slow=5)
    player.press("review")
    expect(player["#content"]).to_contain_text(ui.say("review.slow", hours="7 o'clock"))
    expect(player['[data-rank="7"]']).to_contain_text("5.0 s")
    player.press("drill")
    for round in (1, 2, 3):
        player.until(f"board.view.round === {round} && board.view.phase === 'place'")
        play(slow=2)
        if round < 3:
            player.press("next_round")
    lines = [ui.say(f"drill.{key}", seconds=s, wrong=0) for key, s in [("before", 5), ("after", 2)]]
    expect(player[".gain"]).to_have_text(lines)
    expect(player["#ending h2"]).to_have_text(ui.ENGLISH["drill.over"])
    expect(player['[data-figure="score"]']).to_be_hidden()


def test_the_reason_for_going_back_to_the_days_deal_stays(home, context):
    player = home.show(context.new_page(), WHOLE_PAGE, "days").ready()
    player.act("daily")
    expect(player["#rules"]).to_contain_text("Deal of")
    player.play(1, 2)
    player.deal_by_form("", level=3, button="daily", score=2)
    player.wait_for_answers()
    expect(player["#news"]).to_have_text(ui.ENGLISH["web.daily_begun"])


def test_with_the_server_stopped_the_menu_answers_and_says_why_there_is_no_record(home, context):
    player = home.show(page := context.new_page(), WHOLE_PAGE).ready()
    player.play(1)
    page.route("**/play/*", lambda route: route.abort())
    player.press("menu")
    player.skip()
    player.button("record").click()
    expect(player["#news"]).to_have_text(ui.ENGLISH["web.undelivered"])
    expect(player["#trouble"]).to_have_text(ui.ENGLISH["web.unreachable"])
    player.skip()
    player.button("menu").click()
    expect(player.button("help")).to_be_visible()


@pytest.mark.parametrize("size", [(320, 568), (375, 553)])
def test_a_drills_goal_can_be_read_whole_on_a_small_phone(home, context):
    def hidden_height(selector):
        player.wait_for_answers()
        return player[selector].evaluate("(each) => each.scrollHeight - each.clientHeight")

    player = home.show(context.new_page(), WHOLE_PAGE).ready()
    player.deal(61, level=2)
    player.fast_forward(tries_missing_sevens(cs.deal(61, cs.Rules.level(2))))
    player.press("review")
    player.press("drill")
    player.sees(score=0)
    assert hidden_height("#words") <= 1
