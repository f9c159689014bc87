"""One suite for the board. A test runs in each home or browser that could change its result."""

import re
import time

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Notebook, Server, Static  # noqa: E402
from .player import right_piles  # noqa: E402

HOMES = [(Server, "chromium"), (Server, "firefox"), (Static, "chromium"), (Notebook, "chromium")]


def in_homes(homes):
    def case(kind, engine):
        group = pytest.mark.xdist_group(engine if kind is Server else kind.__name__)
        return pytest.param((kind, engine), id=f"{kind.__name__}-{engine}", marks=group)

    return pytest.mark.parametrize("where", [case(*each) for each in homes])


everywhere = in_homes(HOMES)
in_each_home = in_homes([each for each in HOMES if each[1] == "chromium"])
in_each_browser = in_homes(HOMES[:2])
once = in_homes(HOMES[:1])


@pytest.fixture
def player(shared_player, where):
    kind, engine = where
    with shared_player(kind, engine, motion=kind is Server) as player:
        player.deal(61)
        yield player


@everywhere
def test_a_newcomer_is_told_what_to_do_and_the_clock_waits(player):
    by_finger = player.page.evaluate("matchMedia('(pointer: coarse)').matches")  # Not in Firefox.
    player.sees("Tap that pile" if by_finger else "Click that pile")
    player.hold_clock()
    time.sleep(1.1)
    player.skip(1.1)
    player.sees(time="0:00")
    player.click(11)
    player.sees(score=1, time="0:00")
    player.skip(1.1)
    player.sees(time="0:01")


@everywhere
def test_a_pile_takes_clicks_over_no_more_than_its_own_place(player):
    player.end_animations()
    drawn, place = (player[f'[data-{name}="11"]'].bounding_box() for name in ("position", "pile"))
    assert drawn["width"] < 1.2 * place["width"]
    assert drawn["height"] < 1.2 * place["height"]


@everywhere
def test_level_3_is_won_from_what_is_on_the_board(player):
    player.deal_by_form(61, level=3)
    player.end_animations()
    player.click((player.right_pile() + 1) % 13)
    player.sees("Wrong: the jack of diamonds does not go there", score=-5)
    for placed in range(1, 53):
        words = player.read("board.shadowRoot.getElementById('words').innerText")
        assert not re.search(r"pile \d", words)
        player.click(player.right_pile())
        player.sees(score=placed - 5)
    player.sees("You win round 1! Score 47.")
    player.hold_clock()
    player.take_a_moment()
    player.button("next_round").dblclick(delay=60)
    player.sees(round=2)
    player.wait_for_answers()
    expect(player["#main"]).to_have_text("Pause")


@once
def test_a_player_who_never_waits_on_a_slow_connection_loses_no_right_move(player):
    player.deal(61, level=3)
    player.slow_down(80)
    player.click(*right_piles(61, cs.Rules.level(3)))
    player.sees("You win round 1! Score 52.")


@in_each_browser
@pytest.mark.parametrize("is_answered", [True, False], ids=["answered", "unanswered"])
@pytest.mark.parametrize(("pile", "gap", "score"), [(3, 0.1, -5), (11, 0.35, 1)])
def test_a_double_click_counts_once(player, pile, gap, score, is_answered):
    player.hold_clock()
    if not is_answered:
        player.hold_replies()
    player.click(pile)
    if is_answered:
        player.sees(score=score)
    time.sleep(0.5)  # The line is so uneven that the server cannot tell that it was doubled.
    player.skip(gap)
    player.page.mouse.click(*player.places()[pile])
    player.release_replies()
    player.press("hint")
    player.sees("Hint", score=score)


@once
def test_two_cards_of_one_rank_in_a_row_both_count(player):
    seed = next(n for n in range(99) if len(set(right_piles(n, cs.Rules())[:2])) == 1)
    player.deal(seed)
    player.hold_clock()
    player.click(pile := player.right_pile())
    player.sees(score=1)
    player.skip(0.4)
    player.page.mouse.click(*player.places()[pile])
    player.sees(score=2)


@once
def test_the_keyboard_keeps_up_with_a_quick_player_and_the_result_stays(player):
    player.deal(0, level=3)
    player.slow_down(15)
    player.hold_clock()
    player['[data-pile="12"]'].focus()
    for pile in right_piles(0, cs.Rules.level(3)):
        way = ["ArrowRight"] * pile if pile <= 6 else ["ArrowLeft"] * (12 - pile)
        for key in ["ArrowUp", *way, "Enter"] if pile else ["ArrowDown", "Space"]:
            player.page.keyboard.press(key)
    player.sees("the fourth king came too soon", score=42)
    for _ in range(5):
        player.page.keyboard.down("Enter")
    player.page.keyboard.up("Enter")
    player.wait_for_answers()
    player.sees("the fourth king came too soon", score=42)


