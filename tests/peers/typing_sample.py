"""Documented usage, for type checkers. They must flag just the lines marked "rejected"."""

from datetime import timedelta
from fractions import Fraction
from typing import assert_never, assert_type

import clock_solitaire as cs
from clock_solitaire import analysis, testing, ui
from clock_solitaire.session import Play, Session
from clock_solitaire.stats import Stats


def scoring(attempt: cs.Attempt) -> int:
    return attempt.card.rank if attempt.correct else -5


def rotation(turn: cs.Turn, dice: cs.Dice) -> int:
    return dice.below(12) if turn.placed else 0


def fractional(attempt: cs.Attempt) -> float:
    return 0.5


def accepted() -> None:
    rules = cs.Rules(scoring=scoring, rotation=rotation, labels=range(1, 13), variant="watch")
    cs.Rules(scoring=cs.SpeedBonus(cs.StreakBonus(scoring)), rotation=cs.Wandering(one_in=3))
    assert_type(rules.labels, frozenset[int])
    assert_type(rules.variant, cs.Variant)
    game = cs.reveal(cs.deal(61, cs.Rules.level(3, practice=True), deck=cs.shuffled("demo")))
    game = cs.tick(cs.place(game, cs.Position(4)), timedelta(seconds=1))
    assert_type(cs.loads(cs.dumps(game), rules=rules), cs.Game)
    cs.Rules.level(2, variant="watch", drill=[7], lives=None).then(level=3, labels=range(1, 4))
    assert_type(Play.start(game, 0).act("undo", 1.5), tuple[Play, tuple[cs.Event, ...]])
    assert_type(game.card, cs.Card | None)
    assert_type(analysis.win_chance(game), Fraction)
    assert_type(Stats().record(game).accuracy, float | None)
    assert_type(ui.Layout(800, 600, shape="rows").hit(1, 2), cs.Position | None)
    assert_type(testing.game_in(cs.Phase.WON, before=1), cs.Game)
    for move in cs.legal_moves(cs.view(game)):
        assert_type(cs.apply(game, move), cs.Game)
    cs.next_round(cs.apply(game, cs.NextRound(["AS"])), deck=["AS"])
    with open("decks.txt", "rb") as file:  # noqa: PTH123
        assert_type(next(cs.read_decks(file, order="top-first")), tuple[cs.Card, ...])
    for event in Session(game).pick(cs.hint(game)):
        assert_type(event.points, int)
        match event:
            case cs.Placed(card) | cs.Misplaced(card) | cs.Revealed(card) | cs.Chosen(card):
                assert_type(card, cs.Card)
            case cs.Dealt() | cs.Rotated() | cs.Adjusted() | cs.Won() | cs.Lost():
                assert_type(ui.describe(event, wording={"won": "Bravo"}), str)
            case _:
                assert_never(event)


def refused(game: cs.Game, card: cs.Card) -> None:
    cs.place(game, card.rank)  # rejected
    cs.Place(4)  # rejected
    cs.place(game, 4)  # rejected
    cs.Rules(scoring=fractional)  # rejected
    cs.Rules(rotation=scoring)  # rejected
    cs.Rules.level(2, time_limit=60)  # rejected
    cs.Rules.level(2, livez=3)  # rejected
    cs.Rules().then(livez=3)  # rejected
    cs.Rules().then(lives=3)  # rejected
    cs.Rules().then(card_time=4)  # rejected
    Play.start(game, 0).act("undoo", 1)  # rejected
    cs.to_data(game)  # rejected
    cs.read_decks("", order="top")  # rejected
    game.score = 1  # rejected
