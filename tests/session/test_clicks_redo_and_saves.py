"""Clicks, help, redo, time running out, threads and saves."""

import copy
import json
import pickle
import sys
import threading
import time

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import Phase, Position, testing, ui
from clock_solitaire.session import Session

from ..helpers import DATA, SECOND, Clock, in_latest_format, refused, steps, wrong_pile

JACK = Position(11)


def kinds(events):
    return [type(event).__name__ for event in events]


def started(seed=61, rules=cs.Rules()):
    clock = Clock()
    return Session(cs.deal(seed, rules), clock=clock), clock


@pytest.mark.parametrize(
    ("pile", "gap", "score"), [(3, 0.1, -5), (3, 0.5, -5), (3, 0.51, -10), (11, 0.4, 1)]
)
def test_a_double_click_counts_once(pile, gap, score):
    session, clock = started()
    session.click(Position(pile))
    clock.now += gap
    assert bool(session.click(Position(pile))) == (gap > 0.5)
    assert session.game.score == score


def test_a_double_click_is_timed_by_the_real_clock():
    session = Session(cs.deal(61))
    for wait in (0.05, 0.6, 0):
        session.click(Position(3))
        time.sleep(wait)
    assert session.game.score == -10


@pytest.mark.parametrize("variant", cs.Variant)
def test_quick_right_clicks_all_count_and_doubled_ones_cost_nothing(variant):
    session, clock = started(0, cs.Rules(variant=variant))
    while not session.game.phase.ended:
        clock.now += 1 if session.game.phase is Phase.CHOOSE else 0.1
        position = session.hint()
        assert session.click(position)
        session.click(position)
    assert cs.peek(session.game) == cs.peek(cs.finish(cs.restart(session.game)))
    assert cs.view(session.game).mistakes == 0


@pytest.mark.parametrize("help", [Session.hint, Session.undo, Session.restart])
def test_help_is_remembered_for_good(help):
    session, _ = started()
    session.pick(JACK)
    assert not session.assisted
    help(session)
    session.assisted = False
    assert session.assisted
    assert Session.loads(session.dumps()).assisted


def test_help_that_was_refused_is_no_help():
    session, _ = started()
    with refused(cs.IllegalMoveError, "no move"):
        session.undo()
    session.pause()
    for ask in (session.hint, session.redo, session.resign, lambda: session.click(JACK)):
        with refused(cs.IllegalMoveError, "paused"):
            ask()
    assert not session.assisted


def test_undo_goes_past_the_hosts_moves_and_redo_makes_them_again():
    session, _ = started()
    start = session.game
    session.pick(JACK)
    session.apply(cs.Rotate(3))
    session.apply(cs.Adjust(-2))
    end = session.game
    session.undo()
    assert (session.game, session.can_undo, session.can_redo) == (start, False, True)
    assert kinds(session.redo()) == ["Placed", "Revealed", "Rotated", "Adjusted"]
    assert (session.game, session.can_undo, session.can_redo) == (end, True, False)
    with refused(cs.IllegalMoveError, "redo"):
        session.redo()


def test_a_hosts_move_alone_leaves_nothing_to_undo():
    session, _ = started()
    session.apply(cs.Rotate(3))
    assert not session.can_undo


def as_a_session_plays(game):
    """A session turns up each card at once, so it gives up with that card in hand."""
    if cs.view(game).loss is cs.Loss.RESIGNED:
        last = next(state for state in reversed(cs.history(game)) if not state.phase.ended)
        if last.phase is cs.Phase.REVEAL:
            return cs.resign(cs.reveal(cs.tick(last, game.elapsed - last.elapsed)))
    return game


@given(testing.games(), st.integers(1, 5))
@example(cs.resign(cs.deal(61)), 1)
@example(cs.resign(cs.place(cs.reveal(cs.deal(61)), JACK)), 2)
def test_redo_undoes_undo_even_through_a_save(game, times):
    session = Session(game, clock=Clock())
    before, count = cs.view(as_a_session_plays(session.game)), 0
    while count < times and session.can_undo:
        session.undo()
        count += 1
    session = Session.loads(session.dumps(), clock=Clock())
    session.resume()
    for _ in range(count):
        session.redo()
    after = cs.view(session.game)
    assert (after.piles, after.phase, after.elapsed) == (before.piles, before.phase, before.elapsed)
    assert not session.can_redo


