"""Ready-made games for tests."""

import itertools

from .. import Game, Phase, Rules, Variant, deal, finish, history
from .._base.checks import as_int, check_type


def game_in(phase: Phase, rules: Rules = Rules(), *, before: int = 0) -> Game:
    """Give a game that best play has brought to *phase*, or that is *before* moves short of it.

    The same arguments always give the same game.

    >>> nearly = testing.game_in(cs.Phase.WON, before=1)
    >>> nearly.phase, cs.step(nearly).phase
    (<Phase.PLACE: 'place'>, <Phase.WON: 'won'>)

    :param before: From 0 to 100.
    :raises ValueError: If these rules never lead to *phase*.
    """
    check_reachable(phase, rules)
    before = as_int("before", before, 0, 100)
    rounds = (history(finish(deal(seed, rules))) for seed in itertools.count())
    return next(
        earlier
        for states in rounds
        for earlier, later in zip(states, states[before:], strict=False)
        if later.phase is phase
    )


def reachable(phase: Phase, rules: Rules) -> bool:
    """Whether best play under *rules* is ever in *phase*."""
    if phase is Phase.CHOOSE:
        return not rules.winnable and rules.variant is not Variant.CLASSIC
    return phase is not Phase.LOST or not rules.winnable


def check_reachable(phase: Phase, rules: Rules) -> None:
    """Refuse a search that would never end."""
    check_type("phase", phase, Phase)
    check_type("rules", rules, Rules)
    if not reachable(phase, rules):
        why = "every deal is winnable" if rules.winnable else "classic play has no second chance"
        raise ValueError(f"these rules never reach {phase.name}: {why}")
