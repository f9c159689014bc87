"""What a new player is dealt, and what they are offered next."""

import itertools

import clock_solitaire as cs

from .._rules.rules import level_of
from ..analysis import solve


def first_seed(seed: str) -> str:
    """A seed made from that one, whose first round can be won under any rules."""
    seeds = itertools.chain([seed], (f"{seed}{number}" for number in itertools.count(1)))
    return next(each for each in seeds if solve(cs.deal(each)).won)


def next_step(rules: cs.Rules) -> cs.Rules | None:
    """After a win at a standard level: level 2 with practice, then level 2, then level 3."""
    level, practice = level_of(rules), rules.labels > {12}
    if level is None or (level == 3 and not practice):
        return None
    if rules != cs.Rules.level(
        level, practice=practice, variant=rules.variant, winnable=rules.winnable
    ):
        return None
    if level == 1:
        return cs.Rules.level(2, practice=True, variant=rules.variant, winnable=True)
    return cs.Rules.level(level if practice else 3, variant=rules.variant, winnable=True)
