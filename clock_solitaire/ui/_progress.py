"""A player's progress over their results, as a chart and as a sentence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._base.checks import as_int, check_type
from ..stats import Result, Stats
from ._markup import WIDTH, picture, tag, words
from ._speaker import Speaker, Wording, as_share
from ._theme import Theme

_MOST_SHOWN, _MOST_COMPARED = 50, 5  # Games.
_FEWEST_CARDS = 5  # A shorter game says little.
_HEIGHT, _LEFT, _RIGHT = 340, 130, WIDTH - 30
_PANEL, _PLOT_TOP, _PLOT_HEIGHT = 165, 62, 85


class _Figures(NamedTuple):
    seconds: float  # A card.
    accuracy: float


def progress_svg(
    stats: Stats, *, size: int = 560, theme: Theme = Theme(), wording: Wording | None = None
) -> str:
    """Draw the seconds a card and the accuracy of the last 50 results, oldest on the left.

    It leaves out games with fewer than five cards placed. Levels differ, so pass
    :meth:`Stats.under <clock_solitaire.stats.Stats.under>`. The arguments are as for :func:`svg`.
    """
    check_type("stats", stats, Stats)
    check_type("theme", theme, Theme)
    speaker, games = Speaker(wording), [_figures([each]) for each in charted(stats)]
    title = speaker.say("progress.title")
    if not games:
        parts = [words(speaker.say("stats.none"), WIDTH / 2, _HEIGHT / 2, 28, 600, fill=theme.text)]
        return picture(parts, _HEIGHT, as_int("size", size, 1), theme.table, title, "")
    seconds, accuracy = zip(*games, strict=True)
    parts = [
        _panel(
            speaker.say("progress.seconds"),
            seconds,
            (0, max(*seconds, 0.1)),
            lambda value: speaker.say("label.seconds", seconds=value),
            0,
            theme,
        ),
        _panel(
            speaker.say("progress.accuracy"),
            accuracy,
            (min(*accuracy, 0.9), 1),
            lambda value: speaker.say("progress.share", accuracy=value),
            _PANEL,
            theme,
        ),
    ]
    trend = for_trend(speaker, stats)
    return picture(parts, _HEIGHT, as_int("size", size, 1), theme.table, title, trend)


def charted(stats: Stats) -> list[Result]:
    return [each for each in stats.results if each._placed >= _FEWEST_CARDS][-_MOST_SHOWN:]


def for_trend(speaker: Speaker, stats: Stats) -> str:
    """The latest games beside as many before them. It is empty until there are two of each."""
    results = charted(stats)
    count = min(len(results) // 2, _MOST_COMPARED)
    if count < 2:
        return ""
    now, then = _figures(results[-count:]), _figures(results[-2 * count : -count])
    return speaker.say(
        "progress.trend",
        games=count,
        seconds=now.seconds,
        accuracy=as_share(now.accuracy),
        old_seconds=then.seconds,
        old_accuracy=as_share(then.accuracy),
    )


def _figures(results: Sequence[Result]) -> _Figures:
    seconds = sum(each.elapsed.total_seconds() for each in results)
    right, wrong = sum(each.right for each in results), sum(each.wrong for each in results)
    return _Figures(seconds / sum(each._placed for each in results), right / (right + wrong))


def _panel(
    name: str,
    values: Sequence[float],
    bounds: tuple[float, float],
    label: Callable[[float], str],
    top: float,
    theme: Theme,
) -> str:
    """One line with a dot for each game, between a rule at each bound."""
    low, high = bounds

    def height_of(value: float) -> float:
        return top + _PLOT_TOP + _PLOT_HEIGHT * (high - value) / (high - low)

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
    dots = [tag("circle", cx=x, cy=y, r=5) for x, y in points]
    return tag("g", *parts, tag("g", *dots, fill=theme.accent), fill=theme.text)
