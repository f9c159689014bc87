"""The finished game: endings, the record, the review, and what each control says."""

import re

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import Hosted  # noqa: E402
from .player import right_piles  # noqa: E402

small_and_wide = pytest.mark.parametrize("size", [(375, 667), (1280, 800)])


def rows(player):
    player.press("menu", "earlier")
    expect(player["#title"]).to_have_text(ui.ENGLISH["button.earlier"])
    return player['[data-action="game"]'].all_inner_texts()


def win(player):
    player.finish_round()
    player.sees("You win round 1!")


def is_whole(player, selector):
    return player[selector].evaluate("each => each.scrollHeight <= each.clientHeight + 1")


def test_a_restart_asks_first_and_the_game_can_be_had_back(player):
    win(player)
    player.press("next_round")
    player.sees(round=2)
    player.press("menu", "restart", "back")
    player.sees(score=52)
    player.press("menu", "restart", "yes")
    player.sees("dealt again. With that help", score=0)
    (earlier,) = rows(player)
    assert "round 2, score 52" in earlier
    player.press("game")
    player.sees(round=2, score=52)


def test_a_game_lost_in_round_two_is_among_the_results(player):
    win(player)
    player.sees(ui.ENGLISH["stats.place.first"])
    expect(player["#cheer"]).to_be_visible()
    player.press("next_round")
    player.sees(round=2)
    player.press("menu", "give_up", "yes")
    expect(player['[data-ending="score"]']).to_have_text("Score52")
    player.press("deal")
    player.sees(score=0)
    player.press("menu", "record")
    expect(player["td"].first).to_have_text("52")


def test_two_plays_of_one_seed_can_be_told_apart_and_compared(player):
    for piles, place in [([11, 4], "Your first result"), ([3, 11, 4], "had seen these cards")]:
        player.type(piles[:1])
        player.until("board.view.event_count > 2")
        player.type(piles[1:])
        player.wait_for_answers()
        player.act("give_up")
        player.sees(place)
        player.deal(61)
    second, first = (
        re.search(r"score (.*)\n(Deck \w+)\n.*mistakes (\d)", row).groups() for row in rows(player)
    )
    assert (first, second) == (("2", first[1], "0"), ("-3", first[1], "1"))
    player.press("game")
    player.sees(ui.ENGLISH["prompt.lost.resigned"], score=-3)


def test_help_says_what_it_did_and_what_it_cost(player):
    expect(player["#rules"]).not_to_contain_text("With help")
    player.press("hint")
    player.sees("Hint: try the framed pile. With that help, this game gets no high score.")
    expect(player["#rules"]).to_contain_text(ui.ENGLISH["label.helped"])


def test_a_turn_and_an_undo_across_it_are_plain_without_motion(player):
    player.deal("b", level=3, winnable=True)
    piles = right_piles("b", cs.Rules.level(3, winnable=True))
    player.type(piles[:5])
    player.sees(score=5)
    expect(player["#turned"]).to_be_hidden()
    for key, score in [("c1234567890-="[piles[5]], 6), ("u", 5)]:
        player.page.keyboard.press(key)
        player.sees(ui.ENGLISH["rotated.unnumbered"], score=score)
        expect(player["#turned"]).to_be_visible()
        assert player.board.evaluate("board => board.shadowRoot.getAnimations().length") == 0


@pytest.mark.parametrize("motion", [False, True])
def test_a_win_is_celebrated_within_reduced_motion(player, motion):
    player.hold_animations()
    win(player)
    assert (player[".spark"].count() > 0, player["#cheer"].is_visible()) == (motion, True)


@pytest.mark.parametrize("size", [(375, 667)])
@pytest.mark.parametrize("kind", [Hosted])
@pytest.mark.parametrize("language", ["en", "de"])
def test_every_message_can_be_read_on_a_phone(home, context, language):
    markup = (
        f'<body style="margin: 0"><clock-solitaire src="SRC?language={language}"></clock-solitaire>'
    )
    player = home.show(context.new_page(), markup).ready()
    player.deal(11, variant="watch")
    *first, last, _ = right_piles(11, cs.Rules())
    player.fast_forward(first)
    player.type([last])
    player.until("board.view.phase === 'choose'")
    player.take_a_moment()
    for step in (
        player['[data-pile="0"]'].tap,
        lambda: player.act("hint"),
        lambda: player.act("give_up"),
    ):
        before = player["#words"].inner_text()
        step()
        expect(player["#words"]).not_to_have_text(before, use_inner_text=True)
        player.wait_for_answers()
        assert is_whole(player, "#words")


