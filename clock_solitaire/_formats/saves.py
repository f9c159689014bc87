"""Saved games: the deal, the rules, the timed moves, and the result that they must lead to.

Each move is a list: the game time, the move's name, and its arguments.
"""

from datetime import timedelta
from hashlib import sha512
from typing import Any

from .._base.codecs import BOOL, INT, JsonFields, or_null
from .._base.errors import IllegalMoveError, LoadError
from .._base.strict_json import MICROSECOND, duration, expect, fields
from .._engine.history import first_deck, moves_back
from .._engine.moves import Adjust, Choose, Move, NextRound, Place, Resign, Reveal, Rotate
from .._engine.state import Game, chain
from .._engine.transitions import apply, deal, tick
from .._engine.views import peek, view
from .._rules.json_fields import RULES
from .._rules.rules import Rules
from .data import DECK, DEPTH, POSITION, STEPS

_SCORED = Place | Adjust

MOVES = {
    "reveal": JsonFields(Reveal),
    "place": JsonFields(Place, position=POSITION),
    "choose": JsonFields(Choose, position=POSITION, depth=DEPTH),
    "rotate": JsonFields(Rotate, steps=STEPS),
    "next_round": JsonFields(NextRound, deck=or_null(DECK).unless(None)),
    "adjust": JsonFields(Adjust, points=INT),
    "resign": JsonFields(Resign, out_of_time=BOOL.unless(False)),
}
_BY_CLASS = {spec.kind: (name, spec) for name, spec in MOVES.items()}


def game_to_data(game: Game) -> dict[str, Any]:
    """A save's fields, but for its format and its session."""
    return deal_to_data(game) | {"moves": moves_to_data(game), "result": _result(game)}


def deal_to_data(game: Game) -> dict[str, Any]:
    """What the game was dealt from."""
    deck = first_deck(game)
    return {
        "seed": game.seed,
        "deck": deck and DECK.write(deck),
        "rules": rules_to_data(game.rules),
    }


def game_from_data(data: dict[str, Any], rules: Rules | None) -> Game:
    """Replay a save that has no ``session`` field. Raises LoadError."""
    _, seed, deck, saved_rules, saved_moves, result = fields(
        data, "the save", "format", "seed", "deck", "rules", "moves", "result"
    )
    rules = rules_from_data(saved_rules, rules)
    expect(seed, str, "seed")
    expect(saved_moves, list, "moves")
    if deck is not None:
        deck = [expect(card, str, "a card in deck") for card in expect(deck, list, "deck")]
    elapsed = duration(expect(result, dict, "result").get("elapsed_us"), "result.elapsed_us")

    # Each move logs an event, so this catches most junk before any of it is replayed.
    if type(count := result.get("event_count")) is not int or len(saved_moves) >= count:
        raise _altered("event_count")

    stage = "the deal"
    try:
        game = deal(seed, rules, deck=deck)
        saved_moves.reverse()  # So that each can be let go as it is made.
        for number in range(1, len(saved_moves) + 1):
            stage = f"move {number}"
            game = replay_move(game, saved_moves.pop())
        stage = "the final time"
        game = wait_until(game, elapsed)
    except MemoryError:
        raise
    except Exception as error:  # A user's policy may raise anything on a damaged save.
        cause = str(error) if isinstance(error, ValueError) else repr(error)
        raise LoadError(f"the save cannot be replayed, at {stage}: {cause}") from error

    reached = _result(game)
    for (key, value), saved in zip(
        reached.items(), fields(result, "result", *reached), strict=True
    ):
        if type(saved) is not type(value) or saved != value:
            raise _altered(key)
    return game


def _altered(key: str) -> LoadError:
    return LoadError(
        f"the moves do not lead to the saved result.{key}: "
        "the save was altered, or a policy has changed"
    )


def _result(game: Game) -> dict[str, object]:
    seen = view(game)
    return {
        "phase": seen.phase.value,
        "card": seen.card and str(seen.card),
        "twelve": seen.twelve.value,
        "score": seen.score,
        "round": seen.round,
        "elapsed_us": seen.elapsed // MICROSECOND,
        "event_count": seen.event_count,
        "digest": _digest(game),
    }


def _digest(game: Game) -> str:
    """Covers what the rest of the result could miss: a changed seed, deck or scoring."""
    hidden = [card for pile in peek(game).values() for card in pile]
    points = [
        state.score - state._before.score
        for state in chain(game)
        if state._before and isinstance(state._cause, _SCORED)
    ][::-1]
    return sha512(" ".join(map(str, [game.seed, *hidden, *points])).encode()).hexdigest()[:16]


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """The ``rules`` field of a save."""
    return RULES.write_briefly(rules)


def rules_from_data(data: object, given: Rules | None) -> Rules:
    """Rebuild the saved rules, or check that the caller's are the same."""
    try:
        saved = Rules(**RULES.read_strictly(data, "rules"))
    except LoadError:
        raise
    except (TypeError, ValueError) as error:
        raise LoadError(f"the saved rules are not valid: {error}") from None
    theirs = RULES.write(saved)
    if given is None:
        if where := own_policy_in(theirs, "rules"):
            raise LoadError(f"{where} is a policy of your own: pass the same rules as rules=")
        return saved
    ours = RULES.write(given)
    for key, value in theirs.items():
        if ours[key] != value:
            raise LoadError(f"the game was saved with {key} {value}, but rules= has {ours[key]}")
    return given


def own_policy_in(data: object, where: str) -> str | None:
    """Where the saved rules first have a policy of the user's own, if they have one."""
    if data == {"name": "custom"}:
        return where
    parts: dict[str, object] = {}
    if isinstance(data, dict):
        parts = {f"{where}.{key}": value for key, value in data.items()}
    elif isinstance(data, list):
        parts = {f"{where}[{at}]": value for at, value in enumerate(data)}
    return next(filter(None, (own_policy_in(part, at) for at, part in parts.items())), None)


def moves_to_data(game: Game, after: int = 0) -> list[list[object]]:
    """List the moves made after so many events. Ticks only give the others their times."""
    return [[at // MICROSECOND, *move_to_data(move)] for at, move in moves_back(game, after)][::-1]


def move_to_data(move: Move) -> list[object]:
    """A move's name and arguments."""
    name, spec = _BY_CLASS[type(move)]
    return [name, *spec.write_briefly(move).values()]


def move_from_data(data: object) -> Move:
    """Read the name and arguments of a move to redo."""
    match data:
        case [str(name), *arguments] if name in MOVES:
            move: Move = MOVES[name].read_arguments(arguments, name)
            return move
    raise LoadError(f"a move to redo must be a list that starts with one of {list(MOVES)}")


def replay_move(game: Game, row: object) -> Game:
    """Wait until a listed move's time, and make it."""
    match row:
        case [time, str(name), *arguments] if name in MOVES:
            move = MOVES[name].read_arguments(arguments, name)
            return apply(wait_until(game, duration(time, "its time")), move)
    raise LoadError(f"a move must be a list of its time and one of {list(MOVES)}")


def wait_until(game: Game, elapsed: timedelta) -> Game:
    """Tick to exactly *elapsed*, or refuse."""
    if elapsed < game.elapsed:
        raise IllegalMoveError("time cannot run backwards")
    if elapsed > game.elapsed:
        game = tick(game, elapsed - game.elapsed)
    if elapsed > game.elapsed:
        raise IllegalMoveError("time cannot pass after the round has ended")
    return game
