"""From what a review found to a game that practises it."""

import math
from collections.abc import Iterable
from datetime import timedelta

import clock_solitaire as cs

from .._base.checks import check_type
from .._rules.rules import described_rounds
from ._habits import Habit
from ._review import Review, Tries

_CARDS, _WEAK_CARDS = 30, 12  # In the whole drill. Thirty cards take a learner about a minute.
_EVERY_HOUR = frozenset(map(cs.Rank, range(1, 12)))  # Queens and kings need no finding.


def drill(review: Review, rules: cs.Rules) -> cs.Rules | None:
    """Give rules for about a minute's practice of what a review found, or None if it found nothing.

    At least twelve of the drill's cards, and a third of them, are of the weak kind. It keeps the
    marks of *rules*. An upright dial stays upright, unless the drill is for turns. Any other dial
    turns often, so that a pile cannot simply be remembered.

    >>> game = cs.deal(61)
    >>> while not game.phase.ended:  # Each seven is first tried in the centre.
    ...     is_seven = (game := cs.reveal(game)).card.rank == 7
    ...     game = cs.step(cs.place(game, cs.Position(0)) if is_seven else game)
    >>> analysis.drill(analysis.review(game), game.rules).to_data()
    {'rounds': 3, 'cards': 10, 'drill': [7]}

    :param rules: Those that were played. If they change from round to round, pass the round's.
    """
    check_type("review", review, Review)
    check_type("rules", rules, cs.Rules)
    weak = frozenset({*review.slow, *review.missed})
    if not (weak or review.turns_hurt or review.habit):
        return None
    ranks = weak or _EVERY_HOUR
    rounds = math.ceil(_WEAK_CARDS / (4 * len(ranks)))  # A deck has four cards of each rank.
    rotation: cs.RotationPolicy = cs.Upright()
    if _is_about_turns(review):  # The host may have turned a dial that the rules leave upright.
        rotation = cs.Wandering(one_in=1)
    elif not all(map(_is_upright, described_rounds(rules))):
        rotation = cs.Wandering(one_in=2)
    return cs.Rules(
        drill=ranks, cards=_CARDS // rounds, rounds=rounds, labels=rules.labels, rotation=rotation
    )


def measures_turns(before: Review, rules: cs.Rules) -> bool:
    """Whether such a drill is judged by the cards after a turn, and not by its ranks."""
    return rules.drill == _EVERY_HOUR and _is_about_turns(before)


def drilled(review: Review, rules: cs.Rules, *, turns: bool) -> Tries:
    """The placements in a review of the kind that a drill practises."""
    return (
        review.after_turn
        if turns
        else _together(review.by_rank[cs.Rank(each)] for each in rules.drill)
    )


def _together(parts: Iterable[Tries]) -> Tries:
    parts = list(parts)
    timed = sum(each._timed for each in parts)
    time = sum((each.think_time * each._timed for each in parts if each.think_time), timedelta(0))
    return Tries(
        right=sum(each.right for each in parts),
        wrong=sum(each.wrong for each in parts),
        think_time=time / timed if timed else None,
        cards=sum(each.cards for each in parts),
        missed=sum(each.missed for each in parts),
        _timed=timed,
    )


def _is_about_turns(review: Review) -> bool:
    return review.turns_hurt or review.habit is Habit.BEFORE_TURN


def _is_upright(rules: cs.Rules) -> bool:
    return rules.rotation == rules.mistake_rotation == cs.Upright()
