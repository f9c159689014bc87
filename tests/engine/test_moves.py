from datetime import timedelta

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, Position, testing

from ..helpers import PACK, SECOND, misplace, news, of_kind, refused, steps

WATCH, RELAXED = cs.Rules(variant="watch"), cs.Rules(variant="relaxed")


def test_cards_are_dealt_round_the_hours_and_then_the_centre():
    piles = cs.peek(cs.deal("a", deck=PACK))
    assert " ".join(map(str, piles[Position(1)])) == "AS AH AD AC"
    assert " ".join(map(str, piles[Position.CENTER])) == "KS KH KD KC"


def test_a_given_deck_is_used_in_round_one_only():
    game = cs.next_round(cs.finish(cs.deal("a", deck=cs.shuffled(61))))
    assert cs.peek(game) == cs.peek(cs.deal("b", deck=cs.shuffled("a", 2)))


def test_winnable_rules_take_only_a_winning_deck():
    rules = cs.Rules(winnable=True)
    assert cs.finish(cs.deal("a", rules, deck=cs.shuffled(61))).score == 52
    nearly = next(n for n in range(99) if cs.finish(cs.deal(n)).score == 51)
    with refused(cs.DeckError, "winnable"):
        cs.deal("a", rules, deck=cs.shuffled(nearly))


def test_an_empty_deck_is_refused_and_not_replaced():
    with refused(cs.DeckError, "not 0"):
        cs.deal("a", deck=[])


def test_wrong_placement_keeps_the_card_in_hand():
    game = cs.tick(cs.reveal(cs.deal(61)), SECOND)
    after = cs.place(game, Position(3))
    assert (after.phase, after.score, cs.view(after).card) == (Phase.PLACE, -5, cs.as_card("JD"))
    assert news(game, after) == (cs.Misplaced(cs.as_card("JD"), Position(3), -5, SECOND),)


def test_events_say_what_moved_where_and_when():
    game = cs.reveal(cs.tick(cs.rotate(cs.tick(cs.deal(61), SECOND), -2), SECOND))
    game = cs.place(cs.tick(game, SECOND), Position(9))
    game = cs.reveal(game)
    assert game.events == (
        cs.Dealt(1, Position(12), 0 * SECOND),
        cs.Rotated(-2, Position(10), SECOND, marked=True),
        cs.Revealed(cs.as_card("JD"), Position.CENTER, 2 * SECOND),
        cs.Placed(cs.as_card("JD"), Position(9), 1, 3 * SECOND),
        cs.Revealed(cs.shuffled(61)[49], Position(9), 3 * SECOND),
    )


def test_a_round_ends_with_an_event():
    assert cs.finish(cs.tick(cs.deal(61), SECOND)).events[-1] == cs.Won(1, 52, SECOND)
    assert cs.finish(cs.tick(cs.deal(0), SECOND)).events[-1] == cs.Lost(1, 42, 10, SECOND)


def test_score_time_and_dial_carry_over():
    won = cs.finish(cs.tick(cs.rotate(cs.deal(61), 5), SECOND))
    game = cs.next_round(won)
    assert (game.round, game.score, game.elapsed) == (2, 52, SECOND)
    assert news(won, game) == (cs.Dealt(2, Position(5), SECOND),)
    assert cs.view(game).twelve is Position(5)


@pytest.mark.parametrize(("steps", "logged"), [(1, 1), (-1, -1), (23, 11), (-14, -2), (10**30, 4)])
def test_a_turn_is_logged_with_its_direction_and_without_whole_turns(steps, logged):
    expected = cs.Rotated(logged, Position(logged % 12), SECOND, marked=True)
    assert cs.rotate(cs.tick(cs.deal("a"), SECOND), steps).events[-1] == expected
    rules = cs.Rules(rotation=lambda turn, dice: steps * turn.placed)
    assert cs.step(cs.step(cs.tick(cs.deal("a", rules), SECOND))).events[-1] == expected


