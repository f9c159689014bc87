"""What brings a player back: the deal of the day, and a record that says what happened."""

from datetime import date, timedelta, timezone

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, ui, web
from clock_solitaire.profile import Profile

from ..helpers import NOON, Clock
from .client import Tab

DAY = 86400
CUP = cs.Rules.level(2, name="Cup")


@pytest.fixture
def clock():
    return Clock(NOON)


def play_daily(tab, cards=52):
    tab.send("deal", daily=True)
    return tab.play(cards)


def test_the_record_counts_the_days_in_a_row_and_today_is_not_lost_until_it_is_over(clock):
    tab = Tab(web.Games(clock=clock))
    for _ in range(3):
        play_daily(tab)
        clock.now += DAY - 60
        tab.send("look")
        clock.now += 60
    daily = tab.record()["daily"]
    assert [row["day"] for row in daily["scores"]] == ["2026-12-31", "2026-12-30", "2026-12-29"]
    assert daily["stats"][0] == "Days in a row: 3"
    clock.now += DAY
    assert tab.record()["daily"]["stats"][0] == "Days in a row: 0"
    play_daily(tab)
    assert tab.record()["daily"]["stats"][0] == "Days in a row: 1"


@pytest.mark.parametrize(("hours", "left"), [(0, "11 h 59 min"), (11, "0 h 59 min")])
def test_the_next_deal_comes_at_the_hosts_midnight(clock, hours, left):
    tab = Tab(web.Games(clock=clock, timezone=timezone(timedelta(hours=hours))))
    tab.send("open")
    clock.now += 61
    assert tab.record()["daily"]["stats"][1] == f"The next deal comes in {left}."


def test_only_the_days_deal_is_shared_and_its_text_has_no_card(clock):
    tab = Tab(web.Games(CUP, clock=clock, ranked="daily"))
    play_daily(tab, 1)
    clock.now += 75
    tab.send("pick", position=(tab.right_pile() + 1) % 13)
    assert tab.play()["ending"]["share"].split("\n") == [
        "Clock Solitaire · Deal of 2026-12-29",
        "Cup",
        "Won: 47 in 1:15 · Mistakes: 1",
    ]
    tab.send("deal", seed=61)
    assert "share" not in tab.play()["ending"]


def test_a_shared_result_owns_up_to_help(clock):
    play_daily(tab := Tab(web.Games(clock=clock)), 1)
    tab.send("hint")
    assert tab.play()["ending"]["share"].endswith("\nWith help")


def test_a_result_keeps_the_day_of_its_deal(clock):
    tab = Tab(web.Games(store=(store := stores.Memory()), clock=clock), player="ann")
    for daily in (False, True):
        tab.send("deal", daily=daily)
        tab.play(1)
        clock.now += DAY / 2  # The day's deal is finished on the next day.
        tab.play(away=True)
    results = Profile.of(store, "ann").stats.results
    assert [each.daily for each in results] == [None, date(2026, 12, 30)]


@pytest.mark.parametrize(
    ("offer", "deal", "is_offered"),
    [
        ({}, {"options": {"level": 2}}, True),
        ({"levels": [CUP, cs.Rules.level(2, name="Cup", winnable=True)]}, {}, True),
        ({"levels": [CUP]}, {}, False),
    ],
)
def test_a_deal_that_could_not_be_won_offers_one_that_can_if_the_host_allows(
    offer, deal, is_offered
):
    (tab := Tab(web.Games(**offer))).send("deal", seed=0, **deal)
    lost = tab.play()
    assert lost["view"]["loss"] == "blocked"
    assert bool(fields := lost["ending"]["winnable"]) == is_offered
    if is_offered:
        assert tab.send("deal", seed=0, **fields)["view"]["twelve"] == lost["view"]["twelve"]
        assert tab.play()["view"]["phase"] == "won"


def test_each_row_says_how_it_ended_and_a_game_that_was_left_is_no_high_score(clock):
    tab = Tab(web.Games(clock=clock))
    for seed, cards in [(61, 52), (0, 52), (1, 1), (2, 0)]:
        tab.send("deal", seed=seed)
        tab.play(cards)
    record = tab.record()
    scores = [(row["score"], row["outcome"]) for row in record["scores"]]
    assert scores == [(52, "Won"), (42, "Lost")]
    assert record["stats"][0] == "Won: 1 of 3"
    assert [row["details"][2] for row in record["earlier"]] == ["Unfinished", "Won"]


def test_a_game_with_rounds_to_come_is_not_called_won(clock):
    tab = Tab(web.Games(cs.Rules(rounds=2), clock=clock))
    assert "\nWon 1 of 2 rounds: 52 in" in play_daily(tab)["ending"]["share"]
    tab.send("deal")
    record = tab.record()
    rows = [*record["daily"]["scores"], *record["others"][0]["scores"]]
    assert [row["outcome"] for row in rows] == ["Won 1 of 2 rounds"] * 2
    assert record["earlier"][0]["details"][2] == "Won 1 of 2 rounds"
    play_daily(tab)
    tab.send("next_round")
    assert "\nWon 2 rounds: 104 in" in tab.play()["ending"]["share"]


def test_a_level_and_its_deal_of_the_day_have_tables_of_different_names(clock):
    tab = Tab(web.Games(levels=[CUP], clock=clock))
    tab.send("deal", seed=0)
    tab.play()
    play_daily(tab)
    record = tab.record()
    names = [record["rules"], *(each["rules"] for each in record["others"])]
    assert names == ["Cup, deal of the day", "Cup"]


def test_the_player_is_told_what_leaving_a_game_would_cost(clock):
    tab = Tab(web.Games(cs.Rules(winnable=True), clock=clock))
    for _ in range(2):
        tab.send("deal")
        assert not tab.play()["counts_as_loss"]
    assert not tab.send("deal")["counts_as_loss"]
    assert tab.play(1)["counts_as_loss"]
    assert tab.record()["at_stake"] == "That ends your streak of 2."


def test_an_earlier_score_that_stands_is_given_with_both_times(clock):
    tab = Tab(web.Games(clock=clock))
    for seconds in (40, 9):
        tab.send("deal", seed=61)
        tab.play(1)
        clock.now += seconds
        tab.play()
    assert tab.record()["place"].endswith("It took 0:40, and this took 0:09.")


def test_a_phone_is_told_to_tap():
    reply = web.Games().handle({"type": "open", "touch": True})
    assert ui.ENGLISH["start.touch"] in reply["lesson"]
    assert "lick" not in " ".join([reply["lesson"], *reply["help"]])
