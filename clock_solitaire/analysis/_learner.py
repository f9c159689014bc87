"""A model of a person who plays, for playtests."""

import itertools
import numbers
from collections.abc import Sequence
from datetime import timedelta

import attrs

from .. import Dealt, Dice, Event, Game, Position, Rotated, View
from .._base.checks import wrong_type

_GRAIN = 1_000_000  # Dice throw whole numbers, so a fraction is thrown in millionths.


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
        self, view: View, events: Sequence[Event], dice: Dice
    ) -> tuple[Position, timedelta]:
        """Give the pile that it tries for the card in hand, and the time that it took."""
        if view.card is None:
            raise ValueError("a Learner needs a view with a card in hand")
        position = view.position_of(view.card.rank)
        is_marked = view.pile(position).label is not None
        return self._try(position, view.twelve, is_marked, _has_turned(events), dice)

    def _try_in(self, game: Game, last_try: Game | None, dice: Dice) -> tuple[Position, timedelta]:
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
        self, position: Position, twelve: Position, is_marked: bool, has_turned: bool, dice: Dice
    ) -> tuple[Position, timedelta]:
        difficulty = self.turned if has_turned else 1.0
        if twelve is not Position.TWELVE and position is not Position.CENTER and not is_marked:
            difficulty *= self.turned
        seconds = self.seconds * difficulty * (0.5 + _fraction(dice))
        if _fraction(dice) < self.slips * difficulty:
            wrong = [other for other in Position if other is not position]
            position = wrong[dice.below(len(wrong))]
        return position, timedelta(seconds=seconds)


def _has_turned(events: Sequence[Event]) -> bool:
    """Whether the dial turned in play. As in a review, setting it at the deal does not count."""
    return any(
        isinstance(event, Rotated) and not isinstance(before, Dealt)
        for before, event in itertools.pairwise([None, *events])
    )


def _fraction(dice: Dice) -> float:
    """Throw a number that is at least 0, and less than 1."""
    return dice.below(_GRAIN) / _GRAIN


def _check_number(name: str, value: float, least: int, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}, not {value}")
