"""The transitions. Each is a pure function from a game to a new game."""

from collections.abc import Iterable
from datetime import timedelta

import attrs

from ._cards import Deck, Rank
from ._chance import Dice, seed_text, shuffled
from ._checks import check_type, wrong_type
from ._classic import walk
from ._decks.objects import as_deck
from ._dial import SEATS, Position, drop_whole_turns, pile_at
from ._errors import DeckError, IllegalMoveError
from ._events import Chosen, Dealt, Event, Lost, Misplaced, Placed, Revealed, Rotated, Won
from ._policies.contract import whole_number
from ._policies.rotation import Turn
from ._policies.scoring import Attempt
from ._rules import Rules, Variant
from ._state import Counts, Deal, Game, Log, Phase, Tally

# Bound once, because reading a member from its enum class is slow before Python 3.12.
REVEAL, PLACE, CHOOSE, WON, LOST = Phase
CLASSIC, WATCH, RELAXED = Variant

_ALL_FACE_DOWN = (0,) + (4,) * 13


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
    given = None if deck is None else as_deck(deck)
    if given and rules.winnable and walk([card.rank for card in given])[0] < 52:
        raise DeckError("the rules are winnable but this deck loses: pass a deck that wins")
    cards = given or shuffled(seed, winnable=rules.winnable)
    first = Deal(seed, rules, given, 1, cards, rules.variant)
    return _start_round(None, first, Tally(0, 0, 0, None, Rank.KING, 0), timedelta(0))


def reveal(game: Game) -> Game:
    """Turn up the top card of the active pile. For phase ``REVEAL``.

    >>> cs.view(cs.reveal(cs.deal(61))).card
    <Card JD>
    """
    if type(game) is not Game or game.phase is not REVEAL:
        raise refusal(game, "reveal a card")
    deal, tally, now = game._deal, game._tally, game.elapsed
    card = deal.deck[_slot(tally.active, game._left)]
    left = _one_fewer(tally.active, game._left)
    event = Revealed(card, SEATS[tally.turn][tally.active], now)
    may_swap = deal.second_chance is WATCH and _after_placing(card.rank, left) is LOST
    return Game(CHOOSE if may_swap else PLACE, now, deal, left, event, tally, Log(game, (event,)))


def place(game: Game, position: Position) -> Game:
    """Try the card in hand on the pile at *position*. For phase ``PLACE``.

    A wrong pile is no error. It is scored, and the card stays in hand.

    >>> game = cs.reveal(cs.deal(61))
    >>> cs.place(game, cs.hint(game))
    <Game round=1 phase=REVEAL score=1>
    >>> cs.place(game, cs.Position.CENTER)
    <Game round=1 phase=PLACE score=-5>
    """
    if type(position) is not Position:
        raise _not_a_position(position)
    if type(game) is not Game or game.phase is not PLACE or game._hand is None:
        raise refusal(game, "place a card")
    deal, tally, left, now = game._deal, game._tally, game._left, game.elapsed
    card, think_time = game._hand.card, now - game._hand.elapsed
    correct = position is SEATS[tally.turn][card.rank]
    phase = _after_placing(card.rank, left) if correct else PLACE
    attempt = Attempt(card, correct, tally.streak, deal.round, think_time, phase is WON)
    points = whole_number(deal.rules.scoring(attempt), "scoring")
    score = tally.score + points

    if not correct:
        tally = Tally(score, 0, tally.placed, tally.face_up, tally.active, tally.turn)
        missed = Misplaced(card, position, points, now)
        return Game(phase, now, deal, left, game._hand, tally, Log(game, (missed,)))

    if phase is LOST and deal.second_chance is RELAXED:
        phase = CHOOSE
    placed, turn = tally.placed + 1, tally.turn
    events: tuple[Event, ...] = (Placed(card, position, points, now),)
    if phase is WON:
        events += (Won(deal.round, score, now),)
    elif phase is LOST:
        events += (Lost(deal.round, score, sum(left), now),)
    elif steps := _ask_rotation(deal, placed, now):
        turn = (turn + steps) % 12
        events += (_rotated(steps, turn, now),)
    tally = Tally(score, tally.streak + 1, placed, (card, tally.face_up), card.rank, turn)
    return Game(phase, now, deal, left, None, tally, Log(game, events))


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
    if type(position) is not Position:
        raise _not_a_position(position)
    check_type("depth", depth, int)
    if type(game) is not Game or game.phase is not CHOOSE:
        raise refusal(game, "take a second chance")
    deal, left, king, now = game._deal, game._left, game._hand, game.elapsed
    pile = pile_at(position, game._tally.turn)
    depth = _depth_from_top(depth, left[pile], deal.second_chance)
    deck, slot = list(deal.deck), _slot(pile, left, depth)
    event = Chosen(deck[slot], position, depth, king is not None, now)
    if king is None:
        left = _one_fewer(pile, left)
    else:
        deck[slot] = king.card
    deal = attrs.evolve(deal, deck=tuple(deck), second_chance=CLASSIC)
    tally = attrs.evolve(game._tally, active=pile)
    return Game(PLACE, now, deal, left, event, tally, Log(game, (event,)))


