"""The rule of the game, in words for a newcomer."""

import itertools
from typing import Literal

import clock_solitaire as cs

from ..._base.checks import check_type
from ..._engine.history import cards_placed, streak
from ..._rules.rules import king_can_come_early, level_of
from .rules import some_cards
from .speaker import Speaker, Wording

_RULES = {"click": "start", "tap": "start.touch", "type": "terminal.start"}
_GUIDED_CARDS = 3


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
    speaker, is_first_card = Speaker(wording), cards_placed(game) == 0
    if game.phase.ended or not (is_first_card or _has_missed_twice(game)):
        return ""
    said = [_goal(speaker, game.rules)] if is_first_card else []
    if game.rules.drill and is_first_card:  # A drill is not for a newcomer.
        return said[0]
    said.append(speaker.say(_RULES[by]))
    view = cs.view(game)
    if view.twelve is not cs.Position.TWELVE and any(pile.label for pile in view.piles):
        said.append(speaker.say("help.count"))
    return " ".join(said)


def is_for_newcomers(game: cs.Game) -> bool:
    """Whether a player who knows this level can do without any lesson or guidance here."""
    return game.rules.cards == 52 and not _has_missed_twice(game)


def may_be_taught(game: cs.Game) -> bool:
    """Whether there may be a lesson or guidance for a newcomer, now or after the next message."""
    return cards_placed(game) <= 1 or (game.round == 1 and level_of(game.rules) == 1)


def guidance(
    speaker: Speaker, game: cs.Game, view: cs.View, by: Literal["click", "tap"]
) -> tuple[cs.Position | None, str] | None:
    """At level 1, what takes the lesson's place: a pile to point out, if any, and a few words.

    The first cards are pointed out. After those, the first ace and court cards are explained.
    """
    rules = game.rules
    if level_of(rules) != 1 or rules.drill or view.round > 1 or view.phase is not cs.Phase.PLACE:
        return None
    assert view.card is not None
    rank, pile = view.card.rank, view.position_of(view.card.rank)
    key = "guide.king" if rank is cs.Rank.KING else "guide"
    words = speaker.sentence(key, rank=speaker.name(rank), hour=rank.value)
    if view.placed < _GUIDED_CARDS and view.twelve is cs.Position.TWELVE:
        goal = _goal(speaker, rules) if view.placed == 0 else ""
        return pile, f"{goal} {words} {speaker.say(f'point.{by}')}".strip()
    is_unexplained = not 2 <= rank <= 10 and not view.pile(pile).face_up
    return (None, words) if is_unexplained and not _has_missed_twice(game) else None


def _goal(speaker: Speaker, rules: cs.Rules) -> str:
    if rules.cards == 52:
        return speaker.say("start.goal")
    key = "start.goal.short" if king_can_come_early(rules) else "start.goal.short.winnable"
    return speaker.say(key, cards=some_cards(speaker, rules.cards))


def _has_missed_twice(game: cs.Game) -> bool:
    if streak(game):  # The last try was right.
        return False
    tries = (each for each in reversed(game.events) if isinstance(each, cs.Placed | cs.Misplaced))
    return [type(each) for each in itertools.islice(tries, 2)] == [cs.Misplaced, cs.Misplaced]
