"""A player's record, as the element shows it."""

from typing import Any

import clock_solitaire as cs

from ..profile._games import Head
from ..profile._lists import sort_games
from ..profile._record import PlayerRecord
from ..stats import Result, Stats
from ..stats._results import table_of
from ._replies import Replies, Reply


def record_of(record: PlayerRecord, game: Head, tables: list[cs.Rules], replies: Replies) -> Reply:
    """The player's other games, and their results under some rules. The first are the game's."""
    stats, rules = record.results.stats(), tables[0]
    used = {result.table for result in stats.results} - {table_of(rules)}
    others = {name: each for each in tables if (name := table_of(each)) in used}
    in_progress = record.head(record.in_progress)
    earlier, finished = sort_games(record.playable_heads(), in_progress)
    if in_progress and in_progress not in finished:  # This board may be showing another game.
        earlier = [in_progress, *earlier]
    earlier = [head for head in earlier if head.begun and head.id != game.id]
    return _table(stats, rules, replies) | {
        "place": _place(game, stats.high_scores(rules, stats.played), replies),
        "others": [_table(stats, each, replies) for each in others.values()],
        "earlier": [_row(record, head, replies) for head in earlier],
        "finished": [_row(record, head, replies) for head in finished],
    }


def _table(stats: Stats, rules: cs.Rules, replies: Replies) -> Reply:
    return {
        "rules": replies.describe(rules),
        "stats": replies.describe(stats.under(rules)).split("\n"),
        "scores": [_score(result, replies) for result in stats.high_scores(rules)],
    }


def _place(game: Head, best: tuple[Result, ...], replies: Replies) -> str:
    """Where a game stands among the high scores, or why it has no place."""
    place = next((at for at, each in enumerate(best, 1) if each._key[0] == game.deck), None)
    result = best[place - 1] if place else None
    if result is None:
        if not game.begun:
            return replies.say("stats.place.untried")
        return replies.say("stats.place.helped" if game.extras.assisted else "stats.place.none")
    if (result.score, result.elapsed) != (game.score, game.elapsed):
        key = "stats.place.stands" if game.extras.assisted else "stats.place.better"
        return replies.say(key, score=result.score)
    if place == 1:
        return replies.say("stats.place.best" if len(best) > 1 else "stats.place.first")
    return replies.say("stats.place", place=place, count=len(best))


def _score(result: Result, replies: Replies) -> dict[str, Any]:
    at = result.at and result.at.isoformat()
    return {
        "score": result.score,
        "time": replies.describe(result.elapsed),
        "mistakes": result.wrong,
        "at": at,
    }


def _row(record: PlayerRecord, head: Head, replies: Replies) -> dict[str, Any]:
    say, day = replies.say, head.daily
    details = [
        say("label.daily", date=day.isoformat())
        if day
        else say("label.deck", name=head.deck[:4].upper()),
        say("game.details", time=head.elapsed, mistakes=head.mistakes),
    ]
    if head.extras.assisted:
        details.append(say("label.helped"))
    if head.extras.ranked:
        details.append(say("label.ranked"))
    title = say("game", rules=record.context.rules(head.rules), round=head.round, score=head.score)
    return {"game": head.id, "title": title, "details": details, "at": head.at.isoformat()}
