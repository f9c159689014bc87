"""The message that deals a drill, and the progress chart."""

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, ui, web

from ..helpers import LADDER, Clock
from .client import Tab, reason


@pytest.fixture
def clock():
    return Clock()


def miss_every_seven(tab, clock):
    while "pick" in tab.state["actions"]:
        clock.now += 1
        if cs.from_data(tab.state["view"]).card.rank == 7:
            tab.send("pick", position=0)
            clock.now += 2
        tab.play(1)


def finish(tab, clock):
    while not tab.state["view"]["over"]:
        clock.now += 1
        tab.play(1) if "pick" in tab.state["actions"] else tab.send("next_round")


def learner(clock, deal=None, **options):
    tab = Tab(web.Games(clock=clock, **options), player="ann")
    tab.send("deal", **({"seed": "61"} if deal is None else deal))
    miss_every_seven(tab, clock)
    return tab


def test_a_drill_outlasts_the_server_shows_the_gain_and_leads_back_to_the_level(clock):
    store = stores.Memory()
    tab = learner(clock, {"seed": "61", "options": {"level": 2}}, store=store)
    own, record = tab.state, tab.record()
    assert "drill" in tab.send("review")["actions"]
    assert tab.send("drill")["view"]["cards"] == 10
    assert "drill" not in tab.play(3)["actions"]
    assert not tab.state["counts_as_loss"]

    tab = Tab(web.Games(store=store, clock=clock), player="ann")
    assert tab.send("open")["view"]["placed"] == 3
    finish(tab, clock)
    before, after = tab.state["ending"]["gain"]
    assert before == "Before: 3.0 s a card, 100% missed."
    assert after.endswith(" s a card, 0% missed.")
    assert after in tab.state["spoken"]
    assert tab.state["options"] == own["options"]
    now = tab.record()
    assert (now["stats"], now["scores"], now["place"]) == (record["stats"], record["scores"], "")

    drill = tab.state["game"]
    assert tab.send(**tab.state["ending"]["way_back"])["rules"] == own["rules"]
    assert tab.record()["stats"] == record["stats"]
    assert reason(tab.send("look", game=drill)) == "unknown_game"


def test_the_way_back_is_to_a_ladder_that_has_more_rounds_and_the_host_hears_of_no_drill(clock):
    endings = []
    tab = learner(clock, rules=LADDER, on_end=endings.append)
    own = tab.state["game"]
    tab.send("drill", ask=True)
    finish(tab, clock)
    assert tab.send(**tab.state["ending"]["way_back"])["game"] == own
    assert reason(tab.send("next_round")) is None
    assert [each.game_id for each in endings] == [own]


@pytest.mark.parametrize(
    "options",
    [{"levels": [cs.Rules(winnable=True)]}, {"rules": cs.Rules(winnable=True), "ranked": True}],
)
def test_a_host_with_its_own_levels_or_only_ranked_games_has_no_drills(clock, options):
    tab = learner(clock, {}, **options)
    assert "7 o'clock" in tab.send("review")["review"]["lines"][1]
    assert "drill" not in tab.state["actions"]
    assert reason(tab.send("drill")) == "not_now"


def test_there_is_no_drill_without_a_finding(clock):
    tab = Tab(web.Games(clock=clock))
    tab.send("deal", seed="61")
    assert reason(tab.send("drill")) == "not_now"
    assert "drill" not in tab.play()["actions"]
    assert reason(tab.send("drill")) == "not_now"


def test_a_ranked_deal_of_the_day_has_a_drill_but_no_drill_gives_one_up(clock):
    stale = learner(clock, ranked="daily")
    tab = Tab(*stale.servers, player="ann")
    tab.send("deal", daily=True)
    assert "drill" not in stale.send("look")["actions"]
    assert reason(stale.send("drill")) == "ranked_in_play"
    miss_every_seven(tab, clock)
    drill = tab.send("drill")
    assert (reason(drill), drill["ranked"], drill["day"]) == (None, False, None)


def test_a_stale_tab_is_asked_before_its_drill_leaves_another_game(clock):
    stale = learner(clock)
    tab = Tab(*stale.servers, player="ann")
    tab.send("deal", seed="18")
    tab.play(2)
    assert reason(stale.send("drill", ask=True)) == "counts_as_loss"
    assert reason(stale.send("drill")) is None


def test_the_record_has_a_chart_from_the_second_game_and_a_trend_from_the_fourth(clock):
    tab, shown = Tab(web.Games(cs.Rules(cards=8, winnable=True), clock=clock)), []
    for _ in range(4):
        tab.send("deal")
        miss_every_seven(tab, clock)
        shown.append(tab.record()["progress"])
    assert shown[0] is None
    assert [each["svg"].count("<circle") for each in shown[1:]] == [4, 6, 8]
    assert [each["trend"][:18] for each in shown[1:]] == ["", "", "Your last 2 games:"]


@pytest.mark.parametrize("wording", [None, {"drill.over": "Geübt {{"}])
def test_a_drill_ends_as_practice_and_not_as_a_win(wording):
    tab = Tab(web.Games(cs.Rules(drill=[7], cards=3, rounds=1), wording=wording))
    tab.send("open")
    reply = tab.play()
    assert reply["ending"]["title"] == ui.say("drill.over", wording=wording)
    assert reply["prompt"] == ui.ENGLISH["drill.over.prompt"]
    said = " ".join([reply["svg"], reply["news"], reply["spoken"]]).lower()
    assert ("won" in said, "you win" in said, "cheer" in reply["ending"]) == (False, False, False)


def test_a_drill_that_is_given_up_after_its_first_card_has_no_time():
    tab = Tab(web.Games(cs.Rules(drill=range(1, 14), rounds=1), clock=(clock := Clock())))
    tab.send("open")
    clock.now += 3
    tab.play(1)
    assert "gain" not in tab.send("give_up")["ending"]
