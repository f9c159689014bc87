"""The same play gives the same games and record through `Profile` and through `Games`."""

import json
import time
from datetime import date
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import clock_solitaire as cs
from clock_solitaire import analysis, stores, ui, web
from clock_solitaire.profile import Profile

from ..helpers import NOON, Clock, tries_missing_sevens, tries_to_win, wrong_pile
from .client import Tab, reason


class TwoFrontEnds(RuleBasedStateMachine):
    """A chat bot with a profile, and a client of a site. Neither sends a heartbeat."""

    def __init__(self):
        super().__init__()
        self.clock, self.store, self.seed = Clock(NOON), stores.Memory(), 0
        self.patches = [
            mock.patch.object(time, "time", self.clock),  # A profile's dates go by this.
            mock.patch.object(cs, "new_seed", side_effect=lambda: f"seed {self.seed}"),
        ]
        for patch in self.patches:
            patch.start()
        self.games = web.Games(store=self.store, clock=self.clock)
        self.tab = Tab(self.games, player="site")
        self.profile = Profile.of(self.store, "bot", clock=self.clock)
        self.session = None

    def teardown(self):
        for patch in self.patches:
            patch.stop()

    def dealt(self, deal, type="deal", **fields):
        self.seed += 1
        with self.profile:
            self.session = deal()
        assert reason(self.tab.send(type, **fields)) is None

    def pick(self, piles):
        for pile in piles:
            self.clock.now += 1  # So that it is no double click.
            self.do("pick", cs.Position(pile), position=pile)

    def do(self, name, *arguments, **fields):
        with self.profile:
            getattr(self.session, name)(*arguments)
        assert reason(self.tab.send("give_up" if name == "resign" else name, **fields)) is None

    def can(self, name):
        return name in self.tab.state["actions"]

    @initialize(seed=st.integers(0, 9))
    def first_deal(self, seed):
        self.seed = seed
        self.dealt(lambda: self.profile.new_game(wait=True), "open")
        assert analysis.solve(cs.deal(self.session.game.seed)).won

    @rule(
        seed=st.sampled_from([None, 61, 81]), level=st.sampled_from([1, 2]), can_win=st.booleans()
    )
    def choose_rules(self, seed, level, can_win):
        rules, options = (
            cs.Rules.level(level, winnable=can_win),
            {"level": level, "winnable": can_win},
        )
        self.dealt(
            lambda: self.profile.new_game(rules, seed, wait=True), seed=seed, options=options
        )

    @rule()
    def deal_again(self):
        self.dealt(lambda: self.profile.new_game(wait=True))

    @rule()
    def deal_of_the_day(self):
        day = date.fromordinal(date(1970, 1, 1).toordinal() + int(self.clock.now // 86400))
        seed = self.games.daily_seed(day)
        with self.profile:
            session = self.profile.new_game(seed=seed, daily=day, wait=True)
        # The board goes back to its game with a resume, which leaves out the time away.
        is_in_play = session is self.session and not session.over
        if not is_in_play:
            shown = self.tab.state["game"]
            self.tab.send("deal", daily=True)
            if session is self.profile.session:
                self.session = session
            else:  # It is over, so it is only shown.
                self.tab.send("look", game=shown)

    @precondition(lambda self: self.can("drill"))
    @rule()
    def take_the_drill(self):
        game = self.session.game
        drill = analysis.drill(analysis.review(self.session), game.rules.for_round(game.round))
        self.dealt(lambda: self.profile.new_game(drill, wait=True), "drill")

    @precondition(lambda self: self.can("pick") and not self.session.game.rules.drill)
    @rule(cards=st.sampled_from([0, 2, 52]), goes_back=st.booleans())
    def miss_sevens_and_practise(self, cards, goes_back):
        self.pick(tries_missing_sevens(self.game()))
        if self.can("drill"):
            self.take_the_drill()
            self.play(cards)
            if goes_back:
                self.go_back_from_the_drill()

    @precondition(lambda self: self.session.game.rules.drill)
    @rule()
    def go_back_from_the_drill(self):
        """The board offers the way back only at a drill's end."""
        if self.can("next_round"):
            self.do("next_round")
        is_in_play = self.can("give_up")
        if is_in_play:
            self.tab.send("give_up")

        def leave():
            if is_in_play:
                self.session.resign()
                return self.profile.leave_drill(wait=True)
            return self.profile.session or self.profile.new_game(wait=True)  # In a later block.

        self.dealt(leave, **self.tab.state["ending"]["way_back"])

    def game(self):
        with self.profile:
            return self.session.game

    @precondition(lambda self: self.can("pick"))
    @rule(cards=st.sampled_from([1, 3, 52]))
    def play(self, cards):
        self.pick(tries_to_win(self.game())[:cards])

    @precondition(lambda self: self.can("pick"))
    @rule()
    def slip(self):
        self.pick([wrong_pile(self.game()).value])

    @rule(name=st.sampled_from(["hint", "undo", "redo", "restart", "resign", "next_round"]))
    def press(self, name):
        with self.profile:
            is_open = self.session is self.profile.session
        if is_open and self.can("give_up" if name == "resign" else name):
            self.do(name)

    @rule(place=st.integers(0, 2))
    def go_back(self, place):
        rows = self.tab.record()["earlier"]
        if place < len(rows):
            self.dealt(
                lambda: self.profile.resume(begun(self.profile.earlier)[place]),
                "resume",
                game=rows[place]["game"],
            )

    @rule(hours=st.sampled_from([0.01, 8, 24]))
    def go_away(self, hours):
        self.clock.now += 3600 * hours
        self.tab.send("look")

    @invariant()
    def both_have_the_same(self):
        with self.games.open(self.tab.state["game"]) as theirs:
            expected = theirs.game, theirs.assisted, theirs.over, ui.before_and_after(theirs)
        with self.profile:
            ours = self.session
            assert (ours.game, ours.assisted, ours.over, ui.before_and_after(ours)) == expected
        assert self.record_of("bot") == self.record_of("site")

    def record_of(self, player):
        with Profile.of(self.store, player, clock=self.clock) as profile:
            return (
                json.loads(profile.stats.dumps()),
                [each.game for each in profile.earlier],
                [each.game for each in profile.finished],
            )


def begun(sessions):
    return [each for each in sessions if analysis.review(each).by_rank != NOTHING_TRIED]


NOTHING_TRIED = analysis.review().by_rank
TestTwoFrontEnds = TwoFrontEnds.TestCase
TestTwoFrontEnds.settings = settings(
    max_examples=settings().max_examples // 6, stateful_step_count=20
)
