"""Hypothesis strategies."""

import itertools
from collections.abc import Iterator
from datetime import timedelta
from typing import TypeAlias

from hypothesis import strategies as st

import clock_solitaire as cs

from .._checks import check_type
from ._examples import check_reachable, reachable

_PACK = [cs.Card(rank, suit) for suit in cs.Suit for rank in cs.Rank]
_DURATIONS = st.timedeltas(timedelta(0), timedelta(minutes=1))
_POINTS = st.integers(-20, 20)

# A pile to try, steps to turn, or time to pass.
_Detour: TypeAlias = cs.Position | int | timedelta


def cards() -> st.SearchStrategy[cs.Card]:
    """Any of the 52 cards."""
    return st.sampled_from(_PACK)


def decks(*, winnable: bool = False) -> st.SearchStrategy[tuple[cs.Card, ...]]:
    """Whole decks, top first. With *winnable*, only those that win the classic game."""
    check_type("winnable", winnable, bool)
    shuffles = st.integers(0, 2**64).map(lambda seed: cs.shuffled(seed, winnable=winnable))
    return shuffles if winnable else shuffles | st.permutations(_PACK).map(tuple)


def rules() -> st.SearchStrategy[cs.Rules]:
    """Rules of every variant, with any labels and any built-in policies."""
    base: st.SearchStrategy[cs.ScoringPolicy] = st.builds(
        cs.Points, _POINTS, _POINTS, st.none() | _POINTS
    )
    streak = st.builds(cs.StreakBonus, base, st.integers(1, 10), _POINTS)
    speed = st.builds(cs.SpeedBonus, base | streak, _DURATIONS, _POINTS)
    wandering = st.builds(cs.Wandering, st.integers(1, 10))
    return st.builds(
        cs.Rules,
        scoring=st.one_of(st.just(cs.Points()), base, streak, speed),
        rotation=st.one_of(st.just(cs.Upright()), st.just(cs.RandomStart()), wandering),
        labels=st.just(frozenset({12})) | st.frozensets(st.integers(1, 12)),
        variant=st.sampled_from(cs.Variant),
        winnable=st.sampled_from([False, False, False, True]),
    )


def games(
    rules: cs.Rules | None = None, *, phase: cs.Phase | None = None
) -> st.SearchStrategy[cs.Game]:
    """Games in round one or two, after wrong placements, turns, ticks and any second chance.

    >>> from hypothesis import given
    >>> @given(testing.games(phase=cs.Phase.PLACE))
    ... def test_a_card_is_in_hand(game):
    ...     assert cs.view(game).card is not None
    >>> test_a_card_is_in_hand()

    :param rules: Use these, instead of drawing from :func:`rules`.
    :param phase: Give only games in this phase.
    :raises ValueError: If *rules* never lead to *phase*.
    """
    if phase is not None:
        check_type("phase", phase, cs.Phase)
    if rules is not None:
        check_reachable(phase or cs.Phase.REVEAL, rules)
    return _games(rules, phase)


@st.composite
def _games(draw: st.DrawFn, given: cs.Rules | None, wanted: cs.Phase | None) -> cs.Game:
    chosen = given or draw(rules().filter(lambda each: reachable(wanted or cs.Phase.PLACE, each)))
    phase = wanted or draw(st.sampled_from([each for each in cs.Phase if reachable(each, chosen)]))
    detour = st.one_of(st.sampled_from(cs.Position), st.integers(-11, 11), _DURATIONS)
    detours = draw(st.dictionaries(st.integers(0, 120), detour, max_size=12))
    pick = draw(st.none() | st.integers(0, 47))
    playouts = (
        [game for game in _play(cs.deal(seed, chosen), detours, pick) if game.phase is phase]
        for seed in itertools.count(draw(st.integers(0, 2**64)))
    )
    candidates = next(filter(None, playouts))
    return candidates[draw(st.integers(0, len(candidates) - 1))]


def _play(game: cs.Game, detours: dict[int, _Detour], pick: int | None) -> Iterator[cs.Game]:
    for move in itertools.count():
        yield game
        if game.phase is cs.Phase.LOST or (game.phase is cs.Phase.WON and game.round == 2):
            return
        game = _move(game, detours.get(move), pick)


def _move(game: cs.Game, detour: _Detour | None, pick: int | None) -> cs.Game:
    match game.phase, detour:
        case cs.Phase.WON, _:
            return cs.next_round(game)
        case _, timedelta() as duration:
            return cs.tick(game, duration)
        case _, int(steps):
            return cs.rotate(game, steps)
        case cs.Phase.PLACE, cs.Position() as position:
            return cs.place(game, position)
        case cs.Phase.CHOOSE, _ if pick is not None:
            return _choose_any(game, pick)
        case _:
            return cs.step(game)


def _choose_any(game: cs.Game, pick: int) -> cs.Game:
    """Take one of the legal second chances, good or bad."""
    deepest = 4 if game.rules.variant is cs.Variant.WATCH else 1
    options = [
        (pile.position, depth)
        for pile in cs.view(game).piles
        for depth in range(min(pile.face_down, deepest))
    ]
    return cs.choose(game, *options[pick % len(options)])
