"""Moves as values: making them, listing them, and the laws that they keep."""

import contextlib
import json
import pickle
import weakref
from functools import reduce

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, Position, testing

from ..helpers import PACK, SECOND, misplace, news, refused, steps

WON = cs.finish(cs.deal(61))
FUNCTIONS = {
    cs.Reveal: lambda game, move: cs.reveal(game),
    cs.Place: lambda game, move: cs.place(game, move.position),
    cs.Choose: lambda game, move: cs.choose(game, move.position, move.depth),
    cs.NextRound: lambda game, move: cs.next_round(game, deck=move.deck),
    cs.Rotate: lambda game, move: cs.rotate(game, move.steps),
    cs.Adjust: lambda game, move: cs.adjust(game, move.points),
    cs.Resign: lambda game, move: cs.resign(game),
    cs.Tick: lambda game, move: cs.tick(game, move.duration),
}


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (cs.IllegalMoveError, cs.DeckError) as error:  # A drill refuses most decks.
        return str(error)


@pytest.mark.parametrize("kind", cs.Move.__args__)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_every_kind_of_move_is_its_function_and_keeps_the_laws(kind, data):
    move = data.draw(testing.moves().filter(lambda move: isinstance(move, kind)))
    needed = {cs.Choose: Phase.CHOOSE, cs.NextRound: Phase.WON}.get(kind)
    game = data.draw(testing.games(phase=needed) | testing.games())
    after = outcome(cs.apply, game, move)
    assert after == outcome(FUNCTIONS[kind], game, move)
    if isinstance(after, cs.Game):
        assert reduce(cs.apply, after.moves, cs.restart(after)) == after
        assert cs.loads(cs.dumps(after)) == after == pickle.loads(pickle.dumps(after))
        if news(game, after):
            assert cs.undo(after) == (cs.history(game)[-1] if kind is cs.Tick else game)


@given(testing.games())
def test_the_legal_moves_are_all_that_the_player_can_make(game):
    candidates = [cs.Reveal(), *map(cs.Place, Position), cs.NextRound()]
    candidates += [cs.Choose(position, depth) for position in Position for depth in range(5)]
    allowed = [move for move in candidates if isinstance(outcome(cs.apply, game, move), cs.Game)]
    assert cs.legal_moves(game) == cs.legal_moves(cs.view(game)) == tuple(allowed)


@given(testing.games())
def test_step_makes_the_best_move_which_is_legal(game):
    assume(not game.phase.ended)
    assert cs.best_move(game) in cs.legal_moves(game)
    assert cs.step(game) == cs.apply(game, cs.best_move(game))


def test_a_clients_own_deck_is_not_a_legal_move():
    assert cs.NextRound(PACK) not in cs.legal_moves(WON)


def test_moves_have_one_tick_wherever_time_passed_and_no_turn_of_a_policy():
    game = cs.tick(cs.tick(cs.deal(61, cs.Rules.level(3)), SECOND), SECOND)
    game = cs.tick(cs.rotate(cs.tick(cs.reveal(game), 0 * SECOND), -14), SECOND)
    assert game.moves == (cs.Tick(2 * SECOND), cs.Reveal(), cs.Rotate(-2), cs.Tick(SECOND))
    assert not any(isinstance(move, cs.Rotate) for move in cs.finish(cs.restart(game)).moves)


def test_restart_keeps_the_seed_the_rules_and_the_deck():
    start = cs.deal("a", cs.Rules.level(2), deck=cs.shuffled(61))
    assert cs.restart(cs.next_round(cs.finish(cs.tick(start, SECOND)))) == start
    assert cs.restart(cs.tick(start, SECOND)) == start


def test_a_host_may_deal_any_round_from_its_own_deck():
    game = cs.next_round(WON, deck=map(str, PACK))
    assert cs.peek(game) == cs.peek(cs.deal("a", deck=PACK))
    assert game.moves[-1] == cs.NextRound(PACK)
    with refused(cs.DeckError, "not 0"):
        cs.next_round(WON, deck=[])
    with refused(cs.DeckError, "winnable"):
        cs.next_round(cs.finish(cs.deal(0, cs.Rules(winnable=True))), deck=cs.shuffled(0))


@pytest.mark.parametrize("phase", [Phase.REVEAL, Phase.PLACE, Phase.CHOOSE])
def test_resigning_loses_and_moves_no_card(phase):
    game = testing.game_in(phase, cs.Rules(variant="watch"))
    after, face_down = cs.resign(game), sum(map(len, cs.peek(game).values()))
    assert news(game, after) == (cs.Lost(1, game.score, face_down, 0 * SECOND, cs.Loss.RESIGNED),)
    assert (cs.peek(after), cs.view(after).card) == (cs.peek(game), cs.view(game).card)
    with refused(cs.IllegalMoveError, "lost"):
        cs.hint(after)


def test_a_round_that_has_ended_cannot_be_resigned():
    with refused(cs.IllegalMoveError, "resign", "won"):
        cs.resign(WON)


