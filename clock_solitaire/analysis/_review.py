"""How well a player read the dial."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import timedelta

import attrs

import clock_solitaire as cs


@attrs.frozen
class Tries:
    """Some placements, added up."""

    #: How many were right.
    right: int
    #: How many were wrong.
    wrong: int
    #: The mean time from a card coming to hand to its being placed, or None if none was.
    think_time: timedelta | None


@attrs.frozen
class Review:
    """What :func:`review` finds."""

    #: The placements of each rank's cards.
    by_rank: Mapping[cs.Rank, Tries] = attrs.field(hash=False)
    #: Those of the first card after the dial has turned in play. A turn at the deal is not one.
    after_turn: Tries
    #: All the rest.
    otherwise: Tries


def review(*games: cs.Game) -> Review:
    """Add up the placements of any number of games, by rank and by whether the dial had turned.

    :func:`clock_solitaire.ui.describe` and :func:`clock_solitaire.ui.review_svg` show the result.

    >>> game = cs.finish(cs.place(cs.reveal(cs.deal(61)), cs.Position(4)))
    >>> analysis.review(game).by_rank[cs.Rank.JACK]
    Tries(right=4, wrong=1, think_time=datetime.timedelta(0))
    """
    by_rank: dict[cs.Rank, list[cs.Attempt]] = {rank: [] for rank in cs.Rank}
    by_turn: dict[bool, list[cs.Attempt]] = defaultdict(list)
    for game in games:
        for attempt, turned in zip(cs.attempts(game), _follows_a_turn(game), strict=True):
            by_rank[attempt.card.rank].append(attempt)
            by_turn[turned].append(attempt)
    ranks = {rank: _added(attempts) for rank, attempts in by_rank.items()}
    return Review(ranks, _added(by_turn[True]), _added(by_turn[False]))


def _follows_a_turn(game: cs.Game) -> Iterator[bool]:
    """For each placement, whether the dial has turned in play since a card was last placed."""
    turned = False
    for before, event in itertools.pairwise(game.events):
        if isinstance(event, cs.Placed | cs.Misplaced):
            yield turned
        if isinstance(event, cs.Rotated | cs.Placed):
            turned = isinstance(event, cs.Rotated) and not isinstance(before, cs.Dealt)


def _added(attempts: list[cs.Attempt]) -> Tries:
    times = [attempt.think_time for attempt in attempts if attempt.correct]
    mean = sum(times, timedelta(0)) / len(times) if times else None
    return Tries(len(times), len(attempts) - len(times), mean)
