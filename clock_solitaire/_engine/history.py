"""The past of a game: undo, and its earlier states."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from .._base.checks import check_type
from .._base.errors import refusal
from .._cards.cards import Deck
from .._rules.events import Event
from .._rules.policies import Attempt
from .._rules.rules import Rules
from .moves import Adjust, Consequence, Move, Place, Start, Tick
from .state import Game, Log, Round, chain
from .transitions import apply, attempt_at, deal


def undo(game: Game) -> Game:
    """Give the game as it was just before the last move other than a tick.

    If time has run out, it gives the game as the last such move left it. To redo,
    make the move again: the cards and the turns of the dial are the same.

    >>> game = cs.deal("demo")
    >>> cs.undo(cs.reveal(game)) == game
    True

    :raises IllegalMoveError: If no move has been made.
    """
    check_type("game", game, Game)
    if (before := _before_last_move(game)) is None:
        raise refusal("no_undo", "cannot undo: no move has been made")
    return before


def history(game: Game) -> tuple[Game, ...]:
    """Give the game as it was at the deal and after each move that logged an event.

    >>> [state.phase.name for state in cs.history(cs.reveal(cs.deal("demo")))]
    ['REVEAL', 'PLACE']
    """
    check_type("game", game, Game)
    return tuple(map(Game._as_reached, _states(game)))


def restart(game: Game) -> Game:
    """Give the game as it was dealt.

    >>> cs.restart(cs.finish(cs.deal(61))) == cs.deal(61)
    True
    """
    check_type("game", game, Game)
    second = game._earlier(2)  # The dial may have turned as part of the deal.
    return (second if isinstance(second._cause, Consequence) else game._earlier(1))._as_reached()


def attempts(game: Game) -> tuple[Attempt, ...]:
    """Give every placement so far, right or wrong, as the scoring policy saw it.

    >>> game = cs.place(cs.reveal(cs.deal(61)), cs.Position(4))
    >>> [(each.card, each.correct) for each in cs.attempts(game)]
    [(<Card JD>, False)]
    """
    check_type("game", game, Game)
    return tuple(each for end in rounds_back(game) for each in attempts_back(end))[::-1]


def attempts_back(game: Game) -> Iterator[Attempt]:
    """This round's placements, the latest first."""
    for state, before in itertools.pairwise(_states_after(game, game._round.events_before)):
        if isinstance(state._cause, Place) and before._table.hand:
            yield attempt_at(before, before._table.hand, state._cause.position)


def first_deck(game: Game) -> Deck | None:
    """The deck that the host gave for round one, if it gave one."""
    start = game._earlier(1)._cause
    return start.deck if isinstance(start, Start) else None


def moves_back(game: Game, after: int = 0) -> Iterator[tuple[timedelta, Move]]:
    """Each move but a tick that came after so many events, with its time. The latest is first."""
    for state in _states_after(game, after):
        if isinstance(state._cause, Move) and type(state._cause) is not Tick:
            yield state._reached_at(), state._cause


def _states_after(game: Game, events: int) -> Iterator[Game]:
    """The states that came after so many events, the latest first."""
    return itertools.islice(chain(game), game._event_count - events)


def follows(game: Game, earlier: Game) -> bool:
    """Whether *game* was played on from that very object. It compares identities, so is quick."""
    state = game._earlier(earlier._event_count)
    return (
        state._before is earlier._before
        and state._table is earlier._table
        and state._cause is earlier._cause
    )


def as_last_moved(game: Game) -> Game:
    """The game as its last move left it, without the time since, even if that has run out."""
    ran_out_of_time = isinstance(game._cause, Tick)
    return (game._before if ran_out_of_time and game._before else game)._as_reached()


def same_moves(game: Game, other: Game) -> bool:
    """Whether two games differ at most by the time since their last move."""
    return game is other or as_last_moved(game) == as_last_moved(other)


def last_round_end(game: Game) -> Game | None:
    """The game as the last round to end left it, before any later change to its score."""
    ends = (state for state in chain(game) if state.phase.ended)
    return next((state for state in ends if not isinstance(state._cause, Adjust)), None)


def rounds_back(game: Game) -> Iterator[Game]:
    """The game, and then the game as each earlier round left it."""
    yield game
    while last := game._round.last:
        yield (game := last)


def round_of(game: Game) -> Round:
    return game._round


def events_of_round(game: Game) -> Sequence[Event]:
    """This round's events, from its deal."""
    return Log(game, game._round.events_before)


def after_events(game: Game, count: int) -> Game:
    """The game as it was after so many events."""
    return game._earlier(count)


def helped_by_host(game: Game) -> bool:
    """Whether the host added points, or may have put a turned dial upright."""
    return game._round.helped


def cards_placed(game: Game) -> int:
    """Right placements, over all rounds."""
    return game._round.placed_before + game._tally.placed


def placed_in_round(game: Game) -> int:
    """Right placements in this round."""
    return game._tally.placed


def streak(game: Game) -> int:
    """Right placements in a row."""
    return game._tally.streak


def mistakes_made(game: Game) -> int:
    """Wrong placements, over all rounds."""
    return game._tally.mistakes


def is_begun(game: Game) -> bool:
    """Whether the player has tried a card on a pile."""
    return bool(cards_placed(game) or mistakes_made(game))


def is_untouched(game: Game) -> bool:
    """Whether no time has passed and no card has been tried."""
    return not game.elapsed and not is_begun(game)


def replay(seed: str, rules: Rules, deck: Deck | None, made: Iterable[Move]) -> Game:
    """Deal, and make the moves."""
    return functools.reduce(apply, made, deal(seed, rules, deck=deck))


def _states(game: Game) -> list[Game]:
    states = [game]
    while before := _before_last_move(states[-1]):
        states.append(before)
    return states[::-1]


def _before_last_move(game: Game) -> Game | None:
    return next(state for state in chain(game) if not isinstance(state._cause, Consequence))._before