def test_adjusting_changes_the_score_but_not_the_streak():
    game = steps(cs.deal(61, cs.Rules(scoring=cs.StreakBonus(every=2, bonus=100))), 2)
    adjusted = cs.adjust(cs.tick(game, SECOND), -3)
    assert news(game, adjusted) == (cs.Adjusted(-3, SECOND),)
    assert steps(adjusted, 2).score == 99
    assert cs.adjust(WON, 10).score == 62


def test_a_score_too_long_to_print_is_refused():
    largest = 10**4300 - 1
    game = cs.adjust(cs.deal(61), -largest)
    assert cs.loads(cs.dumps(game)) == game
    for points in (-1, 10**4300):
        with refused(ValueError, "4,300 digits"):
            cs.adjust(game, points)
    with refused(cs.PolicyError, "4,300 digits"):
        misplace(cs.reveal(game))
    with refused(cs.PolicyError, "scoring", "4,300 digits"):
        steps(cs.deal(61, cs.Rules(scoring=lambda _: 10**5000)), 2)


@pytest.mark.parametrize(
    ("call", "fact"),
    [
        (lambda: cs.Place(4), "Position"),
        (lambda: cs.Choose(cs.Rank.FOUR), "Position"),
        (lambda: cs.Choose(Position(1), True), "depth"),
        (lambda: cs.Rotate(1.0), "steps"),
        (lambda: cs.Adjust("1"), "points"),
        (lambda: cs.Tick(1), "timedelta"),
        (lambda: cs.NextRound(5), "deck"),
        (lambda: cs.apply(WON, cs.Reveal), "Move"),
        (lambda: cs.apply(WON, WON.events[-1]), "Move"),
        (lambda: cs.legal_moves(None), "Game or a View"),
        (lambda: cs.adjust(cs.view(WON), 1), "Game"),
        (lambda: cs.restart(cs.view(WON)), "Game"),
        (lambda: cs.view(WON).pile(3), "Position"),
        (lambda: cs.view(WON).position_of(Position(3)), "rank"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, fact):
    with refused(TypeError, fact):
        call()


def test_numpys_ints_are_ints_and_its_bools_are_not():
    np = pytest.importorskip("numpy")

    def play(number):
        scoring = cs.StreakBonus(cs.Points(number(2), king=number(3)), number(2), number(1))
        rules = cs.Rules.level(
            number(3),
            scoring=cs.SpeedBonus(scoring, bonus=number(1)),
            mistake_rotation=cs.Wandering(number(2)),
            labels=[number(6)],
            lives=number(3),
            variant="watch",
        )
        game = cs.adjust(cs.rotate(cs.deal(number(0), rules), number(5)), number(7))
        while game.phase is not Phase.CHOOSE:
            game = cs.step(game)
        game = cs.choose(game, Position(number(cs.hint(game).value)), number(0))
        return cs.dumps(game), cs.shuffled(0, number(2)), cs.Dice(0, number(1), 0).below(number(9))

    assert play(np.int8) == play(int)
    own = cs.Rules(scoring=lambda _: np.int64(2), rotation=lambda *_: np.uint8(1))
    assert type(steps(cs.deal(61, own), 2).score) is int
    with refused(TypeError, "steps", "bool"):
        cs.rotate(cs.deal(61), np.True_)
    with refused(ValueError, "no position 13"):
        Position(np.int64(13))


def test_any_event_of_a_long_game_can_be_read_by_its_index():
    game = reduce(cs.rotate, [1, 2, 3] * 700, cs.deal("long"))
    expected = tuple(game.events)
    assert tuple(cs.tick(game, i * SECOND).events[i] for i in range(2101)) == expected
    assert (game.events[5:900:7], game.events[1000:3:-9]) == (
        expected[5:900:7],
        expected[1000:3:-9],
    )


def test_a_game_that_is_dropped_is_not_kept_alive():
    game = cs.finish(cs.deal(61))
    first_state = weakref.ref(cs.history(game)[0])
    assert game.events[0].round == 1
    del game
    assert first_state() is None


def test_no_part_of_a_state_can_be_changed():
    game = misplace(steps(cs.deal(61, cs.Rules.level(3)), 5))
    for part in (game, game._round, game._table, game._table.dial, game._tally, game._cause):
        names = getattr(part, "_fields", None) or [each.name for each in part.__attrs_attrs__]
        for name in names:
            with contextlib.suppress(AttributeError):
                setattr(part, name, "changed")
            assert getattr(part, name) != "changed"


def test_a_host_can_end_a_game_on_time_and_only_that_needs_format_5():
    game = cs.resign(cs.reveal(cs.deal(61)), out_of_time=True)
    assert (cs.view(game).loss, game.moves[-1]) == (
        cs.Loss.OUT_OF_TIME,
        cs.Resign(out_of_time=True),
    )
    assert cs.from_data(cs.to_data(game.moves[-1])) == game.moves[-1]
    assert (cs.loads(text := cs.dumps(game)), json.loads(text)["format"]) == (game, 5)
    with refused(TypeError, "out_of_time"):
        cs.Resign(1)


def test_a_tick_backwards_is_refused_when_it_is_made():
    with refused(cs.IllegalMoveError, "backwards"):
        cs.Tick(-SECOND / 1_000_000)
    assert cs.from_data(cs.to_data(cs.Tick(0 * SECOND))) == cs.Tick(0 * SECOND)
