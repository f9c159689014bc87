"""What may be shown. A view lists what is visible, so nothing can leak by default."""

from datetime import timedelta

import attrs

from .._base.checks import as_int, check_type
from .._cards.cards import Card, Rank
from .._cards.dial import Position, check_position, facing
from .._rules.variants import Variant
from .events import Loss
from .state import Game, Phase
from .transitions import time_left


@attrs.frozen
class Pile:
    """One pile, as the player sees it."""

    #: Where it is now.
    position: Position
    #: Its hour, or None if that is not marked. The centre has none.
    label: int | None
    #: How many of its cards are face down.
    face_down: int
    #: The cards placed on it, oldest first.
    face_up: tuple[Card, ...]


@attrs.frozen
class View:
    """All that a front end may show: no face-down card, no seed, no future turn."""

    #: What the game is waiting for.
    phase: Phase
    #: The card in hand, if any.
    card: Card | None
    #: Where twelve o'clock is.
    twelve: Position
    #: Points over all rounds.
    score: int
    #: The round, from 1.
    round: int
    #: Time played, over all rounds.
    elapsed: timedelta
    #: The 13 piles, indexed by their position's value, so the centre comes first.
    piles: tuple[Pile, ...]
    #: The pile that the card in hand came from, or else the one last played to,
    #: where the next card will come from.
    active: Position
    #: Kings placed in this round.
    kings: int
    #: The variant being played.
    variant: Variant
    #: ``len(game.events)``. A click raises it, so a server can spot a stale one.
    event_count: int
    #: Wrong placements, over all rounds.
    mistakes: int = 0
    #: Lives left, or None if the rules set no limit.
    lives: int | None = None
    #: Time left for the game or for the card in hand, whichever is less. None is no limit.
    time_left: timedelta | None = None
    #: Whether this round has a second chance that is not yet taken.
    second_chance: bool = False
    #: Why the game was lost, or None if it is not.
    loss: Loss | None = None
    #: Whether the game is lost, or its last round is won.
    over: bool = attrs.Factory(lambda view: view.phase is Phase.LOST, takes_self=True)
    #: Cards placed in this round.
    placed: int = attrs.Factory(lambda view: _count_placed(view.piles), takes_self=True)

    def pile(self, position: Position) -> Pile:
        """Give the pile at *position*."""
        check_position(position)
        return self.piles[position.value]

    def position_of(self, rank: Rank) -> Position:
        """Give the position where cards of *rank* belong now.

        >>> cs.view(cs.rotate(cs.deal("demo"), 2)).position_of(cs.Rank.ACE)
        <Position.THREE: 3>
        """
        return facing(self.twelve.value % 12).positions[Rank(as_int("rank", rank, 1, 13))]

    def _repr_svg_(self) -> str:
        from ..ui import svg  # Here, so that importing the core does not load the drawings.

        return str(svg(self))


def view(game: Game) -> View:
    """Give what the player may see.

    >>> seen = cs.view(cs.deal("demo"))
    >>> seen.piles[12]
    Pile(position=<Position.TWELVE: 12>, label=12, face_down=4, face_up=())
    """
    check_type("game", game, Game)
    rules, table, mistakes = game._round.rules, game._table, game._tally.mistakes
    dial = table.dial
    face_up = table.placed_cards()
    piles = [
        Pile(
            position,
            int(pile) if pile in rules.labels else None,
            len(table.face_down(pile)),
            face_up[pile],
        )
        for position, pile in dial.layout
    ]
    return View(
        phase=game.phase,
        card=table.hand,
        twelve=dial.twelve,
        score=game.score,
        round=game.round,
        elapsed=game.elapsed,
        piles=tuple(piles),
        active=dial.positions[table.active],
        kings=len(face_up[Rank.KING]),
        variant=rules.variant,
        event_count=game._event_count,
        mistakes=mistakes,
        lives=None if rules.lives is None else rules.lives - mistakes,
        time_left=time_left(game),
        second_chance=game._round.second_chance is not None,
        loss=game._round.loss,
        over=game.over,
        placed=game._tally.placed,
    )


def peek(game: Game) -> dict[Position, tuple[Card, ...]]:
    """Give every pile's face-down cards, top first.

    This is for tests, and for showing the piles after a loss.

    >>> cs.peek(cs.deal(0))[cs.Position.CENTER]
    (<Card 6H>, <Card 6D>, <Card KD>, <Card 3S>)
    """
    check_type("game", game, Game)
    return {position: game._table.face_down(pile) for position, pile in game._table.dial.layout}


def _count_placed(piles: tuple[Pile, ...]) -> int:
    return sum(len(pile.face_up) for pile in piles)
