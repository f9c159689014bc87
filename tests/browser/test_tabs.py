"""A player who has more than one tab, and a computer that sleeps."""

import pytest

from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402

BOARD = '<clock-solitaire src="SRC" storage-key="k"></clock-solitaire>'


@pytest.fixture
def kind():
    return Hosted


@pytest.fixture
def tab(home, context):
    return lambda: home.show(context.new_page(), BOARD, "daily").ready()


def start_the_ranked_deal(player):
    player.press("menu", "new_game", "daily")
    expect(player["#rules"]).to_contain_text("Ranked")
    player.play(1)


def test_an_old_tab_cannot_end_the_ranked_deal_and_is_taken_to_it(tab):
    (old := tab()).play(1)
    start_the_ranked_deal(ranked := tab())
    old.press("menu", "back")
    old.wait_for_answers()
    ranked.play(2)
    expect(old["#rules"]).not_to_contain_text("Ranked")
    old.hold_replies()
    old.type([1, 2, 3])
    old.release_replies()
    old.sees(ui.ENGLISH["refusal.ranked_in_play"], score=2)
    old.wait_for_answers()
    ranked.play(3)


def test_a_dialog_in_an_old_tab_does_not_change_which_game_is_in_progress(tab):
    (old := tab()).play(1)
    (new := tab()).act("deal")
    new.sees(score=0)
    old.press("menu", "back")
    old.wait_for_answers()
    expect(old["[data-hand]"]).to_be_visible()
    tab().sees(score=0)


def test_it_asks_before_a_ranked_game_is_given_up_and_only_then(tab):
    (player := tab()).play(1)
    player.act("give_up")
    player.press("deal")
    player.sees(score=0)
    player.play(1)
    start_the_ranked_deal(player)
    player.press("menu", "new_game", "daily")
    player.play(2)
    player.press("menu", "earlier")
    player.take_a_moment()
    player['[data-action="game"]'].last.click()
    player.sees(ui.ENGLISH["prompt.lost.resigned"])
    player.press("deal")
    player.sees(ui.ENGLISH["refusal.ranked_in_play"], score=2)
    player.press("menu", "new_game", "deal")
    expect(player["#dialog"]).to_contain_text(ui.ENGLISH["web.ask_leave"])
    player.press("back")
    player.play(3)
    player.press("menu", "earlier", "game", "yes")
    player.sees(score=1)
    player.act("daily")
    player.sees(ui.ENGLISH["web.daily_played"])


def test_time_after_another_window_has_closed_is_not_counted(tab, home):
    (first := tab()).play(1)
    first.press("pause")
    first.until("!board.view")
    (second := tab()).press("resume")
    second.play(2)
    second.wait_for_answers()
    second.run("window.fetch = () => new Promise(() => {})")  # Its last word could come late.
    second.page.close()
    home.let_pass(60)
    first.run("board.refresh()")
    first.sees(score=2)
    assert first.seconds() == 0


def test_time_while_the_computer_sleeps_is_not_counted(tab, home):
    (player := tab()).play(1)
    player.hold_clock()  # As some systems do while they sleep. The date goes on.
    player.wait_for_answers()
    home.let_pass(60)
    player.run("const { now } = Date; Date.now = () => now() + 60_000")
    player.play(2)
    assert player.seconds() == 0
