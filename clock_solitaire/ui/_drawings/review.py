"""A review as a dial."""

import math

from ... import Rank
from ..._base.checks import as_int, check_type
from ...analysis import Review
from ...analysis._findings import ENOUGH
from .._words.review import for_review, has_enough_cards, seconds
from .._words.speaker import Speaker, Wording
from .markup import HEADER, WIDTH, picture, tag, words
from .theme import Theme

_RING, _DISC = 246, 60  # Radii.


def review_svg(
    review: Review, *, size: int = 560, theme: Theme = Theme(), wording: Wording | None = None
) -> str:
    """Draw a review as an upright dial, with the time that each hour took and the cards missed.

    A slow hour is filled in, and one that was often missed has a heavy dashed ring. Each hour is
    a group with a ``data-rank``, and with ``data-slow`` or ``data-missed`` if it is so. It has
    the figures that the findings rest on, so none for an hour with too few cards. A habit is
    named inside the dial, and its misses are left out. The arguments are as for :func:`svg`.

    >>> 'data-rank="13"' in ui.review_svg(analysis.review(cs.finish(cs.deal(61))))
    True
    """
    check_type("review", review, Review)
    check_type("theme", theme, Theme)
    speaker, by_rank = Speaker(wording), review._judged or review.by_rank
    fewest = ENOUGH if has_enough_cards(review) else 1
    middle = WIDTH / 2, HEADER + WIDTH / 2
    parts = [tag("circle", cx=middle[0], cy=middle[1], r=310, fill=theme.dial)]
    for at, key in enumerate(["slow", "missed"]):
        left, label = 40 + 300 * at, speaker.say(f"label.{key}")
        parts.append(_disc(theme, left, 38, 18, slow=not at, missed=bool(at)))
        parts.append(words(label, left + 32, 47, 26, 230, fill=theme.text, text_anchor="start"))
    foot, style = HEADER + WIDTH - 18, {"fill": theme.text}
    if any(tries.missed for tries in by_rank.values()):
        label = f"\u00d7 {speaker.say('label.cards_missed')}"
        parts.append(words(label, 16, foot, 25, 200, text_anchor="start", **style))
    if review.habit:
        label = speaker.say(f"review.label.{review.habit.value}")
        parts.append(words(label, middle[0], middle[1] - 78, 24, 310, font_weight="bold", **style))
    if review.habit and review._judged:
        label = speaker.say("review.label.without_habit")
        parts.append(words(label, middle[0], middle[1] + 76, 22, 370, **style))
    if review._without_turns:
        label = speaker.say("label.without_turns")
        parts.append(words(label, middle[0], middle[1] + 102, 22, 330, **style))
    for rank, tries in by_rank.items():
        ring, angle = 0 if rank is Rank.KING else _RING, rank * math.pi / 6
        x, y = middle[0] + ring * math.sin(angle), middle[1] - ring * math.cos(angle)
        marks = {"slow": rank in review.slow, "missed": rank in review.missed}
        hour = speaker.symbol(rank) if rank is Rank.KING else str(rank.value)
        lines = [words(hour, x, y - 17, 32, 70, font_weight="bold")]
        if tries._timed >= fewest:
            lines.append(
                words(speaker.say("label.seconds", seconds=seconds(tries)), x, y + 12, 27, 104)
            )
        if tries.missed and tries.cards >= fewest:
            missed = f"\u00d7{tries.missed}/{tries.cards}"
            lines.append(words(missed, x, y + 39, 25, 80, font_weight="bold"))
        ink = theme.black if marks["slow"] else theme.text
        data = {f"data_{key}": "" for key in marks if marks[key]}
        disc = _disc(theme, x, y, _DISC, **marks)
        parts.append(tag("g", disc, *lines, fill=ink, data_rank=rank.value, **data))
    title, description = speaker.say("button.review"), for_review(speaker, review)
    return picture(parts, HEADER + WIDTH, as_int("size", size, 1), theme.table, title, description)


def _disc(theme: Theme, x: float, y: float, radius: float, *, slow: bool, missed: bool) -> str:
    disc = tag("circle", cx=x, cy=y, r=radius - 4, fill=theme.accent if slow else theme.table)
    ring = {"fill": "none", "stroke": theme.text, "stroke_width": 7, "stroke_dasharray": "13 6"}
    return disc + tag("circle", cx=x, cy=y, r=radius, **ring) if missed else disc
