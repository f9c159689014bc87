"""What only Jupyter has: cells, keys of its own, and a kernel."""

import pytest

from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Notebook  # noqa: E402

BOOK = "jupyterapp.shell.currentWidget"
pytestmark = pytest.mark.xdist_group("Notebook")


@pytest.fixture
def player(shared_player):
    with shared_player(Notebook) as player:
        player.deal(61)
        yield player


def test_keys_after_a_drag_or_a_click_on_the_felt_are_the_boards(player):
    player.end_animations()
    player.drag(player.middle("#hand"), player.middle('[data-pile="11"]'))
    player.page.mouse.up()
    for _ in range(2):
        player.sees(score=1)
        player.page.keyboard.press("u")
        player.sees(score=0)
        player.page.keyboard.press("r")
        player.sees("Redone", score=1)
        player.page.mouse.click(*player.middle('[data-label="3"]'))
    assert player.page.evaluate(f"{BOOK}.content.widgets[0].model.type") == "code"


@pytest.mark.parametrize(
    ("key", "heard"),
    [("Control+s", "docmanager:save"), ("Escape", "Escape"), ("Shift+Enter", "runmenu:run")],
)
def test_jupyters_own_keys_reach_it_and_make_no_move(player, key, heard):
    player.click(11)
    player.sees(score=1)
    player.take_a_moment()
    player.board.evaluate("""board => {
        const log = (window.log = []);
        window.before = board;
        probe.sent.length = 0;
        jupyterapp.commands.commandExecuted.connect((_, { id }) => log.push(id));
        addEventListener("keydown", ({ key }) => {
            if (!board.hasAttribute("data-lm-suppress-shortcuts")) log.push(key);
        });
    }""")
    player.page.keyboard.press(key)
    player.until(f"log.includes('{heard}')")
    if heard == "runmenu:run":  # The cell shows a new board.
        player.until("board && board !== before")
        player.ready()
    player.wait_for_answers()
    assert "pick" not in player.read("probe.sent.map((message) => message.type)")


def test_keys_that_edit_act_on_the_seed_box_or_the_board_and_leave_the_cells_alone(player):
    def cells():
        book = f"{BOOK}.content"
        each = f"(cell) => [cell.model.sharedModel.getSource(), {book}.isSelected(cell)]"
        return player.page.evaluate(f"{book}.widgets.map({each})")

    keyboard = player.page.keyboard
    player.page.locator(".cm-content").first.click()
    keyboard.press("Control+Home")
    keyboard.type("# mine\n")
    before = cells()
    player.press("menu", "new_game")
    player.take_a_moment()
    player["[name=seed]"].click()
    keyboard.type("one two")
    keyboard.press("Control+Backspace")
    expect(player["[name=seed]"]).to_have_value("one ")
    keyboard.press("Control+a")
    keyboard.type("61")
    keyboard.press("Enter")
    expect(player["#dialog"]).to_be_hidden()
    player.sees("jack of diamonds", score=0)
    player.take_a_moment()
    player.click(11)
    player.sees(score=1)
    for key, score in [("Control+z", 0), ("Control+Shift+Z", 1)]:
        keyboard.press(key)
        player.sees(score=score)
    assert cells() == before


def test_the_board_follows_the_play_and_can_be_set(player, home_of):
    player.click(11)
    player.sees(score=1)
    home_of(Notebook).run_cell(player.page, 1)
    expect(player.page.get_by_text("seen <Game round=1 phase=PLACE score=1>")).to_be_attached()
    home_of(Notebook).run_cell(player.page, 2)
    player.sees("the fourth king came too soon", score=42)


def test_after_the_kernel_restarts_it_says_to_run_the_cell(player):
    player.page.evaluate(f"{BOOK}.sessionContext.restartKernel()")
    player.act("hint")
    player.sees(ui.ENGLISH["web.rerun"])
