"""Putting questions to a game's policies, and acting on their answers."""

from ._cards import Card
from ._causes import PolicyRotation
from ._chance import Dice
from ._dial import Position, drop_full_circles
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
    wins_round = correct and table.all_turned_up()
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


def maybe_rotate(game: Game) -> Game:
    """Let the rotation policy turn the dial, after a deal or a right placement."""
    round = game._round
    dice = Dice._for(round.seed, f"turn/{round.number}/{game._tally.placed}")
    return _rotate_as_told(game, "rotation", round.rules.rotation, dice)


def maybe_rotate_for_mistake(game: Game) -> Game:
    """Let the mistake policy turn the dial, after a wrong placement."""
    dice = Dice._for(game.seed, f"mistake/{game._tally.mistakes}")
    return _rotate_as_told(game, "mistake_rotation", game.rules.mistake_rotation, dice)


def _rotate_as_told(game: Game, name: str, policy: RotationPolicy, dice: Dice) -> Game:
    score, streak, placed, mistakes = game._tally
    turn = Turn(game.round, placed, game.elapsed, score, streak, mistakes, game._dial.twelve)
    steps = whole_number(policy(turn, dice), name)
    if steps % 12 == 0:
        return game
    return game._after(PolicyRotation(drop_full_circles(steps)), dial=game._dial.turned(steps))
