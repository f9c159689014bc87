"""The parts of a pile that show no rank, as SVG: its edges, a back, and a hidden face."""

import functools

from .markup import image, tag

WIDTH, HEIGHT = 70, 98
THICKNESS = 4  # How much of each card shows beyond the one that lies on it.

_SHADOW = tag("path", d="M1 92q0 9 9 9h53q9 0 9-9V10q0-8-8-8H9q-8 0-8 8z", fill_opacity=0.3)


@functools.lru_cache(maxsize=512)
def stack(
    tops: tuple[int, ...],
    faces: str,
    face_down: int,
    back_top: int,
    paper: str,
    ink: str,
    back_url: str | None,
) -> str:
    """Placed cards that start at *tops* and show *faces*, and on them the face-down cards."""
    if not face_down:
        return edges(tops, (), paper, ink) + faces
    bottoms = tuple(HEIGHT - at * THICKNESS for at in range(1, face_down))
    bottom, art = min(bottoms, default=HEIGHT), ""
    if back_url is not None:
        art = art_at(back_url, y=back_top, height=bottom - back_top)
        if faces:  # The host's picture of a face would cover the edges below it.
            faces = tag("svg", faces, width=WIDTH, height=back_top + 7)
    return (
        edges((*tops, back_top), bottoms, paper, ink)
        + faces
        + _back(back_top, bottom, ink, paper)
        + art
        + _dots(face_down, (back_top + bottom) / 2, ink, paper)
    )


def art_at(url: str, **place: float) -> str:
    """A picture of the host's, as wide as a card."""
    return image(url, width=WIDTH, preserveAspectRatio="none", **place)


def edges(tops: tuple[float, ...], bottoms: tuple[float, ...], paper: str, ink: str) -> str:
    """A blank pile, with a card's top edge at each of *tops*, and a bottom edge likewise."""
    outline = "M0 7q0-7 7-7h56q7 0 7 7v84q0 7-7 7H7q-7 0-7-7z"
    # Each runs clockwise like the outline, so that it cuts no hole in the paper.
    outline += "".join(f"M0 {y + 7:g}q0-7 7-7h56q7 0 7 7" for y in tops if y)
    outline += "".join(f"M70 {y - 7:g}q0 7-7 7H7q-7 0-7-7" for y in bottoms)
    return _SHADOW + tag("path", d=outline, fill=paper, stroke=ink)


def _back(top: float, bottom: float, colour: str, paper: str) -> str:
    """The printed part of a back: a lattice in a frame."""
    height = bottom - top
    panel = tag("rect", x=3, y=top + 3, width=WIDTH - 6, height=height - 6, rx=4, fill=colour)
    across, down = 4, max(round(height / 14) - 1, 1)
    lattice = f"M0 0H{across}V{down}H0z"
    for line in range(1, across + down):
        first, last = max(line - down, 0), min(line, across)
        lattice += f"M{first} {line - first} {last} {line - last}"
        lattice += f"M{across - first} {line - first} {across - last} {line - last}"
    place = f"translate(7 {top + 7:g}) scale(14 {max(height - 14, 0) / down:.1f})"
    paint = {"fill": "none", "stroke": paper, "stroke_width": 0.07, "opacity": 0.45}
    return panel + tag("path", d=lattice, transform=place, **paint)


def _dots(count: int, y: float, colour: str, paper: str) -> str:
    """A dot for each face-down card. They lie on a bar, so that they show on any art."""
    across = 11 * (count - 1)
    start = f"M{(WIDTH - across) / 2:g} {y:g}"
    bar = tag("path", d=f"{start}h{across + 0.01}", stroke=colour, stroke_width=16)
    # A line that is all round ends is a row of dots.
    row = tag("path", d=start + "h.01m11 0" * count, stroke=paper, stroke_width=7)
    return tag("g", bar, row, stroke_linecap="round")


@functools.lru_cache(maxsize=64)
def hidden_face(top: float, whole: bool, ink: str, gold: str) -> str:
    """A face with a tick for its rank and a star for its suit. Every card has the same."""
    tick = f"M8 {top + 16:g}l6 7 10-15"
    star = f"M55 {top + 7:g}l5.3 16.3-13.9-10.1h17.2l-13.9 10.1z"
    parts = [tag("path", d=tick, fill="none", stroke_width=4.5), tag("path", d=star, stroke="none")]
    if whole:
        y = (top + 31 + 92) / 2
        frame = {"x": 7, "y": top + 31, "width": 56, "height": 61 - top, "rx": 3}
        parts.append(tag("rect", **frame, fill=gold, fill_opacity=0.3))
        parts.append(tag("circle", cx=35, cy=y, r=18, fill=gold, stroke_width=2))
        parts.append(tag("path", d=f"M35 {y - 14:g}l8.2 25.3-21.5-15.6h26.6l-21.5 15.6z"))
    return tag("g", *parts, fill=ink, stroke=ink)
