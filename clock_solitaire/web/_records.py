"""A player's record, as the element shows it."""

import math
from datetime import date, timedelta
from typing import Any

import attrs

import clock_solitaire as cs

from .._player.lists import sort_games
from .._player.player import Head, Player
from ..stats import Result, Stats
from ..stats._results import table_of
from ._offer import Offer
from ._replies import Replies, Reply

_MOST_ROWS = 10


def outcome_of(game: Head, rules: cs.Rules, replies: Replies) -> str:
    """A word or two for how a game stands."""
    if game.is_at_a_win:
        return _wins(game.rounds_won, rules.rounds, replies)
    return replies.say("stats.outcome.lost" if game.phase.ended else "stats.outcome.left")


def _wins(rounds_won: int, rounds: int | None, replies: Replies) -> str:
    if rounds and rounds_won < rounds:
        return replies.say("stats.outcome.some_rounds", won=rounds_won, rounds=rounds)
    if rounds_won > 1:
        return replies.say("stats.outcome.rounds", rounds=rounds_won)
    return replies.say("stats.outcome.won")


class RecordPage:
    """The ``record`` field of a reply, for a board that is showing one *game*."""

    def __init__(self, player: Player, game: Head, offer: Offer, replies: Replies) -> None:
        self._player, self._game, self._offer, self._replies = player, game, offer, replies
        rows = player.rows()
        self._stats = Stats(tuple(row.result for row in rows))
        self._left = {row.result for row in rows if row.abandoned}
        self._offered = {table_of(each): each for each in offer.all_rules()}

    def data(self, rules: cs.Rules, today: date, time_left_today: timedelta) -> Reply:
        player = self._player
        used = {result.table for result in self._stats.results} - {table_of(rules)}
        others = [each for table, each in self._offered.items() if table in used]
        earlier, finished = sort_games(player.ordered_heads(), player.in_progress)
        in_progress = player.heads.get(player.order[0])  # This board may be showing another game.
        if in_progress and in_progress.rules and not in_progress.over:
            earlier = [in_progress, *earlier]
        return self._table(rules) | {
            "place": self._place(rules),
            "at_stake": self._at_stake(rules),
            "daily": self._daily(today, time_left_today),
            "others": [self._table(each) for each in others],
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
            "scores": [self._score(each, rules) for each in self._high_scores(rules)[:_MOST_ROWS]],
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
            return say("stats.place.helped" if game.assisted else "stats.place.none")
        result = best[place - 1]
        if (result.score, result.elapsed) != (game.score, game.elapsed):
            key = "stats.place.stands" if game.assisted else "stats.place.better"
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
        hours, minutes = divmod(math.ceil(time_left / timedelta(minutes=1)), 60)
        say = self._replies.say
        lines = [say("stats.daily.days", days=self._stats.days_in_a_row(today))]
        lines.append(say("stats.daily.next", whole_hours=hours, minutes=minutes))
        scores = []
        for day in sorted(results, reverse=True)[:_MOST_ROWS]:
            rules = self._offered.get(results[day].table)
            scores.append(self._score(results[day], rules) | {"day": day.isoformat()})
        return {"stats": lines, "scores": scores}

    def _score(self, result: Result, rules: cs.Rules | None) -> dict[str, Any]:
        if result.rounds_won:
            words = _wins(result.rounds_won, rules.rounds if rules else None, self._replies)
        else:
            words = self._replies.say(f"stats.outcome.{'left' if result in self._left else 'lost'}")
        return {
            "score": result.score,
            "time": self._replies.describe(result.elapsed),
            "mistakes": result.wrong,
            "outcome": words,
            "helped": result.assisted,
            "at": result.at and result.at.isoformat(),
        }

    def _row(self, head: Head) -> dict[str, Any]:
        say, rules = self._replies.say, head.rules
        assert rules is not None  # No other game is listed.
        details = [
            say("label.daily", date=head.daily.isoformat())
            if head.daily
            else say("label.deck", name=head.deck[:4].upper()),
            say("game.details", time=head.elapsed, mistakes=head.mistakes),
            outcome_of(head, rules, self._replies),
        ]
        if head.assisted:
            details.append(say("label.helped"))
        if head.ranked:
            details.append(say("label.ranked"))
        title = say("game", rules=rules, round=head.round, score=head.score)
        return {"game": head.id, "title": title, "details": details, "at": head.at.isoformat()}
