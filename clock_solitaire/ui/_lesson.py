"""The rule of the game, for a player who has yet to show that they know it."""

import itertools
from typing import Literal

import clock_solitaire as cs

from .._base.checks import check_type
from .._rules.rules import king_can_come_early
from ._rules_text import some_cards
from ._speaker import Speaker, Wording

_RULES = {"click": "start", "tap": "start.touch", "type": "terminal.start"}


def lesson(
    game: cs.Game,
    *,
    by: Literal["click", "tap", "type"] = "click",
    wording: Wording | None = None,
) -> str:
    """Give the words to keep in sight for a newcomer. Most of the time there are none.

    Until a card has been placed, they are the goal and the rule. After two mistakes in a row, they
    are the rule again.

    >>> game = cs.reveal(cs.deal(61))
    >>> ui.lesson(game, by="tap")[:40], ui.lesson(cs.step(game))
    ('Place all 52 cards to win. The fourth ki', '')

    :param by: How the player picks a pile.
    :param wording: As for :func:`describe`.
    """
    check_type("game", game, cs.Game)
    if by not in _RULES:
        raise ValueError(f"by must be 'click', 'tap' or 'type', not {by!r:.40}")
    view, speaker = cs.view(game), Speaker(wording)
    is_first_card = (view.round, view.placed) == (1, 0)
    if view.phase.ended or not (is_first_card or _has_missed_twice(game)):
        return ""
    said = [_goal(speaker, game.rules)] if is_first_card else []
    said.append(speaker.say(_RULES[by]))
    if view.twelve is not cs.Position.TWELVE and any(pile.label for pile in view.piles):
        said.append(speaker.say("help.count"))
    return " ".join(said)


def _goal(speaker: Speaker, rules: cs.Rules) -> str:
    if rules.cards == 52:
        return speaker.say("start.goal")
    key = "start.goal.short" if king_can_come_early(rules) else "start.goal.short.winnable"
    return speaker.say(key, cards=some_cards(speaker, rules.cards))


def _has_missed_twice(game: cs.Game) -> bool:
    tries = (each for each in reversed(game.events) if isinstance(each, cs.Placed | cs.Misplaced))
    return [type(each) for each in itertools.islice(tries, 2)] == [cs.Misplaced, cs.Misplaced]
