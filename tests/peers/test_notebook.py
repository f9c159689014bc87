"""The widget and its documentation, which need anywidget."""

import pytest

import clock_solitaire as cs
from clock_solitaire import stores
from clock_solitaire.profile import Profile

from ..helpers import ROOT, Flaky, refused
from ..profile.helpers import play
from ..project.documents import check_docstrings, check_page

pytest.importorskip("anywidget")

from clock_solitaire.notebook import Board


def test_its_examples_run():
    check_docstrings("clock_solitaire.notebook._board")
    check_page(ROOT / "docs" / "browser.rst")


def test_a_board_starts_the_clock_only_of_a_game_that_is_begun():
    fresh, begun = Board(cs.deal(61)), Board(cs.step(cs.step(cs.deal(61))))
    assert (bool(fresh.game.elapsed), bool(begun.game.elapsed)) == (False, True)
    with refused(TypeError, "Game"):
        Board(cs.view(cs.deal(61)))


def test_an_exported_notebook_has_a_picture_of_the_board():
    data, _ = Board(cs.deal(61))._repr_mimebundle_()
    assert (data["image/svg+xml"][:4], data["text/plain"][:5]) == ("<svg", "<Game")
    assert "application/vnd.jupyter.widget-view+json" in data


def test_a_board_keeps_its_players_results_in_a_store():
    board = Board(cs.deal(61), store=(store := stores.Memory()), player="ann")
    board.game = cs.finish(cs.deal(0))
    profile = Profile.of(store, "ann")
    assert (profile.stats.results[0].score, profile.earlier[0].game.seed) == (42, "61")


def tell(board, type, **fields):
    """Send a message as the widget does, and give what comes back."""
    board.send = (sent := []).append
    board._answer(board, {"id": "1", "message": {"type": type, **fields}}, [])
    return sent[-1]


def test_two_boards_on_a_full_store_each_have_their_own_game():
    with Profile.of(store := stores.Memory(), "player") as profile:
        for seed in range(11):
            play(profile.new_game(cs.Rules(winnable=True), seed), 5)
    boards = [Board(cs.deal(seed), store=store) for seed in (61, 81)]
    assert [board.game.seed for board in boards] == ["61", "81"]
    for board in boards * 2:
        reply = tell(board, "open")["reply"]
        tell(
            board,
            "pick",
            position=cs.hint(board.game).value,
            game=reply["game"],
            seen=reply["seen"],
        )
    assert [(board.game.seed, board.game.score) for board in boards] == [("61", 2), ("81", 2)]


def test_a_store_that_fails_once_is_told_and_the_board_goes_on():
    board = Board(cs.deal(61), store=(store := Flaky()))
    store.fails = "opening"
    assert "cannot be reached" in tell(board, "open")["error"]
    store.fails = None
    assert tell(board, "open")["reply"]["view"]["card"] == "JD"
