"""Whole games, played by a model of a person."""

import itertools
import numbers
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeAlias

import attrs

import clock_solitaire as cs

from .._base.checks import wrong_type
from .._engine.history import placed_in_round
from .._rules.policies import check_policy
from ._simulate import check_arguments, in_chunks

_GRAIN = 1_000_000  # Dice throw whole numbers, so a fraction is thrown in millionths.

Player: TypeAlias = Callable[[cs.View, Sequence[cs.Event], cs.Dice], tuple[cs.Position, timedelta]]

_CHUNK = 25
_MOST_TRIES = 1000  # For one card. A blind guesser needs more for one card in 10**34.


@attrs.frozen
class Learner:
    """A player for :func:`playtest` who takes time, and sometimes slips.

    It is a model, and was not measured on people.

    Attributes:
        seconds: The mean time of a try. Each takes from half to one and a half times as long.
        slips: The chance that a try is wrong, from 0 to 1. Every wrong pile is as likely.
        turned: What both are multiplied by for an unmarked hour on a turned dial, and again for
            the first try after a turn. The angle that a round starts at is not a turn.
    """

    seconds: float = 1.2
    slips: float = 0.03
    turned: float = 1.5

    def __attrs_post_init__(self) -> None:
        _check_number("seconds", self.seconds, 0, 3600)
        _check_number("slips", self.slips, 0, 1)
        _check_number("turned", self.turned, 1, 100)

    def __call__(
        self, view: cs.View, events: Sequence[cs.Event], dice: cs.Dice
    ) -> tuple[cs.Position, timedelta]:
        """Give the pile that it tries for the card in hand, and the time that it took."""
        if view.card is None:
            raise ValueError("a Learner needs a view with a card in hand")
        position = view.position_of(view.card.rank)
        is_marked = view.pile(position).label is not None
        return self._try(position, view.twelve, is_marked, _has_turned(events), dice)

    def _try_in(
        self, game: cs.Game, last_try: cs.Game | None, dice: cs.Dice
    ) -> tuple[cs.Position, timedelta]:
        """The same, with no view or events. To build those would double the time of a playtest."""
        dial, card = game._table.dial, game._table.hand
        assert card is not None
        is_marked = card.rank in game._round.rules.labels
        has_turned = (
            last_try is not None
            and last_try.round == game.round
            and last_try._table.dial.twelve is not dial.twelve
        )
        return self._try(dial.positions[card.rank], dial.twelve, is_marked, has_turned, dice)

    def _try(
        self,
        position: cs.Position,
        twelve: cs.Position,
        is_marked: bool,
        has_turned: bool,
        dice: cs.Dice,
    ) -> tuple[cs.Position, timedelta]:
        difficulty = self.turned if has_turned else 1.0
        if (
            twelve is not cs.Position.TWELVE
            and position is not cs.Position.CENTER
            and not is_marked
        ):
            difficulty *= self.turned
        seconds = self.seconds * difficulty * (0.5 + _fraction(dice))
        if _fraction(dice) < self.slips * difficulty:
            wrong = [other for other in cs.Position if other is not position]
            position = wrong[dice.below(len(wrong))]
        return position, timedelta(seconds=seconds)


def _has_turned(events: Sequence[cs.Event]) -> bool:
    """Whether the dial turned in play. As in a review, setting it at the deal does not count."""
    return any(
        isinstance(event, cs.Rotated) and not isinstance(before, cs.Dealt)
        for before, event in itertools.pairwise([None, *events])
    )


def _fraction(dice: cs.Dice) -> float:
    """Throw a number that is at least 0, and less than 1."""
    return dice.below(_GRAIN) / _GRAIN


def _check_number(name: str, value: float, least: int, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}, not {value}")


@attrs.frozen
class Playtest:
    """The results of :func:`playtest`. The counts leave out whatever never came up."""

    #: Games played.
    games: int
    #: Games whose last round was won.
    wins: int
    #: The mean final score. With no games it is 0.
    mean_score: float
    #: The mean time of a game, won or lost. With no games it is zero.
    mean_time: timedelta
    #: How many games ended on each score, from the lowest.
    scores: Mapping[int, int] = attrs.field(hash=False)
    #: How many games had each number of rounds won, from the fewest.
    rounds_won: Mapping[int, int] = attrs.field(hash=False)
    #: How many games were lost in each way, from the commonest.
    losses: Mapping[cs.Loss, int] = attrs.field(hash=False)


class _Outcome(NamedTuple):
    """All that a worker sends back of a game."""

    score: int
    time: timedelta
    rounds_won: int
    loss: cs.Loss | None


