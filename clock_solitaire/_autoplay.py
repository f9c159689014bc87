"""Best play, from what the player can see."""

from ._apply import apply
from ._cards import Rank
from ._checks import check_type
from ._dial import Position
from ._legal import legal_moves
from ._moves import Choose, Move, Place, Reveal
from ._refusals import IN_PLAY, require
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
    require(game, "give a hint", Phase.PLACE, Phase.CHOOSE)
    table = game._table
    if game.phase is Phase.PLACE and table.hand:
        return game._dial.position_of(table.hand.rank)
    return game._dial.position_of(max(Rank, key=lambda pile: len(table.face_down(pile))))


def best_move(game: Game) -> Move:
    """Give the move that :func:`step` would make. It is one of the :func:`legal_moves`.

    >>> cs.best_move(cs.reveal(cs.deal(61)))
    Place(position=<Position.ELEVEN: 11>)

    :raises IllegalMoveError: If the round has ended.
    """
    require(game, "play on", *IN_PLAY)
    if game.phase is Phase.REVEAL:
        return Reveal()
    position = hint(game)
    if game.phase is Phase.PLACE:
        return Place(position)
    choices = [m for m in legal_moves(game) if isinstance(m, Choose) and m.position is position]
    return max(choices, key=lambda choice: choice.depth)


def step(game: Game) -> Game:
    """Make the best next move of this round.

    >>> cs.step(cs.step(cs.deal("demo"))).score
    1

    :raises IllegalMoveError: If the round has ended.
    """
    return apply(game, best_move(game))


def finish(game: Game) -> Game:
    """Make the best moves until the round ends. If it has ended, make none.

    >>> cs.finish(cs.deal(61))
    <Game round=1 phase=WON score=52>
    """
    check_type("game", game, Game)
    while not game.phase.ended:
        game = step(game)
    return game
