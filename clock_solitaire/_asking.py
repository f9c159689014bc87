"""Putting questions to a game's policies, and acting on their answers."""

from ._cards import Card
from ._causes import PolicyTurn
from ._chance import Dice
from ._dial import Position, drop_whole_turns
from ._errors import PolicyError
from ._policies.contract import MAX_DIGITS, can_add, whole_number
from ._policies.rotation import RotationPolicy, Turn
from ._policies.scoring import Attempt
from ._state import Game


def points_for(game: Game, card: Card, position: Position, target: Position) -> int:
    """Ask the scoring policy what it is worth to try *card* at *position*."""
    round, table, elapsed = game._round, game._table, game.elapsed
    score, streak, placed, mistakes = game._tally
    correct = position is target
    think_time = elapsed - table.held_since
    wins_round = correct and not any(table.piles)
    attempt = Attempt(
        card,
        correct,
        streak,
        round.number,
        think_time,
        wins_round,
        position,
        target,
        score,
        placed,
        mistakes,
        elapsed,
    )
    points = whole_number(round.rules.scoring(attempt), "scoring")
    if not can_add(score, points):
        raise PolicyError(f"a scoring policy must keep the score within {MAX_DIGITS:,} digits")
    return points


def maybe_turn(game: Game) -> Game:
    """Let the rotation policy turn the dial, after a deal or a right placement."""
    round = game._round
    dice = Dice._for(round.seed, f"turn/{round.number}/{game._tally.placed}")
    return _turn_as_told(game, round.rules.rotation, dice)


def maybe_turn_for_mistake(game: Game) -> Game:
    """Let the mistake policy turn the dial, after a wrong placement."""
    dice = Dice._for(game.seed, f"mistake/{game._tally.mistakes}")
    return _turn_as_told(game, game.rules.mistake_rotation, dice)


def _turn_as_told(game: Game, policy: RotationPolicy, dice: Dice) -> Game:
    score, streak, placed, mistakes = game._tally
    turn = Turn(game.round, placed, game.elapsed, score, streak, mistakes, game._dial.twelve)
    steps = whole_number(policy(turn, dice), "rotation")
    if steps % 12 == 0:
        return game
    return game._after(PolicyTurn(drop_whole_turns(steps)), dial=game._dial.turned(steps))
