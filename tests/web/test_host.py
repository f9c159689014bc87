"""What a host does with its players' games, beside answering messages."""

import contextlib
import contextvars
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import ROOT, SECOND, Clock, Flaky, refused
from ..profile.helpers import play
from ..project.documents import names_on_page
from .client import Tab, reason


@pytest.fixture(params=["no store", "a store"])
def games(request):
    return web.Games(store=stores.Memory() if request.param == "a store" else None)


@pytest.mark.parametrize(
    ("change", "shows"),
    [
        (lambda s: s.apply(cs.Tick(60 * SECOND)), lambda s: s.game.elapsed >= 60 * SECOND),
        (lambda s: s.notes.update(table=[1]), lambda s: s.notes == {"table": [1]}),
        (Session.hint, lambda s: s.assisted),
        (Session.pause, lambda s: s.paused),
    ],
    ids=["time", "notes", "hint", "pause"],
)
def test_any_change_that_the_host_makes_is_stored(change, shows):
    game_id = web.Games(store=(store := stores.Memory())).add(Session(cs.deal(61)))
    with web.Games(store=store).open(game_id) as session:
        change(session)
    with web.Games(store=store).open(game_id) as session:
        assert shows(session)


def test_a_visitor_can_be_given_a_game_beside_one_that_they_have(games):
    (tab := Tab(games)).send("deal", seed=61)
    added = games.add(Session(cs.deal(0)), beside=tab.play(1)["game"])
    assert tab.send("open", latest=True)["game"] == added
    assert tab.titles("earlier") == ["Level 1, Classic: round 1, score 1"]
    with refused(KeyError):
        games.add(Session(cs.deal(0)), beside="gone")
    with refused(ValueError, "not both"):
        games.add(Session(cs.deal(0)), player="ann", beside=added)


def test_two_games_of_one_player_can_be_open_at_once(games):
    first, second = (games.add(Session(cs.deal(seed)), player="ann") for seed in (1, 2))
    with games.open(first) as one, games.open(second) as other:
        one.apply(cs.Adjust(1))
        other.apply(cs.Adjust(2))
    looks = [games.handle({"type": "look", "game": each}, player="ann") for each in (first, second)]
    assert [each["view"]["score"] for each in looks] == [1, 2]


def test_a_game_that_is_added_is_a_copy(games):
    game_id = games.add(session := Session(cs.deal(61)))
    session.pick(cs.Position(11))
    assert Tab(games).send("look", game=game_id)["view"]["score"] == 0


def test_a_second_players_game_is_refused_with_the_reason(games):
    anns, bobs = (games.add(Session(cs.deal(61)), player=name) for name in ("ann", "bob"))
    with games.open(anns), refused(RuntimeError, "only that player's"), games.open(bobs):
        pass


def test_a_session_with_a_clock_of_its_own_goes_on_by_the_sites():
    games = web.Games(store=stores.Memory())
    session = Session(cs.deal(61, cs.Rules(time_limit=600 * SECOND)), clock=Clock())
    view = games.handle({"type": "look", "game": games.add(session)})["view"]
    assert (view["loss"], view["elapsed_us"] < 60_000_000) == (None, True)


def test_the_days_seed_is_neither_offered_nor_told_for_a_game_that_the_host_dealt(games):
    tab, seed = Tab(games), games.daily_seed(datetime.now(UTC).date())
    tab.send("look", game=games.add(Session(cs.deal(seed))))
    assert "seed" not in tab.send("give_up")["actions"]
    assert reason(tab.send("seed")) == "not_now"


@pytest.mark.parametrize("then", ["look", "deal", "add"])
def test_an_end_that_the_hosts_own_page_stored_is_still_told_once(then):
    store, ends, clock = stores.Memory(), [], Clock()
    rules = cs.Rules(time_limit=20 * SECOND)
    games = web.Games(levels=[rules], store=store, ranked=True, on_end=ends.append, clock=clock)
    (tab := Tab(games, player="ann")).send("deal")
    game_id = tab.play(1)["game"]
    clock.now += 25
    profile = Profile.of(store, "ann", clock=clock)
    assert profile.session.game.phase.ended
    profile.save()
    games.add(Session(cs.deal(61)), player="ann") if then == "add" else tab.send(then)
    told = [(each.game_id, each.game.score) for each in ends]
    tab.send("look", game=game_id)
    assert (told, len(ends)) == ([(game_id, 1)], 1)


class LosesSignposts(Flaky):
    def open(self, player):
        self.fails = "opening" if self.is_down and "signpost" in player else None
        return super().open(player)