@in_each_home
def test_a_loss_can_be_explained(player):
    player.deal(0)
    *first, last = right_piles(0, cs.Rules())
    player.fast_forward(first)
    player.click(last)
    player.sees("the fourth king came too soon")
    player.press("why")
    expect(player[".picture"]).to_contain_text("wait on each other")
    expect(player["[data-loop]"]).to_have_count(2)
    assert player.violations() == []
    player.press("back")
    expect(player["[data-loop]"]).to_have_count(0)
    player.sees(score=42)


@everywhere
def test_the_card_can_be_dragged_tapped_or_keyed_to_its_pile(player):
    mouse, keyboard = player.page.mouse, player.page.keyboard
    player.take_a_moment()
    for target, score in [("#prompt", 0), ('[data-pile="11"]', 1)]:
        mouse.move(*player.middle("#hand"))
        mouse.down()
        mouse.move(*player.middle(target), steps=3)
        assert player.middle("[data-hand]") == pytest.approx(player.middle(target), abs=3)
        mouse.up()
        player.sees(score=score)
    pile = player['[data-pile="4"]']
    # Playwright cannot touch Firefox.
    pile.click() if player.page.context.browser.browser_type.name == "firefox" else pile.tap()
    player.sees(score=2)
    player.play(3)
    for score, press in [(4, "Enter"), (5, "Space")]:
        pile = player.right_pile()
        way = ["ArrowRight"] * pile if pile <= 6 else ["ArrowLeft"] * (12 - pile)
        for key in ["ArrowUp", *way, press] if pile else ["ArrowDown", press]:
            keyboard.press(key)
        player.sees(score=score)


@everywhere
def test_hint_undo_redo_restart_giving_up_and_the_seed(player):
    player.press("hint")
    expect(player[".pile.hint"]).to_have_attribute("data-pile", "11")
    player.page.keyboard.press("Enter")
    player.sees(score=1)
    for buttons, said, score in [
        (["undo"], "Undone.", 0),
        (["menu", "redo"], "Redone.", 1),
        (["menu", "restart", "yes"], "dealt again", 0),
        (["menu", "give_up", "yes"], "you gave up", 0),
        (["menu", "seed"], "Seed: 61", 0),
        (["deal"], "Where does the", 0),
    ]:
        player.press(*buttons)
        player.sees(said, score=score)


@in_each_browser
def test_a_pause_hides_the_cards_even_if_doubled_or_pressed_while_the_dial_turns(player):
    player.hold_animations(at=100)
    player.deal(61, level=2)
    assert player.read("board.shadowRoot.getAnimations().length") >= 24
    player.hold_clock()
    player.take_a_moment()
    player.button("pause").dblclick(delay=80)
    player.wait_for_answers()
    assert player["#drawing svg"].count() == 0
    player.press("resume")
    expect(player["[data-hand]"]).to_have_count(1)


@in_each_home
def test_a_game_put_aside_can_be_had_back(player):
    player.click(11, 4)
    player.sees(score=2)
    player.deal(0, level=2)
    player.sees(ui.ENGLISH["put_aside"])
    player.press("menu", "earlier")
    expect(player.button("game")).to_contain_text("Level 1, Classic: round 1, score 2")
    player.press("game")
    player.sees(score=2)
    player.click(player.right_pile())
    player.sees(score=3)


@once
def test_the_rules_being_played_are_named_and_explained(player):
    player.deal_by_form(61, level=3, variant="relaxed")
    expect(player["#rules"]).to_contain_text("Level 3, Relaxed")
    player.press("menu", "help")
    for fact in ("play on from any pile", "ticks", "Another follows"):
        expect(player["#content"]).to_contain_text(fact)
    player.page.keyboard.press("Escape")


@in_each_home
def test_the_deal_of_the_day_is_winnable_and_dated(player):
    player.deal_by_form("", button="daily")
    expect(player["#rules"]).to_have_text(re.compile(r"Deal of \d{4}-\d\d-\d\d.*winnable"))


@in_each_home
def test_a_result_has_its_place_and_date_in_the_record(player):
    player.deal("a new deck", level=2, variant="watch")
    player.click(player.right_pile())
    player.sees(score=1)
    player.act("give_up")
    player.sees(ui.ENGLISH["stats.place.first"])
    player.press("menu", "record")
    expect(player["#content > table tr"].last).to_have_text(
        re.compile(r"10:0\d0Lost\d{4}-\d\d-\d\d")
    )
    player.press("reset", "yes")
    expect(player["#content"]).to_contain_text("Won: 0 of 0")
    player.press("back")
