"""A newcomer's first deal, its guidance, and the way on from a win."""

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, stores, ui, web
from clock_solitaire.profile import Profile

from ..helpers import LADDER
from .client import Tab

LOSING = "0"


@pytest.fixture(autouse=True)
def unlucky(monkeypatch):
    assert not analysis.solve(cs.deal(LOSING)).won
    monkeypatch.setattr(cs, "new_seed", lambda: LOSING)


@pytest.mark.parametrize("first", [{"type": "open"}, {"type": "deal", "options": {"level": 3}}])
@pytest.mark.parametrize("player", [None, "ann"])
def test_only_the_very_first_deal_is_sure_to_be_won_and_it_is_a_high_score(first, player):
    tab = Tab(web.Games(), player=player)
    assert not tab.send(**first)["options"]["winnable"]
    assert tab.play(setup=None)["view"]["phase"] == "won"
    assert [each["score"] for each in tab.record()["scores"]] == [52]
    tab.send("deal")
    assert tab.play()["view"]["loss"] == "blocked"


@pytest.mark.parametrize(("ranked", "fields"), [(True, {}), (False, {"seed": LOSING})])
def test_a_ranked_or_chosen_first_deal_is_left_to_chance(ranked, fields):
    tab = Tab(web.Games(ranked=ranked))
    tab.send("deal", **fields)
    assert tab.play()["view"]["loss"] == "blocked"


def test_a_profile_deals_a_newcomer_the_same():
    store = stores.Memory()
    first = Profile.of(store, "ann").new_game(cs.Rules())
    assert analysis.solve(first.game).won
    assert first.game.rules == cs.Rules()
    assert Profile.of(store, "ann").new_game(cs.Rules()).game.seed == LOSING
    assert Profile.of(store, "bob").new_game(cs.Rules(), ranked=True).game.seed == LOSING


def test_three_cards_are_pointed_out_and_each_first_ace_or_court_card_is_explained():
    tab, pointed, explained = Tab(web.Games()), [], []
    tab.send("deal", seed="61", setup=None)
    assert tab.state["lesson"].endswith("The jack goes on 11 o'clock. Click that pile.")
    assert ui.ENGLISH["start.goal"] in tab.state["lesson"]
    while "pick" in tab.state["actions"]:
        pointed.append(tab.state.get("guide") == tab.right_pile())
        explained.append(tab.state["lesson"])
        tab.play(1, setup=None)
    assert pointed == [True] * 3 + [False] * 49
    for words in (
        "ace goes on 1 o",
        "jack goes on 11",
        "queen goes on 12",
        "king goes in the centre",
    ):
        assert 1 <= sum(words in each for each in explained) <= 3
    assert sum(map(bool, explained)) <= 7


@pytest.mark.parametrize(("ranked", "level"), [(False, 2), (False, 3), (True, 1)])
def test_no_other_game_is_guided(ranked, level):
    reply = Tab(web.Games(ranked=ranked)).send("deal", options={"level": level}, setup=None)
    assert "guide" not in reply
    assert ui.ENGLISH["start"] in reply["lesson"]


def test_each_win_offers_the_next_step_as_a_winnable_deal():
    tab, steps = Tab(web.Games()), []
    tab.send("deal", options={"variant": "watch"}, seed="61")
    while offer := tab.play()["ending"]["next_level"]:
        options = tab.send("deal", **offer["deal"])["options"]
        assert (options["winnable"], options["variant"]) == (True, "watch")
        steps.append((options["level"], options["practice"], offer["words"]))
    assert steps == [
        (2, True, "Try level 2, with four hours marked"),
        (2, False, ui.ENGLISH["next_level.unmarked"]),
        (3, False, "Try level 3"),
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"levels": [cs.Rules()]},
        {"rules": LADDER},
        {"rules": cs.Rules(rotation=cs.Wandering(one_in=2))},
    ],
)
def test_a_hosts_own_level_leads_to_no_other(options):
    tab = Tab(web.Games(**options))
    tab.send("open")
    assert tab.play()["ending"]["next_level"] is None


def is_taught(tab, **deal):
    replies = [tab.send("deal", setup=None, **deal), tab.play(1, setup=None)]
    return any(reply["lesson"] or "guide" in reply for reply in replies)


def test_the_guide_and_the_rule_come_only_while_the_player_is_new_to_that_level():
    tab = Tab(web.Games())
    assert [is_taught(tab, seed=0), is_taught(tab, seed=61)] == [True, True]
    tab.play(10)
    assert [is_taught(tab), is_taught(tab, options={"level": 2}, seed=81)] == [False, True]
    tab.play(10)
    assert [is_taught(tab), is_taught(tab, options={"level": 1})] == [False, False]
    for step in (1, 2):
        reply = tab.send("place", position=(tab.right_pile() + step) % 13, setup=None)
    assert reply["lesson"] == ui.ENGLISH["start"]


@pytest.mark.parametrize("winnable", [False, True])
def test_a_winner_is_told_before_a_round_of_random_cards_and_offered_winnable_ones(winnable):
    (tab := Tab(web.Games(cs.Rules(winnable=winnable)))).send("open")
    ending = tab.play()["ending"]
    if winnable:
        assert ending.keys().isdisjoint(["note", "winnable"])
    else:
        assert ending["note"] == ui.ENGLISH["new.random"]
        assert tab.send("deal", **ending["winnable"])["options"]["winnable"]
