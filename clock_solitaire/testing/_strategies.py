"""Hypothesis strategies, and ready-made games for tests."""

import itertools
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import attrs
from hypothesis import strategies as st

import clock_solitaire as cs

from .._base.checks import as_int, check_type
from .._cards.cards import PACK
from .._rules.rules import can_be_blocked, described_rounds, king_can_come_early

_DURATIONS = st.timedeltas(timedelta(0), timedelta(minutes=1))
_POINTS = st.integers(-20, 20)

# A round takes two moves for each card. Best play is last in each phase this many before its end.
_MOVES_SHORT = {
    cs.Phase.WON: 0,
    cs.Phase.PLACE: 1,
    cs.Phase.REVEAL: 2,
    cs.Phase.LOST: 2,
    cs.Phase.CHOOSE: 3,
}


def cards() -> st.SearchStrategy[cs.Card]:
    """Any of the 52 cards."""
    return st.sampled_from(PACK)


def decks(*, winnable: bool = False) -> st.SearchStrategy[tuple[cs.Card, ...]]:
    """Whole decks, top first. With *winnable*, only those that win the classic game."""
    check_type("winnable", winnable, bool)
    shuffles = st.integers(0, 2**64).map(lambda seed: cs.shuffled(seed, winnable=winnable))
    return shuffles if winnable else shuffles | st.permutations(PACK).map(tuple)


def rules() -> st.SearchStrategy[cs.Rules]:
    """Rules of every variant, with the built-in policies, any other fields, and later rounds."""
    base: st.SearchStrategy[cs.ScoringPolicy] = st.builds(
        cs.Points, _POINTS, _POINTS, st.none() | _POINTS
    )
    streak = st.builds(cs.StreakBonus, base, st.integers(1, 10), _POINTS)
    speed = st.builds(cs.SpeedBonus, base | streak, _DURATIONS, _POINTS)
    rotation = st.one_of(
        st.just(cs.Upright()),
        st.just(cs.RandomStart()),
        st.builds(cs.Wandering, st.integers(1, 10)),
    )
    scoring = st.one_of(st.just(cs.Points()), base, streak, speed)
    labels = st.just(frozenset({12})) | st.frozensets(st.integers(1, 12))
    plain = st.builds(
        cs.Rules,
        scoring=scoring,
        rotation=rotation,
        labels=labels,
        variant=st.sampled_from(cs.Variant),
        winnable=st.sampled_from([False, False, False, True]),
    )
    limited = st.builds(
        attrs.evolve,
        plain,
        mistake_rotation=rotation,
        lives=st.none() | st.integers(1, 5),
        time_limit=st.none() | st.timedeltas(timedelta(seconds=1), timedelta(minutes=5)),
        name=st.none() | st.sampled_from(["Level 4", "Größe <b>&</b> 時計"]),
    )
    card_time = st.none() | st.timedeltas(timedelta(seconds=1), timedelta(minutes=1))
    count = st.integers(1, 52)
    drill = st.frozensets(st.integers(1, 13))
    short = st.builds(attrs.evolve, plain | limited, cards=count, drill=st.none() | drill)
    first = st.builds(
        attrs.evolve,
        st.one_of(plain, limited, short),
        rounds=st.none() | st.integers(1, 3),
        card_time=card_time,
    )
    fields: dict[str, st.SearchStrategy[object]] = {
        "scoring": scoring,
        "rotation": rotation,
        "labels": labels,
        "mistake_rotation": rotation,
        "card_time": card_time,
        "cards": count,
    }
    later = st.lists(st.fixed_dictionaries({}, optional=fields), max_size=2)
    return st.one_of(plain, limited, short, st.builds(_with_later_rounds, first, later))


def _with_later_rounds(rules: cs.Rules, later: list[dict[str, Any]]) -> cs.Rules:
    for changes in later if rules.rounds is None else later[: rules.rounds - 1]:
        rules = rules.then(**changes)
    return rules


