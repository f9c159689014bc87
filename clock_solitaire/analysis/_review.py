"""How well a player read the dial."""

import itertools
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._engine.history import attempts_back, events_of_round, rounds_back
from .._play.extras import UndoneMistake
from .._play.play import Play, as_play, clock_of, extras_of
from ..session import Session
from . import _findings
from ._findings import CardPlay
from ._habits import FirstTry, Habit, habit_of

RECENT_ROUNDS = 3


@attrs.frozen
class Tries:
    """Some placements, added up."""

    #: How many were right.
    right: int
    #: How many were wrong.
    wrong: int
    #: The mean time from a card coming to hand to its being placed, or None if no card has one.
    #: A card has none if the clock waited for it, or if it took over 30 seconds and ten times the
    #: player's median.
    think_time: timedelta | None
    #: How many cards were tried.
    cards: int
    #: How many of those cards were tried on a wrong pile.
    missed: int
    # How many cards have a time.
    _timed: int = attrs.field(default=0, eq=False, repr=False, alias="_timed")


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
    #: Whether the first card after a turn was clearly slower, or more often missed, than the rest.
    #: It is allowed one more second, for the turn itself.
    turns_hurt: bool = False
    #: The one way in which most wrong piles were wrong, if chance would seldom explain it. The
    #: misses that fit it are not blamed on their ranks, or on turns.
    habit: Habit | None = None
    # What the ranks were judged by, if that is not `by_rank`.
    _judged: Mapping[cs.Rank, Tries] | None = attrs.field(
        default=None, hash=False, repr=False, alias="_judged"
    )
    # Whether that leaves out the cards after a turn.
    _without_turns: bool = attrs.field(default=False, repr=False, alias="_without_turns")


def review(*games: cs.Game | Play | Session) -> Review:
    """Add up the placements of any number of games, and find what the player should practise.

    :func:`clock_solitaire.ui.describe` and :func:`clock_solitaire.ui.review_svg` show the result.
    Pass a play or a session, and the mistakes that were undone count too.

    >>> game = cs.finish(cs.place(cs.reveal(cs.deal(61)), cs.Position(4)))
    >>> analysis.review(game).by_rank[cs.Rank.JACK]
    Tries(right=4, wrong=1, think_time=datetime.timedelta(0), cards=4, missed=1)
    """
    return _review_of([card for game in games for card in _cards_of(as_play(game), None)])


def recent_review(play: Play) -> Review:
    """The review of the last few rounds, which costs no more in a longer game."""
    return _review_of(_cards_of(play, RECENT_ROUNDS))


def _review_of(cards: list[CardPlay]) -> Review:
    cards = _findings.with_true_times(cards)
    after_turn = _added([card for card in cards if card.after_turn])
    otherwise = _added([card for card in cards if not card.after_turn])
    habit, judged = _without_habit(cards)
    totals = Review(_totals_by_rank(cards), after_turn, otherwise, habit=habit)
    if after_turn.right + otherwise.right < _findings.ENOUGH_IN_ALL:
        return totals
    turns_hurt = _findings.turns_hurt(judged)
    # Even a harmless wait for each turn would make the hours that came after turns look slow.
    without_turns = _findings.turns_stand_out(judged)
    if without_turns:
        judged = [card for card in judged if not card.after_turn]
    return attrs.evolve(
        totals,
        slow=tuple(sorted(_findings.slow_ranks(_by_rank(judged)))),
        missed=tuple(sorted(_findings.missed_ranks(_by_rank(judged)))),
        turns_hurt=turns_hurt,
        _judged=_totals_by_rank(judged),
        _without_turns=without_turns,
    )


def _without_habit(cards: list[CardPlay]) -> tuple[Habit | None, list[CardPlay]]:
    """The player's habit, and the cards as if the player did not have it.

    Someone who puts every seven on six, and misses little else, has a weak hour and no habit. So
    when a few hours stand out as missed, the habit is looked for and excused only in the others.
    """
    missed = _findings.missed_ranks(_by_rank(cards))
    weak = missed if len(missed) <= _findings.FEW else []
    habit = habit_of([card.first_try for card in cards if card.rank not in weak])
    if habit is None:
        return None, cards
    return habit, [
        card.excused() if card.rank not in weak and card.first_try.fits(habit) else card
        for card in cards
    ]


