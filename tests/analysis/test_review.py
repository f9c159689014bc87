"""Attempts, and the review that is made from them."""

import contextlib
import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis, testing, ui
from clock_solitaire.analysis import Habit
from clock_solitaire.analysis._playtest import play_game
from clock_solitaire.session import Session
from examples.german import GERMAN

from ..helpers import SECOND, english_in, misplace, refused, steps
from .players import Person, pile_by

STEPS = st.sampled_from([1, 2, 9, 104, "undo"]) | testing.moves()


@given(testing.rules(), st.integers(0, 99), st.lists(STEPS, max_size=25))
def test_the_attempts_are_what_a_recording_policy_saw(rules, seed, script):
    saw = []

    def recording(attempt):
        saw.append(attrs.astuple(attempt, recurse=False))
        return rules.scoring(attempt)

    game = cs.deal(seed, attrs.evolve(rules, scoring=recording))
    for step in script:
        with contextlib.suppress(cs.IllegalMoveError, cs.DeckError):
            if step == "undo":
                game = cs.undo(game)
                del saw[sum(isinstance(move, cs.Place) for move in game.moves) :]
            elif isinstance(step, int):
                for _ in range(step):
                    game = cs.next_round(game) if game.phase is cs.Phase.WON else cs.step(game)
            else:
                game = cs.apply(game, step)
    assert [attrs.astuple(each, recurse=False) for each in cs.attempts(game)] == saw


def played(hard=(), rules=cs.Rules.level(3), cards=52, seed=61):
    """By a player who is slow and wrong on some hours."""
    game = cs.deal(seed, rules)
    for _ in range(cards):
        game = cs.reveal(game)
        is_hard = cs.view(game).card.rank in hard
        game = cs.tick(game, (4 if is_hard else 1) * SECOND)
        game = cs.step(misplace(game) if is_hard else game)
    return game


def marked(svg, kind):
    return re.findall(rf'data-rank="(\d+)"[^>]* data-{kind}', svg)


def test_a_player_who_is_slow_and_wrong_on_two_hours_is_told_those_two():
    review = analysis.review(played({5, 8}))
    assert review.by_rank[cs.Rank.FIVE] == analysis.Tries(4, 4, 4 * SECOND, cards=4, missed=4)
    words, svg = ui.describe(review), ui.review_svg(review)
    assert "slow at 5 o'clock, 8 o'clock.\nYou often missed 5 o'clock, 8 o'clock." in words
    assert marked(svg, "slow") == marked(svg, "missed") == ["5", "8"]


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (cs.deal(61), "too few"),
        (played({11, 4}, cards=12), "too few"),
        (played(), "No hour stands out"),
        (play_game(61, cs.Rules.level(3), Person(noise=0, slips=1)), "No hour stands out"),
        (cs.finish(misplace(cs.reveal(cs.deal(61)))), "No hour stands out"),
    ],
)
def test_nothing_is_concluded_from_a_few_cards_one_slip_or_even_play(game, said):
    review = analysis.review(game)
    assert said in ui.describe(review)
    assert marked(ui.review_svg(review), "(?:slow|missed)") == []


def test_only_the_first_card_after_a_turn_in_play_counts_as_after_it():
    game = steps(cs.deal(61, cs.Rules.level(2)), 3)  # The dial turned at the deal.
    game = cs.rotate(game, 2)
    game = steps(misplace(cs.tick(game, 3 * SECOND)), 3)
    review = analysis.review(game)
    assert (review.after_turn, review.otherwise) == (
        analysis.Tries(1, 1, 3 * SECOND, cards=1, missed=1),
        analysis.Tries(2, 0, 0 * SECOND, cards=2, missed=0),
    )


def test_a_card_that_was_missed_before_the_turn_is_not_blamed_on_it():
    rules = cs.Rules(mistake_rotation=cs.Wandering(1))
    review = analysis.review(cs.step(misplace(misplace(cs.reveal(cs.deal(61, rules))))))
    assert (review.after_turn.cards, review.otherwise.wrong, review.otherwise.missed) == (0, 2, 1)


def test_what_a_turn_cost_is_told_only_if_the_dial_turned_often_enough():
    assert "after a turn" not in ui.describe(analysis.review(played(rules=cs.Rules.level(2))))
    assert "Just after a turn: 1.0 s a card, and 0% missed." in ui.describe(
        analysis.review(played())
    )


def test_games_add_up_and_the_review_can_be_translated():
    review = analysis.review(played({13}), played({13}, cs.Rules(winnable=True), seed=1))
    assert review.by_rank[cs.Rank.KING].wrong == 8
    drawn = re.findall(">([^<]+)<", ui.review_svg(review, wording=GERMAN))
    assert not english_in([ui.describe(review, wording=GERMAN), *drawn])
    with refused(TypeError, "Game"):
        analysis.review([played()])


def with_mistakes(habit, *, undo, cards=52):
    """A session in which each card goes first where the habit takes it."""
    session, turn = Session(cs.deal(61, cs.Rules.level(3)), clock=lambda: 0), 0
    for _ in range(cards):
        pile, right = pile_by(habit, cs.view(session.game), turn), cs.hint(session.game)
        if pile is not right:
            session.pick(pile)
            if undo:
                session.undo()
        turn = sum(event.steps for event in session.pick(right) if isinstance(event, cs.Rotated))
    return session


@pytest.mark.parametrize("habit", Habit)
def test_mistakes_that_were_undone_show_a_habit_as_well_as_those_that_were_not(habit):
    kept, undone = (analysis.review(with_mistakes(habit, undo=undo)) for undo in (False, True))
    assert undone.habit is kept.habit is habit
    assert ui.describe(undone) == ui.describe(kept)


def test_a_card_whose_only_try_was_undone_still_counts_as_after_its_turn():
    session = Session(cs.rotate(cs.reveal(cs.deal(61)), 2))
    session.pick(cs.Position.CENTER)
    session.undo()
    assert analysis.review(session).after_turn == analysis.Tries(0, 1, None, cards=1, missed=1)


def test_a_clear_habit_is_named_in_a_game_too_short_to_judge_the_hours():
    words = ui.describe(analysis.review(with_mistakes(Habit.ONE_SHORT, undo=False, cards=13)))
    assert (ui.ENGLISH["review.habit.one_short"] in words, "too few" in words) == (True, True)


@pytest.mark.parametrize("habit", Habit)
def test_the_picture_names_a_habit_and_says_that_it_leaves_out_its_misses(habit):
    review = analysis.review(with_mistakes(habit, undo=False))
    svg = ui.review_svg(review)
    assert f">{ui.say(f'review.label.{habit.value}')}<" in svg
    assert ("Not counting this habit" in svg, "\u00d7" in svg) == (True, False)
    assert not english_in(re.findall(">([^<]+)<", ui.review_svg(review, wording=GERMAN)))
