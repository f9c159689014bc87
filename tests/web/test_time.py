"""Which actions count the time of a stored game."""

import contextlib
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import LADDER, NOON, SECOND, Clock
from ..profile.helpers import play
from .client import Tab, reason

HOUR = 3600
TIMED = cs.Rules(time_limit=300 * SECOND)


class Site:
    """Ann has placed ten cards, at one a second."""

    def __init__(self, rules=TIMED):
        self.clock, self.store = Clock(NOON), stores.Memory()
        self.games = web.Games(rules, store=self.store, clock=self.clock)
        self.tab = Tab(self.games, player="ann")
        self.id = self.tab.send("deal", seed=61)["game"]
        self.play(10)

    def play(self, cards):
        for _ in range(cards):
            self.clock.now += 1
            self.tab.play(1, away=False)

    def profile(self):
        return Profile.of(self.store, "ann", clock=self.clock)

    @contextlib.contextmanager
    def lent(self, door):
        if door == "open":
            with self.games.open(self.id) as session:
                yield session
        else:
            with self.profile() as profile:
                yield profile.session

    def record(self):
        with self.profile() as profile:
            return profile.session.game, profile.stats, len(profile.earlier)


DOORS = st.sampled_from(["open", "profile"])
MESSAGES = st.sampled_from(
    [
        *({"type": kind} for kind in ("look", "open", "record", "review", "why", "seed", "drill")),
        *({"type": kind} for kind in ("redo", "next_round", "nonsense", "reveal")),
        {"type": "look", "watch": True},
        {"type": "look", "away": True},
        {"type": "undo", "seen": "an older board"},
        {"type": "pick", "position": 3, "seen": "an older board"},
        {"type": "pick", "position": 13},
        {"type": "choose", "position": 3, "depth": 0},
        {"type": "adjust", "points": 5},
        {"type": "deal", "choice": 7},
        {"type": "deal", "ask": True},
    ]
)
READS = {
    **{name: lambda session, name=name: getattr(session, name) for name in ("game", "actions")},
    "over": lambda session: session.over,
    "dumps": lambda session: session.dumps(running=True),
    "resume": Session.resume,
}
REFUSED = {
    "redo": Session.redo,
    "next_round": Session.next_round,
    "peek": Session.peek,
    "reveal": lambda session: session.apply(cs.Reveal()),
    "choose": lambda session: session.apply(cs.Choose(cs.Position.ONE)),
}
CALLS = st.tuples(DOORS, st.sampled_from([*READS, *REFUSED]))


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from([cs.Rules(), TIMED, cs.Rules(card_time=5 * SECOND)]),
    st.lists(st.tuples(st.sampled_from([0, 2, 8 * HOUR]), MESSAGES | CALLS), min_size=1),
)
def test_no_read_and_nothing_refused_changes_an_unranked_game_or_its_result(rules, steps):
    site = Site(rules)
    before = site.record()
    for seconds, step in steps:
        site.clock.now += seconds
        if isinstance(step, dict):
            site.tab.send(**step)
        else:
            door, name = step
            with site.lent(door) as session:
                if name in READS:
                    READS[name](session)
                else:
                    with pytest.raises(cs.IllegalMoveError):
                        REFUSED[name](session)
        assert site.record() == before


def test_a_hosts_look_after_eight_hours_leaves_a_win_of_51_seconds():
    site = Site()
    site.clock.now += 8 * HOUR
    site.games.handle({"type": "look"}, player="ann")
    site.tab.send("open", away=True)
    site.play(42)
    (result,) = site.profile().stats.results
    assert (result.won, result.elapsed) == (True, 51 * SECOND)


