import re

import pytest

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import converse, of_kind, pile_for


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


def test_the_policies_example_saves_resumes_and_wins(tmp_path):
    from examples import policies

    path = tmp_path / "game.json"
    path.write_text(cs.dumps(cs.deal(61, policies.RULES)))

    def player(moves):
        def answer(text):
            asked = re.search(r"is at pile (\d+)\. Where does the (\w+)", text)
            return pile_for(asked[2], int(asked[1])) if next(moves, None) else None

        return answer

    first, second = (
        converse(["-m", "examples.policies", path], player(iter(range(1, 27))), ")? ")
        for _ in range(2)
    )
    assert (first + second).count("The dial turns!") == 5
    assert "You win round 1! Score 364." in second
    testing.check_rules(policies.RULES, games=2)


def test_the_plot_shows_simulated_beside_exact_lengths(tmp_path):
    pytest.importorskip("matplotlib")
    from examples import plot_lengths

    (axes,) = plot_lengths.plot(5000).axes
    exact = axes.lines[0].get_ydata()
    assert exact[-1] == pytest.approx(1 / 13)
    assert [bar.get_height() for bar in axes.patches] == pytest.approx(list(exact), abs=0.015)
    converse(["-m", "examples.plot_lengths", tmp_path / "plot.png", "--games", 10], None)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
