"""What may be shown. A view lists what is visible, so nothing can leak by default.

A view and its piles are made at every move, and that is quicker without slots.
"""

import functools
from datetime import timedelta

import attrs

from .._base.checks import as_int, check_type
from .._cards.cards import Card, Rank
from .._cards.dial import Position, check_position, facing
from .._rules.events import Loss
from .._rules.levels import Variant
from .state import Game, Phase
from .transitions import time_left

_POSITIONS = tuple(Position)


@attrs.frozen(slots=False)
class Pile:
    """One pile, as the player sees it.

    Attributes:
        position: Where it is now.
        label: Its hour, or None if that is not marked. The centre has none.
        face_down: How many of its cards are face down.
        face_up: The cards placed on it, oldest first.
    """

    position: Position
    label: int | None
    face_down: int
    face_up: tuple[Card, ...]


@attrs.frozen(slots=False)
class View:
    """All that a front end may show: no face-down card, no seed, no future turn.

    Attributes:
        phase: What the game is waiting for.
        card: The card in hand, if any.
        twelve: Where twelve o'clock is.
        score: Points over all rounds.
        round: The round, from 1.
        elapsed: Time played, over all rounds.
        piles: The 13 piles, indexed by their position's value, so the centre comes first.
        active: The pile that the card in hand came from, or else the one last played to, where the
            next card will come from.
        kings: Kings placed in this round.
        variant: The variant being played.
        event_count: ``len(game.events)``. It grows with each move, so it tells views apart.
        mistakes: Wrong placements, over all rounds.
        lives: Lives left, or None if the rules set no limit.
        time_left: Time left for the game or for the card in hand, whichever is less. None is no
            limit.
        second_chance: Whether this round has a second chance that is not yet taken.
        loss: Why the game was lost, or None if it is not.
        over: Whether the game is lost, or its last round is won.
        placed: Cards placed in this round.
        cards: How many must be placed to win this round.
    """

    phase: Phase
    card: Card | None
    twelve: Position
    score: int
    round: int
    elapsed: timedelta
    piles: tuple[Pile, ...]
    active: Position
    kings: int
    variant: Variant
    event_count: int
    mistakes: int
    lives: int | None
    time_left: timedelta | None
    second_chance: bool
    loss: Loss | None
    # A view that an earlier release wrote as data lacks these three.
    over: bool = attrs.Factory(lambda view: view.phase is Phase.LOST, takes_self=True)
    placed: int = attrs.Factory(lambda view: _count_placed(view.piles), takes_self=True)
    cards: int = 52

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
    phase, round, table = game.phase, game._round, game._table
    rules, dial, placed_cards = round.rules, table.dial, table.placed_cards()
    score, _, placed, mistakes = game._tally
    piles = map(
        Pile,
        _POSITIONS,
        dial.in_seen_order(_labels(rules.labels)),
        map(len, dial.in_seen_order(table.piles)),
        dial.in_seen_order(placed_cards),
    )
    active, kings = dial.positions[table.active], len(placed_cards[-1])
    lives = None if rules.lives is None else rules.lives - mistakes
    has_second_chance = round.second_chance is not None
    return View(
        phase,
        table.hand,
        dial.twelve,
        score,
        round.number,
        game.elapsed,
        tuple(piles),
        active,
        kings,
        rules.variant,
        game._event_count,
        mistakes,
        lives,
        time_left(game),
        has_second_chance,
        round.loss,
        game.over,
        placed,
        rules.cards,
    )


def peek(game: Game) -> dict[Position, tuple[Card, ...]]:
    """Give every pile's face-down cards, top first.

    This is for tests, and for showing the piles after a loss.

    >>> cs.peek(cs.deal(0))[cs.Position.CENTER]
    (<Card 6H>, <Card 6D>, <Card KD>, <Card 3S>)
    """
    check_type("game", game, Game)
    return {position: game._table.face_down(pile) for position, pile in game._table.dial.layout}


@functools.lru_cache(maxsize=64)
def _labels(marked: frozenset[int]) -> tuple[int | None, ...]:
    """Each pile's label, aces' pile first."""
    return tuple(hour if hour in marked else None for hour in range(1, 14))


def _count_placed(piles: tuple[Pile, ...]) -> int:
    return sum(len(pile.face_up) for pile in piles)
