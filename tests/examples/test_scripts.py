import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import clock_solitaire as cs
from clock_solitaire import testing, ui
from clock_solitaire.profile import Profile

from ..helpers import ROOT, converse, of_kind


def test_the_embedding_example_plays_to_the_end():
    pokerkit = pytest.importorskip("pokerkit")
    typos = ["x", "13"]

    def answer(text):
        card = next(pokerkit.Card.parse(re.search(r"\((\w\w)\): which", text)[1]))
        return typos.pop() if typos else cs.as_card(card).rank % 13

    out = converse(["-m", "examples.embedding"], answer)
    assert re.search(r"You (win|lose) round 1", out)
    assert out.count("Type a number") == 2
    assert "Wrong" not in out


def test_the_host_gets_its_own_objects_back(monkeypatch):
    pokerkit = pytest.importorskip("pokerkit")
    from examples import embedding

    deck = [next(pokerkit.Card.parse(str(card).capitalize())) for card in cs.shuffled(61)]
    piles = iter(event.position.value for event in of_kind(cs.Placed, cs.finish(cs.deal(61))))
    monkeypatch.setattr("builtins.input", lambda _: next(piles))
    assert sorted(map(id, embedding.play(deck))) == sorted(map(id, deck))


def test_level_4_passes_the_check_and_pays_for_no_mistake():
    from examples.policies import RULES

    testing.check_rules(RULES, games=5)
    game = cs.reveal(cs.deal(61, RULES))
    assert sorted(cs.place(game, at).score for at in cs.Position) == [-5] * 12 + [1]


@pytest.mark.parametrize("variant", cs.Variant)
def test_the_gymnasium_adapter_passes_its_check_and_rewards_best_play(variant):
    checker = pytest.importorskip("gymnasium.utils.env_checker")
    from examples.gym_env import ACTIONS, ClockEnv

    env = ClockEnv(cs.Rules.level(3, variant=variant))
    checker.check_env(env, skip_render_check=True)
    (_, info), total, over = env.reset(seed=0), 0, False
    while not over:
        move = cs.NextRound() if env.game.phase.ended else cs.best_move(env.game)
        assert info["action_mask"][ACTIONS.index(move)]
        observation, reward, over, _, info = env.step(ACTIONS.index(move))
        assert observation in env.observation_space
        total += reward
    assert total == env.game.score == len(of_kind(cs.Placed, env.game))
    assert converse(["-m", "examples.gym_env"], None).startswith("A random agent scored")


def test_the_small_front_end_does_every_chore(tmp_path):
    def run(*lines):
        typed = iter(lines)
        return converse(["-m", "examples.small", tmp_path], lambda _: next(typed, "q"))

    rules = cs.Rules.level(2)
    piles = [event.position.value for event in of_kind(cs.Placed, cs.finish(cs.deal(0, rules)))]
    Profile(tmp_path).new_game(rules, 0)
    assert ui.ENGLISH["refusal.paused"] in run("x", "p", piles[0], "go", *piles[:5])
    assert run(*piles[5:]).endswith("High scores: 42\n")
    Profile(tmp_path).new_game(rules, 61)
    assert "Hint: pile 10." in run("h", 1, "restart", 10, "u", "r")
    session = Profile(tmp_path).session
    assert (session.game.score, session.assisted) == (1, True)


def test_the_plot_shows_simulated_beside_exact_lengths(tmp_path):
    pytest.importorskip("matplotlib")
    from examples import plot_lengths

    (axes,) = plot_lengths.plot(5000).axes
    exact = axes.lines[0].get_ydata()
    assert exact[-1] == pytest.approx(1 / 13)
    assert [bar.get_height() for bar in axes.patches] == pytest.approx(list(exact), abs=0.015)
    converse(["-m", "examples.plot_lengths", tmp_path / "plot.png", "--games", 10], None)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_notebook_runs_and_shows_what_it_says():
    nbclient, nbformat = map(pytest.importorskip, ["nbclient", "nbformat"])
    book = nbclient.execute(nbformat.read(ROOT / "examples" / "tour.ipynb", 4), timeout=300)
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "Pile 9 waits on itself." in printed
    assert re.search(r"Won 7\.[67]\d%", printed)
    assert "You were slow at 7 o'clock, 8 o'clock." in printed
    one, three, five = map(int, re.findall(r"Lives: \d\. Won (\d+)%", printed))
    assert 0 < one < three < five < 100
    assert {"image/svg+xml", "image/png"} <= {
        kind for each in outputs for kind in each.get("data", {})
    }


def test_the_smallest_site_answers_others_while_one_request_waits_for_a_database(monkeypatch):
    client = pytest.importorskip("fastapi.testclient").TestClient
    from examples.web import smallest

    waiting, done = threading.Event(), threading.Event()
    monkeypatch.setattr(
        smallest.games, "handle", lambda _: {"a": waiting.set(), "b": done.wait(20)}
    )
    with client(smallest.app) as site, ThreadPoolExecutor() as pool:
        slow = pool.submit(site.post, "/play")
        waiting.wait(20)
        assert site.get("/").status_code == 200
        done.set()
        assert slow.result().json()["b"]
