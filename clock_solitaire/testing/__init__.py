"""Tools for testing your own policies, stores and front ends. Needs the ``testing`` extra."""

from importlib.util import find_spec as _find_spec

if _find_spec("hypothesis") is None:
    raise ModuleNotFoundError(
        "clock_solitaire.testing needs Hypothesis: install the 'testing' extra", name="hypothesis"
    )

from ._checker import check_rules
from ._stores import check_store
from ._strategies import cards, decks, game_in, games, moves, rules
from ._wording import check_wording

__all__ = [
    "cards",
    "check_rules",
    "check_store",
    "check_wording",
    "decks",
    "game_in",
    "games",
    "moves",
    "rules",
]
