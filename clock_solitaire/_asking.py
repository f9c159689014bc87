"""Putting questions to a game's policies, and acting on their answers."""

from ._cards import Card
from ._causes import PolicyTurn
from ._chance import Dice
from ._dial import drop_whole_turns
from ._policies.contract import whole_number
from ._policies.rotation import Turn
from ._policies.scoring import Attempt
from ._state import Game


def points_for(game: Game, card: Card, *, correct: bool) -> int:
    """Ask the scoring policy what it is worth to place *card*, which is in hand."""
    table = game._table
    attempt = Attempt(
        card=card,
        correct=correct,
        streak=game._tally.streak,
        round=game.round,
        think_time=game.elapsed - table.held_since,
        wins_round=correct and not any(table.piles),
    )
    return whole_number(game.rules.scoring(attempt), "scoring")


def maybe_turn(game: Game) -> Game:
    """Let the rotation policy turn the dial."""
    placed = game._tally.placed
    dice = Dice._for(game.seed, f"turn/{game.round}/{placed}")
    answer = game.rules.rotation(Turn(game.round, placed, game.elapsed), dice)
    if steps := drop_whole_turns(whole_number(answer, "rotation")):
        return game._after(PolicyTurn(steps), dial=game._dial.turned(steps))
    return game
