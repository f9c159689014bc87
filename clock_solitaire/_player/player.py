"""A player, a summary of each of their games, and which of those are listed and kept."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._engine.history import cards_placed, placed_in_round
from .._play.play import Play, all_mistakes, extras_of
from .._rules.rules import level_of
from ..stats import Result, Stats
from ..stats._counting import DeckHistory, NumberedResult
from ..stats._results import Outcome, table_of

RECENT = 6  # Games.
_CARDS_TO_LEARN = 5

MOST_EARLIER, NEWEST_KEPT, MOST_FINISHED = 10, 3, 20
_DAILIES_KEPT = 2  # Today's, and one from a server whose clock is wrong.


class Now(NamedTuple):
    clock: timedelta  # What the clock that times the games reads.
    date: datetime  # What dates the results.


@attrs.frozen(kw_only=True, slots=False)  # A move makes three, and that is quicker without slots.
class GameSummary:
    """All that can be known of a game without replaying its moves."""

    id: str
    origin: str  # Names the deal. Copies of the game, such as a second window's, have the same.
    deck: str  # A digest of the first round's deck.
    at: datetime  # When a card was last tried, or the player last turned to it.
    counted: bool  # Whether the statistics have it as it stands.
    # The rest are copied from the play.
    rules: cs.Rules | None  # None if they hold a policy that this program was not given.
    ranked: bool
    daily: date | None
    is_made_winnable: bool  # Whether it is a deal of the day, and the player chose random deals.
    assisted: bool
    over: bool
    phase: cs.Phase
    round: int
    score: int
    placed: int  # Over all rounds.
    placed_in_round: int
    mistakes: int  # With those that were undone.
    elapsed: timedelta

    @classmethod
    def of(
        cls, play: Play, *, id: str, origin: str, deck: str, at: datetime, counted: bool
    ) -> "GameSummary":
        game, daily = play.game, extras_of(play).daily
        return cls(
            id=id,
            origin=origin,
            deck=deck,
            at=at,
            counted=counted,
            rules=game.rules,
            ranked=play.ranked,
            daily=daily.day if daily else None,
            is_made_winnable=daily is not None and not daily.chose_winnable,
            assisted=play.assisted,
            over=play.over,
            phase=game.phase,
            round=game.round,
            score=game.score,
            placed=cards_placed(game),
            placed_in_round=placed_in_round(game),
            mistakes=all_mistakes(play),
            elapsed=game.elapsed,
        )

    @property
    def begun(self) -> bool:
        """Whether a card has been tried on a pile."""
        return bool(self.placed or self.mistakes)

    @property
    def chosen_rules(self) -> cs.Rules | None:
        """The rules as the player chose them."""
        if self.rules and self.is_made_winnable:
            return attrs.evolve(self.rules, winnable=False)
        return self.rules

    @property
    def is_drill(self) -> bool:
        return bool(self.rules and self.rules.drill)

    @property
    def outcome(self) -> Outcome:
        """As the game stands. Its result may be that of an earlier moment."""
        return Outcome.of(self.rules.rounds if self.rules else None, self.round, self.phase)

    @property
    def is_at_a_win(self) -> bool:
        """Whether the last card placed won a round, and the game has not been lost since."""
        if self.phase.ended:
            return self.phase is cs.Phase.WON
        return self.round > 1 and self.placed_in_round == 0

    @property
    def can_go_back_to(self) -> bool:
        """Whether it can be played on once it has been put aside."""
        return not self.over and not self.ranked


@attrs.frozen(kw_only=True)
class Player:
    """A player's record. It never changes.

    It may be partly loaded, so that a move costs the same however long the record is. `order` is
    always whole. A game that is in it, but not in `summaries` or `plays`, was not needed or cannot
    be read, and is left as it is. `needs.py` says what each command needs.
    """

    order: tuple[str, ...] = ()  # The games' ids, the last played first.
    summaries: Mapping[str, GameSummary] = attrs.Factory(dict)
    plays: Mapping[str, Play] = attrs.Factory(dict)
    histories: Mapping[str, DeckHistory] = attrs.Factory(dict)  # The results, by deck.
    changes: int = 0  # How often the results have changed. A new result takes it as its number.

    @property
    def in_progress(self) -> str | None:
        """The id of the game that the player last turned to. It may be over."""
        return self.order[0] if self.order else None

    @property
    def summary_in_progress(self) -> GameSummary | None:
        return self.summaries.get(self.order[0]) if self.order else None

    @property
    def ranked_in_play(self) -> str | None:
        """The id of the ranked game that would be given up by turning to another, if any."""
        summary = self.summary_in_progress
        return summary.id if summary and summary.ranked and not summary.over else None

    def ordered_summaries(self) -> list[GameSummary]:
        return [self.summaries[id] for id in self.order if id in self.summaries]

    def is_finished(self, summary: GameSummary) -> bool:
        """Whether that game cannot be played on."""
        return summary.over if summary.id == self.in_progress else not summary.can_go_back_to

    def history(self, deck: str) -> DeckHistory:
        return self.histories.get(deck) or DeckHistory()

    def rows(self) -> list[NumberedResult]:
        """The results that are loaded, in order."""
        rows = [row for history in self.histories.values() for row in history.rows.values()]
        return sorted(rows, key=lambda row: row.number)

    def stats(self) -> Stats:
        """The statistics. They are whole only if the player was loaded with `every_result`."""
        results = tuple(row.result for row in self.rows())
        return Stats(results, _day_in_progress=self.day_in_progress)

    @property
    def day_in_progress(self) -> date | None:
        """The day of the game in progress, if it is a deal of the day and has been begun."""
        summary = self.summary_in_progress
        return summary.daily if summary and summary.begun and not summary.counted else None

    def row_for(self, summary: GameSummary) -> NumberedResult | None:
        """The result for that game's deck and rules. A left game has none while it is played on."""
        row = (
            self.history(summary.deck).rows.get(table_of(summary.rules)) if summary.rules else None
        )
        return row if row and (summary.counted or row.result._outcome.is_decided) else None

    def result_of(self, summary: GameSummary) -> Result | None:
        """That result, if it is from this very game."""
        if (row := self.row_for(summary)) is None:
            return None
        # An old result does not name its game. But only the first game with a deck is unhelped.
        is_its_own = row.game == summary.id or (
            row.game is None and summary.over and not summary.assisted
        )
        return row.result if is_its_own else None

    @property
    def would_lose_by_leaving(self) -> bool:
        """Whether to put the game in progress aside would add a loss to the statistics."""
        summary = self.summary_in_progress
        if (
            summary is None
            or summary.rules is None
            or not summary.begun
            or summary.outcome.is_decided
        ):
            return False
        if summary.is_drill or summary.over:
            return False
        rows = self.history(summary.deck).rows
        row = rows.get(table_of(summary.rules)) if rows else None
        return row is None or not row.result._outcome.is_decided

    def knows_the_level_of(self, summary: GameSummary) -> bool:
        """Whether one of the last few games was really played, at that game's level or above."""
        assert summary.rules is not None
        rotation, level = summary.rules.rotation, level_of(summary.rules)
        others = (self.summaries.get(id) for id in self.order[:RECENT] if id != summary.id)
        played = [each.rules for each in others if each and each.placed >= _CARDS_TO_LEARN]
        return any(
            rules.rotation == rotation or (level and (level_of(rules) or 0) > level)
            for rules in played
            if rules
        )

    def with_game_at(self, place: int, id: str) -> "Player":
        """Move a game to that place in the order, or add it there."""
        others = [each for each in self.order if each != id]
        return attrs.evolve(self, order=(*others[:place], id, *others[place:]))


