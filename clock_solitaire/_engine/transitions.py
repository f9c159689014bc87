"""The rule book: every way that one state leads to the next.

First come the deal and the player's moves, then the host's, and last the questions that are put
to the policies. Each move checks the phase, and adds a link to the chain with ``Game._after``.
"""

from collections.abc import Iterable
from datetime import timedelta

import attrs

from .._base.checks import MAX_DIGITS, as_int, check_type, wrong_type
from .._base.errors import DeckError, IllegalMoveError, PolicyError, refusal
from .._cards.cards import Card, Deck
from .._cards.classic import walk
from .._cards.decks import as_deck
from .._cards.dial import Position, drop_full_circles, facing
from .._cards.shuffle import Dice, drill_deck, is_drill, seed_text, shuffled
from .._rules.events import Loss
from .._rules.levels import SECOND_CHANCES
from .._rules.policies import Attempt, Turn, Upright, can_add, whole_number
from .._rules.rules import Rules, turns_the_dial
from .moves import (
    Adjust,
    Choose,
    Move,
    NextRound,
    Place,
    PolicyRotation,
    Resign,
    Reveal,
    Rotate,
    RoundEnd,
    Start,
    Tick,
    check_duration,
)
from .state import Game, Log, Phase, Round, Tally
from .table import Table

REVEAL, PLACE, CHOOSE, WON, LOST = Phase
IN_PLAY = (REVEAL, PLACE, CHOOSE)

_WHAT_NEXT = {
    REVEAL: "no card is in hand, so call reveal()",
    PLACE: "a card is in hand, so call place()",
    CHOOSE: "the second chance is waiting, so call choose()",
    WON: "the round is won, so call next_round()",
}
_WHY_OVER = {
    None: "the last round is won",
    Loss.BLOCKED: "the game is lost with no card left to turn up",
    Loss.RESIGNED: "the game is lost by resigning",
    Loss.OUT_OF_LIVES: "the game is lost with no life left",
    Loss.OUT_OF_TIME: "the game is lost on time",
}

# Moves never change, so all games share these.
_TURN_UP = Reveal()
PLACES = tuple(map(Place, Position))


def apply(game: Game, move: Move) -> Game:
    """Make a move, just as its function would.

    >>> cs.apply(cs.deal("demo"), cs.Reveal()) == cs.reveal(cs.deal("demo"))
    True
    """
    match move:
        case Reveal():
            return reveal(game)
        case Place():
            return place(game, move.position)
        case Tick():
            return tick(game, move.duration)
        case Choose():
            return choose(game, move.position, move.depth)
        case NextRound():
            return next_round(game, deck=move.deck)
        case Rotate():
            return rotate(game, move.steps)
        case Adjust():
            return adjust(game, move.points)
        case Resign():
            return resign(game, out_of_time=move.out_of_time)
    raise wrong_type("move", "a Move, such as Reveal()", move)


def deal(seed: str | int, rules: Rules = Rules(), *, deck: Iterable[object] | None = None) -> Game:
    """Start a game. Only about one deal in 13 can be won, unless the rules say otherwise.

    >>> cs.deal("demo", cs.Rules.level(3))
    <Game round=1 phase=REVEAL score=0>

    :param seed: Text of 1 to 256 characters, or an int, which stands for its
        digits. It fixes every card and every turn of the dial, and anyone who
        can guess it can work them out: use :func:`new_seed` for real play.
    :param deck: Anything that :func:`as_deck` takes, top card first. It replaces
        the shuffle in round one.
    :raises DeckError: If *deck* is not a whole deck, or if the rules are
        winnable or a drill and it is not.
    """
    seed = seed_text(seed)
    check_type("rules", rules, Rules)
    start = Start(None if deck is None else as_deck(deck))
    round = _new_round(seed, rules, start.deck, last=None)
    game = Game(
        phase=REVEAL,
        elapsed=timedelta(0),
        round=round,
        table=Table.dealt(round.deck, facing(0)),
        tally=Tally(),
        before=None,
        cause=start,
        event_count=1,
        landmark=None,
    )
    return _turn(game, None, fresh_dial=True)


def reveal(game: Game) -> Game:
    """Turn up the top card of the active pile. For phase ``REVEAL``.

    >>> cs.reveal(cs.deal(61)).card
    <Card JD>
    """
    require(game, "reveal a card", REVEAL)
    table = game._table.turn_up(game.elapsed)
    second_chance = game._round.second_chance
    may_swap = second_chance and second_chance.swaps and _blocks(game, table)
    return game._after(_TURN_UP, CHOOSE if may_swap else PLACE, table=table)