class _Turning(NamedTuple):
    """How the dial had turned in play when a card was first tried."""

    last_turn: int = 0  # The steps of the round's last turn.
    is_new: bool = False  # Whether no card has been placed since.


def _cards_of(play: Play, rounds: int | None) -> list[CardPlay]:
    """Each card that was tried in the last so many rounds, even if every try of it was undone."""
    ends = list(itertools.islice(rounds_back(play.game), rounds))[::-1]
    made: list[cs.Attempt | UndoneMistake] = []
    for end in ends:
        made += reversed(list(attempts_back(end)))
    made += [each for each in extras_of(play).undone_mistakes if each.round >= ends[0].round]
    tries: dict[tuple[int, int, cs.Card], list[cs.Attempt | UndoneMistake]] = {}
    for each in made:
        tries.setdefault((each.round, each.placed, each.card), []).append(each)
    turnings = {(end.round, at): each for end in ends for at, each in _turnings(end).items()}
    cards = []
    for (round, placed, _), its_tries in tries.items():
        card = _card_play(its_tries, turnings.get((round, placed), _Turning()))
        # Its times cannot show this if its first try was undone, or if it is the only card.
        was_waited_for = clock_of(play).waits and (round, placed) == (1, 0)
        cards.append(card.untimed() if was_waited_for else card)
    return cards


def _card_play(tries: list[cs.Attempt | UndoneMistake], turning: _Turning) -> CardPlay:
    """One card's tries, of which those that were undone come last."""
    wrong = [each for each in tries if each.position is not each.target]
    right = [each for each in tries if each.position is each.target]
    first = (wrong or right)[0]
    return CardPlay(
        FirstTry(first.card.rank, first.position, first.target, turning.last_turn),
        is_placed=bool(right),
        seconds=_seconds(right[0]) if right else None,
        first_seconds=_seconds(first),
        mistakes=len(wrong),
        after_turn=turning.is_new,
    )


def _seconds(tried: cs.Attempt | UndoneMistake) -> float | None:
    return tried.think_time.total_seconds() if isinstance(tried, cs.Attempt) else None


def _turnings(game: cs.Game) -> dict[int, _Turning]:
    """For each card that this round has reached, by the cards placed before it."""
    found: dict[int, _Turning] = {}
    placed, turning = 0, _Turning()
    for before, event in itertools.pairwise(events_of_round(game)):
        match event:
            case cs.Rotated() if not isinstance(before, cs.Dealt):
                turning = _Turning(event.steps, is_new=True)
            case cs.Misplaced():
                found.setdefault(placed, turning)
            case cs.Placed():
                found.setdefault(placed, turning)
                placed, turning = placed + 1, turning._replace(is_new=False)
    found.setdefault(placed, turning)
    return found


def _by_rank(cards: Sequence[CardPlay]) -> dict[cs.Rank, list[CardPlay]]:
    by_rank: dict[cs.Rank, list[CardPlay]] = {rank: [] for rank in cs.Rank}
    for card in cards:
        by_rank[card.rank].append(card)
    return by_rank


def _totals_by_rank(cards: Sequence[CardPlay]) -> dict[cs.Rank, Tries]:
    return {rank: _added(its_cards) for rank, its_cards in _by_rank(cards).items()}


def _added(cards: Sequence[CardPlay]) -> Tries:
    times = [timedelta(seconds=card.seconds) for card in cards if card.seconds is not None]
    return Tries(
        right=sum(card.is_placed for card in cards),
        wrong=sum(card.mistakes for card in cards),
        think_time=sum(times, timedelta(0)) / len(times) if times else None,
        cards=len(cards),
        missed=sum(card.mistakes > 0 for card in cards),
        _timed=len(times),
    )
