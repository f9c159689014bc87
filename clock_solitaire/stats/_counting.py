"""What counts in the statistics. Every such rule is here, and all are pure."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._engine.history import cards_placed, is_begun, timed_moves
from ._results import Result, result_of, table_of


def counted(
    old: Result | None, game: cs.Game, assisted: bool, at: datetime | None
) -> Result | None:
    """The result that stands once *game* is recorded, given that of its deck and table."""
    if old is None and not is_begun(game):
        return None
    new, continues = result_of(game, assisted or helped_by_host(game), at, old)
    if old is None:
        return new
    helped = new.assisted or old.assisted or old._helped_since
    # Help in a later round must not cost a win its place in the high scores.
    stands = helped and old.rounds_won and not old.assisted
    if continues and not stands:
        return attrs.evolve(new, assisted=helped)
    return attrs.evolve(old, helped_since=helped and not old.assisted)


def helped_by_host(game: cs.Game) -> bool:
    """Whether the host changed the score, or may have put a turned dial upright."""
    rules, kinds = game.rules, {type(move) for _, move in timed_moves(game)}
    never_turn = (cs.Upright(), cs.RandomStart())  # After a mistake, that is.
    dial_turns = rules.rotation != cs.Upright() or rules.mistake_rotation not in never_turn
    return cs.Adjust in kinds or (cs.Rotate in kinds and dial_turns)


class Row(NamedTuple):
    """A result, as a profile holds it."""

    number: int  # Its place in the order that results were first recorded.
    result: Result
    abandoned: bool  # It was left in round one, and gives way to a play that reaches an end.


@attrs.frozen
class DeckHistory:
    """What one player has done with one deck.

    A *play* names a game from its deal on. Its copies in two windows are the same play.
    """

    seen_in: tuple[str, ...] = ()  # Plays that showed more than its first card. Two tell all.
    helped: frozenset[str] = frozenset()  # The tables in which it has had help.
    rows: Mapping[str, Row] = attrs.Factory(dict)  # By table.

    def helps(self, play: str, rules: cs.Rules) -> bool:
        """Whether what the player has done with this deck is help in that play."""
        return any(other != play for other in self.seen_in) or table_of(rules) in self.helped

    def dealt(self, rules: cs.Rules) -> "DeckHistory":
        """To deal again the cards of an abandoned game is to restart it, which is help."""
        row = self.rows.get(table_of(rules))
        return self.with_help(rules) if row and row.abandoned else self

    def with_help(self, rules: cs.Rules) -> "DeckHistory":
        """Help in one window is help in all."""
        table = table_of(rules)
        return self if table in self.helped else attrs.evolve(self, helped=self.helped | {table})

    def played(self, play: str, game: cs.Game, *, peeked: bool) -> "DeckHistory":
        """Note what has been seen."""
        if play in self.seen_in or not (peeked or cards_placed(game)):
            return self
        return attrs.evolve(self, seen_in=(*self.seen_in, play)[:2])

    def recorded(
        self, play: str, game: cs.Game, assisted: bool, at: datetime, number: int
    ) -> "DeckHistory":
        """Count a game whose round has ended, or that is left. A new row gets that *number*."""
        table, ended = table_of(game.rules), game.phase.ended
        row, assisted = self.rows.get(table), assisted or self.helps(play, game.rules)
        gives_way = row and row.abandoned and ended and is_begun(game)
        result = counted(row.result if row and not gives_way else None, game, assisted, at)
        if result is None:
            return self
        abandoned = not ended and (row.abandoned if row else game.round == 1)
        row = Row(row.number if row else number, result, abandoned)
        return attrs.evolve(self, rows={**self.rows, table: row})
