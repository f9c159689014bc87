"""Best play, from what the player can see."""

from ._cards import Rank
from ._checks import check_type
from ._dial import Position
from ._play import choose, place, reveal
from ._refusals import IN_PLAY, require
from ._state import Game, Phase
from ._variants import Variant


def hint(game: Game) -> Position:
    """Give the right pile in phase ``PLACE``, or the best one in ``CHOOSE``.

    The best second chance is the pile with most cards face down, and in Watch
    its bottom card. Of equal piles it gives the earliest hour, so that the
    dial never changes the outcome.

    >>> game = cs.reveal(cs.deal(61))
    >>> cs.hint(game).value == cs.view(game).card.rank
    True
    """
    require(game, "give a hint", Phase.PLACE, Phase.CHOOSE)
    table = game._table
    if game.phase is Phase.PLACE and table.hand:
        return game._dial.position_of(table.hand.rank)
    return game._dial.position_of(max(Rank, key=lambda pile: len(table.face_down(pile))))


def step(game: Game) -> Game:
    """Make the best next move of this round.

    >>> cs.step(cs.step(cs.deal("demo"))).score
    1

    :raises IllegalMoveError: If the round has ended.
    """
    require(game, "play on", *IN_PLAY)
    match game.phase:
        case Phase.REVEAL:
            return reveal(game)
        case Phase.PLACE:
            return place(game, hint(game))
        case _:
            return choose(game, hint(game), -1 if game.rules.variant is Variant.WATCH else 0)


def finish(game: Game) -> Game:
    """Make the best moves until the round ends. If it has ended, make none.

    >>> cs.finish(cs.deal(61))
    <Game round=1 phase=WON score=52>
    """
    check_type("game", game, Game)
    while not game.phase.ended:
        game = step(game)
    return game
