"""Whether a game is won, lost or left. The results and the lists of games both go by this."""

from typing import NamedTuple

import clock_solitaire as cs


class Outcome(NamedTuple):
    rounds: int | None  # How many the rules ask for.
    rounds_won: int
    round: int
    ended: bool  # Whether that round has ended.

    @classmethod
    def of(cls, rounds: int | None, round: int, phase: cs.Phase) -> "Outcome":
        return cls(rounds, round if phase is cs.Phase.WON else round - 1, round, phase.ended)

    @property
    def won(self) -> bool:
        return self.rounds_won >= (self.rounds or 1)

    @property
    def lost(self) -> bool:
        return self.ended and not self.won and self.round > self.rounds_won

    @property
    def finished(self) -> bool:
        return self.ended or self.won

    @property
    def is_decided(self) -> bool:
        """Otherwise the game was left: in a round, or at a won round with more to come."""
        return self.won or self.lost
