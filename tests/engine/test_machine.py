"""Arbitrary legal and illegal moves, against the naive model."""

import copy
import re
from functools import reduce

import attrs
import hypothesis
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

from ..helpers import PACK, SECOND, news, of_kind
from ..model import Model, moved, shuffle, wins


def everything(game):
    return cs.view(game), cs.peek(game), game.events[-3:], game.seed, game.rules


MOVES = {
    "reveal": cs.Reveal,
    "place": lambda at: cs.Place(cs.Position(at)),
    "choose": lambda at, depth: cs.Choose(cs.Position(at), depth),
    "next_round": cs.NextRound,
    "rotate": cs.Rotate,
    "adjust": cs.Adjust,
    "resign": cs.Resign,
    "tick": lambda seconds: cs.Tick(seconds * SECOND),
}
# Few deals win, so one seed in three is chosen from those that do.
SEEDS = [f"secret-{n}" for n in range(300)]
WINNERS = [seed for seed in SEEDS if wins(shuffle(seed, 1))]
CARDS = st.just(52) | st.integers(1, 52)
ROUNDS = st.tuples(st.integers(1, 3), st.booleans(), st.none() | st.integers(1, 9), CARDS)


class Play(RuleBasedStateMachine):
    def __init__(self, variant, reached):
        super().__init__()
        self.variant, self.reached = variant, reached

    @initialize(
        plan=st.lists(ROUNDS, min_size=1, max_size=3),
        rounds=st.none() | st.integers(1, 3),
        seed=st.sampled_from(SEEDS[:45] + WINNERS),
        winnable=st.sampled_from([False, False, True]),
        lives=st.none() | st.integers(1, 4),
        seconds=st.none() | st.integers(1, 30),
        slip_turns=st.booleans(),
        drill=st.sampled_from([(), (), (), (), (7,), (1, 13)]),
    )
    def deal(self, plan, rounds, seed, winnable, lives, seconds, slip_turns, drill):
        level, practice, card_time, cards = plan[0]
        rules = cs.Rules.level(
            level,
            practice=practice,
            card_time=card_time and card_time * SECOND,
            cards=cards,
            drill=drill,
            variant=self.variant,
            winnable=winnable,
            lives=lives,
            time_limit=seconds and seconds * SECOND,
            mistake_rotation=cs.Wandering(2) if slip_turns else cs.Upright(),
        )
        self.reached.add(f"level {level}")
        for level, practice, card_time, cards in plan[1:]:
            rules = rules.then(
                level=level,
                practice=practice,
                card_time=card_time and card_time * SECOND,
                cards=cards,
            )
        self.game = cs.deal(seed, attrs.evolve(rules, rounds=rounds))
        self.model = Model(
            seed, plan, rounds, self.variant, winnable, lives, seconds, slip_turns, drill
        )
        self.first_model, self.past = copy.deepcopy(self.model), []

    def attempt(self, name, *arguments):
        before, snapshot, move = self.game, everything(self.game), MOVES[name](*arguments)
        if self.model.allows(name, *arguments):
            earlier, model = before, copy.deepcopy(self.model)
            self.game = cs.apply(before, move)
            getattr(self.model, name)(*arguments)
            if name == "rotate" and arguments[0] % 12 == 0:
                assert self.game is before
            elif name == "tick" and self.model.loss == model.loss:
                assert self.game.events == before.events
            else:
                if name == "tick":  # Time ran out, so undo goes back to the last move's time.
                    earlier = cs.history(before)[-1]
                    model.seconds = earlier.elapsed // SECOND
                assert cs.undo(self.game) == earlier
                redo = self.game.moves[-1] if name == "tick" else move
                assert cs.apply(earlier, redo) == self.game
                self.past.append((earlier, model))
                self.reached.add(name)
                self.note_what_is_reached(model)
            self.keeps_secrets(repr(news(before, self.game)) + repr(move))
        else:
            with pytest.raises(cs.IllegalMoveError) as refusal:
                cs.apply(before, move)
            self.keeps_secrets(str(refusal.value))
        assert everything(before) == snapshot

    def note_what_is_reached(self, before):
        model = self.model
        if model.level != before.level:
            self.reached.add("a new level")
        if model.phase == "WON" and model.cards < 52:
            self.reached.add("a drill's win" if model.ranks else "a short win")
        if model.over and not model.loss:
            self.reached.add("the last win")
        if model.loss == "OUT_OF_TIME" and model.seconds != model.time_limit:
            self.reached.add("a card's time")

    def keeps_secrets(self, text):
        hidden = {card for pile in self.model.down.values() for card in pile}
        assert hidden.isdisjoint(re.findall(r"\b\w\w\b", text))
        assert "secret" not in text

    @rule(moves=st.integers(1, 110) | st.just(110))
    def play_on(self, moves):
        for _ in range(moves):
            if self.model.phase == "PLACE":
                self.attempt("place", self.model.home())
            elif options := self.model.options():
                self.attempt(*options[moves % len(options)])
            self.matches_the_model()

    @rule(pick=st.integers(0, 47))
    def any_legal_move(self, pick):
        if options := self.model.options():
            self.attempt(*options[pick % len(options)])

    @rule(
        move=st.one_of(
            st.sampled_from([("reveal",), ("next_round",)]),
            st.tuples(st.just("next_round"), st.sampled_from([shuffle(w, 1) for w in WINNERS])),
            st.tuples(st.just("place"), st.integers(0, 12)),
            st.tuples(st.just("choose"), st.integers(0, 12), st.integers(-5, 4)),
        )
    )
    def any_players_move(self, move):
        if move[0] == "next_round" and self.model.ranks:
            move = move[:1]  # A drill deals its own deck.
        self.attempt(*move)

    @rule(
        move=st.one_of(
            st.tuples(st.just("rotate"), st.integers(-30, 30)),
            st.tuples(st.just("adjust"), st.integers(-9, 9)),
            st.tuples(st.just("tick"), st.integers(0, 9)),
            st.sampled_from([("resign",), ("tick", 30)]),
        )
    )
    def any_hosts_move(self, move):
        self.attempt(*move)

    @rule(moves=st.integers(0, 3))
    def each_hosts_move_and_undo(self, moves):
        self.play_on(moves)
        for move in [("rotate", 1 + moves), ("adjust", -moves), ("resign",), ("tick", 30)]:
            made = len(self.past)
            self.attempt(*move)
            self.matches_the_model()
            if len(self.past) > made:
                self.undo()

    @rule()
    def undo(self):
        if self.past:
            expected, self.model = self.past.pop()
            self.game = cs.undo(self.game)
            assert self.game == expected
        else:
            with pytest.raises(cs.IllegalMoveError):
                cs.undo(self.game)

    @precondition(lambda self: self.model.over or self.model.round > 1)
    @rule()
    def restart(self):
        self.game, self.model, self.past = (
            cs.restart(self.game),
            copy.deepcopy(self.first_model),
            [],
        )

    @rule()
    def save_and_load(self):
        before, self.game = self.game, cs.loads(cs.dumps(self.game))
        assert self.game == before == reduce(cs.apply, before.moves, cs.restart(before))

    @invariant()
    def matches_the_model(self):
        seen, hidden, model = cs.view(self.game), cs.peek(self.game), self.model
        assert (seen.phase.name, seen.score, seen.round) == (model.phase, model.score, model.round)
        assert (seen.twelve.value, seen.active.value) == (model.twelve, model.active)
        assert (seen.card and str(seen.card)) == model.card
        assert (seen.loss and seen.loss.name, seen.elapsed) == (model.loss, model.seconds * SECOND)
        assert (seen.over, self.game.over, seen.placed) == (model.over, model.over, model.placed)
        left = model.seconds_left()
        assert seen.time_left == (None if left is None else left * SECOND)
        marks = {moved(hour, model.twelve): hour for hour in model.marks}
        assert seen.lives == (model.lives and model.lives - model.mistakes)
        assert seen.second_chance == (model.second_chance in ("watch", "relaxed"))
        legal = tuple(MOVES[name](*arguments) for name, *arguments in model.options())
        assert cs.legal_moves(self.game) == legal
        for number, pile in enumerate(seen.piles):
            assert pile.position is cs.Position(number)
            assert list(map(str, pile.face_up)) == model.up[number]
            assert list(map(str, hidden[pile.position])) == model.down[number]
            assert pile.face_down == len(model.down[number])
            assert pile.label == marks.get(number)

        cards = [card for pile in seen.piles for card in pile.face_up + hidden[pile.position]]
        cards += [seen.card] if seen.card else []
        assert len(cards) == 52
        assert set(cards) == set(PACK)
        if self.variant == "classic":
            assert (model.loss == "BLOCKED") == (seen.kings == 4 and seen.placed < seen.cards)
            assert seen.placed < 52 or seen.kings == 4
        assert seen.cards == model.cards
        assert (model.placed == model.cards) == (seen.phase is cs.Phase.WON)
        self.keeps_secrets(repr(seen) + repr(self.game))

    @invariant()
    def events_add_up(self):
        assert self.game.score == sum(event.points for event in self.game.events)
        assert len(of_kind(cs.Placed, self.game)) == self.model.placed_in_all


@pytest.mark.parametrize("variant", ["classic", "watch", "relaxed"])
def test_the_engine_agrees_with_the_model(variant):
    search = settings(max_examples=5, stateful_step_count=25)
    run_state_machine_as_test(lambda: Play(variant, set()), settings=search)


@pytest.mark.thorough
@pytest.mark.parametrize("variant", ["classic", "watch", "relaxed"])
def test_they_agree_on_every_kind_of_move_level_and_ending(variant):
    moves = MOVES.keys() - ({"choose"} if variant == "classic" else set())
    wanted, reached = moves | {"level 1", "level 2", "level 3"}, set()
    wanted |= {"a new level", "the last win", "a card's time", "a short win", "a drill's win"}
    # What one search reaches varies with the release of Hypothesis, so search on until all is.
    for seed in [None, *range(500 // settings().max_examples)]:
        machine = hypothesis.seed(seed)(lambda: Play(variant, reached))
        run_state_machine_as_test(machine, settings=settings(stateful_step_count=25))
        if reached == wanted:
            break
    assert reached == wanted
