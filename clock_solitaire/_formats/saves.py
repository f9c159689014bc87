"""Saved games: the deal, the timed moves, and the result that they must lead to."""

from hashlib import sha512
from typing import Any

from .._base.errors import LoadError
from .._base.strict_json import MICROSECOND, duration, expect, fields
from .._engine.history import first_deck
from .._engine.moves import Adjust, Place
from .._engine.state import Game, chain
from .._engine.transitions import deal
from .._engine.views import peek, view
from .._rules.rules import Rules
from .moves import moves_to_data, replay_move, wait_until
from .rules import rules_from_data, rules_to_data
from .values import DECK

_SCORED = Place | Adjust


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