def moves() -> st.SearchStrategy[cs.Move]:
    """Moves of every kind, the host's too, whether or not they are legal in any one game.

    A :class:`~clock_solitaire.NextRound` may have a deck, which a drill refuses with ``DeckError``.
    """
    return st.one_of(
        st.just(cs.Reveal()),
        st.builds(cs.Choose, st.sampled_from(cs.Position), st.integers(-4, 3)),
        st.builds(cs.NextRound, st.none() | decks(winnable=True)),
        st.just(cs.Resign()),
        _detours(),
    )


def _detours() -> st.SearchStrategy[cs.Move]:
    return st.one_of(
        st.builds(cs.Place, st.sampled_from(cs.Position)),
        st.builds(cs.Rotate, st.integers(-11, 11)),
        st.builds(cs.Tick, _DURATIONS),
        st.builds(cs.Adjust, _POINTS),
    )


def games(
    rules: cs.Rules | None = None, *, phase: cs.Phase | None = None
) -> st.SearchStrategy[cs.Game]:
    """Games in round one or two, or in any later round that the rules describe.

    Their ``moves`` are of every kind, and not only a player's. So the score may hold points from
    :func:`~clock_solitaire.adjust`, and :func:`~clock_solitaire.rotate` may have turned the dial.
    A policy finds those moves among its ``events`` too.

    >>> from hypothesis import given
    >>> @given(testing.games(phase=cs.Phase.PLACE))
    ... def test_a_card_is_in_hand(game):
    ...     assert game.card is not None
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
    last_round = max(2, len(described_rounds(chosen)))
    earlier_moves = sum(2 * chosen.for_round(n).cards for n in range(1, last_round))
    numbers = st.integers(0, earlier_moves + 16)  # Into the last round.
    detours = draw(st.dictionaries(numbers, _detours(), max_size=12))
    if phase is cs.Phase.LOST:
        detours |= draw(_early_ends(chosen))
    # A short round's deck is made to lose with the best second chance, and may win with another.
    needs_best_pick = phase is cs.Phase.LOST and chosen.cards < 52
    script = _Script(
        detours,
        pick=None if needs_best_pick else draw(st.none() | st.integers(0, 47)),
        next_round=cs.NextRound(None if chosen.drill else draw(st.none() | decks(winnable=True))),
        may_lose=phase is cs.Phase.LOST,
        last_round=last_round,
    )
    playouts = (
        [game for game in script.play(dealt) if game.phase is phase]
        for dealt in deals_towards(phase, chosen, draw(st.integers(0, 2**64)))
    )
    candidates = next(filter(None, playouts))
    return candidates[draw(st.integers(0, len(candidates) - 1))]


@st.composite
def _early_ends(draw: st.DrawFn, rules: cs.Rules) -> dict[int, cs.Move]:
    """Detours that lose the game in one of the ways that the rules allow, or none."""
    ends: list[list[cs.Move]] = [[], [], [cs.Resign()]]
    if rules.time_limit:
        ends += [[cs.Tick(rules.time_limit)]] * 2
    if rules.card_time:
        ends += [[cs.Reveal(), cs.Tick(rules.card_time)]] * 2
    if rules.lives:
        ends += [[cs.Place(cs.Position.CENTER)] * min(2 * rules.lives + 2, 100)] * 2
    return dict(enumerate(draw(st.sampled_from(ends)), draw(st.integers(0, 80))))


@attrs.frozen
class _Script:
    """Best play, with departures from it."""

    detours: dict[int, cs.Move]  # What to do instead, by the number of the move.
    pick: int | None  # Which second chance to take, or None for the best.
    next_round: cs.NextRound
    may_lose: bool  # Whether a detour may lose the game, so that no other phase is reached.
    last_round: int

    def play(self, game: cs.Game) -> Iterator[cs.Game]:
        for number in itertools.count():
            yield game
            if game.over or (game.phase is cs.Phase.WON and game.round == self.last_round):
                return
            game = self._detour(game, number) or cs.apply(game, self._usual_move(game))

    def _detour(self, game: cs.Game, number: int) -> cs.Game | None:
        if number not in self.detours:
            return None
        try:
            after = cs.apply(game, self.detours[number])
        except cs.IllegalMoveError:
            return None
        return after if self.may_lose or after.phase is not cs.Phase.LOST else None

    def _usual_move(self, game: cs.Game) -> cs.Move:
        if game.phase is cs.Phase.WON:
            return self.next_round
        if game.phase is cs.Phase.CHOOSE and self.pick is not None:
            choices = cs.legal_moves(game)
            return choices[self.pick % len(choices)]
        return cs.best_move(game)


def game_in(phase: cs.Phase, rules: cs.Rules = cs.Rules(), *, before: int = 0) -> cs.Game:
    """Give a game that best play has brought to *phase*, or that is *before* moves short of it.

    The same arguments always give the same game.

    >>> nearly = testing.game_in(cs.Phase.WON, before=1)
    >>> nearly.phase, cs.step(nearly).phase
    (<Phase.PLACE: 'place'>, <Phase.WON: 'won'>)

    :param before: From 0 to 100, and no more moves than a round of these rules has.
    :raises ValueError: If these rules never lead to *phase*.
    """
    check_reachable(phase, rules)
    before = as_int("before", before, 0, min(100, 2 * rules.cards - _MOVES_SHORT[phase]))
    rounds = (cs.history(cs.finish(game)) for game in deals_towards(phase, rules))
    return next(
        earlier
        for states in rounds
        for earlier, later in zip(states, states[before:], strict=False)
        if later.phase is phase
    )


def reachable(phase: cs.Phase, rules: cs.Rules) -> bool:
    """Whether best play under *rules* is ever in *phase*."""
    if phase is cs.Phase.CHOOSE:
        return king_can_come_early(rules) and rules.variant is not cs.Variant.CLASSIC
    return phase is not cs.Phase.LOST or can_be_blocked(rules)


def check_reachable(phase: cs.Phase, rules: cs.Rules) -> None:
    """Refuse a search that would never end."""
    check_type("phase", phase, cs.Phase)
    check_type("rules", rules, cs.Rules)
    if not reachable(phase, rules):
        why = "classic play has no second chance"
        if not can_be_blocked(rules):
            why = "every deal is winnable"
        raise ValueError(f"these rules never reach {phase.name}: {why}")


def deals_towards(phase: cs.Phase, rules: cs.Rules, first_seed: int = 0) -> Iterator[cs.Game]:
    """Endless deals, of which best play soon brings one to *phase*."""
    for seed in itertools.count(first_seed):
        yield cs.deal(seed, rules)
        # A shuffle may block a short round only once in many millions.
        if rules.cards < 52 and phase in (cs.Phase.CHOOSE, cs.Phase.LOST):
            variant = rules.variant if phase is cs.Phase.LOST else cs.Variant.CLASSIC
            yield cs.deal(seed, rules, deck=_deck_blocked_after(rules.cards - 1, variant, seed))


def _deck_blocked_after(count: int, variant: cs.Variant, seed: int) -> list[cs.Card]:
    """A deck in which best play of that variant places just so many cards."""
    pack = cs.shuffled(seed)
    kings, aces = (
        [card for card in pack if card.rank is rank] for rank in (cs.Rank.KING, cs.Rank.ACE)
    )
    # With a second chance the kings come first, so it is taken from the aces' pile.
    first, last = ([], kings) if variant is cs.Variant.CLASSIC else (kings, aces)
    others = [card for card in pack if card not in first + last]
    between = count - len(first + last)

    piles: dict[cs.Rank, list[cs.Card]] = {rank: [] for rank in cs.Rank}  # Top card first.
    piles[cs.Rank.KING] += first
    pile = cs.Rank.ACE if first else cs.Rank.KING
    for card in others[:between] + last:
        piles[pile].append(card)
        pile = card.rank
    if variant is cs.Variant.WATCH:  # It takes the bottom card first.
        piles[cs.Rank.ACE].append(piles[cs.Rank.ACE].pop(0))
    for card in others[between:]:
        min(piles.values(), key=len).append(card)
    return [piles[rank][depth] for depth in (3, 2, 1, 0) for rank in cs.Rank]
