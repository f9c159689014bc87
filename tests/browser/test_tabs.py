"""A player who has more than one tab, and a computer that sleeps."""

import time

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402

BOARD = '<clock-solitaire src="SRC" storage-key="k"></clock-solitaire>'


@pytest.fixture
def kind():
    return Hosted


@pytest.fixture
def tab(home, context):
    return lambda: home.show(context.new_page(), BOARD, "daily").ready()


def play(player, score):
    time.sleep(0.5)  # A click that comes before the board could have been seen is not counted.
    player.type([player.right_pile()])
    player.sees(score=score)


def seconds(player):
    return player.board.evaluate("board => board.view.elapsed_us") / 1e6


def start_the_ranked_deal(player):
    player.press("menu", "new_game", "daily")
    expect(player["#rules"]).to_contain_text("Ranked")
    play(player, 1)


def test_an_old_tab_cannot_end_the_ranked_deal_and_is_taken_to_it(tab):
    play(old := tab(), 1)
    start_the_ranked_deal(ranked := tab())
    old.press("menu", "back")
    play(ranked, 2)
    expect(old["#rules"]).not_to_contain_text("Ranked")
    old.slow_down(200)
    old.type([1, 2, 3])
    old.sees("Your ranked game is still in play", score=2)
    time.sleep(1)
    play(ranked, 3)


def test_a_dialog_in_an_old_tab_does_not_change_which_game_is_in_progress(tab):
    play(old := tab(), 1)
    (new := tab()).act("deal")
    new.sees(score=0)
    old.press("menu", "back")
    expect(old["[data-hand]"]).to_be_visible()
    tab().sees(score=0)


def test_it_asks_before_a_ranked_game_is_given_up_and_only_then(tab):
    play(player := tab(), 1)
    player.act("give_up")
    player.press("deal")
    player.sees(score=0)
    play(player, 1)
    start_the_ranked_deal(player)
    player.press("menu", "new_game", "daily")
    play(player, 2)
    player.press("menu", "earlier")
    player['[data-action="game"]'].last.click()
    player.sees("you gave up")
    player.press("deal")
    player.sees("still in play", score=2)
    player.press("menu", "new_game", "deal")
    expect(player["#dialog"]).to_contain_text("to give it up")
    player.press("back")
    play(player, 3)
    player.press("menu", "earlier", "game", "yes")
    player.sees(score=1)
    player.act("daily")
    player.sees("You have played today's deal")


def test_time_after_another_window_has_closed_is_not_counted(tab):
    play(first := tab(), 1)
    first.press("pause")
    (second := tab()).press("resume")
    play(second, 2)
    second.page.close()
    before = time.monotonic()
    time.sleep(3)
    first.board.evaluate("board => board.refresh()")
    first.sees(score=2)
    assert seconds(first) < time.monotonic() - before - 1


def test_time_while_the_computer_sleeps_is_not_counted(tab):
    play(player := tab(), 1)
    player.page.evaluate("for (const end = Date.now() + 6000; Date.now() < end; );")
    play(player, 2)
    assert seconds(player) < 3
