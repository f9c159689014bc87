"""The clock face as SVG. It looks the same from all twelve sides, so it gives no hour away."""

import functools
import math

from .layout import Layout
from .markup import tag


@functools.lru_cache(maxsize=16)
def face(layout: Layout, dial: str, accent: str, text: str, *, inner_ring: bool) -> str:
    """What the piles lie on, in those colours. Arrows are easier to follow with no inner ring."""
    width, height = layout.width, layout.height
    if layout.shape == "rows":
        paint = {"fill": dial, "stroke": accent, "stroke_width": 3}
        return tag("rect", x=2, y=4, width=width - 4, height=height - 14, rx=14, **paint)
    rim = (
        tag("circle", r=312, fill=dial, stroke_width=12),
        tag("circle", r=314, stroke="#fff", stroke_width=2.5, opacity=0.5),
        tag("circle", r=305, stroke="#000", stroke_width=6, opacity=0.25),
    )
    rays = _ticks(12, 134, 302, 57, stroke=text, opacity=0.045)
    outer = _ticks(60, 291, 301, 2.5, stroke=text, opacity=0.7) + _ticks(12, 280, 302, 9)
    boss = tag("circle", r=133, fill=accent, fill_opacity=0.06, stroke_width=1.5)
    inner = _ticks(60, 126, 133, 1.5, opacity=0.6) + _ticks(12, 117, 133, 4)
    middle = boss + inner if inner_ring else ""
    turning = tag("g", *rim, rays, outer, middle, fill="none", stroke=accent, data_dial="")
    return tag("g", turning, transform=f"translate({width / 2:g} {height / 2:g})")


def _ticks(count: int, start: int, end: int, width: float, **paint: object) -> str:
    """Even marks from one radius to another, drawn as the dashes of a circle."""
    radius = (start + end) / 2
    step = round(2 * math.pi * radius / count, 2)
    return tag(
        "circle",
        r=radius,
        pathLength=step * count,  # Or rounding would leave the last gap unlike the others.
        stroke_width=end - start,
        stroke_dasharray=f"{width:g} {step - width:g}",
        stroke_dashoffset=width / 2,
        **paint,
    )