@small_and_wide
def test_the_form_explains_its_choices_and_a_typed_seed_is_not_ignored(player):
    player.press("menu", "new_game")
    player.wait_for_answers()
    for words in ("swap an early fourth king", "play on from any pile", "turns again and again"):
        expect(player["form"]).to_contain_text(words)
    assert is_whole(player, "#content")
    player["[name=seed]"].fill("0")
    expect(player.button("daily")).to_be_disabled()
    expect(player["form"]).to_contain_text(ui.ENGLISH["web.daily_seed"], use_inner_text=True)
    player.page.keyboard.press("Enter")
    player.sees("six of hearts")


@small_and_wide
def test_every_screen_is_reached_by_keys_alone_and_axe_finds_nothing_on_it(player):
    def choose(action):
        player.take_a_moment()  # Any sooner, Pause and then Resume would be one double press.
        player.button(action).wait_for()
        for _ in range(40):
            if player.read(f"board.shadowRoot.activeElement?.dataset.action === '{action}'"):
                break
            player.page.keyboard.press("Tab")
        else:
            raise AssertionError(f"Tab does not reach {action}")
        player.page.keyboard.press("Enter")

    win(player)
    for way_to_a_new_screen in [
        "review",
        "back",
        "menu",
        "record",
        "reset",
        "back next_round hint",
        "pause",
        "resume menu",
        "help",
        "back menu restart",
        "back menu give_up",
        "yes",
        "why",
        "back menu earlier",
        "back menu new_game",
        "deal",
    ]:
        for action in way_to_a_new_screen.split():
            choose(action)
        assert player.violations() == [], way_to_a_new_screen
    player.sees(score=0)


@pytest.mark.parametrize("size", [(375, 667)])
@pytest.mark.parametrize("kind", [Hosted])
def test_no_button_is_too_narrow_for_its_german_words(home, context):
    markup = '<body style="margin: 0"><clock-solitaire src="SRC?language=de"></clock-solitaire>'
    player = home.show(context.new_page(), markup).ready()
    player.deal(61)
    player.finish_round()
    for width, height in [(375, 667), (320, 568)]:
        player.page.set_viewport_size({"width": width, "height": height})
        expect(player.button("next_round")).to_be_in_viewport(ratio=1)
        fit = "buttons => buttons.map((each) => each.scrollWidth <= each.clientWidth)"
        assert player["#bar button:visible"].evaluate_all(fit) == [True] * 4


@small_and_wide
def test_a_result_under_other_rules_is_still_in_the_record(player):
    player.type(right_piles(61, cs.Rules())[:3])
    player.sees(score=3)
    player.act("give_up")  # A game that is only left is not shown as a high score.
    player.sees(ui.ENGLISH["prompt.lost.resigned"])
    player.deal(0, level=2)
    player.press("menu", "record")
    player.take_a_moment()
    player["summary"].get_by_text("Level 1, Classic").click()
    expect(player["details td"].first).to_have_text("3")
    assert player.violations() == []


def test_play_again_on_a_finished_game_asks_before_it_leaves_the_one_in_progress(player):
    player.click(11)
    player.sees(score=1)
    player.act("give_up")
    player.sees("gave up")
    player.deal(81)
    player.click(player.right_pile())
    player.sees(score=1)
    player.press("menu", "earlier", "game")
    player.sees("gave up")
    player.press("deal")
    expect(player["#dialog"]).to_contain_text(ui.ENGLISH["web.counts_as_loss"])
    player.press("back", "menu", "earlier")
    expect(player['[data-action="game"]']).to_have_count(2)
    player.press("back", "deal", "yes")
    player.sees(score=0)


def test_the_deal_of_the_day_gives_no_warning_when_it_only_goes_back_to_that_deal(player):
    player.deal_by_form("", button="daily")
    player.click(player.right_pile())
    player.sees(score=1)
    player.press("menu", "new_game")
    expect(player["#dialog"]).not_to_contain_text("counts as a loss")
    player.press("daily")
    player.until("board.view?.score === 1 && !board.shadowRoot.querySelector('#dialog').open")
    player.press("menu", "new_game", "deal")
    expect(player["#dialog"]).to_contain_text(ui.ENGLISH["web.counts_as_loss"])
