"""Subclasses of Games as they were written for release 1.1."""

import contextlib
import sys
import threading
from collections import Counter
from unittest import mock

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.session import Session

from ..helpers import Clock, refused
from .client import Tab, reason

CUP = cs.Rules.level(2, lives=3, name="Cup")


class Logs(web.Games):
    def __init__(self):
        super().__init__(CUP)
        self.calls = []


class Adds(Logs):
    def add(self, session):
        self.calls.append("add")
        return super().add(session)


class Opens(Logs):
    @contextlib.contextmanager
    def open(self, game_id):
        self.calls.append("open")
        with super().open(game_id) as session:
            yield session


class Handles(Logs):
    def handle(self, message):
        self.calls.append("handle")
        return super().handle(message)

    def daily_seed(self, day):
        return "61"


class All(Adds, Opens, Handles):
    pass


class Renames(Logs):
    def add(self, session):
        return "room-" + super().add(session)

    def open(self, game_id):
        self.calls.append("open")
        return super().open(game_id.removeprefix("room-"))


class Saves(Logs):
    """It keeps each game as a save, and whether that is paused, under one lock."""

    def __init__(self, rows=None):
        super().__init__()
        self.rows, self._lock, self._store, self._site = rows or {}, threading.Lock(), None, None

    def add(self, session):
        with self._lock:
            self.rows[game_id := str(len(self.rows))] = session.dumps(), session.paused
        return game_id

    @contextlib.contextmanager
    def open(self, game_id):
        self.calls.append("open")
        with self._lock:
            save, paused = self.rows[game_id]
            session = Session.loads(save)
            if not paused:
                session.resume()
            yield session
            self.rows[game_id] = session.dumps(), session.paused


@pytest.mark.parametrize("kind", [Adds, Opens, Handles, All, Renames, Saves])
def test_a_subclass_keeps_all_that_it_had(kind):
    tab = Tab(games := kind())
    first = tab.send("open")["game"]
    assert (tab.send("look")["running"], tab.state["paused"], tab.state["rules"]) == (
        False,
        False,
        "Cup",
    )
    assert tab.play(2)["running"]
    assert (tab.send("restart")["running"], tab.play(1)["view"]["score"]) == (False, 1)
    assert tab.send("deal", daily=True)["daily"]
    assert sorted(tab.titles("earlier")) == ["Cup: round 1, score 1", "Cup: round 1, score 2"]
    tab.send("resume", game=first)
    assert tab.play(1)["view"]["score"] == 2
    with games.open(first) as session:
        assert session.game.score == 2
    assert games.calls


def test_a_subclasss_earlier_games_outlast_a_restart_through_the_ids_that_the_element_keeps():
    tab = Tab(games := Saves())
    for cards in (1, 2, 3):
        remembered = tab.send("deal")["remember"]
        tab.play(cards)
    tab.servers = [Saves(games.rows)]
    assert tab.send("open", earlier=[*remembered, "gone", 5], latest=True)["view"]["score"] == 3
    assert tab.titles("earlier") == ["Cup: round 1, score 2", "Cup: round 1, score 1"]


def test_an_account_cannot_claim_anothers_game_from_a_subclass():
    games = Saves()
    (ann := Tab(games, player="ann")).send("open")
    anns = ann.play(1)["game"]
    bob = Tab(games, player="bob")
    bob.send("open", earlier=[anns])
    assert (bob.titles("earlier"), reason(bob.send("look", game=anns))) == ([], "unknown_game")


def test_with_no_store_the_very_session_is_kept_with_its_own_rules_and_clock():
    games, clock = web.Games(), Clock()
    session = Session(cs.deal(61, cs.Rules(scoring=lambda attempt: 7)), clock=clock)
    tab = Tab(games)
    game_id = tab.send("look", game=games.add(session))["game"]
    clock.now += 5
    session.apply(cs.Adjust(1))
    with games.open(game_id) as lent:
        view = tab.send("look")["view"]
    assert (lent is session, view["score"], view["elapsed_us"]) == (True, 1, 5_000_000)
    assert (tab.play(1)["view"]["score"], session.game.score) == (8, 8)


def test_the_host_can_add_a_game_while_it_has_another_open():
    games = web.Games(store=stores.Memory())
    with games.open(games.add(Session(cs.deal(61)))):
        game_id = games.add(Session(cs.deal(0)))
    assert games.handle({"type": "look", "game": game_id})["view"]["card"] == "6H"


def test_a_game_that_the_host_adds_gives_up_a_ranked_one():
    endings = []
    games = web.Games(ranked=True, on_end=endings.append)
    ranked = games.handle({"type": "open"}, player="ann")["game"]
    games.add(Session(cs.deal(61)), player="ann")
    assert [each.game_id for each in endings] == [ranked]


