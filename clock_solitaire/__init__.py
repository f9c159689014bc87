"""Clock Solitaire as a game of skill: immutable states and pure moves.

>>> import clock_solitaire as cs
>>> game = cs.reveal(cs.deal("demo", cs.Rules.level(3)))
>>> cs.place(game, cs.hint(game)).score
1
"""

from ._autoplay import finish, hint, step
from ._cards import Card, Rank, Suit
from ._chance import Dice, new_seed, shuffled
from ._decks.files import read_decks
from ._decks.objects import as_card, as_deck
from ._dial import Position
from ._errors import ClockError, DeckError, IllegalMoveError, LoadError, PolicyError
from ._events import Chosen, Dealt, Event, Lost, Misplaced, Placed, Revealed, Rotated, Won
from ._history import history, undo
from ._host import rotate, tick
from ._play import choose, deal, next_round, place, reveal
from ._policies.rotation import RandomStart, RotationPolicy, Turn, Upright, Wandering
from ._policies.scoring import Attempt, Points, ScoringPolicy, SpeedBonus, StreakBonus
from ._rules import Rules
from ._saves.games import dumps, loads
from ._saves.wire import to_data
from ._state import Game, Phase
from ._variants import Variant
from ._view import Pile, View, peek, view

__version__ = "1.0.0"

__all__ = [
    "Attempt",
    "Card",
    "Chosen",
    "ClockError",
    "Dealt",
    "DeckError",
    "Dice",
    "Event",
    "Game",
    "IllegalMoveError",
    "LoadError",
    "Lost",
    "Misplaced",
    "Phase",
    "Pile",
    "Placed",
    "Points",
    "PolicyError",
    "Position",
    "RandomStart",
    "Rank",
    "Revealed",
    "Rotated",
    "RotationPolicy",
    "Rules",
    "ScoringPolicy",
    "SpeedBonus",
    "StreakBonus",
    "Suit",
    "Turn",
    "Upright",
    "Variant",
    "View",
    "Wandering",
    "Won",
    "as_card",
    "as_deck",
    "choose",
    "deal",
    "dumps",
    "finish",
    "hint",
    "history",
    "loads",
    "new_seed",
    "next_round",
    "peek",
    "place",
    "read_decks",
    "reveal",
    "rotate",
    "shuffled",
    "step",
    "tick",
    "to_data",
    "undo",
    "view",
]
