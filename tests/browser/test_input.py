"""A player is charged only for what they aimed at the board that they saw."""

import time

import pytest

import clock_solitaire as cs

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402
from .player import right_piles  # noqa: E402

everywhere = pytest.mark.parametrize("engine", ["chromium", "firefox"])


def drawn(player, pile):
    return player.middle(f'[data-position="{pile}"]')


def settled_score(player):
    """A hint is answered after any pick that was sent before it."""
    player.act("hint")
    player.sees("Hint")
    return int(player['[data-figure="score"]'].text_content())


@everywhere
@pytest.mark.parametrize(("off", "score"), [(0, 7), (6, 1)])
def test_a_pile_is_where_it_is_drawn_while_the_dial_turns(player, off, score):
    player.deal("b", level=3, winnable=True)
    piles = right_piles("b", cs.Rules.level(3, winnable=True))
    time.sleep(1)
    player.type(piles[:5])
    player.sees(score=5)
    # The turn is held half way, so that the test does not race it.
    player.board.evaluate("""board => board.addEventListener("clock-change", () => {
        for (const each of board.shadowRoot.getAnimations()) each.pause(), each.currentTime = 450;
    }, { once: true })""")
    player.type(piles[5:6])
    player.sees("The dial turns", score=6)
    spot = drawn(player, cs.Position(piles[6]).turned(off).value)
    assert spot != pytest.approx(player.middle(f'[data-pile="{piles[6]}"]'), abs=20)
    player.page.mouse.click(*spot)
    player.sees(score=score)


def test_a_touch_on_a_board_that_another_window_has_changed_costs_nothing(player, home, context):
    other = home.visit(context.new_page())
    x, y = drawn(other, 11)
    time.sleep(0.5)
    player.click(11)
    player.sees(score=1)
    touch = context.new_cdp_session(other.page)
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    other.page.evaluate("dispatchEvent(new Event('focus'))")
    other.sees(score=1)  # The board catches up while the finger is down.
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    other.sees("was not played")
    assert settled_score(other) == 1


@everywhere
def test_a_card_that_covers_its_pile_is_placed_from_where_it_was_dropped(player):
    player.wait_until_still()
    hand, pile = (player[each].bounding_box() for each in ("#hand", '[data-position="11"]'))
    start, end = (hand["x"] + 3, hand["y"] + 20), (pile["x"] - 16, pile["y"] + 5)
    player.slow_down(300)
    player.drag(start, end)
    dropped = player.middle("[data-hand]")
    player.page.mouse.up()
    assert player.middle("[data-hand]") == pytest.approx(dropped, abs=2)
    player.sees(score=1)


@pytest.mark.parametrize("grip", [0.1, 0.5])
def test_a_card_that_is_put_back_a_little_askew_is_not_played(player, grip):
    player.wait_until_still()
    hand = player["#hand"].bounding_box()
    x, y = hand["x"] + grip * hand["width"], hand["y"] + hand["height"] / 2
    player.drag((x, y), (x - 0.4 * hand["width"], y))
    player.page.mouse.up()
    assert settled_score(player) == 0


def test_a_double_tap_on_the_paused_dial_only_resumes(player):
    centre = player.middle('[data-pile="0"]')
    player.press("pause")
    player.until("!board.view")
    player.page.mouse.click(*centre)
    player.until("board.view")
    player.page.mouse.click(*centre)
    assert settled_score(player) == 0


def test_a_card_can_be_dragged_by_touch(player, context):
    player.wait_until_still()
    touch = context.new_cdp_session(player.page)
    for kind, spots in [
        ("Start", [player.middle("#hand")]),
        ("Move", [drawn(player, 11)]),
        ("End", []),
    ]:
        points = [{"x": x, "y": y} for x, y in spots]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    player.sees(score=1)


@everywhere
@pytest.mark.parametrize("way", ["escape", "right click", "middle button"])
def test_a_drag_can_be_cancelled(player, way):
    player.wait_until_still()
    home, button = player.middle("[data-hand]"), "middle" if way == "middle button" else "left"
    player.drag(home, drawn(player, 3), button)
    if way == "escape":
        player.page.keyboard.press("Escape")
    elif way == "right click":
        player.page.evaluate("addEventListener('contextmenu', (event) => event.preventDefault())")
        player.page.mouse.down(button="right")
        player.page.mouse.up(button="right")
    player.page.mouse.up(button=button)
    assert (settled_score(player), player.middle("[data-hand]")) == (0, pytest.approx(home, abs=2))


def test_the_king_can_be_dragged_at_the_second_chance(player):
    player.deal(0, variant="watch")
    player.type(right_piles(0, cs.Rules())[:41])
    player.sees("second chance", score=41)
    time.sleep(0.4)
    player.drag(player.middle("#hand"), drawn(player, 9))
    player.page.mouse.up()
    player.sees("You swap the king for the nine of spades")


@pytest.mark.parametrize("size", [(375, 667)])
@pytest.mark.parametrize(
    ("before", "button", "title"),
    [
        (["menu", "help"], "back", []),
        (["menu"], "new_game", ["New game"]),
        (["menu"], "give_up", ["Give up"]),
        (["menu", "give_up"], "yes", []),
        ([], "menu", ["Menu"]),
    ],
)
def test_a_double_tap_is_one_action(player, before, button, title):
    player.press(*before)
    time.sleep(0.6)
    box = player.button(button).bounding_box()
    for _ in range(2):
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(0.1)
    time.sleep(0.4)
    assert player["#title"].all_text_contents() == title
    view = player.board.evaluate("board => board.view")
    assert (view["score"], view["loss"]) == (0, "resigned" if button == "yes" else None)
    assert not title or button != "new_game" or player['[value="classic"]'].is_checked()


@everywhere
def test_keys_work_after_loading_and_after_a_button_has_hidden_itself(player):
    player.reload().type([11])
    player.sees(score=1)
    player.button("undo").focus()
    player.act("give_up")
    player.sees("you gave up")
    assert player.board.evaluate("board => board.matches(':focus-within')")
    player.page.keyboard.press("u")
    player.sees("Undone")


@pytest.mark.parametrize("kind", [Hosted])
def test_the_host_gets_every_key_that_is_not_the_boards_own(home, context):
    markup = """<input autofocus><clock-solitaire src="SRC"></clock-solitaire>
        <script>heard = []; addEventListener("keydown", ({ key }) => heard.push(key))</script>"""
    player = home.show(context.new_page(), markup).ready()
    player.page.keyboard.press("3")
    player.click(11)
    player.sees(score=1)
    time.sleep(0.6)
    for key in ("4", "x", "Escape", "Shift+Enter", "Alt+3", "ArrowLeft", "F2"):
        player.page.keyboard.press(key)
    assert settled_score(player) == 2
    assert player.page.evaluate("heard") == ["3", "x", "Escape", "Shift", "Enter", "Alt", "3", "F2"]
