"""The rules of play: the deal, and the player's four moves."""

from collections.abc import Iterable
from datetime import timedelta

import attrs

from ._asking import maybe_rotate, maybe_rotate_for_mistake, points_for
from ._cards import Deck
from ._causes import RoundEnd, Start
from ._chance import seed_text, shuffled
from ._checks import check_type
from ._classic import wins
from ._decks.objects import as_deck
from ._dial import Position, facing
from ._errors import DeckError, IllegalMoveError, refusal
from ._events import Loss
from ._moves import Choose, NextRound, Place, Reveal
from ._refusals import require
from ._rules import Rules
from ._state import Game, Phase, Round, Tally
from ._table import Table
from ._variants import SECOND_CHANCES

_REVEAL = Reveal()


def deal(seed: str | int, rules: Rules = Rules(), *, deck: Iterable[object] | None = None) -> Game:
    """Start a game.

    >>> cs.deal("demo", cs.Rules.level(3))
    <Game round=1 phase=REVEAL score=0>

    :param seed: Text of 1 to 256 characters, or an int, which stands for its
        digits. It fixes every card and every turn of the dial, and anyone who
        can guess it can work them out: use :func:`new_seed` for real play.
    :param deck: Anything that :func:`as_deck` takes, top card first. It replaces
        the shuffle in round one.
    :raises DeckError: If *deck* is not a whole deck, or if the rules are
        winnable and it is not.
    """
    seed = seed_text(seed)
    check_type("rules", rules, Rules)
    start = Start(None if deck is None else as_deck(deck))
    round = _new_round(seed, rules, 1, start.deck)
    game = Game(
        phase=Phase.REVEAL,
        elapsed=timedelta(0),
        round=round,
        table=Table.dealt(round.deck),
        dial=facing(Position.TWELVE),
        tally=Tally(),
        before=None,
        cause=start,
        event_count=1,
    )
    return maybe_rotate(game)


def reveal(game: Game) -> Game:
    """Turn up the top card of the active pile. For phase ``REVEAL``.

    >>> cs.view(cs.reveal(cs.deal(61))).card
    <Card JD>
    """
    require(game, "reveal a card", Phase.REVEAL)
    table = game._table.take(game._table.active, 0, game.elapsed)
    second_chance = game._round.second_chance
    may_swap = second_chance and second_chance.swaps and table.hand and table.blocks(table.hand)
    return game._after(_REVEAL, Phase.CHOOSE if may_swap else Phase.PLACE, table=table)


def place(game: Game, position: Position) -> Game:
    """Try the card in hand on the pile at *position*. For phase ``PLACE``.

    A wrong pile is no error. It is scored, and the card stays in hand.

    >>> game = cs.reveal(cs.deal(61))
    >>> cs.place(game, cs.hint(game))
    <Game round=1 phase=REVEAL score=1>
    >>> cs.place(game, cs.Position.CENTER)
    <Game round=1 phase=PLACE score=-5>
    """
    move = Place(position)
    require(game, "place a card", Phase.PLACE)
    card = game._table.hand
    assert card is not None
    target = game._dial.position_of(card.rank)
    points = points_for(game, card, position, target)

    if position is not target:
        game = game._after(move, tally=game._tally.after_wrong(points))
        if game._tally.mistakes == game.rules.lives:
            return game._lost(RoundEnd(), Loss.OUT_OF_LIVES)
        return maybe_rotate_for_mistake(game)

    table = game._table.put_down(card)
    game = game._after(move, Phase.REVEAL, table=table, tally=game._tally.after_right(points))
    if table.face_down(card.rank):
        return maybe_rotate(game)
    if table.all_turned_up():
        return game._after(RoundEnd(), Phase.WON)
    if game._round.second_chance:  # One that swaps would have come when the king was turned up.
        return maybe_rotate(attrs.evolve(game, phase=Phase.CHOOSE))
    return game._lost(RoundEnd(), Loss.BLOCKED)


def choose(game: Game, position: Position, depth: int = 0) -> Game:
    """Take the second chance from the pile at *position*. For phase ``CHOOSE``.

    *depth* indexes that pile's face-down cards from the top, so -1 is the
    bottom. Relaxed allows only 0. In Watch the king takes the chosen card's
    place, and the round can then be won only if that is the bottom.

    >>> game = cs.deal(0, cs.Rules(variant="watch"))
    >>> while game.phase is not cs.Phase.CHOOSE:
    ...     game = cs.step(game)
    >>> cs.choose(game, cs.hint(game), -1).phase
    <Phase.PLACE: 'place'>
    """
    move = Choose(position, depth)
    require(game, "take a second chance", Phase.CHOOSE)
    variant, pile = game.rules.variant, game._dial.pile_at(position)
    second_chance, count = SECOND_CHANCES[variant], len(game._table.face_down(pile))
    if count == 0:
        raise refusal("empty_pile", "that pile has no face-down card: choose one that has")
    if move.depth != 0 and not second_chance.any_depth:
        name = variant.value.title()
        raise IllegalMoveError(f"{name} takes only a pile's top card: depth must be 0")
    if not -count <= move.depth < count:
        raise IllegalMoveError(
            f"that pile has {count} face down: depth must be from {-count} to {count - 1}"
        )

    depth = move.depth % count
    round = attrs.evolve(
        game._round,
        second_chance=None,
        chosen_pile=pile,
        king_buries_cards=second_chance.swaps and depth < count - 1,
    )
    table = game._table.take(pile, depth, game.elapsed)
    return game._after(Choose(position, depth), Phase.PLACE, round=round, table=table)


def next_round(game: Game, *, deck: Iterable[object] | None = None) -> Game:
    """Deal again, carrying over the score, the time and the dial. For phase ``WON``.

    >>> cs.next_round(cs.finish(cs.deal(61)))
    <Game round=2 phase=REVEAL score=52>

    :param deck: As for :func:`deal`: it replaces this round's shuffle. Keep it as
        secret as the seed.
    """
    move = NextRound(deck)
    require(game, "start the next round", Phase.WON)
    round = _new_round(game.seed, game.rules, game.round + 1, move.deck)
    table, tally = Table.dealt(round.deck), game._tally._replace(placed=0)
    return maybe_rotate(game._after(move, Phase.REVEAL, round=round, table=table, tally=tally))


def _new_round(seed: str, rules: Rules, number: int, deck: Deck | None) -> Round:
    if deck is None:
        deck = shuffled(seed, number, winnable=rules.winnable)
    elif rules.winnable and not wins(card.rank for card in deck):
        raise DeckError("the rules are winnable but this deck loses: pass a deck that wins")
    return Round(seed, rules, number, deck, SECOND_CHANCES.get(rules.variant))
