"""The outcome of a deal, exact odds, simulation, playtests, and a review of a player's games."""

from ._drill import drill
from ._habits import Habit
from ._odds import Solution, exposed_distribution, solve, win_chance
from ._playtest import Learner, Playtest, playtest
from ._review import Review, Tries, review
from ._simulate import Simulation, simulate

__all__ = [
    "Habit",
    "Learner",
    "Playtest",
    "Review",
    "Simulation",
    "Solution",
    "Tries",
    "drill",
    "exposed_distribution",
    "playtest",
    "review",
    "simulate",
    "solve",
    "win_chance",
]
