"""Arbitrary legal and illegal moves, against the naive model."""

import copy
import re

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import clock_solitaire as cs

from .helpers import PACK, SECOND, news, of_kind
from .model import Model


def everything(game):
    return cs.view(game), cs.peek(game), tuple(game.events), game.seed, game.rules


class Play(RuleBasedStateMachine):
    def __init__(self, level, variant):
        super().__init__()
        self.level, self.variant = level, variant

    @initialize(seed=st.integers(0, 10**6), winnable=st.sampled_from([False, False, True]))
    def deal(self, seed, winnable):
        rules = cs.Rules.level(self.level, variant=self.variant, winnable=winnable)
        self.game = cs.deal(f"secret-{seed}", rules)
        self.model = Model(f"secret-{seed}", self.level, self.variant, winnable)
        self.past = []

    def attempt(self, move, *numbers):
        before, snapshot = self.game, everything(self.game)
        arguments = list(numbers)
        if move in ("place", "choose"):
            arguments[0] = cs.Position(numbers[0])
        if self.model.allows(move, *numbers):
            model_before = copy.deepcopy(self.model)
            self.game = getattr(cs, move)(before, *arguments)
            getattr(self.model, move)(*numbers)
            if move == "rotate" and numbers[0] % 12 == 0:
                assert self.game is before
            else:
                assert cs.undo(self.game) == before
                self.past.append((before, model_before))
            self.keeps_secrets(repr(news(before, self.game)))
        else:
            with pytest.raises(cs.IllegalMoveError) as refusal:
                getattr(cs, move)(before, *arguments)
            self.keeps_secrets(str(refusal.value))
        assert everything(before) == snapshot

    def keeps_secrets(self, text):
        hidden = {card for pile in self.model.down.values() for card in pile}
        assert hidden.isdisjoint(re.findall(r"\b\w\w\b", text))
        assert "secret" not in text

    @rule(moves=st.integers(1, 110))
    def play_on(self, moves):
        for _ in range(moves):
            if self.model.phase == "REVEAL":
                self.attempt("reveal")
            elif self.model.phase == "PLACE":
                self.attempt("place", self.model.home())
            self.matches_the_model()

    @rule(move=st.sampled_from(["reveal", "next_round"]))
    def plain_move(self, move):
        self.attempt(move)

    @rule(position=st.integers(0, 12))
    def place(self, position):
        self.attempt("place", position)

    @rule(position=st.integers(0, 12), depth=st.integers(-5, 4))
    def choose(self, position, depth):
        self.attempt("choose", position, depth)

    @precondition(lambda self: self.model.phase == "CHOOSE")
    @rule(data=st.data())
    def choose_legally(self, data):
        position = data.draw(st.sampled_from([p for p in range(13) if self.model.down[p]]))
        depth = data.draw(st.sampled_from([-1, 0])) if self.variant == "watch" else 0
        self.attempt("choose", position, depth)

    @rule(steps=st.integers(-30, 30))
    def rotate(self, steps):
        self.attempt("rotate", steps)

    @rule(seconds=st.integers(0, 9))
    def tick(self, seconds):
        before, self.game = self.game, cs.tick(self.game, seconds * SECOND)
        playing = self.model.phase not in ("WON", "LOST")
        assert self.game.elapsed == before.elapsed + playing * seconds * SECOND
        assert self.game.events == before.events

    @rule()
    def undo(self):
        if self.past:
            expected, self.model = self.past.pop()
            self.game = cs.undo(self.game)
            assert self.game == expected
        else:
            with pytest.raises(cs.IllegalMoveError):
                cs.undo(self.game)

    @rule()
    def save_and_load(self):
        before, self.game = self.game, cs.loads(cs.dumps(self.game))
        assert self.game == before

    @invariant()
    def matches_the_model(self):
        seen, hidden, model = cs.view(self.game), cs.peek(self.game), self.model
        assert (seen.phase.name, seen.score, seen.round) == (model.phase, model.score, model.round)
        assert (seen.twelve.value, seen.active.value) == (model.twelve, model.active)
        assert (seen.card and str(seen.card)) == model.card
        for number, pile in enumerate(seen.piles):
            assert pile.position is cs.Position(number)
            assert list(map(str, pile.face_up)) == model.up[number]
            assert list(map(str, hidden[pile.position])) == model.down[number]
            assert pile.face_down == len(model.down[number])
            assert pile.label == (12 if number == model.twelve else None)

        cards = [card for pile in seen.piles for card in pile.face_up + hidden[pile.position]]
        cards += [seen.card] if seen.card else []
        assert len(cards) == 52
        assert set(cards) == set(PACK)
        if self.variant == "classic":
            assert seen.phase.ended == (seen.kings == 4)
        assert model.placed < 52 or seen.phase is cs.Phase.WON
        self.keeps_secrets(repr(seen) + repr(self.game))

    @invariant()
    def events_add_up(self):
        assert self.game.score == sum(event.points for event in self.game.events)
        assert len(of_kind(cs.Placed, self.game)) == 52 * (self.game.round - 1) + self.model.placed


@pytest.mark.parametrize("variant", ["classic", "watch", "relaxed"])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_engine_agrees_with_the_model(level, variant):
    run_state_machine_as_test(
        lambda: Play(level, variant),
        settings=settings(max_examples=settings().max_examples // 5, stateful_step_count=40),
    )
