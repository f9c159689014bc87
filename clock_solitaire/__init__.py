"""Clock Solitaire as a game of skill: immutable states and pure moves.

>>> import clock_solitaire as cs
>>> game = cs.reveal(cs.deal("demo", cs.Rules.level(3)))
>>> cs.place(game, cs.hint(game)).score
1
"""

import typing as _typing
from importlib import import_module as _import_module

from ._apply import apply
from ._autoplay import best_move, finish, hint, step
from ._cards import Card, Rank, Suit
from ._chance import Dice, new_seed, shuffled
from ._decks.objects import as_card, as_deck
from ._dial import Position
from ._errors import ClockError, DeckError, IllegalMoveError, LoadError, PolicyError
from ._events import (
    Adjusted,
    Chosen,
    Dealt,
    Event,
    Loss,
    Lost,
    Misplaced,
    Placed,
    Revealed,
    Rotated,
    Won,
)
from ._history import history, restart, undo
from ._host import adjust, resign, rotate, tick
from ._legal import legal_moves
from ._moves import Adjust, Choose, Move, NextRound, Place, Resign, Reveal, Rotate, Tick
from ._play import choose, deal, next_round, place, reveal
from ._policies.rotation import RandomStart, RotationPolicy, Turn, Upright, Wandering
from ._policies.scoring import Attempt, Points, ScoringPolicy, SpeedBonus, StreakBonus
from ._rules import Rules
from ._state import Game, Phase
from ._variants import Variant
from ._view import Pile, View, peek, view

# The readers and writers are loaded when first used, which keeps this import quick.
if _typing.TYPE_CHECKING:
    from ._decks.files import read_decks
    from ._saves.games import dumps, loads
    from ._saves.wire import from_data, to_data
else:
    _LATER = {
        "read_decks": "._decks.files",
        "dumps": "._saves.games",
        "loads": "._saves.games",
        "from_data": "._saves.wire",
        "to_data": "._saves.wire",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(_LATER[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})


__version__ = "1.1.0"

__all__ = [
    "Adjust",
    "Adjusted",
    "Attempt",
    "Card",
    "Choose",
    "Chosen",
    "ClockError",
    "Dealt",
    "DeckError",
    "Dice",
    "Event",
    "Game",
    "IllegalMoveError",
    "LoadError",
    "Loss",
    "Lost",
    "Misplaced",
    "Move",
    "NextRound",
    "Phase",
    "Pile",
    "Place",
    "Placed",
    "Points",
    "PolicyError",
    "Position",
    "RandomStart",
    "Rank",
    "Resign",
    "Reveal",
    "Revealed",
    "Rotate",
    "Rotated",
    "RotationPolicy",
    "Rules",
    "ScoringPolicy",
    "SpeedBonus",
    "StreakBonus",
    "Suit",
    "Tick",
    "Turn",
    "Upright",
    "Variant",
    "View",
    "Wandering",
    "Won",
    "adjust",
    "apply",
    "as_card",
    "as_deck",
    "best_move",
    "choose",
    "deal",
    "dumps",
    "finish",
    "from_data",
    "hint",
    "history",
    "legal_moves",
    "loads",
    "new_seed",
    "next_round",
    "peek",
    "place",
    "read_decks",
    "resign",
    "restart",
    "reveal",
    "rotate",
    "shuffled",
    "step",
    "tick",
    "to_data",
    "undo",
    "view",
]
