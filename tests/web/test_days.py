"""The deal of the day: whose day it is, what follows it, and what is shared."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, ui, web
from clock_solitaire.profile import Profile
from clock_solitaire.stats import Stats

from ..helpers import NOON, Clock, tries_missing_sevens
from ..profile.helpers import play
from .client import Tab

LOS_ANGELES, AUCKLAND = -8 * 60, 13 * 60


def days_in_a_row(days):
    return ui.say("stats.daily.days", days=days)


@pytest.mark.parametrize("offset", [LOS_ANGELES, AUCKLAND])
def test_the_days_in_a_row_are_the_players_own(offset):
    clock, zone = Clock(), timezone(timedelta(minutes=offset))
    tab = Tab(web.Games(clock=clock), player="ann")
    for day, hour in [(1, 10), (2, 10), (3, 10), (4, 17)]:
        clock.now = datetime(2027, 1, day, hour, tzinfo=zone).timestamp()
        assert tab.send("deal", daily=True, utc_offset=offset)["day"] == f"2027-01-0{day}"
        tab.play(1)
    reply = tab.send("record", utc_offset=offset)
    assert reply["record"]["daily"]["stats"] == [
        days_in_a_row(4),
        ui.say("stats.daily.next", whole_hours=7, minutes=0),
    ]
    assert reply["day_ends"] is None


@pytest.mark.parametrize("offset", [None, 14 * 60 + 1, -12 * 60 - 1, 10**30, "780", 780.0, True])
def test_a_client_that_names_no_zone_on_earth_gets_utc(offset):
    for hour in (0, 23):
        clock = Clock(datetime(2027, 1, 1, hour, 59 if hour else 0, tzinfo=UTC).timestamp())
        reply = Tab(web.Games(clock=clock)).send("deal", daily=True, utc_offset=offset)
        assert reply["day"] == "2027-01-01"


@pytest.mark.parametrize("options", [{"timezone": UTC}, {"ranked": "daily"}, {"ranked": True}])
def test_the_day_is_the_sites_if_it_has_a_zone_or_ranks_the_deal(options):
    tab = Tab(web.Games(clock=Clock(NOON), **options))
    reply = tab.send("deal", daily=True, utc_offset=AUCKLAND)
    assert (reply["day"], reply["day_ends"]) == ("2026-12-29", "2026-12-30T00:00:00+00:00")


@pytest.mark.parametrize("day", [28, 29, 30])
def test_the_seed_of_a_day_is_not_told_in_a_zone_that_has_another_date(day):
    tab = Tab(games := web.Games(clock=Clock(NOON)))
    tab.send("deal", seed=games.daily_seed(date(2026, 12, day)))
    assert "seed" not in tab.send("give_up", utc_offset=AUCKLAND)["actions"]


def test_a_drill_after_the_deal_of_the_day_leads_back_to_the_rules_as_they_were_chosen():
    tab = Tab(games := web.Games(clock=Clock(NOON)))
    with games.open(tab.send("deal", daily=True, options={"level": 2})["game"]) as session:
        for pile in tries_missing_sevens(session.game):
            session.pick(cs.Position(pile))
    assert tab.send("drill")["options"]["winnable"] is False
    way_back = tab.send("give_up")["ending"]["way_back"]
    assert tab.send(**way_back)["rules"] == ui.describe(cs.Rules.level(2))


def test_a_profile_that_asks_for_yesterdays_ranked_deal_gets_yesterdays():
    profile, today = Profile(None), date.today()
    profile.new_game(cs.Rules(), "today", daily=today, ranked=True)
    session = profile.new_game(cs.Rules(), "yesterday", daily=today - timedelta(1), ranked=True)
    assert session.game.seed == "yesterday"


def test_a_won_deal_of_the_day_is_over_and_the_next_deal_has_the_rules_that_were_chosen():
    profile = Profile(None)
    session = profile.new_game(cs.Rules.level(3), 61, daily=date(2027, 1, 1))
    assert not session.over
    assert (play(session).over, session.game.over) == (True, False)
    assert profile.new_game().game.rules == cs.Rules.level(3)


def test_a_deal_of_the_day_that_cannot_be_read_is_dealt_again():
    store, day = stores.Memory(), date(2027, 1, 1)
    with Profile.of(store, "ann") as profile:
        play(profile.new_game(cs.Rules(), 61, daily=day), 2)
    with store.open("ann") as entries:
        entries[next(key for key in entries if key.startswith("page/"))] = "damaged"
    with Profile.of(store, "ann") as profile:
        assert profile.new_game(cs.Rules(), 61, daily=day).game.score == 0


def test_statistics_that_are_equal_count_the_same_days():
    profile, day = Profile(None), date(2027, 1, 1)
    session = play(profile.new_game(cs.Rules(), 61, daily=day), 1)
    profile.save()
    assert (profile.stats.days_in_a_row(day), profile.stats == Stats()) == (1, False)
    assert Stats().record(session) != Stats().record(session.game)


@pytest.mark.parametrize("again", ["undo", "deal"])
def test_the_result_that_is_shared_is_the_records_and_the_player_is_told(again):
    tab = Tab(web.Games(clock=Clock(NOON)))
    tab.send("deal", daily=True)
    tab.play(6)
    first = tab.send("give_up")["ending"]
    tab.send(again, daily=True)
    reply = tab.play()
    assert (reply["view"]["phase"], first["note"]) == ("won", "")
    assert reply["ending"]["share"] == first["share"]
    note = ui.say("web.shares_earlier", result="Lost: 6 in 0:00")
    assert reply["ending"]["note"] == note
    assert note in reply["spoken"]


def test_the_help_for_its_one_round_does_not_depend_on_the_words_for_many():
    plain, worded = (
        Tab(web.Games(wording=wording)).send("deal", daily=True)["help"]
        for wording in (None, {"help.rounds": ""})
    )
    assert plain == worded
    assert ui.ENGLISH["help.one_round"] in " ".join(plain)