def test_a_session_that_the_host_adds_for_an_account_is_their_game():
    games = web.Games(store=stores.Memory())
    game_id = games.add(Session(cs.deal(61, cs.Rules(scoring=lambda attempt: 7))), player="ann")
    tab = Tab(games, player="ann")
    assert (tab.send("open")["game"], tab.play(1)["view"]["score"]) == (game_id, 7)
    with games.open(game_id) as session:
        session.apply(cs.Adjust(1))
    assert tab.send("look")["view"]["score"] == 8
    for unknown in ("junk", game_id[:33] + "0" * 16):
        with refused(KeyError), games.open(unknown):
            pass


def test_a_subclass_may_pass_on_another_session():
    clock = Clock()

    class OwnClock(web.Games):
        def add(self, session):
            return super().add(Session(session.game, paused=True, clock=clock))

    (tab := Tab(OwnClock())).send("deal")
    tab.play(1)
    clock.now += 5
    view = tab.send("look")["view"]
    assert (view["score"], view["elapsed_us"]) == (1, 5_000_000)


@pytest.mark.parametrize("then", ["resume", "restart"])
def test_a_pause_before_the_first_move_outlasts_a_plain_save(then):
    (tab := Tab(games := Saves())).send("deal")
    assert [tab.send(each)["paused"] for each in ("pause", "look", then, "look")] == [1, 1, 0, 0]
    with games.open(tab.state["game"]) as session:
        assert session.notes == {}


def test_a_visitor_whom_a_second_worker_knows_as_two_has_all_their_games_there():
    tab, ids = Tab(first := Saves()), []
    second = Saves()
    second.rows = first.rows
    for cards in (1, 2):
        ids.insert(0, tab.send("deal")["game"])
        tab.play(cards)
        second.handle({"type": "look", "game": ids[0]})
    tab.servers = [second]
    assert sorted(tab.send("open", earlier=ids)["remember"]) == sorted(ids)
    assert tab.titles("earlier") == ["Cup: round 1, score 1"]


@pytest.mark.parametrize("store", [None, "memory", "file"])
@pytest.mark.parametrize("rival", [None, "bob"])
@pytest.mark.parametrize("rival_is_first", [False, True])
def test_a_subclass_can_add_a_second_game_for_a_rival(tmp_path, store, rival, rival_is_first):
    class Duel(web.Games):
        def add(self, session):
            if rival_is_first:
                self.rivals = super().add(Session(cs.deal(0)), player=rival)
            own = super().add(session)
            if not rival_is_first:
                self.rivals = super().add(Session(cs.deal(0)), player=rival)
            with super().open(self.rivals) as theirs:
                theirs.notes["against"] = own
            return own

    places = {"memory": stores.Memory(), "file": stores.SQLite(tmp_path / "file")}
    games = Duel(store=places.get(store))
    own, other = Tab(games), Tab(games, player=rival)
    own.send("deal", seed=61)
    assert other.send("look", game=games.rivals)["view"]["card"] == "6H"
    assert (own.play(2)["view"]["score"], other.play(1)["view"]["score"]) == (2, 1)
    assert own.titles("earlier") == other.titles("earlier") == []


def test_a_host_may_change_a_game_that_its_subclass_renamed():
    (tab := Tab(games := Renames())).send("deal")
    with games.open(tab.play(1)["game"]) as session:
        session.apply(cs.Adjust(3))
    assert tab.send("look")["view"]["score"] == 4


def test_a_session_that_is_added_paused_at_zero_starts_with_the_first_move():
    games, clock = web.Games(), Clock()
    (tab := Tab(games)).send("look", game=games.add(Session(cs.deal(61), paused=True, clock=clock)))
    clock.now += 5
    assert (tab.play(1)["view"]["elapsed_us"], tab.state["running"]) == (0, True)


def test_a_click_on_a_plain_games_passes_through_no_legacy_code_and_never_calls_games_again():
    (tab := Tab(web.Games(store=stores.Memory()), player="ann")).send("deal", seed=0)
    files, calls = set(), Counter()

    def trace(frame, event, argument):
        if event == "call":
            files.add(frame.f_code.co_filename)
            calls[frame.f_code.co_qualname] += frame.f_code.co_qualname.startswith("Games.")

    sys.setprofile(trace)
    try:
        assert tab.play()["view"]["loss"] == "blocked"
    finally:
        sys.setprofile(None)
    assert [name for name in files if "_legacy" in name or "_migration" in name] == []
    assert set(+calls) <= {
        "Games.handle",
        "Games.handle.<locals>.<lambda>",
        "Games.__daily_deal",
        "Games.__server",
    }


@pytest.mark.parametrize("hook", ["add", "open"])
def test_a_hook_may_be_patched_in_later(hook):
    tab = Tab(games := web.Games())
    with mock.patch.object(games, hook, wraps=getattr(games, hook)) as spy:
        tab.send("deal")
        assert (tab.play(1)["view"]["score"], spy.call_count) == (1, 1)
