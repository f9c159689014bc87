"""Clock Solitaire as a game of skill: immutable states and pure moves.

>>> import clock_solitaire as cs
>>> game = cs.reveal(cs.deal(61, cs.Rules.level(1)))
>>> game.card  # A jack belongs at eleven o'clock.
<Card JD>
>>> cs.place(game, cs.Position(11))
<Game round=1 phase=REVEAL score=1>

Most programs need only these names. Each move gives a new game, and leaves the old one as it was.

=====================  ============================================================================
``Rules``              How a game is played: its level, lives, rounds and policies
``deal(seed, rules)``  Start a ``Game``. For real play, take the seed from ``new_seed()``.
``reveal(game)``       Turn up the next card
``place(game, at)``    Try that card on the pile at a ``Position``: 1 to 12, or 0 for the centre
``rotate(game, n)``    Turn the dial clockwise
``next_round(game)``   Deal again after a win
``view(game)``         What the player may see, as a ``View``
``Phase``              Which move ``game.phase`` is waiting for, or how the round ended
``hint``, ``finish``   The right pile, and the rest of the round played well
``Attempt``            What a scoring policy is told: ``scoring(attempt)`` gives points
``Turn``, ``Dice``     What a rotation policy is told: ``rotation(turn, dice)`` gives steps
``dumps``, ``loads``   A game as JSON text, and back
=====================  ============================================================================

Import a subpackage by name, as in ``from clock_solitaire import ui``.

=====================  ============================================================================
``testing``            Hypothesis strategies, and checks for your own policies, stores and words
``analysis``           Exact odds, simulation, and a review of a player's games
``ui``                 Words, drawings and geometry for a front end
``session``            A clock, hints, undo and redo, in a ``Session`` or an immutable ``Play``
``stats``              High scores and streaks
``profile``            One player's games, statistics and settings, kept safely
``stores``             Where profiles are kept: memory, SQLite or PostgreSQL
``web``                The board for a browser, and the server side that answers it
``notebook``           That board in Jupyter
=====================  ============================================================================
"""

import typing as _typing
from importlib import import_module as _import_module

from ._base.errors import ClockError, DeckError, IllegalMoveError, LoadError, PolicyError
from ._cards.cards import Card, Rank, Suit
from ._cards.decks import as_deck
from ._cards.dial import Position
from ._cards.objects import as_card
from ._cards.shuffle import Dice, new_seed, shuffled
from ._engine.advice import best_move, finish, hint, legal_moves, step
from ._engine.history import attempts, history, restart, undo
from ._engine.moves import Adjust, Choose, Move, NextRound, Place, Resign, Reveal, Rotate, Tick
from ._engine.state import Game, Phase
from ._engine.transitions import (
    adjust,
    apply,
    choose,
    deal,
    next_round,
    place,
    resign,
    reveal,
    rotate,
    tick,
)
from ._engine.views import Pile, View, peek, view
from ._rules.events import (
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
from ._rules.levels import Variant
from ._rules.policies import (
    Attempt,
    Points,
    RandomStart,
    RotationPolicy,
    ScoringPolicy,
    SpeedBonus,
    StreakBonus,
    Turn,
    Upright,
    Wandering,
)
from ._rules.rules import Rules

# The readers and writers are loaded when first used, which keeps this import quick.
if _typing.TYPE_CHECKING:
    from ._cards.deck_files.files import read_decks
    from ._formats.data import from_data, to_data
    from ._formats.level_files import read_level
    from ._play.saves import dumps, loads
else:
    _LATER = {
        "read_decks": "._cards.deck_files.files",
        "read_level": "._formats.level_files",
        "dumps": "._play.saves",
        "loads": "._play.saves",
        "from_data": "._formats.data",
        "to_data": "._formats.data",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(_LATER[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})


__version__ = "2.1.0"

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
    "attempts",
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
    "read_level",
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
