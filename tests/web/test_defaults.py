"""What a server does when its host has chosen nothing."""

import logging
from datetime import date

import attrs
import pytest

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import LADDER, NOON, Clock, in_round, refused
from ..profile.helpers import play
from .client import Tab, reason

HOUR = 3600
SEVENS, EIGHTS = cs.Rules(scoring=lambda attempt: 7), cs.Rules(scoring=lambda attempt: 8)


@pytest.fixture
def little_room(monkeypatch):
    monkeypatch.setattr("clock_solitaire.web._visitors.MOST_PLAYERS", 3)
    monkeypatch.setattr("clock_solitaire.web._visitors.MOST_IDLE_VISITORS", 5)


def test_with_no_store_page_views_cost_only_a_visitor_who_has_tried_no_card(little_room):
    games = web.Games(ranked="daily")
    player, account, looking, idle = Tab(games), Tab(games, player="ann"), Tab(games), Tab(games)
    for tab in (player, account, looking, idle):
        tab.send("deal", daily=True)
    first_try = player.play(1)["game"]
    for _ in range(30):
        games.handle({"type": "open", "svg": False})
        assert reason(looking.send("look")) is None
    assert player.send("deal", daily=True)["game"] == first_try
    assert (reason(account.send("look")), reason(idle.send("look"))) == (None, "unknown_game")
    with games.open(account.state["game"]) as session:
        assert session.ranked


def test_with_no_store_and_no_room_a_newcomer_is_refused_and_the_rest_play_on(little_room, caplog):
    games = web.Games()
    tabs = [Tab(games) for _ in range(3)]
    for tab in tabs:
        tab.send("open")
        tab.play(1)
    for player in (None, "ann"):
        assert reason(Tab(games, player=player).send("open")) == "full"
    with refused(cs.IllegalMoveError, "store"):
        games.add(Session(cs.deal(61)))
    assert [reason(tab.send("deal")) for tab in tabs] == [None] * 3
    assert [(each.levelno, "store" in each.message) for each in caplog.records] == [
        (logging.ERROR, True)
    ]


def test_a_profile_refuses_a_second_level_that_a_save_could_not_tell_from_the_first():
    with refused(ValueError, "name"):
        Profile(None, rules=[SEVENS, EIGHTS])
    profile = Profile(None)
    first = profile.new_game(SEVENS)
    with refused(ValueError, "name"):
        profile.new_game(EIGHTS)
    with refused(ValueError, "name"):
        profile.resume(Session(cs.deal(61, EIGHTS)))
    assert profile.session is first
    assert play(profile.new_game(attrs.evolve(EIGHTS, name="Eights")), 1).game.score == 8


def test_two_levels_whose_deals_of_the_day_would_be_saved_alike_are_refused_at_the_start():
    with refused(ValueError, "name"):
        web.Games(levels=[SEVENS, attrs.evolve(EIGHTS, winnable=True)])
    assert web.Games(levels=[SEVENS, attrs.evolve(SEVENS, winnable=True)])


@pytest.mark.parametrize("own", [cs.Rules(), EIGHTS])
def test_a_game_that_another_worker_could_not_load_cannot_be_added(own):
    with refused(ValueError, "another worker", "levels"):
        web.Games(own).add(Session(cs.deal(61, SEVENS)))
    assert web.Games(SEVENS).add(Session(cs.deal(61, SEVENS)))


def test_rules_beside_levels_must_be_the_first_of_them():
    for rules in (cs.Rules(), SEVENS):
        with refused(ValueError, "first of the levels"):
            web.Games(rules, levels=[LADDER, SEVENS])
    assert web.Games(LADDER, levels=[LADDER, SEVENS]).handle({"type": "open"})["rules"] == "Ladder"


def test_the_cards_of_a_ranked_deal_of_the_day_are_never_shown():
    (tab := Tab(games := web.Games(ranked="daily"))).send("deal", daily=True)
    assert "why" not in tab.send("give_up")["actions"]
    why = tab.send("why")
    assert (reason(why), why["svg"]) == ("ranked", tab.send("look")["svg"])
    with games.open(tab.state["game"]) as session, refused(cs.IllegalMoveError, "ranked"):
        session.peek()


@pytest.mark.parametrize(("cards", "has_next_round"), [(0, False), (3, False), (52, True)])
def test_a_ranked_deal_of_the_day_is_lost_on_time_an_hour_after_its_day(cards, has_next_round):
    clock, store, endings = Clock(NOON), stores.Memory(), []
    options = {"store": store, "ranked": "daily", "clock": clock, "on_end": endings.append}
    (tab := Tab(web.Games(LADDER, **options), player="ann")).send("deal", daily=True)
    tab.play(cards)
    if has_next_round:
        tab.send("next_round")
    clock.now += 13 * HOUR - 1
    assert tab.send("look")["view"]["loss"] is None
    clock.now += 40 * HOUR
    tab.servers = [web.Games(LADDER, **options)]
    tab.send("look", away=True)
    tab.send("next_round")
    last = endings[-1].game
    assert (cs.view(last).loss, cs.loads(cs.dumps(last))) == (cs.Loss.OUT_OF_TIME, last)
    assert last.elapsed.total_seconds() == (13 * HOUR if cards == 3 else 0)
    assert Profile.of(store, "ann").finished[0].game == last


def test_through_a_profile_it_closes_too():
    clock, store = Clock(), stores.Memory()
    with Profile.of(store, "ann", clock=clock) as profile:
        play(profile.new_game(LADDER, 1, ranked=True, daily=date(2020, 1, 1)), 1)
    clock.now += HOUR - 1
    assert not Profile.of(store, "ann", clock=clock).session.game.over
    clock.now += 1
    assert cs.view(Profile.of(store, "ann", clock=clock).session.game).loss is cs.Loss.OUT_OF_TIME


def test_a_game_with_a_thousand_mistakes_takes_no_more_picks_and_can_be_given_up():
    game = cs.reveal(cs.deal(61))
    for _ in range(999):
        game = cs.place(game, cs.Position(1))
    tab = Tab(games := web.Games())
    tab.send("look", game=games.add(Session(game)))
    assert [reason(tab.send("place", position=at)) for at in (1, 1)] == [None, "too_long"]
    assert (reason(tab.send("pick", position=11)), reason(tab.send("give_up"))) == (
        "too_long",
        None,
    )


@pytest.mark.parametrize(("rounds", "why"), [(None, "too_long"), (101, None)])
def test_a_game_with_no_last_round_stops_at_a_hundred(rounds, why):
    session = Session(cs.finish(in_round(100, cs.Rules(winnable=True, rounds=rounds))))
    seen = web.handle(session, {"type": "look"})["seen"]
    assert reason(web.handle(session, {"type": "next_round", "seen": seen})) == why


def test_a_player_who_has_left_the_workers_cache_plays_on(monkeypatch):
    monkeypatch.setattr("clock_solitaire._base.caches.MOST_PLAYERS", 1)
    games = web.Games()
    ann, bob = Tab(games, player="ann"), Tab(games, player="bob")
    for tab in (ann, bob):
        tab.send("deal", seed=61)
        tab.play(2)
    assert len(games._cached_moves._items) == 1
    assert ann.play(1)["view"]["score"] == 3
