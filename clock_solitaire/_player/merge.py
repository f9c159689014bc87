"""What to do with a window's copy of a game, when another program shares the record.

A window holds its own copy between saves. Meanwhile another program may play on in the same game,
and the copy is then *behind*. Or it may put that game aside. No move is ever lost: if both have
played on, both games are kept. But a ranked game allows one try, so a second is marked as helped.
"""

import enum

import attrs

import clock_solitaire as cs

from .._engine.history import cards_placed, mistakes_made
from .._play.actions import RoundEnded
from .._play.play import Play, is_level_with, is_played_on_from, with_help
from .commands import Merge
from .player import Player


class Verdict(enum.Enum):
    KEEP = enum.auto()
    KEEP_AS_HELPED = enum.auto()
    KEEP_ASIDE = enum.auto()  # Keep it, but do not turn to it: it is ranked, and was put aside.
    GIVE_UP = enum.auto()  # Give up the game as the other program has it, and ignore the copy.
    IGNORE = enum.auto()


def is_behind(player: Player, id: str, base: Play | None) -> bool:
    """Whether the game in the record is no longer as a window last saw it, or cannot be read."""
    if id not in player.order:
        return False
    return base is None or id not in player.plays or not is_level_with(player.plays[id], base)


def judge(player: Player, copy: Merge) -> tuple[Verdict, bool]:
    """Give the verdict, and whether the copy is behind."""
    play, base, behind = copy.play, copy.base, is_behind(player, copy.id, copy.base)
    if base is None or (copy.id == player.in_progress and not behind):
        return Verdict.KEEP, behind
    # Time that passed in an idle window is not worth saving, even if the game ran out of it.
    has_seen_cards = any(not isinstance(fact, RoundEnded) for fact in copy.facts)
    has_news = is_played_on_from(play, base) or copy.turn_to or has_seen_cards
    if not play.ranked:
        return (Verdict.KEEP if has_news else Verdict.IGNORE), behind
    if _is_second_try(play.game, base.game, behind):
        return Verdict.KEEP_AS_HELPED, behind
    if not behind:
        return (Verdict.KEEP_ASIDE if has_news else Verdict.IGNORE), behind
    has_resigned = cs.view(play.game).loss is cs.Loss.RESIGNED
    gives_up = has_resigned and copy.id == player.ranked_in_play
    return (Verdict.GIVE_UP if gives_up else Verdict.IGNORE), behind


def as_helped(copy: Merge) -> Merge:
    """The copy, as if it had had help ever since it was last saved."""
    facts = [
        attrs.evolve(fact, assisted=True) if isinstance(fact, RoundEnded) else fact
        for fact in copy.facts
    ]
    return attrs.evolve(copy, play=with_help(copy.play), facts=tuple(facts))


def _is_second_try(game: cs.Game, base: cs.Game, behind: bool) -> bool:
    """Whether a card was tried in a stale copy, or a game that was put aside got another round."""
    if (cards_placed(game), mistakes_made(game)) != (cards_placed(base), mistakes_made(base)):
        return True
    return not behind and game.round > base.round
