"""A conformance check for a user's policies."""

import copy
import inspect
import random
import sys
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import attrs

import clock_solitaire as cs

from .._base.checks import as_int, check_type, plain_int
from .._rules.rules import described_rounds

_LEAST_ROUNDS = 3
_HOSTS_MOVES: list[cs.Move] = [cs.Adjust(-1), cs.Rotate(1)]


def check_rules(rules: cs.Rules, *, games: int = 20) -> None:
    """Play *games* varied games under *rules*, and raise if a policy misbehaves.

    Each question is put to the policy again at once, and again after all the
    games, and must get the same answer. The games must conserve the cards, add
    up their score, undo, and load from a save. They have mistakes and the host's moves, so a policy
    that reads ``events`` meets every kind. It plays three rounds, or as many as the rules describe.
    It sees only what changes while it runs, so it can miss a policy that reads the time of day, or
    state that first shows in a later round.

    >>> import random
    >>> testing.check_rules(cs.Rules(rotation=lambda turn, dice: dice.below(12)))
    >>> testing.check_rules(cs.Rules(rotation=lambda turn, dice: random.randrange(12)))
    Traceback (most recent call last):
    clock_solitaire.PolicyError: the rotation policy uses global randomness, so ...

    :raises PolicyError: If a policy changes its answer, uses global randomness,
        or returns anything but an int.
    """
    check_type("rules", rules, cs.Rules)
    games = as_int("games", games, 1)
    examiner = _Examiner(rules)
    played = [examiner.play(str(seed)) for seed in range(games)]
    examiner.ask_all_again()
    for game in played:
        _check_invariants(game, rules)


@attrs.define
class _Examiner:
    """Stands between the game and the policies, and remembers every answer."""

    rules: cs.Rules
    asked: list[tuple[str, object, Callable[[], int], int]] = attrs.Factory(list)

    def play(self, seed: str) -> cs.Game:
        # Winnable deals bring out later rounds, and cannot affect a policy otherwise.
        winnable = self.rules.winnable or int(seed) % 4 == 0
        first, *later = rounds = described_rounds(self.rules)[: self.rules.rounds]
        watched = attrs.evolve(first, winnable=winnable, **self.watched(first, None))
        for last, this in zip(rounds, later, strict=False):
            policies = self.watched(this, last)
            watched = watched.then(
                labels=this.labels, card_time=this.card_time, cards=this.cards, **policies
            )
        return _play(cs.deal(seed, watched), random.Random(seed))

    def watched(self, rules: cs.Rules, last: cs.Rules | None) -> dict[str, Any]:
        """A stand-in for each of a round's policies that the *last* round did not have."""

        def scoring(attempt: cs.Attempt) -> int:
            return self.ask("scoring", attempt, partial(_uncached(rules.scoring), attempt))

        def watch(kind: str, policy: cs.RotationPolicy) -> cs.RotationPolicy:
            # Each time that the question is put, it needs dice that are not yet thrown.
            return lambda turn, dice: self.ask(kind, turn, lambda: policy(turn, copy.copy(dice)))

        policies = {
            "scoring": scoring,
            "rotation": watch("rotation", rules.rotation),
            "mistake_rotation": watch("mistake_rotation", rules.mistake_rotation),
        }
        return {
            name: policy
            for name, policy in policies.items()
            if last is None or getattr(last, name) != getattr(rules, name)
        }

    def ask(self, kind: str, argument: cs.Attempt | cs.Turn, question: Callable[[], int]) -> int:
        randomness = _global_randomness()
        try:
            answer = question()
        except Exception as error:  # A policy may raise anything.
            error.add_note(f"It was given {argument}, whose events end {argument.events[-3:]}")
            raise
        if _global_randomness() != randomness:
            raise cs.PolicyError(
                f"the {kind} policy uses global randomness, so its games cannot be replayed: "
                f"it did in round {argument.round}, and the only chance allowed is a rotation "
                "policy's dice"
            )
        if plain_int(answer) is not None:  # The game itself refuses anything else.
            _ask_again(kind, argument, question, answer)
            self.asked.append((kind, argument, question, answer))
        return answer

    def ask_all_again(self) -> None:
        for earlier in reversed(self.asked):
            _ask_again(*earlier)


def _ask_again(kind: str, argument: object, question: Callable[[], int], answer: int) -> None:
    if (again := question()) != answer:
        raise cs.PolicyError(
            f"the {kind} policy keeps state, or reads a clock or chance of its own: "
            f"it gave {answer} and then {again!r} for {argument}"
        )


def _uncached(policy: Any) -> Any:
    """The function behind a cache, whose changing answers the cache would hide."""
    is_cache = hasattr(policy, "cache_info") and not inspect.ismethod(policy)
    return policy.__wrapped__ if is_cache else policy


def _global_randomness() -> object:
    numpy = sys.modules.get("numpy.random")
    if numpy is None:
        return random.getstate()
    _, key, *rest = numpy.get_state()
    return random.getstate(), key.tobytes(), rest


def _play(game: cs.Game, chance: random.Random) -> cs.Game:
    rounds, clumsiness = described_rounds(game.rules), chance.choice([0, 0.05, 0.3])
    # A time limit should end some games early, but not all of them.
    is_timed = game.rules.time_limit or any(each.card_time for each in rounds)
    pauses = [0, 1, 3, 30] if not is_timed or chance.random() < 0.5 else [0]
    if game.seed == "0":  # This one is played perfectly, so that it reaches every round.
        clumsiness, pauses = 0, [0]
    while True:
        game = cs.tick(game, timedelta(seconds=chance.choice(pauses) * chance.random()))
        if game.phase.ended and not game.over and game.round < max(len(rounds), _LEAST_ROUNDS):
            game = cs.next_round(game)
        elif game.phase.ended:
            return game
        elif chance.random() < clumsiness / 10:  # A policy finds the host's moves among the events.
            game = cs.apply(game, chance.choice(_HOSTS_MOVES))
        elif game.phase is cs.Phase.PLACE and chance.random() < clumsiness:
            game = cs.apply(game, chance.choice(cs.legal_moves(game)))
        else:
            game = cs.step(game)


def _check_invariants(watched: cs.Game, rules: cs.Rules) -> None:
    """Play the same game with the policies unwatched, and check what must hold of it."""
    rules = attrs.evolve(rules, winnable=watched.rules.winnable)
    game = _play(cs.deal(watched.seed, rules), random.Random(watched.seed))
    seen = cs.view(game)
    cards = [card for pile in seen.piles for card in pile.face_up]
    cards += [card for pile in cs.peek(game).values() for card in pile]
    cards += [game.card] if game.card else []
    laws = {
        "the same moves give the same events": game.events == watched.events,
        "all 52 cards are there": len(cards) == len(set(cards)) == 52,
        "the score is the sum of the points": game.score == sum(e.points for e in game.events),
        "undo and redo give the same game": cs.apply(cs.undo(game), game.moves[-1]) == game,
        "a save loads as the same game": _reloads(game),
    }
    for law, holds in laws.items():
        if not holds:
            raise cs.PolicyError(f"a policy is not pure: it broke the law that {law}")


def _reloads(game: cs.Game) -> bool:
    try:
        return cs.loads(cs.dumps(game), rules=game.rules) == game
    except cs.LoadError:
        return False
