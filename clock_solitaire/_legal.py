"""What the player may do."""

from ._checks import wrong_type
from ._dial import Position
from ._moves import Choose, Move, NextRound, Place, Reveal
from ._state import Game, Phase
from ._variants import SECOND_CHANCES
from ._view import View, view

_ALWAYS_THE_SAME: dict[Phase, tuple[Move, ...]] = {
    Phase.REVEAL: (Reveal(),),
    Phase.PLACE: tuple(map(Place, Position)),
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
    if game_or_view.phase is not Phase.CHOOSE:
        return _ALWAYS_THE_SAME[game_or_view.phase]
    seen = view(game_or_view) if isinstance(game_or_view, Game) else game_or_view
    return tuple(
        Choose(pile.position, depth)
        for pile in seen.piles
        for depth in SECOND_CHANCES[seen.variant].depths(pile.face_down)
    )
