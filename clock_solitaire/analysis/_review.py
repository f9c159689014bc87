"""How well a player read the dial."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

import attrs

import clock_solitaire as cs

from .._play.play import Play
from ..session import Session
from ..session._session import play_of
from . import _findings
from ._findings import CardPlay


@attrs.frozen
class Tries:
    """Some placements, added up."""

    #: How many were right.
    right: int
    #: How many were wrong.
    wrong: int
    #: The mean time from a card coming to hand to its being placed, or None if none was.
    think_time: timedelta | None
    #: How many cards were tried.
    cards: int
    #: How many of those cards were tried on a wrong pile.
    missed: int


@attrs.frozen
class Review:
    """What :func:`review` finds."""

    #: The placements of each rank's cards.
    by_rank: Mapping[cs.Rank, Tries] = attrs.field(hash=False)
    #: Those of the first card after the dial has turned in play. A turn at the deal is not one.
    after_turn: Tries
    #: All the rest.
    otherwise: Tries
    #: The ranks that took clearly longer than those that the player does well.
    slow: tuple[cs.Rank, ...] = ()
    #: The ranks whose cards were clearly more often missed.
    missed: tuple[cs.Rank, ...] = ()
    #: Whether the card after a turn was clearly slower, or more often missed, than the rest. If
    #: so, such cards are left out when the ranks are judged.
    turns_hurt: bool = False
    # What the ranks were judged by, if that is not `by_rank`.
    _judged: Mapping[cs.Rank, Tries] | None = attrs.field(
        default=None, hash=False, repr=False, alias="_judged"
    )


def review(*games: cs.Game | Session) -> Review:
    """Add up the placements of any number of games, and find what the player should practise.

    :func:`clock_solitaire.ui.describe` and :func:`clock_solitaire.ui.review_svg` show the result.
    Pass a session, and the mistakes that were undone count too.

    >>> game = cs.finish(cs.place(cs.reveal(cs.deal(61)), cs.Position(4)))
    >>> analysis.review(game).by_rank[cs.Rank.JACK]
    Tries(right=4, wrong=1, think_time=datetime.timedelta(0), cards=4, missed=1)
    """
    return review_of(map(play_of, games))


def review_of(plays: Iterable[Play]) -> Review:
    cards = [card for play in plays for card in _cards_of(play)]
    after_turn = [card for card in cards if card.after_turn]
    otherwise = [card for card in cards if not card.after_turn]
    totals = Review(_totals_by_rank(cards), _added(after_turn), _added(otherwise))
    if totals.after_turn.right + totals.otherwise.right < _findings.ENOUGH_IN_ALL:
        return totals
    turns_hurt = _findings.turns_hurt(cards)
    judged = otherwise if turns_hurt else cards
    return attrs.evolve(
        totals,
        slow=tuple(sorted(_findings.slow_ranks(_by_rank(judged)))),
        missed=tuple(sorted(_findings.missed_ranks(_by_rank(judged)))),
        turns_hurt=turns_hurt,
        _judged=_totals_by_rank(judged),
    )


def _cards_of(play: Play) -> Iterator[CardPlay]:
    """Each card that was tried. It is after a turn if its first try was."""
    undone = Counter((each.round, each.placed, each.card) for each in play.undone_mistakes)
    attempts = zip(cs.attempts(play.game), _follows_a_turn(play.game), strict=True)
    for _, group in itertools.groupby(attempts, key=lambda pair: (pair[0].round, pair[0].placed)):
        tries = list(group)
        (_, after_turn), (last, _) = tries[0], tries[-1]
        seconds = last.think_time.total_seconds() if last.correct else None
        mistakes = sum(not attempt.correct for attempt, _ in tries)
        mistakes += undone.pop((last.round, last.placed, last.card), 0)
        yield CardPlay(last.card.rank, seconds, mistakes, after_turn)
    for (_, _, card), mistakes in undone.items():  # These were never tried again.
        yield CardPlay(card.rank, None, mistakes, after_turn=False)


def _follows_a_turn(game: cs.Game) -> Iterator[bool]:
    """For each placement, whether the dial has turned in play since a card was last placed."""
    turned = False
    for before, event in itertools.pairwise(game.events):
        if isinstance(event, cs.Placed | cs.Misplaced):
            yield turned
        if isinstance(event, cs.Rotated | cs.Placed):
            turned = isinstance(event, cs.Rotated) and not isinstance(before, cs.Dealt)


def _by_rank(cards: Sequence[CardPlay]) -> dict[cs.Rank, list[CardPlay]]:
    return {rank: [card for card in cards if card.rank is rank] for rank in cs.Rank}


def _totals_by_rank(cards: Sequence[CardPlay]) -> dict[cs.Rank, Tries]:
    return {rank: _added(its_cards) for rank, its_cards in _by_rank(cards).items()}


def _added(cards: Sequence[CardPlay]) -> Tries:
    times = [timedelta(seconds=card.seconds) for card in cards if card.seconds is not None]
    return Tries(
        right=len(times),
        wrong=sum(card.mistakes for card in cards),
        think_time=sum(times, timedelta(0)) / len(times) if times else None,
        cards=len(cards),
        missed=sum(card.mistakes > 0 for card in cards),
    )
