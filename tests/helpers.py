import re
from datetime import timedelta
from pathlib import Path

import pytest

import clock_solitaire as cs

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SECOND = timedelta(seconds=1)
PACK = tuple(cs.Card(rank, suit) for suit in cs.Suit for rank in cs.Rank)


def raises(kind, message):
    """Expect an error with exactly this message, in which "..." stands for anything."""
    pattern = ".*".join(map(re.escape, message.split("...")))
    return pytest.raises(kind, match=rf"(?s)\A{pattern}\Z")


def steps(game, count):
    for _ in range(count):
        game = cs.step(game)
    return game


def wrong_pile(game):
    return cs.Position((cs.hint(game).value + 1) % 13)


def misplace(game):
    return cs.place(game, wrong_pile(game))


def news(before, after):
    return after.events[len(before.events) :]


def of_kind(kind, game):
    return [event for event in game.events if isinstance(event, kind)]
