"""One suite for the board, run in each of its three homes."""

import re
import time

import pytest

import clock_solitaire as cs

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Notebook, Server, Static, right_piles  # noqa: E402


@pytest.fixture(scope="module", params=[Server, Static, Notebook])
def visit(request, home_of, new_context):
    home = home_of(request.param)
    with new_context(home, has_touch=True) as context:
        yield home, home.visit(context.new_page()), context.faults


@pytest.fixture
def player(visit):
    _, player, faults = visit
    player.page.emulate_media(reduced_motion="no-preference")
    player.slow_down(0)
    player.deal(61)
    faults.clear()
    yield player
    assert not faults


def test_a_newcomer_is_told_what_to_do_and_the_clock_waits(player):
    player.sees("Click the pile")
    time.sleep(1.3)
    player.sees(time="0:00")
    player.click(11)
    player.sees(score=1, time="0:01")


def test_level_3_is_won_from_what_is_on_the_board(player):
    player.deal(61, level=3)
    player.click((player.right_pile() + 1) % 13)
    player.sees("Wrong: the jack of diamonds does not go there", score=-5)
    for placed in range(1, 53):
        assert not re.search(r"pile \d", player["#words"].inner_text())
        player.click(player.right_pile())
        player.sees(score=placed - 5)
    player.sees("You win round 1! Score 47.")
    player.button("Next round").dblclick(delay=60)
    player.sees(round=2)
    time.sleep(0.3)
    expect(player["#main"]).to_have_text("Pause")


def test_a_player_who_never_waits_on_a_slow_connection_loses_no_right_move(player):
    player.deal(61, level=3)
    player.slow_down(80)
    player.click(*right_piles(61, cs.Rules.level(3)), gap=0.03)
    player.sees("You win round 1! Score 52.")


@pytest.mark.parametrize("delay", [0, 400])
@pytest.mark.parametrize(("pile", "gap", "score"), [(3, 0.1, -5), (11, 0.35, 1)])
def test_a_double_click_counts_once(player, pile, gap, score, delay):
    player.slow_down(delay)
    player.click(pile, pile, gap=gap)
    player.press("Hint")
    player.sees("Hint", score=score)


def test_two_cards_of_one_rank_in_a_row_both_count(player):
    seed = next(n for n in range(99) if len(set(right_piles(n, cs.Rules())[:2])) == 1)
    player.deal(seed)
    player.click(*right_piles(seed, cs.Rules())[:2], gap=0.4)
    player.sees(score=2)


def test_the_keyboard_keeps_up_with_a_quick_player_and_the_result_stays(player):
    player.deal(0, level=3)
    player.slow_down(15)
    player['[data-pile="12"]'].focus()
    for pile in right_piles(0, cs.Rules.level(3)):
        way = ["ArrowRight"] * pile if pile <= 6 else ["ArrowLeft"] * (12 - pile)
        for key in ["ArrowUp", *way, "Enter"] if pile else ["ArrowDown", "Space"]:
            player.page.keyboard.press(key)
    player.sees("the fourth king came too soon", score=42)
    for _ in range(5):
        player.page.keyboard.down("Enter")
    player.page.keyboard.up("Enter")
    time.sleep(0.3)
    player.sees("the fourth king came too soon", score=42)


def test_a_loss_can_be_explained(player):
    player.deal(0)
    player.click(*right_piles(0, cs.Rules()))
    player.press("Why?")
    expect(player["svg"]).to_contain_text("wait on each other")
    expect(player["[data-loop]"]).to_have_count(2)
    assert player.violations() == []
    player.press("Undo")
    expect(player["[data-loop]"]).to_have_count(0)


def test_the_card_can_be_dragged_tapped_or_keyed_to_its_pile(player):
    mouse = player.page.mouse
    for target, score in [("#prompt", 0), ('[data-pile="11"]', 1)]:
        mouse.move(*player.middle("#hand"))
        mouse.down()
        mouse.move(*player.middle(target), steps=3)
        assert player.middle("[data-hand]") == pytest.approx(player.middle(target), abs=3)
        mouse.up()
        player.sees(score=score)
    player['[data-pile="4"]'].tap()
    player.sees(score=2)
    player.page.keyboard.press("c1234567890-="[player.right_pile()])
    player.sees(score=3)


def test_hint_undo_redo_restart_giving_up_and_the_seed(player):
    player.press("Hint")
    expect(player[".pile.hint"]).to_have_attribute("data-pile", "11")
    player.page.keyboard.press("Enter")
    player.sees(score=1)
    for button, score in [("Undo", 0), ("Redo", 1), ("Restart", 0)]:
        player.press(button)
        player.sees(score=score)
    player.press("Give up", "Show seed")
    player.sees("Seed: 61")
    player.press("Play again")
    player.sees("Click the pile")


def test_a_pause_hides_the_cards_even_if_doubled_or_pressed_while_the_dial_turns(player):
    player.deal(61, level=2)
    assert player.board.evaluate("board => board.shadowRoot.getAnimations().length") >= 24
    player.button("Pause").dblclick(delay=80)
    time.sleep(0.3)
    expect(player["svg"]).to_have_count(0)
    player.press("Play on")
    expect(player["[data-hand]"]).to_have_count(1)


def test_a_turn_is_plain_without_motion(player):
    player.page.emulate_media(reduced_motion="reduce")
    player.deal(61, level=2)
    assert player.board.evaluate("board => board.shadowRoot.getAnimations().length") == 0
    expect(player["#turned"]).to_be_visible()
    player.click(player.right_pile())
    expect(player["#turned"]).to_be_hidden()


def test_a_game_put_aside_can_be_had_back(player):
    player.click(11, 4)
    player.sees(score=2)
    player.deal(0, level=2)
    player.sees("Your last game is kept")
    player.press("New game", "Level 1, Classic: round 1, score 2")
    player.sees(score=2)
    player.click(player.right_pile())
    player.sees(score=3)


def test_the_rules_being_played_are_named_and_explained(player):
    player.deal(61, level=3, variant="relaxed")
    expect(player["#rules"]).to_have_text("Level 3, Relaxed")
    player.press("How to play")
    for fact in ("play on from any pile", "ticks", "Another follows"):
        expect(player["#help-text"]).to_contain_text(fact)
    player.page.keyboard.press("Escape")


def test_the_deal_of_the_day_is_one_winnable_deal_with_its_date(player):
    cards = set()
    for winnable in (False, True):
        player.deal("ignored", winnable=winnable, button="Deal of the day")
        expect(player["#rules"]).to_have_text(re.compile(r"Deal of \d{4}-\d\d-\d\d.*winnable"))
        cards.add(player["[data-hand]"].get_attribute("aria-label"))
    assert len(cards) == 1


def test_axe_finds_nothing_wrong_in_any_state(player):
    player.page.emulate_media(reduced_motion="reduce")
    player.deal(61, level=2)
    for button in (
        "Hint",
        "Pause",
        "Play on",
        "How to play",
        "Back",
        "Give up",
        "New game",
        "Back",
    ):
        player.board.get_by_role("button", name=button, exact=True).filter(
            visible=True
        ).first.click()
        time.sleep(0.15)
        assert player.violations() == [], button


def test_a_notebooks_board_follows_the_play_and_can_be_set(visit, player):
    home = visit[0]
    player.click(11)
    player.sees(score=1)
    if isinstance(home, Notebook):
        home.run_cell(player.page, 1)
        expect(player.page.get_by_text("seen <Game round=1 phase=PLACE score=1>")).to_be_attached()
        home.run_cell(player.page, 2)
        player.sees("the fourth king came too soon", score=42)