class Lists(NamedTuple):
    """Each is newest first. A game that was put aside at a won round may be in both."""

    earlier: list[GameSummary]  # Those that were put aside, and can be played on.
    finished: list[GameSummary]


def sort_games(games: Iterable[GameSummary], in_progress: str | None) -> Lists:
    """Sort games that are given newest first. The one in progress is listed only if it is over.

    A drill is never listed, so it is dropped when it is put aside.
    """
    earlier, finished = [], []
    for game in _playable(games):
        if game.is_drill:
            continue
        if game.id == in_progress:
            if game.over:
                finished.append(game)
        elif game.can_go_back_to:
            earlier.append(game)
            if game.is_at_a_win:
                finished.append(game)
        else:
            finished.append(game)
    newest = [game.id for game in earlier if game.begun and not game.is_at_a_win][:NEWEST_KEPT]

    def worth(game: GameSummary) -> tuple[int, ...]:
        """A blank deal makes room first, then a won game, then the one with fewest cards placed."""
        return game.begun, not game.is_at_a_win, game.id in newest, game.placed

    return Lists(
        _best(earlier, MOST_EARLIER, worth),
        _best(finished, MOST_FINISHED, lambda game: (game.begun,)),
    )


def games_to_drop(player: Player) -> list[str]:
    games = _playable(player.ordered_summaries())
    earlier, finished = sort_games(games, player.in_progress)
    # Keep these, or the player could have a second try at those days' deals.
    dailies = [game for game in games if game.ranked and game.daily][:_DAILIES_KEPT]
    kept = {player.in_progress, *(game.id for game in [*earlier, *finished, *dailies])}
    return [game.id for game in games if game.id not in kept]


def _playable(games: Iterable[GameSummary]) -> list[GameSummary]:
    """Leaves out games whose policies this program was not given."""
    return [game for game in games if game.rules is not None]


def _best(
    games: list[GameSummary], count: int, worth: Callable[[GameSummary], tuple[int, ...]]
) -> list[GameSummary]:
    """So many of the games, in their order. Of two that are worth the same, the newer stays."""
    best = {game.id for game in sorted(games, key=worth, reverse=True)[:count]}
    return [game for game in games if game.id in best]
