"""A player's record in words."""

from ...stats import Result, Stats
from ...stats._results import Outcome
from .speaker import Speaker, as_share, clock_time


def for_outcome(speaker: Speaker, outcome: Outcome) -> str:
    """A word or two for how a game stands. Every front end has them from here."""
    rounds, rounds_won = outcome.rounds, outcome.rounds_won
    if outcome.won and rounds_won > 1:
        return speaker.say("stats.outcome.rounds", rounds=rounds_won)
    if outcome.won:
        return speaker.say("stats.outcome.won")
    if outcome.lost and rounds and rounds > 1:
        return speaker.say("stats.outcome.lost.round", round=outcome.round)
    if outcome.lost:
        return speaker.say("stats.outcome.lost")
    if outcome.ended:
        return speaker.say("stats.outcome.some_rounds", won=rounds_won, rounds=rounds)
    return speaker.say("stats.outcome.left")


def for_result(speaker: Speaker, result: Result) -> str:
    """A line for a table of high scores. A deal of the day is dated by its day."""
    said = [speaker.say("stats.result", score=result.score, time=clock_time(result.elapsed))]
    said.append(for_outcome(speaker, result._outcome))
    if day := result.daily or (result.at and result.at.astimezone().date()):
        said.append(speaker.say("date", year=day.year, month=day.month, day=day.day))
    return speaker.listed(said)


def for_stats(speaker: Speaker, stats: Stats) -> str:
    """A line for each figure."""
    lines = [
        speaker.say("stats.won", won=stats.won, played=stats.played),
        speaker.say("stats.streak", streak=stats.streak, best=stats.best_streak),
    ]
    if stats.accuracy is not None:
        lines.append(speaker.say("stats.accuracy", accuracy=as_share(stats.accuracy)))
    if stats.best_round:
        lines.append(speaker.say("stats.best_round", time=clock_time(stats.best_round)))
    return "\n".join(lines)
