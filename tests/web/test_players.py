"""Players, their records, and several servers on one store."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import stores, ui, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from examples.german import GERMAN

from ..helpers import NOON, SECOND, Clock, Flaky, english_in, refused
from .client import Tab, reason

CUP = cs.Rules.level(2, lives=3, name="Cup")


@pytest.fixture
def clock():
    return Clock(NOON)


@pytest.fixture(params=["no store", "two servers"])
def servers(request, clock):
    def servers(*arguments, **options):
        if request.param == "no store":
            return [web.Games(*arguments, clock=clock, **options)]
        store = stores.Memory()
        return [web.Games(*arguments, store=store, clock=clock, **options) for _ in range(2)]

    return servers


def test_the_time_is_counted_whichever_server_answers_and_with_no_heartbeat(servers, clock):
    tab = Tab(*servers())
    tab.send("deal", seed="61")
    clock.now += 30
    for _ in range(5):
        tab.play(1)
        clock.now += 10
    assert tab.play(1)["view"]["elapsed_us"] == 50_000_000


def test_thinking_is_stored_as_it_is_reported_and_only_time_away_is_dropped(clock):
    tab = Tab(web.Games(store=(store := stores.Memory()), clock=clock))
    tab.send("deal")
    tab.play(1)
    clock.now += 3
    tab.send("look", away=False)
    clock.now += 3
    tab.servers = [web.Games(store=store, clock=clock)]
    assert tab.send("look", away=True)["view"]["elapsed_us"] == 3_000_000


def test_a_pause_before_the_first_move_is_kept(servers):
    tab = Tab(*servers())
    tab.send("deal")
    tab.send("pause")
    assert tab.send("look")["paused"]
    assert (tab.send("resume")["running"], tab.state["view"]["elapsed_us"]) == (False, 0)


def test_an_account_finds_its_game_on_any_device_and_no_one_else_does(servers):
    site = servers()
    ann, phone, bob = (Tab(*site, player=name) for name in ("ann", "ann", "bob"))
    ann.send("open")
    old = ann.play(1)["game"]
    ann.send("deal")
    game = ann.play(2)
    assert (
        phone.send("open")["game"]
        == phone.send("open", game=old, latest=True)["game"]
        == game["game"]
    )
    visitor = Tab(*site)
    visitor.send("open")
    for other in (bob, Tab(*site), visitor):
        for kind in ("open", "look", "give_up", "record"):
            assert reason(other.send(kind, game=game["game"], seen=game["seen"])) == "unknown_game"
        assert other.send("deal", game=game["game"])["view"]["score"] == 0
    assert reason(bob.send("look", game=visitor.state["game"])) == "unknown_game"
    assert bob.send("open", game=game["game"], latest="if_gone")["refusal"] is None
    assert (ann.send("look")["view"]["score"], ann.titles("earlier")) == (
        2,
        ["Level 1, Classic: round 1, score 1"],
    )
    assert reason(Tab(*site, player="new").send("look")) == "unknown_game"
    with refused(ValueError, "clock-solitaire/"):
        site[0].handle({"type": "open"}, player="clock-solitaire/site")


def test_a_visitor_has_a_record_with_no_account(servers):
    tab = Tab(*servers())
    tab.send("deal", seed="0")
    tab.play()
    tab.send("deal", seed="61")
    tab.play(5)
    assert tab.send("deal")["put_aside"]
    record = tab.record()
    assert [row["score"] for row in record["scores"]] == [42]  # The game that was left is none.
    assert (record["stats"][0], len(record["finished"])) == ("Won: 0 of 2", 1)
    tab.send("resume", game=record["earlier"][0]["game"], away=True)
    tab.play()
    assert [row["score"] for row in tab.record()["scores"]] == [52, 42]
    assert (tab.send("reset")["record"]["scores"], len(tab.titles("finished"))) == ([], 2)


def test_a_profile_shows_what_was_played_on_the_web():
    tab = Tab(web.Games(store=(store := stores.Memory())), player="ann")
    tab.send("deal", seed="61")
    tab.play()
    with Profile.of(store, "ann") as profile:
        assert profile.stats.high_scores(cs.Rules())[0].score == 52
        profile.resume(profile.session).next_round()
    assert tab.send("resume")["view"]["round"] == 2


def test_a_restart_can_be_had_back_and_a_long_game_outlasts_short_ones(servers):
    tab = Tab(*servers(cs.Rules(winnable=True)))
    tab.send("deal")
    tab.play()
    tab.send("next_round")
    tab.play(2)
    assert tab.send("restart")["view"]["score"] == 0
    for _ in range(11):
        tab.send("deal")
        tab.play(1)
    earlier = tab.record()["earlier"]
    assert (len(earlier), earlier[-1]["title"][-17:]) == (10, "round 2, score 54")
    tab.send("resume", game=earlier[-1]["game"])
    assert tab.play(1)["view"]["score"] == 55


def test_the_host_is_told_of_each_ending_once(servers):
    endings = []
    tab = Tab(*servers(cs.Rules(winnable=True), on_end=endings.append))
    game_id = tab.send("deal")["game"]
    tab.play()
    for kind in ("look", "open", "record", "next_round", "hint", "give_up", "why", "look", "deal"):
        tab.send(kind)
    facts = [
        (each.game_id, each.game.round, each.assisted, each.ranked, each.daily) for each in endings
    ]
    assert facts == [(game_id, 1, False, False, None), (game_id, 2, True, False, None)]
    assert game_id[:32] not in repr(endings[0])
    with tab.servers[0].open(tab.state["game"]) as session:
        session.resign()
    assert len(endings) == 3


def test_if_on_end_raises_the_move_is_not_stored_and_can_be_sent_again(servers):
    endings, faults = [], [ZeroDivisionError()]

    def on_end(ending):
        if faults:
            raise faults.pop()
        endings.append(ending)

    tab = Tab(*servers(on_end=on_end))
    tab.send("deal", seed="61")
    tab.play(51)
    with refused(ZeroDivisionError):
        tab.play(1)
    assert (tab.send("look")["view"]["score"], tab.record()["scores"]) == (51, [])
    assert (tab.play(1)["view"]["score"], len(endings)) == (52, 1)


@pytest.mark.parametrize("stage", ["opening", "keeping", "answering"])
def test_a_move_sent_again_after_the_store_failed_is_made_once(stage):
    tab = Tab(web.Games(store=(store := Flaky())))
    tab.send("deal", seed="61")
    store.fails = stage
    with refused(OSError):
        tab.send("pick", position=1)
    store.fails = None
    assert tab.send("pick", position=1)["view"]["score"] == -5


def test_of_many_equal_clicks_only_one_counts(servers):
    site = servers()
    dealt = site[0].handle({"type": "deal", "seed": "61"})
    click = {"type": "pick", "position": 1, "game": dealt["game"], "seen": dealt["seen"]}
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda at: site[at % len(site)].handle(click), range(6)))
    assert sorted(str(reason(each)) for each in replies) == ["None", *["stale"] * 5]


def test_a_game_that_is_gone_cannot_be_played_again_but_another_can_be_chosen():
    tab = Tab(web.Games())
    assert reason(tab.send("look", game=5)) == "malformed"
    assert reason(tab.send("deal", game="gone")) == "unknown_game"
    assert tab.send("deal", game="gone", options={"level": 2})["rules"] == "Level 2, Classic"


def test_a_game_whose_id_is_still_used_is_not_cleared_as_idle(tmp_path, monkeypatch, clock):
    monkeypatch.setattr(time, "time", clock)  # The store goes by this.
    games = web.Games(store=(store := stores.SQLite(tmp_path / "file")), clock=clock)
    game_id = games.handle({"type": "open"}, player="ann")["game"]
    clock.now += 365 * 86400
    for _ in range(2):
        with games.open(game_id) as session:
            session.pick(cs.hint(session.game))
        store.forget_idle(timedelta(90))
    with games.open(game_id) as session:
        assert session.game.score == 2


def test_an_onlooker_sees_a_ranked_games_time_run(clock):
    tab = Tab(web.Games(ranked=True, clock=clock))
    tab.send("open")
    tab.play(1)
    clock.now += 1
    assert tab.send("look", watch=True)["view"]["elapsed_us"] == 1_000_000


@pytest.mark.parametrize("part", ["page/", "game/"])
def test_a_damaged_game_is_refused_and_left_and_the_player_can_deal_another(part):
    tab = Tab(web.Games(store=(store := stores.Memory())), player="ann")
    tab.send("deal")
    with store.open("ann") as entries:
        entries.update(damaged := {key: "junk" for key in entries if key.startswith(part)})
    assert reason(tab.send("look")) == "damaged_game"
    assert tab.send("deal", options={})["refusal"] is None
    with store.open("ann") as entries:
        assert damaged.items() <= entries.items()


KINDS = ["pick", "place", "hint", "undo", "redo", "restart", "give_up", "next_round", "why", "seed"]


@given(st.booleans(), st.lists(st.sampled_from([*KINDS, "pause", "resume", "deal"]), max_size=12))
def test_the_actions_are_the_messages_that_are_obeyed(ranked, kinds):
    tab = Tab(web.Games(ranked=ranked))
    tab.send("open")
    for kind in kinds:
        offered, reply = kind in tab.state["actions"], tab.send(kind, position=1)
        assert offered == (reason(reply) is None) or (kind in ("pause", "resume") and not offered)


@pytest.mark.parametrize(
    ("message", "why"),
    [
        (b"[NaN]", "malformed"),
        (b'{"type": 5}', "malformed"),
        (bytearray(b"\xff"), "malformed"),
        (b"[" * 8000, "malformed"),
        ('{"type": "\\ud800"}', "malformed"),
        (b" " * 20_000_000, "too_large"),
        ({"type": "deal", "junk": [0] * 1_000_000}, "too_large"),
        ({"type": "deal", "junk": {"a": ["x" * 9000]}}, "too_large"),
    ],
    ids=range(8),
)
def test_junk_and_large_messages_are_refused_with_a_reason(message, why):
    assert (
        reason(web.Games().handle(message))
        == reason(web.handle(Session(cs.deal(61)), message))
        == why
    )


def test_the_longest_message_that_the_element_sends_is_within_the_limit():
    message = {"type": "deal", "seed": "\U0001f0a1" * 256, "earlier": ["0" * 49] * 12}
    assert reason(web.Games().handle(json.dumps(message))) is None


def test_each_reply_can_have_its_own_wording_and_brings_the_words_that_the_element_lacks():
    tab = Tab(web.Games())
    name = tab.send("open")["setup"]["name"]
    tab.play(1)
    tab.send("deal")
    assert "setup" not in tab.send("look", setup=name)
    tab.options["wording"] = GERMAN
    reply = tab.send("record", setup=name)
    (row,) = reply["record"]["earlier"]
    said = [
        *reply["setup"]["words"].values(),
        *reply["record"]["stats"],
        row["title"],
        row["details"][1],
    ]
    assert not english_in(said)


def test_a_double_click_is_forgiven_whichever_server_answers(servers, clock):
    tab = Tab(*servers())
    tab.send("deal", seed="61")
    assert [tab.send("pick", position=11)["view"]["score"] for _ in range(2)] == [1, 1]
    clock.now += 0.6
    assert tab.send("pick", position=11)["view"]["score"] == -4


def test_the_time_that_a_game_lies_aside_does_not_count(servers, clock):
    tab = Tab(*servers(cs.Rules(time_limit=0.5 * SECOND)))
    tab.send("deal")
    first = tab.play(1)["game"]
    tab.send("deal")
    clock.now += 0.6
    assert tab.send("resume", game=first)["view"]["loss"] is None


def test_the_days_result_is_in_the_record_once_another_game_is_dealt(servers):
    tab = Tab(*servers())
    tab.send("deal", daily=True)
    tab.play()
    tab.send("deal")
    (other,) = tab.record()["others"]
    assert other["rules"] == "Level 1, Classic, winnable, deal of the day"
    assert other["scores"][0]["score"] == 52


def test_help_after_a_win_is_said_to_leave_that_score_standing(servers, clock):
    tab = Tab(*servers())
    tab.send("deal", seed="61")
    tab.play()
    tab.send("next_round")
    assert ui.ENGLISH["helped.after_win"] in tab.send("hint")["news"]
    clock.now += 1
    tab.send("give_up")
    assert tab.record()["place"].startswith("Your earlier 52 stands: you had help")


def test_a_deal_of_cards_that_were_seen_says_why_it_is_helped(servers):
    tab = Tab(*servers())
    assert "seen these cards" not in tab.send("deal", seed="61")["news"]
    tab.play(2)
    assert "seen these cards" in tab.send("deal", seed="61", options={"level": 2})["news"]
