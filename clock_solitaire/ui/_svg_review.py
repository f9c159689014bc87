"""A review as a dial."""

import math

from .. import Rank
from .._base.checks import as_int, check_type
from ..analysis import Review
from ._markup import HEADER, WIDTH, picture, tag, words
from ._review import Findings, findings, for_review, seconds
from ._speaker import Speaker, Wording
from ._theme import Theme

_RING, _DISC = 240, 56  # Radii.


def review_svg(
    review: Review, *, size: int = 560, theme: Theme = Theme(), wording: Wording | None = None
) -> str:
    """Draw a review as an upright dial, with the time that each hour took and its mistakes.

    A slow hour is filled in, and one that was often missed has a heavy dashed ring. Each hour is
    a group with a ``data-rank``, and with ``data-slow`` or ``data-missed`` if it is so. The
    arguments are as for :func:`svg`.

    >>> 'data-rank="13"' in ui.review_svg(analysis.review(cs.finish(cs.deal(61))))
    True
    """
    check_type("review", review, Review)
    check_type("theme", theme, Theme)
    speaker, found = Speaker(wording), findings(review) or Findings([], [])
    middle = WIDTH / 2, HEADER + WIDTH / 2
    parts = [tag("circle", cx=middle[0], cy=middle[1], r=310, fill=theme.dial)]
    for at, key in enumerate(["slow", "missed"]):
        left, label = 40 + 300 * at, speaker.say(f"label.{key}")
        parts.append(_disc(theme, left, 38, 18, slow=not at, missed=bool(at)))
        parts.append(words(label, left + 32, 47, 26, 230, fill=theme.text, text_anchor="start"))
    if any(tries.wrong for tries in review.by_rank.values()):
        label, foot = f"\u00d7 {speaker.say('label.mistakes')}", HEADER + WIDTH - 18
        parts.append(words(label, 22, foot, 26, 170, fill=theme.text, text_anchor="start"))
    for rank, tries in review.by_rank.items():
        ring, angle = _RING * (rank is not Rank.KING), rank * math.pi / 6
        x, y = middle[0] + ring * math.sin(angle), middle[1] - ring * math.cos(angle)
        marks = {key: rank in ranks for key, ranks in found._asdict().items()}
        hour = speaker.symbol(rank) if rank is Rank.KING else str(rank.value)
        time = speaker.say("label.seconds", seconds=seconds(tries)) if tries.right else ""
        lines = [
            words(hour, x, y - 13, 32, 70, font_weight="bold"),
            words(time, x, y + 15, 24, 90),
            words(
                f"\u00d7{tries.wrong}" if tries.wrong else "", x, y + 42, 24, 64, font_weight="bold"
            ),
        ]
        ink = theme.black if marks["slow"] else theme.text
        data = {f"data_{key}": "" for key in marks if marks[key]}
        disc = _disc(theme, x, y, _DISC, **marks)
        parts.append(tag("g", disc, *lines, fill=ink, data_rank=rank.value, **data))
    title, description = speaker.say("button.review"), for_review(speaker, review)
    return picture(parts, HEADER + WIDTH, as_int("size", size, 1), theme.table, title, description)


def _disc(theme: Theme, x: float, y: float, radius: float, *, slow: bool, missed: bool) -> str:
    disc = tag("circle", cx=x, cy=y, r=radius - 4, fill=theme.accent if slow else theme.table)
    ring = {"fill": "none", "stroke": theme.text, "stroke_width": 7, "stroke_dasharray": "13 6"}
    return disc + tag("circle", cx=x, cy=y, r=radius, **ring) * missed
