"""Decks and whole games computed by an independent model. These must never change."""

import json

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis

from ..helpers import DATA, in_round, of_kind


def vectors(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def state(game):
    seen = cs.view(game)
    return [
        seen.phase.name,
        seen.card and str(seen.card),
        seen.twelve.value,
        seen.score,
        seen.round,
    ]


@pytest.mark.parametrize("vector", vectors("deals.jsonl"))
def test_a_seed_gives_its_deck(vector):
    deck = cs.shuffled(vector["seed"], vector["round"], winnable=vector["winnable"])
    assert " ".join(map(str, deck)) == vector["deck"]
    revealed = of_kind(cs.Revealed, cs.finish(cs.deal("unused", deck=deck)))
    solution = analysis.solve(deck)
    assert len(revealed) == solution.exposed == vector["exposed"]
    assert str(revealed[-1].card) == str(solution.last) == vector["last"]


@pytest.mark.parametrize("vector", vectors("drills.jsonl"))
def test_a_seed_gives_its_drill(vector):
    rules = cs.Rules(drill=vector["drill"], cards=vector["cards"])
    game = in_round(vector["round"], rules, vector["seed"])
    assert cs.peek(game) == cs.peek(cs.deal("unused", deck=vector["deck"]))


@pytest.mark.parametrize("vector", vectors("games.jsonl"), ids=lambda vector: vector["seed"])
def test_a_recorded_game_plays_the_same(vector):
    rules = cs.Rules.level(vector["level"], variant=vector["variant"], winnable=vector["winnable"])
    game = cs.deal(vector["seed"], rules)
    assert state(game) == vector["start"]
    for (move, *arguments), expected in vector["steps"]:
        if move in ("place", "choose"):
            arguments[0] = cs.Position(arguments[0])
        game = getattr(cs, move)(game, *arguments)
        assert state(game) == expected