def rotate(game: Game, steps: int) -> Game:
    """Turn the dial clockwise, or the other way if *steps* is negative.

    The hour piles turn with it. It is allowed at any time before the round
    ends. Whole turns are no move, and return the game unchanged.

    >>> cs.view(cs.rotate(cs.deal("demo"), 3)).twelve
    <Position.THREE: 3>
    """
    check_type("steps", steps, int)
    if type(game) is not Game or game.phase.ended:
        raise refusal(game, "turn the dial")
    if steps % 12 == 0:
        return game
    tally = attrs.evolve(game._tally, turn=(game._tally.turn + steps) % 12)
    event = _rotated(drop_whole_turns(steps), tally.turn, game.elapsed)
    return attrs.evolve(game, tally=tally, log=Log(game, (event,)))


def next_round(game: Game) -> Game:
    """Deal again, carrying over the score, the time and the dial. For phase ``WON``.

    >>> cs.next_round(cs.finish(cs.deal(61)))
    <Game round=2 phase=REVEAL score=52>
    """
    if type(game) is not Game or game.phase is not WON:
        raise refusal(game, "start the next round")
    round, rules = game.round + 1, game.rules
    deck = shuffled(game.seed, round, winnable=rules.winnable)
    deal = attrs.evolve(game._deal, round=round, deck=deck, second_chance=rules.variant)
    return _start_round(game, deal, game._tally, game.elapsed)


def tick(game: Game, duration: timedelta) -> Game:
    """Add time played. To pause, stop ticking.

    It is not a move and logs no event. Once the round has ended it changes nothing.

    >>> cs.tick(cs.deal("demo"), timedelta(seconds=1.5)).elapsed.total_seconds()
    1.5

    :raises IllegalMoveError: If *duration* is negative.
    """
    check_type("game", game, Game)
    check_type("duration", duration, timedelta)
    if duration < timedelta(0):
        raise IllegalMoveError("cannot tick backwards: the duration must be zero or more")
    if game.phase.ended:
        return game
    if duration > timedelta.max - game.elapsed:
        raise IllegalMoveError("cannot tick so far: the game's time must fit in a timedelta")
    return attrs.evolve(game, elapsed=game.elapsed + duration)


def _after_placing(pile: Rank, left: Counts) -> Phase:
    """The one end rule: a round ends when a card goes on a pile with nothing to reveal."""
    if left[pile]:
        return REVEAL
    return LOST if any(left) else WON


def _slot(pile: Rank, left: Counts, depth: int = 0) -> int:
    """Where in the deck a face-down card is. Dealing goes round the 13 piles."""
    return 13 * (left[pile] - 1 - depth) + pile - 1


def face_down(deck: Deck, left: Counts, pile: Rank) -> Deck:
    """A pile's face-down cards, top first."""
    return tuple(deck[_slot(pile, left, depth)] for depth in range(left[pile]))


def _one_fewer(pile: Rank, left: Counts) -> Counts:
    counts = list(left)
    counts[pile] -= 1
    return tuple(counts)


def _start_round(before: Game | None, deal: Deal, tally: Tally, now: timedelta) -> Game:
    turn = tally.turn
    events: tuple[Event, ...] = (Dealt(deal.round, SEATS[turn][Rank.QUEEN], now),)
    if steps := _ask_rotation(deal, 0, now):
        turn = (turn + steps) % 12
        events += (_rotated(steps, turn, now),)
    tally = Tally(tally.score, tally.streak, 0, None, Rank.KING, turn)
    return Game(REVEAL, now, deal, _ALL_FACE_DOWN, None, tally, Log(before, events))


def _ask_rotation(deal: Deal, placed: int, now: timedelta) -> int:
    answer = deal.rules.rotation(Turn(deal.round, placed, now), Dice(deal.seed, deal.round, placed))
    steps = whole_number(answer, "rotation")
    return steps and drop_whole_turns(steps)


def _rotated(steps: int, turn: int, now: timedelta) -> Rotated:
    return Rotated(steps, SEATS[turn][Rank.QUEEN], now)


def _depth_from_top(depth: int, count: int, variant: Variant) -> int:
    if count == 0:
        raise IllegalMoveError("that pile has no face-down card: choose one that has")
    if variant is RELAXED and depth != 0:
        raise IllegalMoveError("Relaxed takes only a pile's top card: depth must be 0")
    if not -count <= depth < count:
        raise IllegalMoveError(
            f"that pile has {count} face down: depth must be from {-count} to {count - 1}"
        )
    return depth % count


_WHAT_NEXT = {
    REVEAL: "no card is in hand, so call reveal()",
    PLACE: "a card is in hand, so call place()",
    CHOOSE: "the second chance is waiting, so call choose()",
    WON: "the round is won, so call next_round()",
    LOST: "the game is lost, so call deal() for a new one",
}


def refusal(game: object, action: str) -> Exception:
    """The error for an *action* that cannot be taken on *game*."""
    if type(game) is not Game:
        return wrong_type("game", "a Game", game)
    return IllegalMoveError(f"cannot {action}: {_WHAT_NEXT[game.phase]}")


def _not_a_position(value: object) -> TypeError:
    return TypeError(
        f"position must be a Position, such as Position(4), not {type(value).__name__}: "
        "it is a place on the screen, which is not the hour once the dial has turned"
    )
