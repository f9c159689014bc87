"""A player's record, as the element shows it."""

import math
from datetime import date, timedelta
from typing import Any

import attrs

import clock_solitaire as cs

from ..profile._games import Head
from ..profile._lists import sort_games
from ..profile._record import PlayerRecord
from ..stats import Result, Stats
from ..stats._results import table_of
from ._offer import Offer
from ._replies import Replies, Reply

_MOST_ROWS = 10


class RecordPage:
    """The ``record`` field of a reply, for a board that is showing one *game*."""

    def __init__(self, record: PlayerRecord, game: Head, offer: Offer, replies: Replies) -> None:
        self._record, self._game, self._offer, self._replies = record, game, offer, replies
        rows = record.results.rows()
        self._stats = Stats(tuple(row.result for row in rows))
        self._left = {row.result for row in rows if row.abandoned}

    def data(self, rules: cs.Rules, today: date, time_left_today: timedelta) -> Reply:
        record = self._record
        used = {result.table for result in self._stats.results} - {table_of(rules)}
        others = {
            name: each for each in self._offer.all_rules() if (name := table_of(each)) in used
        }
        in_progress = record.head(record.in_progress)
        earlier, finished = sort_games(record.playable_heads(), in_progress)
        if in_progress and in_progress not in finished:  # This board may be showing another game.
            earlier = [in_progress, *earlier]
        return self._table(rules) | {
            "place": self._place(rules),
            "at_stake": self._at_stake(rules),
            "daily": self._daily(today, time_left_today),
            "others": [self._table(each) for each in others.values()],
            "earlier": [self._row(e) for e in earlier if e.begun and e.id != self._game.id],
            "finished": [self._row(head) for head in finished],
        }

    def _high_scores(self, rules: cs.Rules) -> list[Result]:
        """A game that was left is a loss, but it is not shown as a score to beat."""
        every_score = self._stats.high_scores(rules, self._stats.played)
        return [each for each in every_score if each not in self._left]

    def _table(self, rules: cs.Rules) -> Reply:
        stats = self._stats.under(rules)
        return {
            "rules": self._title(rules, stats),
            "stats": self._replies.describe(stats).split("\n"),
            "scores": [self._score(each) for each in self._high_scores(rules)[:_MOST_ROWS]],
        }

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
        game, best, say = self._game, self._high_scores(rules), self._replies.say
        place = next((at for at, each in enumerate(best, 1) if each._deal == game.deck), None)
        if place is None:
            if not game.begun:
                return say("stats.place.untried")
            return say("stats.place.helped" if game.extras.assisted else "stats.place.none")
        result = best[place - 1]
        if (result.score, result.elapsed) != (game.score, game.elapsed):
            key = "stats.place.stands" if game.extras.assisted else "stats.place.better"
            times = say("stats.place.times", time=result.elapsed, now=game.elapsed)
            return f"{say(key, score=result.score)} {times}"
        if place == 1:
            return say("stats.place.best" if len(best) > 1 else "stats.place.first")
        return say("stats.place", place=place, count=len(best))

    def _at_stake(self, rules: cs.Rules) -> str:
        """What else the player loses by leaving the game now."""
        streak = self._stats.under(rules).streak
        is_counted = any(each._deal == self._game.deck for each in self._stats.under(rules).results)
        if streak < 2 or is_counted:
            return ""
        return self._replies.say("stats.streak_ends", streak=streak)

    def _daily(self, today: date, time_left: timedelta) -> Reply:
        results = {each.daily: each for each in reversed(self._stats.results) if each.daily}
        day = today if today in results else today - timedelta(days=1)  # Today is not lost yet.
        in_a_row = 0
        while day - timedelta(days=in_a_row) in results:
            in_a_row += 1
        hours, minutes = divmod(math.ceil(time_left / timedelta(minutes=1)), 60)
        say = self._replies.say
        lines = [say("stats.daily.days", days=in_a_row)]
        lines.append(say("stats.daily.next", whole_hours=hours, minutes=minutes))
        latest = sorted(results, reverse=True)[:_MOST_ROWS]
        scores = [self._score(results[day]) | {"day": day.isoformat()} for day in latest]
        return {"stats": lines, "scores": scores}

    def _score(self, result: Result) -> dict[str, Any]:
        outcome = "won" if result.rounds_won else "left" if result in self._left else "lost"
        words = self._replies.say(f"stats.outcome.{outcome}")
        if result.rounds_won > 1:
            words = self._replies.say("stats.outcome.rounds", rounds=result.rounds_won)
        return {
            "score": result.score,
            "time": self._replies.describe(result.elapsed),
            "mistakes": result.wrong,
            "outcome": words,
            "helped": result.assisted,
            "at": result.at and result.at.isoformat(),
        }

    def _row(self, head: Head) -> dict[str, Any]:
        say = self._replies.say
        outcome = head.phase.value if head.phase.ended else "left"
        details = [
            say("label.daily", date=head.daily.isoformat())
            if head.daily
            else say("label.deck", name=head.deck[:4].upper()),
            say("game.details", time=head.elapsed, mistakes=head.mistakes),
            say(f"stats.outcome.{outcome}"),
        ]
        if head.extras.assisted:
            details.append(say("label.helped"))
        if head.extras.ranked:
            details.append(say("label.ranked"))
        rules = self._record.context.rules(head.rules)
        title = say("game", rules=rules, round=head.round, score=head.score)
        return {"game": head.id, "title": title, "details": details, "at": head.at.isoformat()}
