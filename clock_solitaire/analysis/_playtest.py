"""Whole games, played by a model of a person."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TypeAlias

from .. import (
    Dice,
    Event,
    Game,
    Phase,
    PolicyError,
    Position,
    Rules,
    View,
    deal,
    next_round,
    place,
    reveal,
    step,
    tick,
    view,
)

Player: TypeAlias = Callable[[View, Sequence[Event], Dice], tuple[Position, timedelta]]

_MOST_TRIES = 1000  # For one card. A blind guesser needs more for one card in 10**34.


def play_game(seed: str | int, rules: Rules, player: Player) -> Game:
    """Let *player* play until the game is over, or for one round if the rules have no end."""
    game = deal(seed, rules)
    told = 0  # How many events the player has been given.
    tries = 0  # How many it has made with the card in hand.
    while not game.over:
        if game.phase is Phase.PLACE:
            if tries == _MOST_TRIES:
                raise PolicyError(
                    f"the player tried {_MOST_TRIES:,} wrong piles for one card: "
                    "it must sometimes find the right one"
                )
            seen = view(game)
            dice = Dice._for(game.seed, f"try/{seen.round}/{seen.placed}/{tries}")
            position, time = _checked(player(seen, game.events[told:], dice))
            told, tries = seen.event_count, tries + 1
            game = tick(game, time)
            if not game.over:  # Time can run out before the card lands.
                game = place(game, position)
        elif game.phase is Phase.REVEAL:
            game, tries = reveal(game), 0
        elif game.phase is Phase.CHOOSE:
            game, tries = step(game), 0
        elif rules.rounds is None:
            break
        else:
            game = next_round(game)
    return game


def _checked(answer: object) -> tuple[Position, timedelta]:
    """Refuse an answer that is not a position and a time."""
    match answer:
        case (Position() as position, timedelta() as time):
            if time < timedelta(0):
                raise PolicyError("a player must give a time of zero or more")
            return position, time
        case (first, second):
            found = f"{type(first).__name__} and {type(second).__name__}"
        case _:
            found = type(answer).__name__
    raise PolicyError(f"a player must give a Position and a timedelta, not {found}")