def playtest(
    seeds: Iterable[str | int],
    rules: cs.Rules = cs.Rules(),
    *,
    player: Player = Learner(),
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Playtest:
    """Let *player* play a whole game of each seed, or one round if the rules have no ``rounds``.

    The same arguments give the same result. See :ref:`playtests`.

    A try's time passes before its card lands, so a try that reaches a time limit scores nothing.
    Turning up cards, dealing and the best second chance are done for the player, in no time.

    >>> report = analysis.playtest(range(20), cs.Rules(winnable=True, lives=2))
    >>> report.games, report.wins
    (20, 9)

    :param player: A pure callable. ``player(view, events, dice)`` gives the
        :class:`~clock_solitaire.Position` to try, and the time that it took as a ``timedelta``.
    :param executor: Spreads the work in chunks, and gives the same result. One that uses other
        processes must be able to pickle *rules* and *player*.
    :param progress: Called after each chunk, with the number of games played so far.
    :raises PolicyError: If the player gives anything else, or tries 1,000 wrong piles for one card.
    """
    check_arguments(seeds, rules, executor, progress)
    check_policy("player", player, "view", "events", "dice")

    scores: Counter[int] = Counter()
    rounds_won: Counter[int] = Counter()
    losses: Counter[cs.Loss] = Counter()
    time = timedelta(0)
    for outcomes in in_chunks(partial(_play, rules=rules, player=player), seeds, _CHUNK, executor):
        for outcome in outcomes:
            scores[outcome.score] += 1
            rounds_won[outcome.rounds_won] += 1
            time += outcome.time
            if outcome.loss is not None:
                losses[outcome.loss] += 1
        if progress is not None:
            progress(scores.total())

    games = scores.total()
    return Playtest(
        games=games,
        wins=games - losses.total(),
        mean_score=sum(scores.elements()) / games if games else 0.0,
        mean_time=time / games if games else timedelta(0),
        scores=dict(sorted(scores.items())),
        rounds_won=dict(sorted(rounds_won.items())),
        losses=dict(losses.most_common()),
    )


def _play(seeds: list[str], rules: cs.Rules, player: Player) -> list[_Outcome]:
    ends = (cs.view(play_game(seed, rules, player)) for seed in seeds)
    return [
        _Outcome(end.score, end.elapsed, end.round - 1 if end.loss else end.round, end.loss)
        for end in ends
    ]


def play_game(seed: str | int, rules: cs.Rules, player: Player) -> cs.Game:
    """Let *player* play until the game is over, or for one round if the rules have no end."""
    game = cs.deal(seed, rules)
    last_try: cs.Game | None = None  # As the player then saw it.
    tries = 0  # How many it has made with the card in hand.
    while not game.over:
        if game.phase is cs.Phase.PLACE:
            if tries == _MOST_TRIES:
                raise cs.PolicyError(
                    f"the player tried {_MOST_TRIES:,} wrong piles for one card: "
                    "it must sometimes find the right one"
                )
            dice = cs.Dice._for(game.seed, f"try/{game.round}/{placed_in_round(game)}/{tries}")
            position, time = _ask(player, game, last_try, dice)
            last_try, tries = game, tries + 1
            game = cs.tick(game, time)
            if not game.over:  # Time can run out before the card lands.
                game = cs.place(game, position)
        elif game.phase is cs.Phase.REVEAL:
            game, tries = cs.reveal(game), 0
        elif game.phase is cs.Phase.CHOOSE:
            game, tries = cs.step(game), 0
        elif rules.rounds is None:
            break
        else:
            game = cs.next_round(game)
    return game


def _ask(
    player: Player, game: cs.Game, last_try: cs.Game | None, dice: cs.Dice
) -> tuple[cs.Position, timedelta]:
    if type(player) is Learner:
        return player._try_in(game, last_try, dice)
    told = 0 if last_try is None else len(last_try.events)
    return _checked(player(cs.view(game), game.events[told:], dice))


def _checked(answer: object) -> tuple[cs.Position, timedelta]:
    """Refuse an answer that is not a position and a time."""
    match answer:
        case (cs.Position() as position, timedelta() as time):
            if time < timedelta(0):
                raise cs.PolicyError("a player must give a time of zero or more")
            return position, time
        case (first, second):
            found = f"{type(first).__name__} and {type(second).__name__}"
        case _:
            found = type(answer).__name__
    raise cs.PolicyError(f"a player must give a Position and a timedelta, not {found}")
