"""`Play`, the immutable session."""

import pickle

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import clock_solitaire as cs
from clock_solitaire import analysis, testing, ui
from clock_solitaire.session import Play, Session
from clock_solitaire.stats import Stats

from ..helpers import SECOND, Clock, refused, wrong_pile

NAMES = ["hint", "undo", "redo", "restart", "resign", "pause", "resume", "next_round"]
FACTS = ["game", "paused", "waiting", "ranked", "assisted", "over", "actions"]
RULES = [
    cs.Rules.level(3, winnable=True, cards=3).then(level=2),
    cs.Rules(card_time=5 * SECOND, cards=4, lives=3, rounds=2),
    cs.Rules(time_limit=20 * SECOND, variant="watch"),
]


def facts(play):
    return [getattr(play, name) for name in FACTS]


def outcome(action):
    try:
        return action()
    except cs.IllegalMoveError as error:
        return error.reason


class PlayAndSession(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(RULES),
        options=st.sampled_from([{}, {"wait": True}, {"paused": True}, {"ranked": True}]),
    )
    def start(self, rules, options):
        self.clock, game = Clock(), cs.deal(61, rules)
        self.play = Play.start(game, self.clock.now, **options)
        self.session = Session(game, clock=self.clock, **options)
        self.past = []

    @rule(action=st.sampled_from(NAMES) | testing.moves(), wait=st.sampled_from([0, 0.3, 2, 7]))
    def act(self, action, wait):
        self.clock.now += wait

        def in_the_session():
            if isinstance(action, str):
                events = getattr(self.session, action)()
                return events if isinstance(events, tuple) else None
            return getattr(self.session, "apply" if isinstance(action, cs.Move) else "pick")(action)

        def in_the_play():
            self.play, events = self.play.act(action, self.clock.now)
            return None if action in ("hint", "undo", "pause", "resume") else events

        has_timed_out = self.has_timed_out
        theirs, ours = outcome(in_the_session), outcome(in_the_play)
        # A session reports a loss on time at its next move, even if a pause has counted the time.
        assert ours == theirs or (has_timed_out and theirs == self.play.game.events[-1:])

    @property
    def has_timed_out(self):
        return cs.view(self.play.game).loss is cs.Loss.OUT_OF_TIME

    @rule(right=st.booleans(), cards=st.integers(1, 4), wait=st.sampled_from([0, 1]))
    def pick(self, right, cards, wait):
        for _ in range(cards):
            if self.play.game.phase is cs.Phase.PLACE:
                self.act((cs.hint if right else wrong_pile)(self.play.game), wait)

    @rule()
    def swap_saves(self):
        self.play = self.play.at(self.clock.now)
        text, self.play = self.play.dumps(), Play.loads(self.session.dumps(running=True))
        self.session = Session.loads(text, clock=self.clock)

    @invariant()
    def they_agree(self):
        now = self.play.at(self.clock.now)
        assert facts(now) == facts(self.session) == facts(self.session.play)

    @invariant()
    def it_survives_a_save_and_a_pickle(self):
        for twin in Play.loads(self.play.dumps()), pickle.loads(pickle.dumps(self.play)):
            assert (twin, hash(twin)) == (self.play, hash(self.play))
        self.past.append((self.play, self.play.dumps(), facts(self.play)))

    def teardown(self):
        for play, text, then in getattr(self, "past", []):
            assert (play.dumps(), facts(play)) == (text, then)


TestPlayAndSession = PlayAndSession.TestCase
TestPlayAndSession.settings = settings(stateful_step_count=30)


def test_a_sessions_play_equals_one_that_was_played_alike():
    session = Session(cs.deal(61, RULES[2]), clock=(clock := Clock(0)))
    clock.now = 1.2
    session.click(cs.Position(11))
    play, _ = Play.start(cs.deal(61, RULES[2]), 0).act(cs.Position(11), 1.2)
    for clock.now in (5, 30, 99):
        assert session.play == play.at(clock.now)


def test_it_is_frozen_and_its_repr_holds_no_secret():
    session = Session(cs.deal("swordfish"))
    session.notes["mine"] = "marlin"
    assert repr(session.play) == "Play(game=<Game round=1 phase=PLACE score=0>)"
    assert Session.loads(session.play.dumps()).notes == {"mine": "marlin"}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        session.play.game = cs.deal(0)


def test_statistics_a_review_and_words_take_a_play():
    play = Play.start(cs.deal(61), 0)
    for action in (cs.Position(4), "undo", cs.Position(11), "resign"):
        play, _ = play.act(action, 1)
    (result,) = Stats().record(play).results
    assert (result.wrong, result.assisted) == (1, True)
    assert analysis.review(play).by_rank[cs.Rank.JACK].wrong == 1
    assert ui.describe(play) == ui.describe(Session(play.game))
    drill, _ = Play.start(cs.deal(61, cs.Rules(drill=[7], cards=1, rounds=1)), 0).act("hint", 0)
    drill, _ = drill.act(cs.hint(drill.game), 2)
    assert ui.before_and_after(drill) == ui.say("drill.after", seconds=2, wrong=0)


@pytest.mark.parametrize(
    ("action", "now", "error", "fact"),
    [
        ("pick", 0, ValueError, "Position"),
        ("undoo", 0, ValueError, "undoo"),
        (11, 0, TypeError, "int"),
        ("pause", SECOND, TypeError, "seconds"),
        ("pause", True, TypeError, "bool"),
        ("pause", float("nan"), ValueError, "nan"),
        ("pause", 10**18, ValueError, "seconds"),
    ],
)
def test_a_bad_argument_is_named(action, now, error, fact):
    with refused(error, fact):
        Play.start(cs.deal(61), 0).act(action, now)