@pytest.mark.parametrize("door", ["open", "profile", "handle"])
@pytest.mark.parametrize("name", ["hint", "restart", "deal"])
def test_a_hint_a_restart_and_a_deal_count_no_time(door, name):
    site = Site()
    site.clock.now += 8 * HOUR
    if door == "handle":
        assert reason(site.tab.send(name)) is None
    elif name != "deal":
        with site.lent(door) as session:
            getattr(session, name)()
    elif door == "open":
        site.games.add(Session(cs.deal(0), clock=site.clock), player="ann")
    else:
        with site.profile() as profile:
            profile.new_game()
    with site.profile() as profile:
        game = (profile.session if name == "hint" else profile.earlier[0]).game
        assert (game.phase, game.score, game.elapsed) == (cs.Phase.PLACE, 10, 9 * SECOND)


@pytest.mark.parametrize("door", ["open", "profile", "handle"])
@pytest.mark.parametrize(("seconds", "score", "elapsed"), [(100, 11, 109), (8 * HOUR, 10, 300)])
def test_a_bots_next_move_counts_all_the_time_since_its_last(door, seconds, score, elapsed):
    site = Site()
    for _ in range(2):
        site.clock.now += seconds / 2
        site.tab.send("look")
    if door == "handle":
        site.tab.play(1)
    else:
        with site.lent(door) as session:
            play(session, 1)
    with site.games.open(site.id) as session:
        assert (session.game.score, session.game.elapsed) == (score, elapsed * SECOND)
        assert session.over == (elapsed == 300)


@pytest.mark.parametrize("ranked", [False, True])
def test_the_errors_of_two_workers_clocks_do_not_add_up(ranked):
    clock, store = Clock(NOON), stores.Memory()
    options = {"store": store, "ranked": ranked}
    workers = [
        web.Games(cs.Rules(winnable=True), clock=each, **options)
        for each in (lambda: clock.now + 5, clock)
    ]
    (tab := Tab(*workers, player="ann")).send("deal")
    for _ in range(52):
        clock.now += 1
        tab.play(1)
    assert tab.state["view"]["phase"] == "won"
    assert 51 <= tab.state["view"]["elapsed_us"] / 1e6 <= 56


def test_nor_do_they_add_up_in_a_running_save():
    clock = Clock(NOON)
    text = Session(cs.deal(61), clock=clock, wait=True).dumps(running=True)
    for error in [0, 5] * 26:
        clock.now += 1
        session = Session.loads(text, clock=lambda error=error: clock.now + error)
        text = play(session, 1).dumps(running=True)
    assert 51 * SECOND <= cs.loads(text).elapsed <= 56 * SECOND


@pytest.mark.parametrize("door", ["handle", "open", "profile", "window"])
def test_a_ranked_deal_of_the_day_closes_between_rounds_and_is_over_as_it_stood(door):
    clock, store, endings = Clock(NOON), stores.Memory(), []
    games = web.Games(LADDER, store=store, ranked="daily", clock=clock, on_end=endings.append)
    (tab := Tab(games, player="ann")).send("deal", daily=True)
    id = tab.play()["game"]
    clock.now += timedelta(hours=13).total_seconds() - 1
    assert "next_round" in tab.send("look")["actions"]
    clock.now += 1
    if door == "handle":
        assert reason(tab.send("next_round")) == "not_now"
    else:
        profile = Profile.of(store, "ann", clock=clock)
        block = {"open": games.open(id), "profile": profile, "window": contextlib.nullcontext()}
        with block[door] as lent:
            session = lent if door == "open" else profile.session
            assert (session.over, session.game.over, session.actions) == (True, False, set())
            with pytest.raises(cs.IllegalMoveError, match="closed"):
                session.next_round()
        profile.save()
    profile = Profile.of(store, "ann", clock=clock)
    (result,) = profile.stats.results
    assert (profile.session, result.rounds_won, result.score) == (None, 1, 52)
    assert [each.game.phase for each in endings] == [cs.Phase.WON]
    today = tab.send("deal", daily=True, ask=True)
    assert (reason(today), today["view"]["score"]) == (None, 0)