def place(game: Game, position: Position) -> Game:
    """Try the card in hand on the pile at *position*. For phase ``PLACE``.

    A wrong pile is no error. It is scored, and the card stays in hand.

    >>> game = cs.reveal(cs.deal(61))
    >>> cs.place(game, cs.hint(game))
    <Game round=1 phase=REVEAL score=1>
    >>> cs.place(game, cs.Position.CENTER)
    <Game round=1 phase=PLACE score=-5>
    """
    # Anything but a position is refused by Place.
    move = PLACES[position._value_] if type(position) is Position else Place(position)
    require(game, "place a card", PLACE)
    card = game._table.hand
    assert card is not None
    attempt = attempt_at(game, card, position)
    points = game._round.rules.scoring(attempt)
    if type(points) is not int:
        points = whole_number(points, "scoring")
    if not can_add(attempt.score, points):
        raise PolicyError(f"a scoring policy must keep the score within {MAX_DIGITS:,} digits")

    if not attempt.correct:
        game = game._after(move, tally=game._tally.after_wrong(points))
        if game._tally.mistakes == game.rules.lives:
            return game._lost(RoundEnd(), Loss.OUT_OF_LIVES)
        return _turn(game, card, after_mistake=True)

    table = game._table.put_down(card)
    game = game._after(move, REVEAL, table=table, tally=game._tally.after_right(points))
    if attempt.wins_round:
        return game._after(RoundEnd(), WON)
    if table.face_down(card.rank):
        return _turn(game, card)
    if game._round.second_chance:  # Relaxed's. Watch offers its own when the king is turned up.
        return _turn(attrs.evolve(game, phase=CHOOSE), card)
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
    require(game, "take a second chance", CHOOSE)
    variant, pile = game.rules.variant, game._table.dial.pile_at(position)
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
        under_king=count - 1 - depth if second_chance.swaps else 0,
    )
    table = game._table.take(pile, depth, game.elapsed)
    return game._after(Choose(position, depth), PLACE, round=round, table=table)


def next_round(game: Game, *, deck: Iterable[object] | None = None) -> Game:
    """Deal again, carrying over the score, the time and the dial. For phase ``WON``.

    If this round changes either rotation policy, the dial starts afresh, as at the first deal.

    >>> cs.next_round(cs.finish(cs.deal(61)))
    <Game round=2 phase=REVEAL score=52>

    :param deck: As for :func:`deal`: it replaces this round's shuffle. Keep it as
        secret as the seed.
    :raises IllegalMoveError: If the round is not won, or was the last.
    """
    move = NextRound(deck)
    require(game, "start the next round", WON)
    if game.over:
        raise IllegalMoveError(f"cannot start the next round: {_what_next(game)}")
    round = _new_round(game.seed, game.rules, move.deck, last=game)
    new, old = round.rules, game._round.rules
    fresh_dial = (new.rotation, new.mistake_rotation) != (old.rotation, old.mistake_rotation)
    table = Table.dealt(round.deck, facing(0) if fresh_dial else game._table.dial)
    game = game._after(move, REVEAL, round=round, table=table, tally=game._tally._replace(placed=0))
    return _turn(game, None, fresh_dial=fresh_dial)


def rotate(game: Game, steps: int) -> Game:
    """Turn the dial clockwise, or the other way if *steps* is negative.

    The hour piles turn with it. It is allowed at any time before the round
    ends. Whole turns are no move, and return the game unchanged.

    >>> cs.view(cs.rotate(cs.deal("demo"), 3)).twelve
    <Position.THREE: 3>
    """
    steps = as_int("steps", steps)
    require(game, "turn the dial", *IN_PLAY)
    if (steps := drop_full_circles(steps)) == 0:
        return game
    # The host may have put a turned dial upright.
    round = attrs.evolve(game._round, helped=True) if turns_the_dial(game.rules) else None
    return game._after(Rotate(steps), round=round, table=game._table.turned(steps))


def adjust(game: Game, points: int) -> Game:
    """Add to the score, for a house rule such as a hint that costs.

    It leaves the streak alone. It is allowed in any phase, so its event may follow
    :class:`Won` or :class:`Lost`, which keep the score of their own moment.

    >>> cs.adjust(cs.deal("demo"), -2)
    <Game round=1 phase=REVEAL score=-2>
    """
    move = Adjust(points)
    check_type("game", game, Game)
    if not can_add(game.score, move.points):
        raise ValueError(f"points must keep the score within {MAX_DIGITS:,} digits")
    round = attrs.evolve(game._round, helped=True) if move.points > 0 else None
    tally = game._tally._replace(score=game.score + move.points)
    return game._after(move, round=round, tally=tally)


def resign(game: Game, *, out_of_time: bool = False) -> Game:
    """Lose now. It is allowed at any time before the round ends.

    >>> cs.view(cs.resign(cs.deal("demo"))).loss
    <Loss.RESIGNED: 'resigned'>

    :param out_of_time: Lose on time instead, because a deadline of the host's own has passed.
    """
    move = Resign(out_of_time)
    require(game, "resign", *IN_PLAY)
    return game._lost(move, Loss.OUT_OF_TIME if out_of_time else Loss.RESIGNED)


def tick(game: Game, duration: timedelta) -> Game:
    """Add time played. To pause, stop ticking.

    A tick logs no event, and is not undone by itself. But one that reaches the rules'
    ``time_limit`` or ``card_time`` stops exactly there and logs :class:`Lost`, which can be
    undone. Once the round has ended, a tick changes nothing.

    >>> cs.tick(cs.deal("demo"), timedelta(seconds=1.5)).elapsed.total_seconds()
    1.5

    :raises IllegalMoveError: If *duration* is negative.
    """
    check_type("game", game, Game)
    check_duration(duration)
    return pass_time(game, duration)


