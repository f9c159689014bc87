"""The six things that a player can count on, whatever their tabs, the host and the clock do."""

import contextlib
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.stats import Stats

from ..helpers import NOON, SECOND, Clock
from ..profile.helpers import play
from .client import Tab, reason

RULES = cs.Rules(winnable=True, time_limit=600 * SECOND)
TABS = st.integers(0, 2)


def deck_of(game):
    return Stats().record(cs.finish(cs.restart(game))).results[0]._deal


class Picture:
    """The player's record at one moment, as a new program would find it."""

    def __init__(self, store, clock):
        profile = Profile.of(store, "ann", clock=clock)
        assert not profile.problems
        self.earlier = {each.game.seed: each for each in profile.earlier}
        self.finished = {each.game.seed: each for each in profile.finished}
        self.in_progress = profile.session and profile.session.game.seed
        sessions = self.earlier | self.finished
        if profile.session:
            sessions[self.in_progress] = profile.session
        self.games = {seed: each.game for seed, each in sessions.items()}
        self.ranked = {seed for seed, each in sessions.items() if each.ranked and not each.over}
        self.results = {each._deal: each for each in profile.stats.results}

    @property
    def ranked_in_play(self):
        return self.in_progress if self.in_progress in self.ranked else None


class OneAccount(RuleBasedStateMachine):
    """Every deal has its own seed, so a seed names a game."""

    def __init__(self):
        super().__init__()
        self.clock, self.store, self.told = Clock(NOON), stores.Memory(), Counter()
        self.patch = mock.patch.object(time, "time", self.clock)  # A profile's dates go by this.
        self.patch.start()
        options = {"store": self.store, "ranked": "daily", "clock": self.clock}
        self.servers = [web.Games(RULES, on_end=self.hear, **options) for _ in range(2)]
        self.tabs = [Tab(*self.servers, player="ann") for _ in range(3)]
        self.last_sent, self.decks = {}, {}
        self.ended = set()  # Each round that has been seen to end, as a seed and a number.
        self.times_played = defaultdict(set)
        self.now = Picture(self.store, self.clock)

    def teardown(self):
        self.patch.stop()

    def hear(self, ending):
        self.told[ending.game.seed, ending.game.round] += 1

    def seed_of(self, game_id):
        with contextlib.suppress(KeyError), self.servers[0].open(game_id) as session:
            return session.game.seed
        return None

    def entries(self):
        with self.store.open("ann") as entries:
            return dict(entries)

    @initialize()
    def open_every_tab(self):
        with self.step(is_message=True, turns=True):
            for tab in self.tabs:
                tab.send("open")

    # The player.

    @rule(tab=TABS, daily=st.booleans())
    def deal(self, tab, daily):
        self.send(tab, {"type": "deal", "daily": daily, "options": {"winnable": True}})

    @rule(tab=TABS, kind=st.sampled_from(["resume", "next_round", "give_up", "hint", "look"]))
    def press(self, tab, kind):
        self.send(tab, {"type": kind})

    @rule(tab=TABS)
    def reload(self, tab):
        self.send(tab, {"type": "open", "latest": True, "away": True})

    @rule(tab=TABS, right=st.booleans(), away=st.booleans())
    def tap(self, tab, right, away):
        if self.tabs[tab].state.get("view", {}).get("card"):
            position = (self.tabs[tab].right_pile() + (0 if right else 1)) % 13
            self.send(tab, {"type": "pick", "position": position, "away": away})

    @rule(tab=TABS)
    def win(self, tab):
        self.tap(tab, right=True, away=True)
        state = self.tabs[tab].state
        seed = self.seed_of(state["game"])  # None if the tab shows a game that has been dropped.
        if seed and reason(state) is None and "pick" in state["actions"]:
            with self.step(is_message=True, seed=seed, turns=True):
                self.tabs[tab].play()

    @precondition(lambda self: self.last_sent)
    @rule(data=st.data())
    def send_again(self, data):
        tab = data.draw(st.sampled_from(sorted(self.last_sent)))
        self.send(tab, self.last_sent[tab])

    def send(self, tab, message):
        state = self.tabs[tab].state
        message = self.last_sent[tab] = {"game": state["game"], "seen": state["seen"]} | message
        kind, seed, ranked = message["type"], self.seed_of(message["game"]), self.now.ranked_in_play
        is_look = kind in ("look", "open")
        must_be_refused = ranked not in (None, seed) and not is_look
        on_purpose = seed == ranked and kind in ("deal", "give_up")
        with self.step(is_message=True, seed=seed, turns=not is_look, gives_up=on_purpose):
            reply = self.tabs[tab].send(**message)
        assert (reason(reply) == "ranked_in_play") == must_be_refused
        if must_be_refused:
            assert self.seed_of(reply["game"]) == ranked

    # Those who only look.

    @rule(tab=TABS)
    def open_and_close_a_dialog(self, tab):
        before = self.now
        with self.step(is_message=True):
            self.tabs[tab].send("pause", away=True)
            self.tabs[tab].send("record")
            self.tabs[tab].send("resume", stay=True)
        assert self.now.games == before.games

    @rule(tab=TABS, way=st.sampled_from(["open", "watch", "profile"]))
    def look_on(self, tab, way):
        before, game_id = self.entries(), self.tabs[tab].state["game"]
        with self.step():
            if way == "watch":
                self.servers[1].handle(
                    {"type": "look", "game": game_id, "watch": True}, player="ann"
                )
            elif way == "open":
                self.seed_of(game_id)
            else:
                Picture(self.store, self.clock)
        assert self.entries() == before

    @rule(tab=TABS, note=st.integers(0, 9))
    def set_a_note(self, tab, note):
        before, lent = self.now, self.servers[1].open(self.tabs[tab].state["game"])
        with self.step(), contextlib.suppress(KeyError), lent as session:
            session.notes["mine"] = note
        assert self.now.games == before.games

    # A program with a profile on the same store.

    @rule(cards=st.sampled_from([0, 2, 52]))
    def deal_in_a_profile(self, cards):
        with self.step(turns=True, gives_up=True), self.profile() as profile:
            play(profile.new_game(RULES, wait=True), cards)

    @precondition(lambda self: self.now.in_progress)
    @rule(cards=st.sampled_from([1, 52]))
    def play_on_in_a_profile(self, cards):
        with self.step(seed=self.now.in_progress, turns=True), self.profile() as profile:
            session = play(profile.resume(profile.session), cards)
            if "next_round" in session.actions and not session.ranked:
                session.next_round()

    @precondition(lambda self: len(self.ended) < 8)
    @rule()
    def win_many_games_in_a_profile(self):
        for _ in range(6):
            self.deal_in_a_profile(52)

    def profile(self):
        return Profile.of(self.store, "ann", clock=self.clock)

    @rule(seconds=st.sampled_from([1, 30, 3600, 5 * 86400, -3600]))
    def move_the_clock(self, seconds):
        self.clock.now += seconds
        if seconds < 0:  # This reading is what a ranked game's clock goes on from.
            self.servers[0].handle({"type": "look", "away": True}, player="ann")
        self.now = Picture(self.store, self.clock)

    # The promises.

    @contextlib.contextmanager
    def step(self, *, is_message=False, seed=None, turns=False, gives_up=False):
        """*seed* is the game that it acts on, and *turns* is whether it may change games."""
        before = self.now
        yield
        after = self.now = Picture(self.store, self.clock)
        for each in after.games.keys() - self.decks.keys():
            self.decks[each] = deck_of(after.games[each])
        for each in {seed, after.in_progress, *after.games.keys() - before.games.keys()}:
            if turns and (each == seed or each != before.in_progress):
                self.times_played[each].add(datetime.fromtimestamp(self.clock.now, UTC))
        self.check_that_other_games_stand_still(before, after, seed, turns)
        self.check_that_a_ranked_game_is_given_up_only_on_purpose(before, after, gives_up)
        self.check_that_no_win_is_made_worse(before, after)
        self.check_the_order_and_the_dates(before, after)
        self.check_that_no_good_game_is_dropped_for_a_won_one(before, after)
        self.check_that_each_ending_is_told_once(after, is_message)

    def check_that_other_games_stand_still(self, before, after, seed, turns):
        if not turns:
            assert after.in_progress in (before.in_progress, None)
            assert after.earlier.keys() == before.earlier.keys()
        for each in before.earlier.keys() & after.games.keys():
            if not turns or each not in (seed, after.in_progress):
                assert after.games[each] == before.games[each]
        if seed in before.earlier and seed in after.games:
            assert after.games[seed].elapsed == before.games[seed].elapsed

    def check_that_a_ranked_game_is_given_up_only_on_purpose(self, before, after, gives_up):
        if before.ranked_in_play and not gives_up:
            assert cs.view(after.games[before.ranked_in_play]).loss is not cs.Loss.RESIGNED

    def check_that_no_win_is_made_worse(self, before, after):
        for deck, old in before.results.items():
            new = after.results[deck]
            assert (new.right, new.wrong) >= (old.right, old.wrong)
            if old.rounds_won:
                is_better = (new.score, -new.elapsed) > (old.score, -old.elapsed)
                assert is_better or (new.score, new.elapsed, new.at) == (
                    old.score,
                    old.elapsed,
                    old.at,
                )
                assert new.assisted == old.assisted

    def check_the_order_and_the_dates(self, before, after):
        changed = [deck for deck, new in after.results.items() if new != before.results.get(deck)]
        moved = [d for d in changed if d not in before.results or not before.results[d].rounds_won]
        assert list(after.results) == [deck for deck in before.results if deck not in moved] + moved
        seeds = {deck: seed for seed, deck in self.decks.items()}
        if len(moved) > 1:  # One game was put aside, and then the other was played to its end.
            assert seeds[moved[0]] not in before.earlier
        for deck in changed:
            assert after.results[deck].at in self.times_played[seeds[deck]]

    def check_that_no_good_game_is_dropped_for_a_won_one(self, before, after):
        def is_at_a_win(game):
            return game.phase is cs.Phase.WON or (game.round > 1 and not cs.view(game).placed)

        won = {seed for seed in after.earlier if is_at_a_win(after.games[seed])}
        assert won <= after.finished.keys() or len(after.finished) == 20
        dropped = [before.games[seed] for seed in before.earlier.keys() - after.games.keys()]
        assert not won or all(map(is_at_a_win, filter(cs.attempts, dropped)))

    def check_that_each_ending_is_told_once(self, after, is_message):
        for seed, game in after.games.items():
            last = game.round if game.phase.ended else game.round - 1
            self.ended |= {(seed, number) for number in range(1, last + 1)}
        assert set(self.told.values()) <= {1}
        assert self.told.keys() == self.ended if is_message else self.told.keys() <= self.ended


TestOneAccount = OneAccount.TestCase
TestOneAccount.settings = settings(
    max_examples=settings().max_examples // 5, stateful_step_count=25
)
