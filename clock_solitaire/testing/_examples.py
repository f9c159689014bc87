"""Ready-made games for tests."""

import itertools
from collections.abc import Iterator

from .. import Card, Game, Phase, Rank, Rules, Variant, deal, finish, history, shuffled
from .._base.checks import as_int, check_type
from .._rules.rules import can_be_blocked, king_can_come_early

# A round takes two moves for each card. Best play is last in each phase this many before its end.
_MOVES_SHORT = {Phase.WON: 0, Phase.PLACE: 1, Phase.REVEAL: 2, Phase.LOST: 2, Phase.CHOOSE: 3}


def game_in(phase: Phase, rules: Rules = Rules(), *, before: int = 0) -> Game:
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
    rounds = (history(finish(game)) for game in deals_towards(phase, rules))
    return next(
        earlier
        for states in rounds
        for earlier, later in zip(states, states[before:], strict=False)
        if later.phase is phase
    )


def reachable(phase: Phase, rules: Rules) -> bool:
    """Whether best play under *rules* is ever in *phase*."""
    if phase is Phase.CHOOSE:
        return king_can_come_early(rules) and rules.variant is not Variant.CLASSIC
    return phase is not Phase.LOST or can_be_blocked(rules)


def check_reachable(phase: Phase, rules: Rules) -> None:
    """Refuse a search that would never end."""
    check_type("phase", phase, Phase)
    check_type("rules", rules, Rules)
    if not reachable(phase, rules):
        why = "classic play has no second chance"
        if not can_be_blocked(rules):
            why = "every deal is winnable"
        raise ValueError(f"these rules never reach {phase.name}: {why}")


def deals_towards(phase: Phase, rules: Rules, first_seed: int = 0) -> Iterator[Game]:
    """Endless deals, of which best play soon brings one to *phase*."""
    for seed in itertools.count(first_seed):
        yield deal(seed, rules)
        # A shuffle may block a short round only once in many millions.
        if rules.cards < 52 and phase in (Phase.CHOOSE, Phase.LOST):
            variant = rules.variant if phase is Phase.LOST else Variant.CLASSIC
            yield deal(seed, rules, deck=_deck_blocked_after(rules.cards - 1, variant, seed))


def _deck_blocked_after(count: int, variant: Variant, seed: int) -> list[Card]:
    """A deck in which best play of that variant places just so many cards."""
    pack = shuffled(seed)
    kings, aces = ([card for card in pack if card.rank is rank] for rank in (Rank.KING, Rank.ACE))
    # With a second chance the kings come first, so it is taken from the aces' pile.
    first, last = ([], kings) if variant is Variant.CLASSIC else (kings, aces)
    others = [card for card in pack if card not in first + last]
    between = count - len(first + last)

    piles: dict[Rank, list[Card]] = {rank: [] for rank in Rank}  # Top card first.
    piles[Rank.KING] += first
    pile = Rank.ACE if first else Rank.KING
    for card in others[:between] + last:
        piles[pile].append(card)
        pile = card.rank
    if variant is Variant.WATCH:  # It takes the bottom card first.
        piles[Rank.ACE].append(piles[Rank.ACE].pop(0))
    for card in others[between:]:
        min(piles.values(), key=len).append(card)
    return [piles[rank][depth] for depth in (3, 2, 1, 0) for rank in Rank]