def test_the_host_finds_a_game_whose_deal_met_a_failing_store_and_was_sent_again():
    store = LosesSignposts()
    tab = Tab(games := web.Games(store=store, ranked="daily"), player="ann")
    store.is_down = True
    with pytest.raises(OSError, match="failed"):
        tab.send("deal", daily=True)
    store.is_down = False
    with games.open(tab.send("deal", daily=True)["game"]) as session:
        assert session.ranked


def test_the_host_finds_the_game_of_a_player_who_plays_on_and_never_deals(tmp_path, monkeypatch):
    store, now = stores.SQLite(tmp_path / "site"), time.time()
    (tab := Tab(web.Games(store=store), player="ann")).send("deal")
    monkeypatch.setattr(time, "time", lambda: now + 100 * 86400)
    tab.play(1)
    store.forget_idle(90 * 86400 * SECOND)
    tab.servers = [games := web.Games(store=store)]
    with games.open(tab.play(1)["game"]) as session:
        assert session.game.score == 2


@pytest.mark.parametrize("kind", ["memory", "file"])
def test_a_block_may_end_on_another_thread_while_its_own_serves_the_next_caller(tmp_path, kind):
    """This is what FastAPI does with a dependency. Each call has a context of its own."""
    games = web.Games(store=stores.SQLite(tmp_path / "f") if kind == "file" else stores.Memory())
    game_id = games.add(Session(cs.deal(61)))
    with ThreadPoolExecutor(1) as pool:
        blocks = [games.open(game_id) for _ in range(5)]
        begun = [pool.submit(contextvars.Context().run, each.__enter__) for each in blocks]
        for block, future in zip(blocks, begun, strict=True):
            play(future.result(), 1)
            block.__exit__(None, None, None)
    assert Tab(games).send("look", game=game_id)["view"]["score"] == 5


def test_one_game_that_is_opened_twice_is_one_session(games):
    game_id = games.add(Session(cs.deal(61)))
    with games.open(game_id) as outer, games.open(game_id) as inner:
        assert play(inner, 1) is play(outer, 1)
    assert Tab(games).send("look", game=game_id)["view"]["score"] == 2


def test_an_inner_block_that_outlasts_the_outer_is_told_that_its_move_is_not_stored(games):
    first, second = (games.add(Session(cs.deal(seed)), player="ann") for seed in (1, 2))
    with games.open(first):
        play((inner := games.open(second)).__enter__(), 1)
    with refused(RuntimeError, "nothing is stored"):
        inner.__exit__(None, None, None)


def test_a_game_that_the_host_restarts_can_be_had_back(games):
    with games.open(game_id := games.add(Session(cs.deal(61)))) as session:
        play(session, 4).restart()
    (tab := Tab(games)).send("look", game=game_id)
    assert tab.send("resume", game=tab.record()["earlier"][0]["game"])["view"]["score"] == 4


def test_a_game_that_is_gone_or_damaged_cannot_be_opened():
    games = web.Games(store=(store := stores.Memory()))
    game_id = games.add(Session(cs.deal(61)), player="ann")
    with store.open("ann") as entries:
        entries.update({key: "junk" for key in entries if key.startswith("page/")})
    with refused(cs.LoadError, "damaged"), games.open(game_id):
        pass
    with refused(KeyError), games.open(game_id[:-16] + "0" * 16):
        pass


@pytest.mark.parametrize("notes", [{"rules": cs.Rules()}, ["a list"]])
def test_a_move_is_stored_even_if_the_notes_cannot_be(notes):
    game_id = (games := web.Games()).add(Session(cs.deal(61)))

    def move():
        with games.open(game_id) as session:
            session.pick(cs.Position(11))
            session.notes = notes

    with refused(TypeError, "notes"):
        move()
    with games.open(game_id) as session:
        assert (session.game.score, session.notes) == (1, {})


@pytest.mark.parametrize(
    ("steps", "score"),
    [
        ((52, "undo", "restart", "give_up"), 52),
        ((6, "give_up", "undo", 46), 6),
        ((3, "hint", 49), 52),
    ],
)
def test_the_manuals_on_end_keeps_the_score_that_the_record_has(
    steps, score, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names = names_on_page(ROOT / "docs" / "site.rst")
    games = web.Games(store=(store := stores.Memory()), on_end=names["on_end"])
    (tab := Tab(games, player="ann")).send("deal", seed=61)
    for step in steps:
        tab.play(step) if isinstance(step, int) else tab.send(step)
    with contextlib.closing(sqlite3.connect("scores.sqlite3")) as db:
        assert db.execute("SELECT score FROM scores").fetchall() == [(score,)]
    assert [each.score for each in Profile.of(store, "ann").stats.results] == [score]
