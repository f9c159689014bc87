"""What may be shown. A view lists what is visible, so nothing can leak by default."""

from datetime import timedelta

import attrs

from ._cards import Card, Rank
from ._checks import check_type
from ._dial import SEATS, Position, pile_at
from ._moves import face_down
from ._rules import Variant
from ._state import Game, Phase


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
    #: ``len(game.events)``. Each move raises it, so a server can spot a stale click.
    event_count: int


def view(game: Game) -> View:
    """Give what the player may see.

    >>> seen = cs.view(cs.deal("demo"))
    >>> seen.piles[12]
    Pile(position=<Position.TWELVE: 12>, label=12, face_down=4, face_up=())
    """
    check_type("game", game, Game)
    tally, seats = game._tally, SEATS[game._tally.turn]
    face_up: dict[Rank, tuple[Card, ...]] = dict.fromkeys(Rank, ())
    stack = tally.face_up
    while stack:
        card, stack = stack
        face_up[card.rank] = (card, *face_up[card.rank])
    piles = [
        Pile(
            seat, pile.value if pile in game.rules.labels else None, game._left[pile], face_up[pile]
        )
        for pile, seat in seats.items()
    ]
    return View(
        phase=game.phase,
        card=None if game._hand is None else game._hand.card,
        twelve=seats[Rank.QUEEN],
        score=game.score,
        round=game.round,
        elapsed=game.elapsed,
        piles=tuple(sorted(piles, key=lambda pile: pile.position.value)),
        active=seats[tally.active],
        kings=len(face_up[Rank.KING]),
        variant=game.rules.variant,
        event_count=len(game.events),
    )


def peek(game: Game) -> dict[Position, tuple[Card, ...]]:
    """Give every pile's face-down cards, top first.

    This is for tests, and for showing the piles after a loss.

    >>> cs.peek(cs.deal(0))[cs.Position.CENTER]
    (<Card 6H>, <Card 6D>, <Card KD>, <Card 3S>)
    """
    check_type("game", game, Game)
    return {
        position: face_down(game._deal.deck, game._left, pile_at(position, game._tally.turn))
        for position in Position
    }
