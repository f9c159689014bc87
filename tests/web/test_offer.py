"""What the host lets a player deal: levels, the deal of the day, and ranked games."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.session import Session

from ..helpers import NOON, SECOND, Clock, refused
from .client import Tab, reason

CUP = cs.Rules.level(2, lives=3, name="Cup")
OWN = cs.Rules(name="Own", scoring=lambda attempt: 7)


def test_an_untouched_form_keeps_the_hosts_rules_and_they_can_be_had_back():
    tab = Tab(web.Games(CUP))
    opened = tab.send("open")
    assert [each["name"] for each in opened["setup"]["offer"]["levels"]] == ["Cup"]
    assert tab.send("deal", options=opened["options"])["rules"] == "Cup"
    assert tab.send("deal", options=opened["options"], standard=True)["rules"] == "Level 2, Classic"
    assert tab.send("deal", choice=0)["rules"] == "Cup"


@pytest.mark.parametrize("options", [{"level": 4}, {"variant": "spider"}, [1]])
def test_options_that_are_no_game_are_refused(options):
    assert reason(Tab(web.Games()).send("deal", options=options)) == "malformed"


def test_only_the_hosts_levels_are_dealt_and_any_server_can_go_on_with_them():
    store = stores.Memory()
    tab = Tab(*(web.Games(levels=[CUP, OWN], store=store) for _ in range(2)))
    assert tab.send("open")["rules"] == "Cup"
    for fields in ({"options": {}}, {"choice": 2}, {"choice": -1}, {"choice": True}):
        assert reason(tab.send("deal", **fields)) == "not_offered"
    for daily in (False, True):
        assert tab.send("deal", choice=1, daily=daily)["choice"] == 1
        assert tab.play(3)["view"]["score"] == 21
    assert tab.send("deal")["rules"] == "Own"
    tab.servers = [web.Games(levels=[CUP], store=store)]
    assert reason(tab.send("look")) == "damaged_game"
    assert tab.send("deal", choice=0)["rules"] == "Cup"


@pytest.mark.parametrize(
    ("options", "kind", "fact"),
    [
        ({"levels": []}, ValueError, "at least one"),
        ({"levels": CUP}, TypeError, "list"),
        ({"levels": [1]}, TypeError, "Rules"),
        ({"levels": [cs.Rules(scoring=len), cs.Rules(scoring=id)]}, ValueError, "name"),
        ({"ranked": "weekly"}, ValueError, "daily"),
        ({"store": "games.db"}, TypeError, "store"),
        ({"on_end": 1}, TypeError, "on_end"),
        ({"clock": 5}, TypeError, "clock"),
        ({"timezone": "Europe/Paris"}, TypeError, "tzinfo"),
    ],
)
def test_the_hosts_arguments_are_checked(options, kind, fact):
    with refused(kind, fact):
        web.Games(**options)


def test_after_the_deal_of_the_day_a_player_has_their_own_choices_again():
    tab = Tab(web.Games())
    options = {"level": 2, "variant": "watch", "practice": False, "winnable": False}
    assert tab.send("deal", options=options, daily=True)["options"] == options
    assert tab.send("deal")["rules"] == "Level 2, Watch"


def test_asking_for_the_deal_of_the_day_gives_the_one_in_progress():
    tab = Tab(web.Games())
    first = tab.send("deal", daily=True)["game"]
    tab.play(2)
    tab.send("deal")
    again = tab.send("deal", daily=True)
    assert (again["game"], again["view"]["score"], again["assisted"]) == (first, 2, False)


@pytest.mark.parametrize("looks", [True, False])
def test_a_second_try_at_the_deal_of_the_day_is_helped_if_its_cards_were_seen(looks):
    endings = []
    tab = Tab(web.Games(on_end=endings.append))
    tab.send("deal", daily=True)
    tab.send("give_up")
    tab.send("why" if looks else "look")
    assert tab.send("deal", daily=True)["assisted"] == looks
    assert tab.play()["view"]["phase"] == "won"
    assert (endings[-1].assisted, len(tab.record()["scores"])) == (looks, not looks)


def test_the_days_seed_is_not_told_even_for_a_game_that_the_host_dealt():
    games = web.Games()
    seed = games.daily_seed(datetime.now(UTC).date())
    game_id = games.add(Session(cs.resign(cs.deal(seed))))
    assert reason(games.handle({"type": "seed", "game": game_id})) == "not_now"


def test_a_ranked_deal_of_the_day_is_one_winnable_round_and_one_try():
    store, endings = stores.Memory(), []
    servers = [web.Games(store=store, ranked="daily", on_end=endings.append) for _ in range(2)]
    ann, bob = (Tab(*servers, player=name) for name in ("ann", "bob"))
    bob.turns = 1
    first = ann.send("deal", daily=True)["game"]
    assert "next_round" not in ann.play()["actions"]
    assert reason(ann.send("next_round")) == "not_now"
    bob.send("deal", daily=True)
    bob.send("give_up")
    for _ in range(22):
        assert not ann.send("deal")["ranked"]
        ann.send("give_up")
    assert ann.send("deal", daily=True, options={"level": 3})["game"] == first
    assert bob.send("deal", daily=True)["view"]["loss"] == "resigned"
    assert ("tomorrow" in bob.state["news"], "Another follows" in str(bob.state["help"])) == (
        True,
        False,
    )
    won, lost = endings[:2]
    assert (won.player, won.game_id, won.ranked, won.daily) == (
        "ann",
        first,
        True,
        datetime.now(UTC).date(),
    )
    assert won.game.seed == lost.game.seed != servers[0].daily_seed(won.daily)


def test_the_day_changes_at_midnight_in_the_hosts_time_zone():
    endings, clock, zone = [], Clock(NOON - 1), timezone(timedelta(hours=12))
    tab = Tab(web.Games(ranked="daily", timezone=zone, on_end=endings.append, clock=clock))
    tab.send("deal", daily=True)
    clock.now += 1
    tab.send("deal", daily=True)
    tab.send("give_up")
    before, after = endings
    assert (after.daily - before.daily, after.game.seed != before.game.seed) == (timedelta(1), True)


@pytest.mark.parametrize("kind", ["hint", "undo", "redo", "restart", "pause"])
def test_a_ranked_game_has_no_help_and_no_pause(kind):
    tab = Tab(web.Games(ranked=True))
    tab.send("open")
    assert kind not in tab.play(1)["actions"]
    assert reason(tab.send(kind)) == "ranked"


def test_a_ranked_games_seed_is_neither_chosen_nor_told():
    tab = Tab(web.Games(ranked=True))
    assert reason(tab.send("deal", seed="61")) == "ranked"
    tab.send("deal")
    tab.send("give_up")
    assert reason(tab.send("seed")) == "not_now"


@pytest.mark.parametrize("store", [None, stores.Memory()])
def test_a_ranked_game_gives_no_free_guess_and_no_time_away(store):
    rules, clock = cs.Rules(lives=1, time_limit=30 * SECOND), Clock()
    tab = Tab(web.Games(rules, ranked=True, store=store, clock=clock))
    tab.send("open")
    wrong = tab.send("pick", position=(tab.right_pile() + 1) % 13, if_right=True, away=True)
    assert wrong["view"]["loss"] == "out_of_lives"
    tab.send("deal")
    tab.play(1)
    clock.now += 35
    assert tab.send("look", away=True)["view"]["loss"] == "out_of_time"


@pytest.mark.parametrize("store", [None, stores.Memory()])
def test_to_deal_from_a_ranked_game_is_to_give_it_up(store):
    endings = []
    tab = Tab(web.Games(store=store, ranked="daily", on_end=endings.append))
    ranked = tab.send("deal", daily=True)["game"]
    tab.play(3)
    tab.send("deal")
    assert [(each.game_id, each.game.score) for each in endings] == [(ranked, 3)]
    assert tab.send("resume", game=ranked)["view"]["loss"] == "resigned"


def test_a_ranked_win_that_was_left_has_no_next_round():
    tab = Tab(web.Games(cs.Rules(winnable=True), ranked=True))
    tab.send("deal")
    won = tab.play()
    tab.send("deal")
    tab.send("give_up")
    assert reason(tab.send("next_round", game=won["game"], seen=won["seen"])) == "not_now"
