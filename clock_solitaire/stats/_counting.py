"""What counts in the statistics. Every such rule is here, and all are pure."""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._engine.history import cards_placed, helped_by_host, is_begun, mistakes_made
from ._results import Played, Result, merit, result_of, table_of


def leaves_a_record(rules: cs.Rules) -> bool:
    """A drill is practice. It leaves no result, and no mark on its deck."""
    return not rules.drill


def counted(old: Result | None, played: Played, *, is_same_game: bool = False) -> Result | None:
    """The result that stands once a game is recorded, given the *old* one with its deck.

    :param is_same_game: Whether the old result is known to be this game's, even after an undo.
    """
    game = played.game
    if not leaves_a_record(game.rules):
        return None
    if old is None and not (is_begun(game) or played.undone_mistakes):
        return None
    new, continues = result_of(
        played._replace(assisted=played.assisted or helped_by_host(game)), old
    )
    if old is None:
        return new
    new = _with_tries(new, old.right, old.wrong)
    helped = new.assisted or old.assisted or old._helped_since
    is_later = continues or is_same_game
    if not old._outcome.is_decided and (is_later or (new.assisted and game.phase.ended)):
        return attrs.evolve(new, assisted=helped)

    # Only the first ending counts, and help in a later round must not cost a win its high score.
    if not continues or (helped and old.won and not old.assisted):
        stands = attrs.evolve(old, helped_since=helped and not old.assisted)
        return _with_tries(stands, new.right, new.wrong) if is_later else stands
    if old.won and not game.rules.rounds and merit(new) <= merit(old):  # A win is never made worse.
        new = attrs.evolve(
            new,
            score=old.score,
            elapsed=old.elapsed,
            mistakes=old.mistakes,
            round=old._round,
            at=old.at,
        )
    return attrs.evolve(new, assisted=helped)


def _with_tries(result: Result, right: int, wrong: int) -> Result:
    """A card that was tried goes on counting for accuracy, whichever result stands."""
    return attrs.evolve(result, right=max(result.right, right), wrong=max(result.wrong, wrong))


def keeps_its_place(old: Result, new: Result) -> bool:
    """Whether a result stays where it is in the order of results, or becomes the latest.

    A win stays where it was won. A game that was left moves up when it is played on.
    """
    return old.won or new._play == old._play


class NumberedResult(NamedTuple):
    """A result, as a profile holds it."""

    number: int  # Results are listed in the order of their numbers.
    result: Result
    game: str | None  # The id of the game that it is from. Formats 2 and 3 did not store that.


@attrs.frozen
class DeckHistory:
    """What one player has done with one deck.

    An *origin* names one deal of the deck. A game and its copies, such as one that was played on
    in a second window, have the same origin. A *table* is a high-score table: there is one for each
    set of rules.
    """

    # The origins of the games that showed more than the first card. Two are enough: whichever
    # game asks, at least one of them is a different game.
    seen_in: tuple[str, ...] = ()
    helped: frozenset[str] = frozenset()  # The tables in which the deck has been played with help.
    rows: Mapping[str, NumberedResult] = attrs.Factory(dict)  # By table.

    def helps(self, origin: str, game: cs.Game) -> bool:
        """Whether what the player has already done with this deck is help in that game."""
        if any(other != origin for other in self.seen_in):
            return True
        if not self.rows and not self.helped:
            return False
        table = table_of(game.rules)
        row = self.rows.get(table)
        # To deal the cards again, or to go on from an older copy, would hide those mistakes.
        escapes_mistakes = row is not None and row.result.wrong > mistakes_made(game)
        return escapes_mistakes or table in self.helped

    def with_help(self, rules: cs.Rules) -> "DeckHistory":
        """Note that the deck had help under these rules. Help in one window is help in all."""
        table = table_of(rules)
        if table in self.helped or not leaves_a_record(rules):
            return self
        return attrs.evolve(self, helped=self.helped | {table})

    def with_mistakes(self, rules: cs.Rules, before: int, now: int) -> "DeckHistory":
        """Note that a game's mistakes have risen from *before* to *now*.

        `recorded` keeps only the greatest number of any one game. So if the result has mistakes
        from another game with this deck, the new ones are added as they come.
        """
        table = table_of(rules)
        row = self.rows.get(table)
        if row is None or row.result.wrong <= before:
            return self
        result = attrs.evolve(row.result, wrong=row.result.wrong + now - before)
        return attrs.evolve(self, rows={**self.rows, table: row._replace(result=result)})

    def played(self, origin: str, game: cs.Game, *, peeked: bool) -> "DeckHistory":
        """Note that a game has shown the deck, if it has."""
        has_shown_it = peeked or cards_placed(game)
        if origin in self.seen_in or not has_shown_it or not leaves_a_record(game.rules):
            return self
        return attrs.evolve(self, seen_in=(*self.seen_in, origin)[:2])

    def recorded(self, id: str, origin: str, played: Played, next_number: int) -> "DeckHistory":
        """Count a game whose round has ended, or that the player has left."""
        game, table = played.game, table_of(played.game.rules)
        old = self.rows.get(table)
        played = played._replace(assisted=played.assisted or self.helps(origin, game))
        # If the old result is of a game that was left, a game that ends replaces it.
        ends_it = game.phase.ended and is_begun(game)
        if old is None or (ends_it and not old.result._outcome.is_decided):
            if (result := counted(None, played)) is None:
                return self
            number = next_number
            its_game: str | None = id
        else:
            result = counted(old.result, played, is_same_game=old.game == id) or old.result
            number = old.number if keeps_its_place(old.result, result) else next_number
            its_game = old.game if result._play == old.result._play else id
        if old:
            result = _with_tries(result, old.result.right, old.result.wrong)
            result = _with_tries(result, cards_placed(game), played.mistakes)
        row = NumberedResult(number, result, its_game)
        return attrs.evolve(self, rows={**self.rows, table: row})
