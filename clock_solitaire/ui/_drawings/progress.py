"""A player's progress over their results, as a chart and as a sentence."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from ..._base.checks import as_int, check_type
from ...stats import Result, Stats
from .._words.speaker import Speaker, Wording, as_share
from .markup import WIDTH, picture, tag, words
from .theme import Theme

_MOST_SHOWN, _MOST_SPOKEN, _MOST_COMPARED = 50, 10, 5  # Games.
_VERY_SLOW = 3  # A game that takes over so many times the median does not set the scale.
_FEWEST_CARDS = 5  # A shorter game says little.
_HEIGHT, _LEFT, _RIGHT = 365, 130, WIDTH - 30
_PANEL, _PLOT_TOP, _PLOT_HEIGHT = 165, 62, 85


class _Figures(NamedTuple):
    seconds: float  # A card.
    accuracy: float


class _Panel(NamedTuple):
    name: str
    values: Sequence[float]
    bounds: tuple[float, float]
    label: Callable[[float], str]


def progress_svg(
    stats: Stats, *, size: int = 560, theme: Theme = Theme(), wording: Wording | None = None
) -> str:
    """Draw the seconds a card and the accuracy of the last 50 results, oldest on the left.

    It leaves out helped games, and those with fewer than five cards placed. One that was very slow
    is a ring at the chart's edge. Levels differ, so pass
    :meth:`Stats.under <clock_solitaire.stats.Stats.under>`. The arguments are as for :func:`svg`.
    """
    check_type("stats", stats, Stats)
    check_type("theme", theme, Theme)
    speaker, games = Speaker(wording), charted(stats)
    title, size = speaker.say("progress.title"), as_int("size", size, 1)
    if not games:
        parts = [words(speaker.say("stats.none"), WIDTH / 2, _HEIGHT / 2, 28, 600, fill=theme.text)]
        return picture(parts, _HEIGHT, size, theme.table, title, "")
    seconds, accuracy = zip(*games, strict=True)
    usual = [each for each in seconds if each <= _VERY_SLOW * median(seconds)]
    panels = [
        _Panel(
            speaker.say("progress.seconds"),
            seconds,
            (0, max(*usual, 0.1)),
            lambda value: speaker.say("label.seconds", seconds=value),
        ),
        _Panel(
            speaker.say("progress.accuracy"),
            accuracy,
            (min(*accuracy, 0.9), 1),
            lambda value: speaker.say("progress.share", accuracy=as_share(value)),
        ),
    ]
    key = speaker.say("progress.key")
    parts = [_drawn(panel, at * _PANEL, theme) for at, panel in enumerate(panels)]
    parts.append(words(key, WIDTH / 2, _HEIGHT - 14, 23, 1.15 * WIDTH, fill=theme.text))
    spoken = " ".join([key, *(_spoken(speaker, panel) for panel in panels)])
    chart = tag("g", *parts, role="img", aria_label=spoken)
    return picture([chart], _HEIGHT, size, theme.table, title, for_trend(speaker, stats))


def charted(stats: Stats) -> list[_Figures]:
    results = [each for each in stats.results if not each.assisted]
    results = [each for each in results if each._placed >= _FEWEST_CARDS]
    return [_figures(each) for each in results[-_MOST_SHOWN:]]


def for_trend(speaker: Speaker, stats: Stats) -> str:
    """The latest games beside as many before them. It is empty until there are two of each."""
    games = charted(stats)
    count = min(len(games) // 2, _MOST_COMPARED)
    if count < 2:
        return ""
    now, then = _medians(games[-count:]), _medians(games[-2 * count : -count])
    return speaker.say(
        "progress.trend",
        games=count,
        seconds=now.seconds,
        accuracy=as_share(now.accuracy),
        old_seconds=then.seconds,
        old_accuracy=as_share(then.accuracy),
    )


def _figures(result: Result) -> _Figures:
    placed = result._placed
    return _Figures(result.elapsed.total_seconds() / placed, placed / (placed + result.mistakes))


def _medians(games: Sequence[_Figures]) -> _Figures:
    seconds, accuracy = zip(*games, strict=True)
    return _Figures(median(seconds), median(accuracy))


def _spoken(speaker: Speaker, panel: _Panel) -> str:
    values = speaker.listed([panel.label(value) for value in panel.values[-_MOST_SPOKEN:]])
    return speaker.say("progress.values", name=panel.name, values=values)


def _drawn(panel: _Panel, top: float, theme: Theme) -> str:
    """One line with a dot for each game, between a rule at each bound."""
    name, values, bounds, label = panel
    low, high = bounds

    def height_of(value: float) -> float:
        return top + _PLOT_TOP + _PLOT_HEIGHT * (high - min(value, high)) / (high - low)

    parts = [words(name, 20, top + 36, 27, 600, text_anchor="start", font_weight="bold")]
    for bound in bounds:
        y = height_of(bound)
        parts.append(
            tag("path", d=f"M{_LEFT - 12} {y:.0f}H{_RIGHT + 12}", stroke=theme.text, opacity=0.35)
        )
        parts.append(words(label(bound), _LEFT - 22, y + 9, 25, 100, text_anchor="end"))
    step = (_RIGHT - _LEFT) / max(len(values) - 1, 1)
    points = [(_LEFT + at * step, height_of(value)) for at, value in enumerate(values)]
    line = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    parts.append(tag("polyline", points=line, fill="none", stroke=theme.accent, stroke_width=3))
    ring = {"r": 7, "fill": theme.table, "stroke": theme.accent, "stroke_width": 3}
    dots = [
        tag("circle", cx=x, cy=y, **(ring if value > high else {"r": 5}))
        for (x, y), value in zip(points, values, strict=True)
    ]
    return tag("g", *parts, tag("g", *dots, fill=theme.accent), fill=theme.text)
