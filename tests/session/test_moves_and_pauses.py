import pytest

import clock_solitaire as cs
from clock_solitaire import Phase, testing
from clock_solitaire.session import Session

from ..helpers import SECOND, Clock, refused, wrong_pile


def test_time_runs_except_while_paused():
    clock = Clock()
    session = Session(cs.tick(cs.deal(61), SECOND), clock=clock)
    for action in (session.resume, session.pause, session.pause, session.resume):
        clock.now += 10
        action()
    clock.now += 2
    assert session.pick(cs.Position(11))[0].elapsed == session.game.elapsed == 23 * SECOND
    clock.now -= 50
    assert session.game.elapsed == 23 * SECOND


def test_no_move_is_taken_while_paused():
    session = Session(cs.deal(61))
    session.pause()
    before = session.game
    for move in (lambda: session.pick(cs.Position(11)), session.undo, session.next_round):
        with refused(cs.IllegalMoveError, "paused"):
            move()
    assert session.paused
    assert session.game == before


@pytest.mark.parametrize("variant", cs.Variant)
def test_picking_the_hints_is_best_play(variant):
    game = cs.deal(0, cs.Rules.level(3, variant=variant))
    session = Session(game, clock=Clock())
    events = tuple(session.game.events)
    while not session.game.phase.ended:
        events += session.pick(cs.hint(session.game))
    assert session.game == cs.finish(game)
    assert session.game.events == events


def test_undo_goes_back_one_decision_and_keeps_the_time():
    clock = Clock()
    session = Session(cs.deal(61), clock=clock)
    start = session.game
    session.pick(wrong_pile(start))
    session.pick(cs.hint(start))
    clock.now += 5
    session.undo()
    assert session.game.score == -5
    session.undo()
    with pytest.raises(cs.IllegalMoveError):
        session.undo()
    assert session.game == cs.tick(start, 5 * SECOND)


def test_the_next_round_starts_with_a_card_in_hand_and_no_time_lost():
    clock = Clock()
    session = Session(testing.game_in(Phase.WON), clock=clock)
    clock.now += 60
    assert list(map(type, session.next_round())) == [cs.Dealt, cs.Revealed]
    assert not session.game.elapsed
    with refused(cs.IllegalMoveError, "undo", "this round"):
        session.undo()