def test_whole_turns_are_no_move():
    game = cs.deal("a", cs.Rules(rotation=lambda turn, dice: -24))
    assert cs.rotate(game, 12) is game
    assert not of_kind(cs.Rotated, cs.finish(game))


@given(st.integers(), st.sampled_from(cs.Variant), st.randoms(use_true_random=False))
def test_turns_and_wrong_placements_change_neither_cards_nor_outcome(seed, variant, chance):
    plain = cs.finish(cs.deal(seed, cs.Rules(variant=variant)))
    game = cs.deal(seed, cs.Rules.level(3, variant=variant))
    while not game.phase.ended:
        game = cs.rotate(game, chance.randint(-12, 12))
        if game.phase is Phase.PLACE and chance.random() < 0.3:
            game = misplace(game)
        game = cs.step(game)
    assert game.phase is plain.phase
    assert [e.card for e in of_kind(cs.Placed, game)] == [e.card for e in of_kind(cs.Placed, plain)]


def test_wrong_placements_and_time_cannot_change_a_turn():
    game = start = cs.deal(61, cs.Rules.level(3))
    while not game.phase.ended:
        game = cs.step(cs.tick(misplace(cs.reveal(game)), SECOND))
    turns = [event.steps for event in of_kind(cs.Rotated, game)]
    assert len(turns) > 3
    assert turns == [event.steps for event in of_kind(cs.Rotated, cs.finish(start))]


def test_watch_swaps_the_king_for_the_chosen_card():
    game = cs.tick(testing.game_in(Phase.CHOOSE, WATCH), SECOND)
    position, king = cs.hint(game), cs.view(game).card
    *above, bottom = cs.peek(game)[position]
    after = cs.choose(game, position, -1)
    assert cs.peek(after)[position] == (*above, king)
    assert news(game, after) == (cs.Chosen(bottom, position, len(above), True, SECOND),)
    assert after == cs.choose(game, position, len(above))


def test_relaxed_takes_a_top_card():
    game = testing.game_in(Phase.CHOOSE, RELAXED)
    position = cs.hint(game)
    top, *rest = cs.peek(game)[position]
    after = cs.choose(game, position)
    assert cs.peek(after)[position] == tuple(rest)
    assert cs.view(after).active is position
    assert news(game, after) == (cs.Chosen(top, position, 0, False, 0 * SECOND),)


def test_a_second_chance_needs_a_card_that_may_be_taken():
    watch, relaxed = (testing.game_in(Phase.CHOOSE, rules) for rules in (WATCH, RELAXED))
    with refused(cs.IllegalMoveError, "no face-down card"):
        cs.choose(watch, Position.CENTER)
    with refused(cs.IllegalMoveError, "Relaxed", "depth"):
        cs.choose(relaxed, cs.hint(relaxed), -1)
    count = len(cs.peek(watch)[cs.hint(watch)])
    for depth in (count, -count - 1):
        with refused(cs.IllegalMoveError, "depth", f"-{count} to {count - 1}"):
            cs.choose(watch, cs.hint(watch), depth)
    assert cs.choose(watch, cs.hint(watch), -count) == cs.choose(watch, cs.hint(watch))


@given(testing.games(phase=Phase.CHOOSE))
def test_the_hint_for_a_second_chance_is_the_fullest_pile(game):
    piles = cs.view(game).piles
    assert piles[cs.hint(game).value].face_down == max(pile.face_down for pile in piles)
    chosen = cs.step(game).events[-1]
    watch = game.rules.variant is cs.Variant.WATCH
    assert chosen.depth == (piles[chosen.position.value].face_down - 1 if watch else 0)


@pytest.mark.parametrize("seed", [0, 61])
def test_playing_by_hand_and_finish_end_in_equal_games(seed):
    game = start = cs.deal(seed, cs.Rules.level(3))
    while not game.phase.ended:
        game = cs.reveal(game)
        seen = cs.view(game)
        game = cs.place(game, Position(seen.card.rank % 13).turned(seen.twelve.value))
    assert game == cs.finish(start) == cs.finish(game)


