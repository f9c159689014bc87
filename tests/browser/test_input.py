"""A player is charged only for what they aimed at the board that they saw."""

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402
from .player import Fingers, right_piles  # noqa: E402

everywhere = pytest.mark.parametrize("engine", ["chromium", "firefox"])


@pytest.fixture
def motion():
    return True


def drawn(player, pile):
    return player.middle(f'[data-position="{pile}"]')


def settled_score(player):
    """A hint is answered after any pick that was sent before it."""
    player.act("hint")
    player.wait_for_answers()
    player.sees("Hint")
    return int(player['[data-figure="score"]'].text_content())


@everywhere
@pytest.mark.parametrize(("off", "score"), [(0, 7), (6, 1)])
def test_a_pile_is_where_it_is_drawn_while_the_dial_turns(player, off, score):
    player.deal("b", level=3, winnable=True)
    piles = right_piles("b", cs.Rules.level(3, winnable=True))
    player.end_animations()
    player.type(piles[:5])
    player.sees(score=5)
    # The turn is held half way, so that the test does not race it.
    player.wait_for_answers()
    player.hold_animations(at=450)
    player.type(piles[5:6])
    player.sees("The dial turns", score=6)
    spot = drawn(player, cs.Position(piles[6]).turned(off).value)
    assert spot != pytest.approx(player.middle(f'[data-pile="{piles[6]}"]'), abs=20)
    player.page.mouse.click(*spot)
    player.sees(score=score)


def test_a_touch_on_a_board_that_another_window_has_changed_costs_nothing(player, home, context):
    other = home.visit(context.new_page())
    other.end_animations()
    other.wait_for_answers()
    player.click(11)
    player.sees(score=1)
    (fingers := Fingers(other.page)).down(drawn(other, 11))
    other.page.evaluate("dispatchEvent(new Event('focus'))")
    other.sees(score=1)  # The board catches up while the finger is down.
    fingers.up()
    other.sees(ui.ENGLISH["refusal.stale"])
    assert settled_score(other) == 1


@everywhere
def test_a_card_that_covers_its_pile_is_placed_from_where_it_was_dropped(player):
    player.end_animations()
    hand, pile = (player[each].bounding_box() for each in ("#hand", '[data-position="11"]'))
    start, end = (hand["x"] + 3, hand["y"] + 20), (pile["x"] - 16, pile["y"] + 5)
    player.hold_replies()
    player.drag(start, end)
    dropped = player.middle("[data-hand]")
    player.page.mouse.up()
    assert player.middle("[data-hand]") == pytest.approx(dropped, abs=2)
    player.release_replies()
    player.sees(score=1)


@pytest.mark.parametrize("grip", [0.1, 0.5])
def test_a_card_that_is_put_back_a_little_askew_is_not_played(player, grip):
    player.end_animations()
    hand = player["#hand"].bounding_box()
    x, y = hand["x"] + grip * hand["width"], hand["y"] + hand["height"] / 2
    player.drag((x, y), (x - 0.4 * hand["width"], y))
    player.page.mouse.up()
    assert settled_score(player) == 0


def test_a_double_tap_on_the_paused_dial_only_resumes(player):
    centre = player.middle('[data-pile="0"]')
    player.press("pause")
    player.until("!board.view")
    player.hold_clock()
    player.page.mouse.click(*centre)
    player.until("board.view")
    player.page.mouse.click(*centre)
    assert settled_score(player) == 0


def test_a_card_can_be_dragged_by_touch(player):
    player.end_animations()
    (fingers := Fingers(player.page)).down(player.middle("#hand"))
    fingers.slide(drawn(player, 11), steps=1)
    fingers.up()
    player.sees(score=1)


@everywhere
def test_a_drag_can_be_cancelled(player):
    player.page.evaluate("addEventListener('contextmenu', (event) => event.preventDefault())")
    player.end_animations()
    home = player.middle("[data-hand]")
    for way in ("escape", "right click", "middle button"):
        button = "middle" if way == "middle button" else "left"
        player.drag(home, drawn(player, 3), button)
        if way == "escape":
            player.page.keyboard.press("Escape")
        elif way == "right click":
            player.page.mouse.down(button="right")
            player.page.mouse.up(button="right")
        player.page.mouse.up(button=button)
        assert settled_score(player) == 0, way
        assert player.middle("[data-hand]") == pytest.approx(home, abs=2), way


def test_the_king_can_be_dragged_at_the_second_chance(player):
    player.deal(0, variant="watch")
    player.fast_forward(40)
    player.play(41)
    player.sees("second chance")
    player.end_animations()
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
    player.hold_clock()
    player.take_a_moment()
    box = player.button(button).bounding_box()
    for _ in range(2):
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        player.wait_for_answers()
        player.skip(0.1)
    assert player["#title"].all_text_contents() == title
    view = player.read("board.view")
    assert (view["score"], view["loss"]) == (0, "resigned" if button == "yes" else None)
    assert not title or button != "new_game" or player['[value="classic"]'].is_checked()


@everywhere
def test_keys_work_after_loading_and_after_a_button_has_hidden_itself(player):
    player.reload().type([11])
    player.sees(score=1)
    player.button("undo").focus()
    player.act("give_up")
    player.sees(ui.ENGLISH["prompt.lost.resigned"])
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
    player.take_a_moment()
    for key in ("4", "x", "Escape", "Shift+Enter", "Alt+3", "ArrowLeft", "F2"):
        player.page.keyboard.press(key)
    assert settled_score(player) == 2
    assert player.page.evaluate("heard") == ["3", "x", "Escape", "Shift", "Enter", "Alt", "3", "F2"]