def test_a_new_move_ends_redo_but_time_does_not():
    session, clock = started()
    session.pick(JACK)
    session.undo()
    clock.now += 1
    assert session.apply(cs.Tick(SECOND)) == ()
    assert session.can_redo
    session.pick(wrong_pile(session.game))
    assert not session.can_redo


def test_giving_up_is_a_decision_that_can_be_taken_back():
    session, clock = started()
    session.pick(JACK)
    clock.now += 5
    assert session.resign()[0].loss is cs.Loss.RESIGNED
    clock.now += 60
    session.undo()
    assert (session.game.phase, session.game.score, session.game.elapsed) == (
        Phase.PLACE,
        1,
        5 * SECOND,
    )


def test_only_a_restart_gives_time_back():
    session, clock = started(61, cs.Rules.level(2))
    start = session.game
    session.pick(session.hint())
    clock.now += 5
    session.undo()
    session.redo()
    session.undo()
    assert session.game.elapsed == 5 * SECOND
    assert kinds(session.restart()) == ["Dealt", "Rotated", "Revealed"]
    assert (session.game, session.can_redo) == (start, False)
    session.pause()
    session.restart()
    assert session.paused


def test_time_runs_out_without_a_move_and_is_not_given_back():
    session, clock = started(61, cs.Rules(time_limit=10 * SECOND))
    session.pick(JACK)
    clock.now += 11
    assert (cs.view(session.game).loss, session.can_undo) == (cs.Loss.OUT_OF_TIME, False)
    with refused(cs.IllegalMoveError, "time has run out") as refusal:
        session.undo()
    assert ui.ENGLISH["refusal.out_of_time"] in ui.describe(refusal.value)
    assert kinds(session.pick(Position(4))) == ["Lost"]
    with refused(cs.IllegalMoveError, "lost"):
        session.pick(Position(4))


def test_reading_from_another_thread_loses_no_move():
    session, done = Session(cs.deal(61)), threading.Event()

    def watch():
        while not done.is_set():
            cs.view(session.game)

    interval, reader = sys.getswitchinterval(), threading.Thread(target=watch)
    players = [
        threading.Thread(target=lambda: [session.pick(Position(1)) for _ in range(250)])
        for _ in range(2)
    ]
    sys.setswitchinterval(1e-6)
    try:
        for thread in (reader, *players):
            thread.start()
        for thread in players:
            thread.join()
    finally:
        done.set()
        reader.join()
        sys.setswitchinterval(interval)
    assert cs.view(session.game).mistakes == 500


def test_a_session_can_be_copied_and_pickled():
    session = Session(cs.deal(61), paused=True)
    for twin in (copy.copy(session), copy.deepcopy(session), pickle.loads(pickle.dumps(session))):
        twin.resume()
        twin.pick(JACK)
        twin.notes["mine"] = 1
        assert (session.game.score, session.notes, twin.game.score) == (0, {}, 1)


def test_a_session_with_nothing_to_add_is_saved_as_its_game_is():
    session, _ = started()
    assert session.dumps() == cs.dumps(session.game)
    loaded = Session.loads(cs.dumps(steps(cs.deal(61), 2)))
    assert (loaded.paused, loaded.assisted, loaded.notes) == (True, False, {})
    assert loaded.game == steps(cs.deal(61), 3)


def test_saving_does_not_hide_that_time_has_run_out():
    session, clock = started(61, cs.Rules(time_limit=SECOND))
    clock.now += 2
    assert cs.loads(session.dumps()).phase is Phase.LOST
    assert kinds(session.pick(JACK)) == ["Lost"]


def test_notes_are_kept_and_the_game_can_be_read_without_them():
    rules = cs.Rules(scoring=lambda attempt: 7)
    session, _ = started(61, rules)
    session.notes["player"] = {"name": "Zoë ♠", "badges": [1, 2.5, None]}
    assert Session.loads(session.dumps(), rules=rules).notes == session.notes
    assert cs.loads(session.dumps(), rules=rules) == session.game


