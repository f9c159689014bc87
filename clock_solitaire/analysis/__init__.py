"""The outcome of a deal, exact odds, and simulation."""

from ._odds import exposed_distribution, win_chance
from ._simulate import Simulation, simulate
from ._solve import Solution, solve

__all__ = ["Simulation", "Solution", "exposed_distribution", "simulate", "solve", "win_chance"]
