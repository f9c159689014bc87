"""The figures that a list of results gives."""

import json
from datetime import date, datetime, timedelta

import attrs

import clock_solitaire as cs

from .._base import strict_json
from .._base.checks import as_int, check_type, wrong_type
from .._play.play import as_play, extras_of
from ..session import Play, Session
from ._counting import counted, keeps_its_place
from ._results import (
    FORMAT,
    Played,
    Result,
    deck_of,
    merit,
    result_from_data,
    result_to_data,
    table_of,
)


@attrs.frozen
class Stats:
    """An immutable record of a player's games. Start from ``Stats()``.

    >>> from clock_solitaire.stats import Stats
    >>> stats = Stats()
    >>> for seed in (60, 61, 61):
    ...     stats = stats.record(cs.finish(cs.deal(seed)))
    >>> stats.played, stats.won, stats.streak
    (2, 1, 1)
    >>> stats.high_scores(cs.Rules())[0].score
    52
    """

    #: The games, oldest first. A game that was left and then played on comes where it was played.
    results: tuple[Result, ...] = ()
    # The day of a deal of the day that a profile's player has begun, and that has no result yet.
    _day_in_progress: date | None = attrs.field(
        default=None, eq=False, repr=False, kw_only=True, alias="_day_in_progress"
    )
    # Each day whose deal was played. It counts in `==`, since a result's own day does not.
    _days: frozenset[date] = attrs.field(init=False, repr=False)

    @_days.default
    def _days_played(self) -> frozenset[date]:
        days = [self._day_in_progress, *(result.daily for result in self.results)]
        return frozenset(filter(None, days))

    def record(
        self,
        game: cs.Game | Play | Session,
        *,
        assisted: bool = False,
        at: datetime | None = None,
        daily: date | None = None,
    ) -> "Stats":
        """Give these statistics with *game* added, whether it was finished or abandoned.

        A deal counts once in each table. Recording it again changes nothing,
        unless the same play has gone further, which updates its result. Once a game
        is won, its score, time and date change only for a higher score, or the same in less
        time. A drill is ignored, and so is a game with no placement.

        :param game: A play or a session also tells of its help, its undone mistakes and its day.
        :param assisted: Keep it out of the high scores and the best round time.
            It is also assisted if an :class:`~clock_solitaire.Adjust` has added points,
            or its moves hold a :class:`~clock_solitaire.Rotate` under rules that turn the dial.
            A win already recorded without help stays as it was, for good.
        :param at: When it was played, as an aware datetime.
        :param daily: The day whose deal it is, if it is a deal of the day.
        """
        check_type("assisted", assisted, bool)
        play = as_play(game)
        extras = extras_of(play)
        if at is not None:
            check_type("at", at, datetime)
            if at.utcoffset() is None:
                raise ValueError("at must have a time zone, as datetime.now(UTC) has")
        if daily is not None and type(daily) is not date:
            raise wrong_type("daily", "a date", daily)
        results = {result._key: result for result in self.results}
        key = deck_of(play.game), table_of(play.game.rules)
        day = daily or (extras.daily.day if extras.daily else None)
        played = Played(play.game, assisted or play.assisted, extras.undone_mistakes, at, day)
        old = results.get(key)
        if (new := counted(old, played)) is None:
            return self
        if old and not keeps_its_place(old, new):
            del results[key]
        return attrs.evolve(self, results=tuple((results | {key: new}).values()))

    def under(self, rules: cs.Rules) -> "Stats":
        """Give the statistics of only those games that share a table with *rules*."""
        table = table_of(rules)
        return Stats(tuple(result for result in self.results if result.table == table))

    def high_scores(self, rules: cs.Rules, count: int = 10) -> tuple[Result, ...]:
        """Give that table's best games that were finished without help: by score, then by time."""
        count = as_int("count", count, 0)
        results = [
            each for each in self.under(rules).results if each.finished and not each.assisted
        ]
        return tuple(sorted(results, key=merit, reverse=True)[:count])

    @property
    def played(self) -> int:
        """Games recorded."""
        return len(self.results)

    @property
    def won(self) -> int:
        """Games that were :attr:`~Result.won`."""
        return sum(self._streaks())

    @property
    def streak(self) -> int:
        """Games won in a row, up to the latest."""
        return self._streaks()[-1]

    @property
    def best_streak(self) -> int:
        """The most games ever won in a row."""
        return max(self._streaks())

    @property
    def accuracy(self) -> float | None:
        """The share of placements that were right, from 0 to 1; None if there are none."""
        right = sum(result.right for result in self.results)
        total = right + sum(result.wrong for result in self.results)
        return right / total if total else None

    @property
    def best_round(self) -> timedelta | None:
        """The time of the quickest round of all 52 cards that was won without help, if any."""
        times = (result.best_round for result in self.results if not result.assisted)
        return min(filter(None, times), default=None)

    def days_in_a_row(self, today: date) -> int:
        """Count the days in a row, up to *today*, on which the deal of the day was played.

        Today's deal may yet be played, so without it the count runs up to yesterday.
        """
        if type(today) is not date:
            raise wrong_type("today", "a date", today)
        last, count = today if today in self._days else today - timedelta(days=1), 0
        while last - timedelta(days=count) in self._days:
            count += 1
        return count

    def dumps(self) -> str:
        """Give the statistics as versioned JSON."""
        return json.dumps({"format": FORMAT, "results": list(map(result_to_data, self.results))})

    @classmethod
    def loads(cls, text: str | bytes, *, max_size: int = strict_json.MAX_SIZE) -> "Stats":
        """Load what :meth:`dumps` gave, or raise :class:`~clock_solitaire.LoadError`."""
        data = strict_json.document(text, "the statistics file", max_size, latest=FORMAT)
        _, rows = strict_json.fields(data, "the statistics file", "format", "results")
        rows = strict_json.expect(rows, list, "results")
        results = tuple(result_from_data(row, f"results[{at}]") for at, row in enumerate(rows))
        if len({result._key for result in results}) < len(results):
            raise cs.LoadError("the statistics file has the same game twice")
        return cls(results)

    def _streaks(self) -> list[int]:
        """The lengths of the runs of wins between losses."""
        streaks = [0]
        for result in self.results:
            if result.won:
                streaks[-1] += 1
            else:
                streaks.append(0)
        return streaks
