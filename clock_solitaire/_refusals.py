"""The errors for a move that is made at the wrong time."""

from ._checks import wrong_type
from ._errors import IllegalMoveError
from ._state import Game, Phase

IN_PLAY = (Phase.REVEAL, Phase.PLACE, Phase.CHOOSE)

_WHAT_NEXT = {
    Phase.REVEAL: "no card is in hand, so call reveal()",
    Phase.PLACE: "a card is in hand, so call place()",
    Phase.CHOOSE: "the second chance is waiting, so call choose()",
    Phase.WON: "the round is won, so call next_round()",
    Phase.LOST: "the game is lost, so call deal() for a new one",
}


def require(game: Game, action: str, *phases: Phase) -> None:
    """Refuse *action* unless *game* is a game in one of these phases."""
    if type(game) is not Game:
        raise wrong_type("game", "a Game", game)
    if game.phase not in phases:
        raise IllegalMoveError(f"cannot {action}: {_WHAT_NEXT[game.phase]}")