def test_time_is_added_exactly_until_the_round_ends():
    game = cs.tick(cs.tick(cs.deal(61), SECOND), timedelta(microseconds=1))
    assert game.elapsed == cs.view(game).elapsed == timedelta(microseconds=1_000_001)
    assert cs.tick(game, timedelta(0)) == game
    assert cs.tick(cs.finish(game), SECOND) == cs.finish(game)


def test_time_neither_runs_backwards_nor_overflows():
    for game in (cs.deal(61), cs.finish(cs.deal(61))):
        with refused(cs.IllegalMoveError, "backwards"):
            cs.tick(game, -timedelta.resolution)
    last = cs.tick(cs.deal(61), timedelta.max)
    with refused(cs.IllegalMoveError, "timedelta"):
        cs.tick(last, timedelta.resolution)


ACTIONS = {
    "reveal a card": (cs.reveal, {Phase.REVEAL}),
    "place a card": (lambda game: cs.place(game, Position(1)), {Phase.PLACE}),
    "take a second chance": (lambda game: cs.choose(game, Position(1)), {Phase.CHOOSE}),
    "start the next round": (cs.next_round, {Phase.WON}),
    "give a hint": (cs.hint, {Phase.PLACE, Phase.CHOOSE}),
    "turn the dial": (lambda game: cs.rotate(game, 0), {Phase.REVEAL, Phase.PLACE, Phase.CHOOSE}),
    "play on": (cs.step, {Phase.REVEAL, Phase.PLACE, Phase.CHOOSE}),
}
ADVICE = {
    Phase.REVEAL: "reveal()",
    Phase.PLACE: "place()",
    Phase.CHOOSE: "choose()",
    Phase.WON: "next_round()",
    Phase.LOST: "deal()",
}


@pytest.mark.parametrize("phase", Phase)
def test_a_move_out_of_phase_says_what_would_be_right(phase):
    game = testing.game_in(phase, WATCH)
    for action, (function, allowed) in ACTIONS.items():
        if phase not in allowed:
            with refused(cs.IllegalMoveError, f"{action}", f"{ADVICE[phase]}"):
                function(game)


def test_a_view_is_not_a_game():
    others = [cs.finish, cs.undo, cs.history, cs.view, cs.peek, cs.dumps]
    for function in [
        *others,
        lambda game: cs.tick(game, SECOND),
        *(f for f, _ in ACTIONS.values()),
    ]:
        with refused(TypeError, "game", "View"):
            function(cs.view(cs.deal("a")))


@pytest.mark.parametrize("move", [cs.place, cs.choose])
@pytest.mark.parametrize("position", [4, cs.Rank.FOUR, "4"])
def test_a_rank_or_number_is_not_a_position(move, position):
    with refused(TypeError, "Position", f"{type(position).__name__}", "not the hour"):
        move(cs.reveal(cs.deal("a")), position)


def test_other_arguments_of_the_wrong_type_are_refused():
    game = cs.deal("a")
    with refused(TypeError, "rules", "int"):
        cs.deal("a", 3)
    with refused(TypeError, "steps", "bool"):
        cs.rotate(game, True)
    with refused(TypeError, "depth", "float"):
        cs.choose(game, Position(1), 0.0)
    with refused(TypeError, "duration", "float"):
        cs.tick(game, 1.5)


def test_errors_have_one_base():
    for error in (cs.IllegalMoveError, cs.DeckError, cs.LoadError):
        assert error.__bases__ == (cs.ClockError, ValueError)
    assert cs.PolicyError.__bases__ == (cs.ClockError,)


def test_nothing_public_can_be_changed():
    game = steps(cs.deal("a"), 3)
    seen = cs.view(game)
    for thing, field in [(game, "score"), (game.rules, "winnable"), (seen, "score")]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(thing, field, 1)
    with pytest.raises(TypeError):
        game.events[0] = None