def pass_time(game: Game, duration: timedelta) -> Game:
    """Do as `tick` does, with arguments that need no check."""
    if game.phase.ended:
        return game
    left = time_left(game)
    runs_out = left is not None and duration >= left
    try:
        end = game.elapsed + (min(duration, left) if left else duration)
    except OverflowError:
        raise IllegalMoveError(
            "cannot tick so far: the game's time must fit in a timedelta"
        ) from None
    if runs_out:
        game = game._as_reached()
        return game._lost(Tick(end - game.elapsed), Loss.OUT_OF_TIME)._at(end)
    return game._at(end)


def time_left(game: Game) -> timedelta | None:
    """The time until the game's or the card's runs out, whichever is first. None is no limit."""
    rules, limits = game._round.rules, []
    if game.phase is LOST and game._round.loss is Loss.OUT_OF_TIME:
        return timedelta(0)
    if rules.time_limit is not None:
        limits.append(rules.time_limit - game.elapsed)
    if rules.card_time is not None and game.phase is PLACE:
        limits.append(rules.card_time - (game.elapsed - game._table.held_since))
    return min(limits) if limits else None


def attempt_at(game: Game, card: Card, position: Position) -> Attempt:
    """What the scoring policy is told of trying *card* at *position*."""
    round, elapsed = game._round, game.elapsed
    score, streak, placed, mistakes = game._tally
    target = game._table.dial.positions[card.rank]
    correct = position is target
    think_time = elapsed - game._table.held_since
    wins_round = correct and placed + 1 == round.rules.cards
    return Attempt(
        card,
        correct,
        streak,
        round.number,
        think_time,
        wins_round,
        position,
        target,
        score,
        placed,
        mistakes,
        elapsed,
        Log(game, round.events_before),
    )


def _blocks(game: Game, table: Table) -> bool:
    """Whether the card just turned up leads to an empty pile, and is not the round's last."""
    assert table.hand is not None
    is_last = game._tally.placed + 1 == game._round.rules.cards
    return not is_last and not table.face_down(table.hand.rank)


def _turn(
    game: Game, card: Card | None, *, after_mistake: bool = False, fresh_dial: bool = False
) -> Game:
    """Let a rotation policy turn the dial, after a deal or a try with that *card*."""
    round = game._round
    policy = round.rules.mistake_rotation if after_mistake else round.rules.rotation
    if type(policy) is Upright:
        return game
    score, streak, placed, mistakes = game._tally
    moment = f"mistake/{mistakes}" if after_mistake else f"turn/{round.number}/{placed}"
    twelve, events = game._table.dial.twelve, Log(game, round.events_before)
    turn = Turn(
        round.number,
        placed,
        game.elapsed,
        score,
        streak,
        mistakes,
        twelve,
        fresh_dial,
        card,
        events,
    )
    answer = policy(turn, Dice._for(round.seed, moment))
    steps = whole_number(answer, "mistake_rotation" if after_mistake else "rotation")
    if steps % 12 == 0:
        return game
    return game._after(PolicyRotation(drop_full_circles(steps)), table=game._table.turned(steps))


def require(game: Game, action: str, *phases: Phase) -> None:
    """Refuse *action* unless *game* is a game in one of these phases."""
    if type(game) is not Game:
        raise wrong_type("game", "a Game", game)
    if game.phase not in phases:
        raise IllegalMoveError(f"cannot {action}: {_what_next(game)}")


def _what_next(game: Game) -> str:
    if game.over:
        return f"{_WHY_OVER[game._round.loss]}, so call deal() for a new game"
    return _WHAT_NEXT[game.phase]


def _new_round(seed: str, game_rules: Rules, deck: Deck | None, last: Game | None) -> Round:
    """*last* is the game as the round before left it."""
    number, placed, events, helped = 1, 0, 0, False
    if last is not None:
        number, events, helped = last.round + 1, last._event_count, last._round.helped
        placed = last._round.placed_before + last._tally.placed
    rules = game_rules.for_round(number)
    if deck is not None:
        _check_deck(deck, rules)
    elif rules.drill:
        deck = drill_deck(seed, number, rules.drill, rules.cards)
    else:
        deck = shuffled(seed, number, winnable=rules.winnable)
    second_chance = SECOND_CHANCES.get(rules.variant)
    return Round(seed, game_rules, rules, number, last, placed, events, deck, second_chance, helped)


def _check_deck(deck: Deck, rules: Rules) -> None:
    """Refuse a host's deck that would break a promise of the rules."""
    if rules.drill and not is_drill(deck, rules.drill, rules.cards):
        raise DeckError(
            "the rules are a drill, but this deck loses or has too few of the drilled ranks: "
            "leave out the deck, and the drill deals its own"
        )
    if rules.winnable and len(walk([card.rank for card in deck])) < rules.cards:
        raise DeckError("the rules are winnable but this deck loses: pass a deck that wins")
