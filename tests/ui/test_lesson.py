import clock_solitaire as cs
from clock_solitaire import ui

from ..helpers import in_round, misplace, refused, steps

GOAL, RULE = ui.say("start.goal"), ui.say("start")


def test_the_goal_and_the_rule_stay_until_a_card_is_placed():
    game = cs.reveal(cs.deal(61))
    for _ in range(4):
        assert ui.lesson(game) == f"{GOAL} {RULE}"
        game = misplace(game)
    assert ui.lesson(cs.step(game)) == ""


def test_the_rule_comes_back_after_two_mistakes_in_a_row_until_it_is_followed():
    once = misplace(steps(cs.deal(61), 5))
    twice = misplace(once)
    assert (ui.lesson(once), ui.lesson(twice), ui.lesson(cs.step(twice))) == ("", RULE, "")
    assert ui.lesson(misplace(steps(once, 2))) == ""


def test_on_a_turned_dial_it_says_where_to_count_from():
    assert ui.lesson(cs.deal(61, cs.Rules.level(2))).endswith(ui.say("help.count"))


def test_there_is_none_in_a_later_round_or_after_the_end():
    assert ui.lesson(in_round(2)) == ui.lesson(cs.resign(cs.deal(61))) == ""


def test_a_wording_with_no_rule_for_a_phone_uses_its_rule_for_a_mouse():
    assert ui.lesson(cs.deal(61), by="tap", wording={"start": "Klicke."}).endswith("Klicke.")


def test_an_unknown_way_to_pick_is_refused():
    with refused(ValueError, "'tap'", "'shout'"):
        ui.lesson(cs.deal(61), by="shout")
