"""The board as text for a terminal."""

import math

from .. import Card, Pile, Position, View
from .._checks import check_type
from ._faces import resolve_faces
from ._wording import Speaker, Wording

_ROWS, _COLUMNS = 17, 79
_MIDDLE_ROW, _MIDDLE_COLUMN = 8, 22
_PANEL_COLUMN = 50

# Hours are Roman, so that they cannot be taken for the piles' numbers.
_HOURS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_HEAVY = str.maketrans("┌┐└┘─│", "╔╗╚╝═║")
_ASCII = str.maketrans("┌┐└┘─│╔╗╚╝═║▒♣♦♥♠·", "++++-|****=*#CDHS.")


def text(
    view: View, *, unicode: bool = True, faces: bool | None = None, wording: Wording | None = None
) -> str:
    """Draw the board in 17 lines of at most 79 columns.

    Each pile has its position on top, a block for each face-down card, and the
    last card placed at its foot, or a dot for each if faces are hidden. Marked
    hours are Roman numerals inside the ring.

    :param unicode: False to draw in ASCII alone.
    :param faces: Whether to show placed cards. By default, as :func:`shows_faces` says.
    :param wording: As for :func:`describe`.
    """
    faces = resolve_faces(view, faces)
    check_type("unicode", unicode, bool)
    grid = [[" "] * _COLUMNS for _ in range(_ROWS)]

    def write(row: int, column: int, lines: list[str]) -> None:
        for at, line in enumerate(lines, row):
            grid[at][column : column + len(line)] = line

    for pile in view.piles:
        row, column = _spot(pile.position, 7, 19)
        write(row - 1, column - 3, _pile(pile, faces, pile.position is view.active))
        if pile.position is not Position.CENTER:
            mark = _HOURS[pile.label] if pile.label else "·"
            row, column = _spot(pile.position, 4.7, 12)
            write(row, column - (len(mark) + 1) // 2, [mark])
    write(1, _PANEL_COLUMN, _panel(view, Speaker(wording)))
    drawing = "\n".join("".join(row[:_COLUMNS]).rstrip() for row in grid)
    return drawing if unicode else drawing.translate(_ASCII)


def _spot(position: Position, rows: float, columns: float) -> tuple[int, int]:
    if position is Position.CENTER:
        return _MIDDLE_ROW, _MIDDLE_COLUMN
    angle = position.value * math.pi / 6
    # Just under the half, so that both sides of the dial round alike.
    down, across = -0.999 * rows * math.cos(angle), 0.999 * columns * math.sin(angle)
    return _MIDDLE_ROW + round(down), _MIDDLE_COLUMN + round(across)


def _pile(pile: Pile, faces: bool, active: bool) -> list[str]:
    name = str(pile.position.value or "C")
    foot = _face(pile.face_up[-1]) if faces and pile.face_up else "·" * len(pile.face_up)
    box = [f"┌{name:─^4}┐", f"│{'▒' * pile.face_down:4}│", f"└{foot:─^4}┘"]
    return [line.translate(_HEAVY) for line in box] if active else box


def _face(card: Card) -> str:
    return card.rank.symbol + card.suit.symbol


def _panel(view: View, speaker: Speaker) -> list[str]:
    lines = [f"{name:7} {value}" for name, value in speaker.figures(view).values()]
    lines += ["", speaker.banner(view).upper()]
    if view.card:
        rank, suit = view.card.rank.symbol, view.card.suit.symbol
        lines += [speaker.say("label.hand"), "┌───────┐"]
        lines += [f"│{rank:7}│", f"│{suit:^7}│", f"│{rank:>7}│", "└───────┘"]
        lines += [speaker.describe(view.card)]
    return lines
