"""What the player may do, and what is best, from what the player can see."""

from .._base.checks import check_type, wrong_type
from .._cards.cards import Rank
from .._cards.dial import Position
from .._rules.levels import SECOND_CHANCES
from .moves import Choose, Move, NextRound, Place, Reveal
from .state import Game, Phase
from .transitions import IN_PLAY, PLACES, apply, require
from .views import View, view

_ALWAYS_THE_SAME: dict[Phase, tuple[Move, ...]] = {
    Phase.REVEAL: (Reveal(),),
    Phase.PLACE: PLACES,
    Phase.WON: (NextRound(),),
    Phase.LOST: (),
}


def legal_moves(game_or_view: Game | View) -> tuple[Move, ...]:
    """Give the moves that the player may make now, by position and then by depth.

    Depths are counted from the top, so none is negative. A wrong placement is legal.
    A host's move never is, so a server can check a client's move with ``in``.

    >>> game = cs.deal("demo")
    >>> cs.legal_moves(game), len(cs.legal_moves(cs.reveal(game)))
    ((Reveal(),), 13)
    >>> cs.Rotate(1) in cs.legal_moves(game)
    False
    """
    if not isinstance(game_or_view, Game | View):
        raise wrong_type("game_or_view", "a Game or a View", game_or_view)
    if game_or_view.over:
        return ()
    if game_or_view.phase is not Phase.CHOOSE:
        return _ALWAYS_THE_SAME[game_or_view.phase]
    seen = view(game_or_view) if isinstance(game_or_view, Game) else game_or_view
    return tuple(
        Choose(pile.position, depth)
        for pile in seen.piles
        for depth in SECOND_CHANCES[seen.variant].depths(pile.face_down)
    )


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
        return game._table.dial.positions[table.hand.rank]
    return game._table.dial.positions[max(Rank, key=lambda pile: len(table.face_down(pile)))]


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
