"""What a card's face has below its index: pips, or a picture. The card is 70 by 98."""

import functools

from ... import Card, Rank
from .markup import tag
from .theme import suit_path

_LEFT, _MIDDLE, _RIGHT = 17, 35, 53
_TOP, _BOTTOM = 41, 85


def _sides(rows: int) -> list[tuple[int, float]]:
    return [(x, row / (rows - 1)) for x in (_LEFT, _RIGHT) for row in range(rows)]


def _middle(*downs: float) -> list[tuple[int, float]]:
    return [(_MIDDLE, down) for down in downs]


# Each pip's distance across, and its share of the way down.
_PIPS = {
    Rank.ACE: _middle(0.5),
    Rank.TWO: _middle(0.1, 0.9),
    Rank.THREE: _middle(0, 0.5, 1),
    Rank.FOUR: _sides(2),
    Rank.FIVE: _sides(2) + _middle(0.5),
    Rank.SIX: _sides(3),
    Rank.SEVEN: _sides(3) + _middle(0.25),
    Rank.EIGHT: _sides(3) + _middle(0.25, 0.75),
    Rank.NINE: _sides(4) + _middle(0.5),
    Rank.TEN: _sides(4) + _middle(1 / 6, 5 / 6),
}
_PIP_SIZES = {Rank.ACE: 46, Rank.TWO: 24, Rank.NINE: 14.5, Rank.TEN: 14.5}

# A court card's hair, its headdress, and the trim on its robe.
_COURTS = {
    Rank.JACK: (
        "M24 52h22l2 14h-26z",
        "M22 53q1-13 15-11q11 1 11 9zM40 43q5-10 16-7q-5 8-16 9z",
        "M25 75l10 6l10-6l2 4l-12 7l-12-7z",
    ),
    Rank.QUEEN: (
        "M35 46q-15 0-13 18q1 8-4 13h34q-5-5-4-13q2-18-13-18z",
        "M26 51l-3-10l7 4l5-9l5 9l7-4l-3 10z",
        "M24 77q11 11 22 0l3 2q-14 16-28 0z",
    ),
    Rank.KING: (
        "M24 50h22v15q-2 10-11 17q-9-7-11-17z",
        "M23 52l-2-15l7 6l3-7l4 6l4-6l3 7l7-6l-2 15z",
        "M17 79l5-3l8 16h-7zM53 79l-5-3l-8 16h7z",
    ),
}


@functools.lru_cache(maxsize=256)
def body(card: Card, ink: str, paper: str, gold: str, blue: str) -> str:
    """The pips or the picture, in those colours."""
    return _pips(card) if card.rank in _PIPS else _court(card.rank, ink, paper, gold, blue)


def _pips(card: Card) -> str:
    """Those below the middle are upside down, as on a real card."""
    scale, outline = _PIP_SIZES.get(card.rank, 18) / 100, "m" + suit_path(card.suit)[1:]
    paths = {1: "", -1: ""}
    for x, down in _PIPS[card.rank]:
        way, y = (-1 if down > 0.5 else 1), _TOP + down * (_BOTTOM - _TOP)
        paths[way] += f"M{way * x / scale - 50:.0f} {way * y / scale - 50:.0f}{outline}"
    return "".join(
        tag("path", d=d, transform=f"scale({way * scale:g})") for way, d in paths.items() if d
    )


def _court(rank: Rank, ink: str, paper: str, gold: str, blue: str) -> str:
    hair, headdress, trim = _COURTS[rank]
    return tag(
        "g",
        tag("rect", x=7, y=33, width=56, height=59, rx=3, fill=gold, fill_opacity=0.22),
        tag("path", d="M11 92q1-15 16-18h16q15 3 16 18z", fill=ink),
        tag("path", d=hair, fill=blue),
        tag("path", d=trim, fill=gold),
        tag("path", d="M27 51h16v11q-1 9-8 10q-7-1-8-10z", fill=paper),
        tag("path", d=headdress, fill=ink if rank is Rank.JACK else gold),
        tag("path", d="M31 58v2m8-2v2m-7 6q3 2 6 0", fill="none", stroke_width=1.5),
        stroke=ink,
        stroke_width=0.8,
        stroke_linejoin="round",
    )
