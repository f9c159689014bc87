"""A player's record, as the element shows it."""

import math
from datetime import date, timedelta
from typing import Any

import attrs

import clock_solitaire as cs

from .. import ui
from .._player.player import GameSummary, Player, sort_games
from ..stats import Result, Stats
from ..stats._results import Outcome, Standing, deck_in, standing_of, table_of
from ..ui._drawings.progress import charted, for_trend
from ..ui._words.speaker import Speaker
from ._offer import Offer
from ._replies import Replies, Reply

_MOST_ROWS = 10


def standing_of_deal(game: GameSummary, player: Player) -> Standing | GameSummary:
    """The figures of the result for these cards, even from an earlier try, or else the game's."""
    row = player.row_for(game)
    return standing_of(row.result) if row else game


class RecordPage:
    """The ``record`` field of a reply, for a board that is showing one *game*."""

    def __init__(self, player: Player, game: GameSummary, offer: Offer, replies: Replies) -> None:
        self._player, self._game, self._offer, self._replies = player, game, offer, replies
        self._stats = player.stats()

    def data(self, rules: cs.Rules, today: date, time_left_today: timedelta) -> Reply:
        player = self._player
        used = {result.table for result in self._stats.results} - {table_of(rules)}
        others = [each for table, each in self._offer.by_table.items() if table in used]
        earlier, finished = sort_games(player.ordered_summaries(), player.in_progress)
        in_progress = player.summary_in_progress  # This board may be showing another game.
        if in_progress and in_progress.rules and not in_progress.over:
            earlier = [in_progress, *earlier]
            if in_progress.is_at_a_win and not in_progress.is_drill:
                finished = [in_progress, *finished]
        earlier = [summary for summary in earlier if summary.begun and summary.id != self._game.id]
        finished = [
            summary for summary in finished if summary not in earlier
        ]  # Each is listed once.
        return self._table(rules) | {
            "place": self._place(rules),
            "at_stake": self._at_stake(),
            "daily": self._daily(today, time_left_today),
            "others": [self._table(each) for each in others],
            "earlier": [self._earlier(summary) for summary in earlier],
            "finished": [self._finished(summary) for summary in finished],
        }

    def _table(self, rules: cs.Rules) -> Reply:
        stats = self._stats.under(rules)
        return {
            "rules": self._title(rules, stats),
            "stats": self._replies.describe(stats).split("\n"),
            "progress": self._progress(stats),
            "scores": [self._score(each) for each in stats.high_scores(rules, _MOST_ROWS)],
        }

    def _progress(self, stats: Stats) -> Reply | None:
        if len(charted(stats)) < 2:
            return None
        trend = for_trend(Speaker(self._replies.wording), stats)
        return self._replies.drawing(ui.progress_svg, stats) | {"trend": trend}

    def _title(self, rules: cs.Rules, stats: Stats) -> str:
        """The day's deal is winnable, so it may have a table beside its level's, with one name."""
        name, own_levels = self._replies.describe(rules), self._offer.levels
        is_made_winnable = (
            rules not in own_levels and attrs.evolve(rules, winnable=False) in own_levels
        )
        is_all_daily = stats.results and all(each.daily for each in stats.results)
        if is_all_daily or (rules.name and is_made_winnable):
            return self._replies.say("stats.daily.table", rules=name)
        return name

    def _place(self, rules: cs.Rules) -> str:
        """Where the game stands among the high scores, or why it has no place."""
        game, say = self._game, self._replies.say
        if game.is_drill or (not game.outcome.is_decided and not game.counted):
            return ""  # A drill leaves no result, and the other has more rounds to come.
        best = self._stats.high_scores(rules, self._stats.played)
        place = next((at for at, each in enumerate(best, 1) if deck_in(each) == game.deck), None)
        if place is None:
            if not game.begun:
                return say("stats.place.untried")
            return say("stats.place.helped" if game.assisted else "stats.place.none")
        result = best[place - 1]
        if (result.score, result.elapsed) != (game.score, game.elapsed):
            key = "stats.place.stands" if game.assisted else "stats.place.better"
            times = say("stats.place.times", time=result.elapsed, now=game.elapsed)
            return f"{say(key, score=result.score)} {times}"
        if place == 1:
            return say("stats.place.best" if len(best) > 1 else "stats.place.first")
        return say("stats.place", place=place, count=len(best))

    def _at_stake(self) -> str:
        """What else the player loses by leaving the game in progress now."""
        game = self._player.summary_in_progress
        stats = self._stats.under(game.rules) if game and game.rules else Stats()
        is_counted = game and any(deck_in(each) == game.deck for each in stats.results)
        if stats.streak < 2 or is_counted:
            return ""
        return self._replies.say("stats.streak_ends", streak=stats.streak)

    def _daily(self, today: date, time_left: timedelta) -> Reply:
        hours, minutes = divmod(math.ceil(time_left / timedelta(minutes=1)), 60)
        say = self._replies.say
        lines = [say("stats.daily.days", days=self._stats.days_in_a_row(today))]
        lines.append(say("stats.daily.next", whole_hours=hours, minutes=minutes))
        results = [each for each in self._stats.results if each.daily]
        results.sort(key=lambda each: each.daily or today, reverse=True)
        scores = [self._score(each) | {"level": self._level(each)} for each in results[:_MOST_ROWS]]
        return {"stats": lines, "scores": scores}

    def _level(self, daily: Result) -> str:
        """Every deal of the day is winnable, so its name need not say so."""
        rules = self._offer.by_table.get(daily.table)
        return self._replies.describe(attrs.evolve(rules, winnable=False)) if rules else ""

    def _score(self, result: Result) -> dict[str, Any]:
        return {
            "score": result.score,
            "time": self._replies.describe(result.elapsed),
            "mistakes": result.mistakes,
            "outcome": self._replies.outcome(standing_of(result).outcome),
            "helped": result.assisted,
            "at": result.at and result.at.isoformat(),
            "day": result.daily and result.daily.isoformat(),
        }

    def _earlier(self, summary: GameSummary) -> Reply:
        """It has the figures that the player would go on from."""
        return self._row(summary, summary, self._as_recorded(summary).outcome)

    def _finished(self, summary: GameSummary) -> Reply:
        shown = self._as_recorded(summary)
        return self._row(summary, shown, shown.outcome)

    def _as_recorded(self, summary: GameSummary) -> Standing | GameSummary:
        result = self._player.result_of(summary)
        return standing_of(result) if result else summary

    def _row(self, summary: GameSummary, shown: Standing | GameSummary, outcome: Outcome) -> Reply:
        say = self._replies.say
        details = [
            say("label.daily", date=summary.daily.isoformat())
            if summary.daily
            else say("label.deck", name=summary.deck[:4].upper()),
            say("game.details", time=shown.elapsed, mistakes=shown.mistakes),
            self._replies.outcome(outcome),
        ]
        if shown.assisted:
            details.append(say("label.helped"))
        if summary.ranked:
            details.append(say("label.ranked"))
        title = say("game", rules=summary.rules, round=shown.round, score=shown.score)
        at = None if summary.daily else summary.at.isoformat()  # Its details have the day.
        return {"game": summary.id, "title": title, "details": details, "at": at}
