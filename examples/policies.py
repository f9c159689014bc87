"""Level 4: a run of one suit pays more, each king turns the dial, and there are three lives.

Play it with ``clock-solitaire --rules examples/policies.py``.
"""

from datetime import timedelta
from itertools import takewhile

import clock_solitaire as cs


def suit_run(attempt: cs.Attempt) -> int:
    """One point, and one more for each card of the same suit that was placed just before."""
    placed = (event.card for event in reversed(attempt.events) if isinstance(event, cs.Placed))
    run = list(takewhile(lambda card: card.suit is attempt.card.suit, placed))
    return 1 + len(run) if attempt.correct else -5


def after_kings(turn: cs.Turn, dice: cs.Dice) -> int:
    """Turn the dial by chance at the start, and after each king."""
    is_king = turn.card is not None and turn.card.rank is cs.Rank.KING
    return 1 + dice.below(11) if turn.fresh_dial or is_king else 0


RULES = cs.Rules(
    name="Level 4",
    scoring=suit_run,
    rotation=after_kings,
    winnable=True,
    lives=3,
    time_limit=timedelta(minutes=5),
)
