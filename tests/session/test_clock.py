"""The waiting clock, ranked games, actions, and a save that carries the clock."""

import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing, ui
from clock_solitaire.session import Session

from ..helpers import ROOT, SECOND, Clock, refused

JACK = cs.Position(11)
TIMED = cs.deal(61, cs.Rules(time_limit=10 * SECOND))


def test_a_waiting_clock_starts_with_the_players_first_move_and_again_after_a_restart():
    session = Session(cs.deal(61), wait=True, clock=(clock := Clock()))
    for _ in range(2):
        clock.now += 60
        session.apply(cs.Adjust(1))
        with refused(cs.IllegalMoveError):
            session.next_round()
        assert (session.waiting, session.paused, session.game.elapsed) == (True, False, 0 * SECOND)
        session.pick(JACK)
        clock.now += 2
        assert (session.waiting, session.game.elapsed) == (False, 2 * SECOND)
        session.restart()


def test_a_waiting_session_can_be_paused_and_resumes_as_waiting():
    session = Session(cs.deal(61), wait=True)
    session.pause()
    assert (session.paused, session.waiting) == (True, False)
    session = Session.loads(session.dumps(running=True))
    assert session.paused
    session.resume()
    assert (session.waiting, session.dumps()) == (True, cs.dumps(cs.reveal(cs.deal(61))))


def test_time_that_was_seen_is_never_given_back():
    session = Session(TIMED, clock=(clock := Clock()))
    for step, elapsed in [(4, 4), (-3, 4), (20, 10), (-20, 10)]:
        clock.now += step
        assert session.game.elapsed == elapsed * SECOND
    assert [type(event) for event in session.pick(JACK)] == [cs.Lost]


@pytest.mark.parametrize("name", ["hint", "undo", "redo", "restart", "pause"])
def test_a_ranked_session_refuses_help_and_pauses_even_after_a_plain_save(name):
    session = Session(cs.deal(61), ranked=True)
    session.pick(JACK)
    for each in (session, Session.loads(session.dumps())):
        with refused(cs.IllegalMoveError, "ranked") as caught:
            getattr(each, name)()
        assert (caught.value.reason, each.assisted, each.paused, each.can_undo) == (
            "ranked",
            False,
            False,
            False,
        )
        assert "ranked" in ui.describe(caught.value)


def test_a_ranked_session_cannot_start_paused_or_be_loaded_so():
    with refused(ValueError, "wait=True"):
        Session(TIMED, ranked=True, paused=True)
    text = Session(TIMED, ranked=True).dumps()
    with refused(cs.LoadError, "ranked"):
        Session.loads(text.replace('"paused":false', '"paused":true'))
    with refused(cs.LoadError, "ranked"):
        Session.loads(text.replace('"ranked":true,', ""))


ACTIONS = ["pick", "hint", "undo", "redo", "restart", "resign", "pause", "resume", "next_round"]


@given(
    testing.games(), st.booleans(), st.booleans(), st.lists(st.sampled_from(ACTIONS), max_size=12)
)
def test_the_actions_are_exactly_the_methods_that_would_do_something(game, wait, ranked, names):
    session = Session(game, wait=wait, ranked=ranked, clock=Clock())
    for name in names:
        offered, game, paused = name in session.actions, session.game, session.paused
        pile = [JACK if game.phase.ended else cs.hint(game)] * (name == "pick")
        try:
            getattr(session, name)(*pile)
        except cs.IllegalMoveError:
            assert not offered
        else:
            idle = {"pause": paused or game.phase.ended, "resume": not paused}
            assert offered != idle.get(name, False)


@pytest.mark.parametrize(
    ("options", "counted"), [({}, 7), ({"paused": True}, 0), ({"wait": True}, 0)]
)
def test_a_running_save_goes_on_from_where_its_clock_was(options, counted):
    session = Session(TIMED, clock=(clock := Clock()), **options)
    clock.now += 2
    text = session.dumps(running=True)
    clock.now += 5
    loaded = Session.loads(text, clock=clock)
    assert (loaded.paused, loaded.waiting) == (session.paused, session.waiting)
    assert loaded.game.elapsed == counted * SECOND
    assert cs.loads(text).score == 0


def test_by_default_the_time_between_goes_by_the_time_of_day(monkeypatch):
    text, now = Session(TIMED).dumps(running=True), time.time()
    for later, elapsed in [(6, 6), (-3600, 0), (3600, 10)]:
        monkeypatch.setattr(time, "time", lambda later=later: now + later)
        assert Session.loads(text).game.elapsed.total_seconds() == pytest.approx(elapsed, abs=0.5)
    assert [type(event) for event in Session.loads(text).pick(JACK)] == [cs.Lost]


def test_a_running_save_fits_the_schema():
    schema = json.loads((ROOT / "clock_solitaire/schemas/save.json").read_text())
    validator = pytest.importorskip("jsonschema").Draft202012Validator(schema)
    data = json.loads(Session(TIMED, ranked=True).dumps())
    assert (validator.is_valid(data), validator.is_valid(data | {"format": 2})) == (True, False)


def test_the_next_round_can_be_given_its_deck():
    session = Session(cs.finish(cs.deal(61)))
    assert session.next_round(deck=cs.shuffled(0))[1].card == cs.shuffled(0)[-1]


def test_the_face_down_cards_are_given_only_after_a_loss():
    session = Session(cs.deal(61))
    with refused(cs.IllegalMoveError, "not lost"):
        session.peek()
    session.resign()
    assert (session.peek(), session.assisted) == (cs.peek(session.game), False)


@pytest.mark.parametrize("value", ["1e999", "-1e999", f'"{"é" * 100_000}"'], ids=range(3))
def test_notes_that_could_not_be_saved_again_do_not_load(value):
    session = Session(TIMED)
    session.notes["a"] = "here"
    with refused(cs.LoadError):
        Session.loads(session.dumps().replace('"here"', value))
