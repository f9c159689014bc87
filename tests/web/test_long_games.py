"""Late in a long game, a message goes over only the last few rounds."""

from unittest import mock

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis, stores, ui, web
from clock_solitaire._cli import main
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import in_round, steps, tries_missing_sevens
from .client import Tab

ASKED = []


def counting(attempt):
    ASKED.append(attempt.round)
    return 1 if attempt.correct else -5


RULES = cs.Rules(name="Counted", scoring=counting, winnable=True)


def test_no_worker_replays_the_game_after_an_undo():
    store = stores.Memory()
    workers = [web.Games(RULES, store=store) for _ in range(2)]
    tab, start = Tab(*workers), in_round(5, RULES)
    game = workers[0].add(Session(start))
    tab.send("look", game=game)
    tab.play(3)
    ASKED.clear()
    for _ in range(3):
        tab.send("undo")
        tab.play(1)
    assert (tab.state["view"]["placed"], set(ASKED)) == (3, {5})
    with web.Games(RULES, store=store).open(game) as session:
        assert session.game.score == start.score + 3


def test_each_block_of_a_profile_goes_on_from_the_last_and_never_from_another_stores_game():
    one, other = stores.Memory(), stores.Memory()
    for store, seed in [(other, 18), (one, 61)]:
        with Profile.of(store, "ann", rules=RULES) as profile:
            profile.resume(Session(in_round(5, RULES, seed)))
    ASKED.clear()
    for _ in range(3):
        with Profile.of(one, "ann", rules=RULES) as profile:
            profile.session.pick(cs.hint(profile.session.game))
    assert ASKED == [5, 5, 5]
    with Profile.of(other, "ann", rules=RULES) as profile:
        assert (profile.session.game.seed, profile.session.game.score) == ("18", 4 * 52)


@pytest.mark.parametrize("seed", [[], ["--seed", "new"]])
def test_the_terminal_starts_by_replaying_only_the_game_in_progress(tmp_path, monkeypatch, seed):
    with Profile(tmp_path / "data") as profile:
        for number in range(5):
            profile.resume(Session(steps(cs.deal(number), 4)))
    monkeypatch.setattr(cs, "deal", deal := mock.Mock(wraps=cs.deal))
    monkeypatch.setattr("sys.stdin", None)
    assert main(["--data", str(tmp_path / "data"), *seed]) == 0
    assert [call.args[0] for call in deal.call_args_list] == ["4", *seed[1:]]


@pytest.mark.parametrize(("rounds", "is_found"), [(3, True), (4, False)])
def test_the_boards_review_covers_three_rounds_and_says_so(rounds, is_found):
    session = Session(cs.deal(61, cs.Rules(winnable=True)), clock=lambda: 0)
    for pile in tries_missing_sevens(session.game):
        session.pick(cs.Position(pile))
    game = session.game
    while game.round < rounds:
        game = cs.finish(cs.next_round(game))
    assert analysis.review(game).missed == (cs.Rank.SEVEN,)
    games = web.Games()
    reply = Tab(games).send("review", game=games.add(Session(game)))
    summary = ui.say("review.summary", right=3 * 52, wrong=4 if is_found else 0)
    note = "" if is_found else ui.say("review.recent", rounds=3)
    assert reply["review"]["lines"][0] == f"{note} {summary}".strip()
    assert ("drill" in reply["actions"]) is is_found


def test_a_result_is_the_same_whether_or_not_its_earlier_rounds_were_recorded_before():
    game, stats = cs.deal(61, cs.Rules(winnable=True)), Stats()
    for _ in range(4):
        game = cs.finish(cs.next_round(cs.adjust(game, -1)) if game.phase.ended else game)
        stats = stats.record(game)
    assert stats.dumps() == Stats().record(cs.loads(cs.dumps(game))).dumps()


def test_a_restart_of_a_long_game_reaches_a_worker_that_has_it_cached():
    store = stores.Memory()
    workers = [web.Games(RULES, store=store) for _ in range(2)]
    tab = Tab(*workers, player="ann")
    tab.send("look", game=workers[0].add(Session(in_round(5, RULES)), player="ann"))
    tab.send("look")
    tab.send("restart")
    view = tab.play(1)["view"]
    assert (view["round"], view["score"]) == (1, 1)
    with Profile.of(store, "ann", rules=RULES) as profile:
        assert ([each.game.round for each in profile.earlier], profile.problems) == ([5], [])
