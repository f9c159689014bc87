"""Best play, from what the player can see."""

from ._cards import Rank
from ._checks import check_type
from ._dial import SEATS, Position
from ._moves import choose, place, refusal, reveal
from ._rules import Variant
from ._state import Game, Phase


def hint(game: Game) -> Position:
    """Give the right pile in phase ``PLACE``, or the best one in ``CHOOSE``.

    The best second chance is the pile with most cards face down, and in Watch
    its bottom card. Of equal piles it gives the earliest hour, so that the
    dial never changes the outcome.

    >>> game = cs.reveal(cs.deal(61))
    >>> cs.hint(game).value == cs.view(game).card.rank
    True
    """
    check_type("game", game, Game)
    seats = SEATS[game._tally.turn]
    if game.phase is Phase.CHOOSE:
        return seats[max(Rank, key=lambda pile: game._left[pile])]
    if game._hand is None:
        raise refusal(game, "give a hint")
    return seats[game._hand.card.rank]


def step(game: Game) -> Game:
    """Make the best next move of this round.

    >>> cs.step(cs.step(cs.deal("demo"))).score
    1

    :raises IllegalMoveError: If the round has ended.
    """
    check_type("game", game, Game)
    match game.phase:
        case Phase.REVEAL:
            return reveal(game)
        case Phase.PLACE:
            return place(game, hint(game))
        case Phase.CHOOSE:
            return choose(game, hint(game), -1 if game.rules.variant is Variant.WATCH else 0)
        case _:
            raise refusal(game, "play on")


def finish(game: Game) -> Game:
    """Make the best moves until the round ends. If it has ended, make none.

    >>> cs.finish(cs.deal(61))
    <Game round=1 phase=WON score=52>
    """
    check_type("game", game, Game)
    while not game.phase.ended:
        game = step(game)
    return game