def test_a_save_with_notes_that_could_not_be_saved_again_is_refused():
    session, _ = started()
    session.notes["a"] = "here"
    with refused(cs.LoadError, "NaN"):
        Session.loads(session.dumps().replace('"here"', "NaN"))


@pytest.mark.parametrize("notes", [{"a": {1}}, {"a": float("nan")}, {1: 0, "1": 0}, []], ids=str)
def test_notes_that_could_not_be_read_back_are_refused(notes):
    session, _ = started()
    session.notes = notes
    with refused(TypeError, "notes"):
        session.dumps()


@pytest.mark.parametrize(
    ("change", "fact"),
    [
        ({"assisted": 1}, "session.assisted"),
        ({"notes": []}, "session.notes"),
        ({"redo": [1]}, "session.redo"),
        ({"redo": [[["tick", 1]]]}, "redo"),
        ({"redo": [[["place", 13]]]}, "position"),
        ({"more": 1}, "'more'"),
    ],
)
def test_a_damaged_session_is_refused(change, fact):
    session, _ = started()
    session.hint()
    data = json.loads(session.dumps())
    with refused(cs.LoadError, fact):
        Session.loads(json.dumps(data | {"session": data["session"] | change}))


@pytest.mark.thorough
def test_the_densest_notes_that_can_be_saved_can_be_loaded():
    session, _ = started()
    session.notes["dense"] = [[[[[]]]]] * 49_000
    assert Session.loads(session.dumps()).notes == session.notes


def test_notes_that_are_too_long_are_refused():
    session, _ = started()
    session.notes["long"] = "x" * 500_000
    with refused(ValueError, "500,000"):
        session.dumps()


def test_arguments_are_checked():
    with refused(TypeError, "clock"):
        Session(cs.deal(61), clock=5)
    with refused(TypeError, "assisted"):
        started()[0].assisted = 1
    for method in (Session.pick, Session.click):
        with refused(TypeError, "Position"):
            method(started()[0], 4)


def test_a_saved_session_loads_for_good():
    """Never edit this file: users hold saves like it."""
    text = (DATA / "session-format-2.json").read_text().strip()
    session = Session.loads(text, clock=Clock())
    assert (session.dumps(), session.assisted, session.notes) == (
        in_latest_format(text),
        True,
        {"theme": "green"},
    )
    session.resume()
    assert kinds(session.redo() + session.redo()).count("Placed") == 2


def test_picking_a_pile_in_watch_takes_its_own_bottom_card_and_an_empty_one_is_refused():
    game = testing.game_in(Phase.CHOOSE, cs.Rules(variant="watch"))
    for position, cards in cs.peek(game).items():
        if cards:
            assert Session(game).pick(position)[0].card == cards[-1]
        else:
            with refused(cs.IllegalMoveError, "no face-down card"):
                Session(game).pick(position)
    assert len({len(cards) for cards in cs.peek(game).values()}) > 2


def test_the_clock_runs_on_after_a_restart():
    session, clock = started()
    session.restart()
    clock.now += 1
    assert (session.paused, session.game.elapsed) == (False, SECOND)


def test_while_paused_nothing_can_be_undone_or_redone():
    session, _ = started()
    for _ in range(2):
        session.pick(session.hint())
    session.undo()
    session.pause()
    assert (session.can_undo, session.can_redo) == (False, False)


def test_a_save_over_the_given_size_is_refused():
    with refused(cs.LoadError, "max_size"):
        Session.loads(started()[0].dumps(), max_size=10)


@pytest.mark.parametrize(
    "notes", [{"daily": "2026-12-29", "chose_winnable": True}, {"paused_by_player": True}]
)
def test_no_name_of_a_note_is_reserved(notes):
    session, _ = started()
    session.notes = dict(notes)
    text = session.dumps()
    assert Session.loads(text).notes == notes


def test_only_a_move_can_be_applied():
    with refused(TypeError, "Move"):
        started()[0].apply(JACK)
