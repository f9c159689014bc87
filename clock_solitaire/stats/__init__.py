"""A player's statistics and high scores.

Every figure is worked out from a list of results, one for each deal, so no two
figures can disagree.
"""

from ._results import Result
from ._stats import Stats

__all__ = ["Result", "Stats"]
