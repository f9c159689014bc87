"""The ``playtest`` command, which tells a designer how hard a level is."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping

import clock_solitaire as cs
from clock_solitaire import analysis

from .levels import level_in
from .screen import wrapped

_WIDTH = 80
_BAR = 30  # The columns of a full bar.
_MOST_ROWS = 6  # In a table of numbers. More numbers than this are put in bands.
_LOSSES = {
    cs.Loss.BLOCKED: "Blocked by the cards",
    cs.Loss.OUT_OF_LIVES: "Out of lives",
    cs.Loss.OUT_OF_TIME: "Out of time",
}


def playtest(options: argparse.Namespace) -> None:
    """Let a learner play the level in a file, and print how it did."""
    rules = level_in(options.file, {})
    learner = analysis.Learner(options.seconds, options.slips, options.turned)
    try:
        with _progress_bar(options.games) as show:
            report = analysis.playtest(range(options.games), rules, player=learner, progress=show)
    except cs.PolicyError as error:
        if not str(error).startswith("the player"):  # It is from one of the level's policies.
            raise
        raise cs.PolicyError(f"{error}, so lower --slips or --turned") from None

    title = (
        f"{rules.name or options.file.name}: --games {report.games} "
        f"--seconds {learner.seconds:g} --slips {learner.slips:g} --turned {learner.turned:g}"
    )
    print(*wrapped(title, _WIDTH), sep="\n")
    print(
        f"Mean time {report.mean_time.total_seconds():,.1f} s, mean score {report.mean_score:,.1f}"
    )
    for note in _notes(rules, report):
        print(note)
    print(*_table(_sections(rules, report), report.games), sep="\n")


@contextlib.contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None] | None]:
    """Give a function that draws the bar, or None with no terminal. Erase the bar at the end."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or _WIDTH
    width = min(columns, _WIDTH) - 1  # A full row would wrap.

    def draw(line: str) -> None:
        print(f"\r{line:{width}.{width}}\r", end="", file=sys.stderr, flush=True)

    def show(played: int) -> None:
        draw(f"[{'#' * (_BAR * played // games):{_BAR}}] {played:,} of {games:,} games")

    show(0)
    try:
        yield show
    finally:
        draw("")


def _notes(rules: cs.Rules, report: analysis.Playtest) -> Iterator[str]:
    if rules.rounds is None:
        yield "The level does not set rounds, so each game is one round."
    if cs.Loss.BLOCKED in report.losses:
        yield "Some deals block even the best play. To leave those out, set winnable = true."
    if rules.time_limit is not None and cs.Loss.OUT_OF_TIME in report.losses and not report.wins:
        yield "To see how much time the learner needs, try the level without time_limit."


def _sections(rules: cs.Rules, report: analysis.Playtest) -> dict[str, dict[str, int]]:
    """Each heading of the table, with its rows and their numbers of games."""
    losses = {_LOSSES[loss]: games for loss, games in report.losses.items()}
    sections = {"Outcome": {"Won": report.wins, **losses}}
    if rules.rounds is not None and rules.rounds > 1:
        sections["Rounds won"] = _in_bands(report.rounds_won)
    sections["Score"] = _in_bands(report.scores)
    return sections


def _in_bands(counts: Mapping[int, int]) -> dict[str, int]:
    """Add up the counts in a few equal bands, from the lowest number to the highest."""
    lowest, highest = min(counts), max(counts)
    size = (highest - lowest) // _MOST_ROWS + 1
    rows = {}
    for first in range(lowest, highest + 1, size):
        last = min(first + size - 1, highest)
        label = f"{first:,}" if first == last else f"{first:,} to {last:,}"
        rows[label] = sum(games for number, games in counts.items() if first <= number <= last)
    return rows


def _table(sections: Mapping[str, Mapping[str, int]], total: int) -> Iterator[str]:
    width = max(len(label) for heading, rows in sections.items() for label in (heading, *rows))
    full_bar = min(_BAR, _WIDTH - width - 22)  # The figures and the margins take 22 columns.
    for heading, rows in sections.items():
        yield ""
        yield f"{heading:{width + 2}}{'Games':>10}{'Share':>8}"
        for label, games in rows.items():
            bar = "#" * round(full_bar * games / total)
            yield f"  {label:{width}}{games:>10,}{games / total:>8.1%}  {bar}".rstrip()
