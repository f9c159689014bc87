"""The board as text for a terminal."""

import math

from ... import Pile, Position, View
from ..._base.checks import check_type
from ..._base.scripts import columns
from .._words.describe import for_banner, for_figures
from .._words.speaker import Speaker, Wording
from .theme import resolve_faces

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
    last card placed at its foot, or a dot for each if faces are hidden. Once the round
    has ended, it also has the suit of every placed card. Marked hours are Roman
    numerals inside the ring.

    :param unicode: False to draw in ASCII alone.
    :param faces: Whether to show placed cards. By default, as :func:`shows_faces` says.
    :param wording: As for :func:`describe`.
    """
    faces = resolve_faces(view, faces)
    check_type("unicode", unicode, bool)
    speaker = Speaker(wording)
    grid = [[" "] * _COLUMNS for _ in range(_ROWS)]

    def write(row: int, column: int, lines: list[str]) -> None:
        for at, line in enumerate(lines, row):
            cells = _cells(line, _COLUMNS - column)
            grid[at][column : column + len(cells)] = cells

    for pile in view.piles:
        row, column = _spot(pile.position, 7, 19)
        write(row - 1, column - 3, _pile(pile, view, faces, speaker))
        if pile.position is not Position.CENTER:
            mark = _HOURS[pile.label] if pile.label else "·"
            row, column = _spot(pile.position, 4.7, 12)
            write(row, column - (len(mark) + 1) // 2, [mark])
    write(1, _PANEL_COLUMN, _panel(view, speaker))
    drawing = "\n".join("".join(row).rstrip() for row in grid)
    return drawing if unicode else drawing.translate(_ASCII)


def _cells(line: str, most: int) -> list[str]:
    """What each column holds, as far as there is room. A wide character's second one is empty."""
    cells: list[str] = []
    for char in line:
        width = columns(char)
        if len(cells) + width > most:
            break
        if width:
            cells += [char, ""][:width]
        elif cells:
            cells[-1] += char
    return cells


def _fitted(text: str, fill_and_align: str, width: int) -> str:
    """Text that is cut or padded to so many columns."""
    cells = _cells(text, width)
    text = "".join(cells)
    return format(text, f"{fill_and_align}{width + len(text) - len(cells)}")


def _spot(position: Position, rows: float, columns: float) -> tuple[int, int]:
    if position is Position.CENTER:
        return _MIDDLE_ROW, _MIDDLE_COLUMN
    angle = position.value * math.pi / 6
    # Just under the half, so that both sides of the dial round alike.
    down, across = -0.999 * rows * math.cos(angle), 0.999 * columns * math.sin(angle)
    return _MIDDLE_ROW + round(down), _MIDDLE_COLUMN + round(across)


def _pile(pile: Pile, view: View, faces: bool, speaker: Speaker) -> list[str]:
    name, middle, foot = (
        str(pile.position.value or "C"),
        "▒" * pile.face_down,
        "·" * len(pile.face_up),
    )
    if faces and pile.face_up:
        last = pile.face_up[-1]
        foot = speaker.symbol(last.rank) + last.suit.symbol
        if view.phase.ended:
            middle += "".join(card.suit.symbol for card in pile.face_up)
    box = [f"┌{name:─^4}┐", f"│{middle:4.4}│", f"└{_fitted(foot, '─^', 4)}┘"]
    return [line.translate(_HEAVY) for line in box] if pile.position is view.active else box


def _panel(view: View, speaker: Speaker) -> list[str]:
    figures = for_figures(speaker, view).values()
    width = max(7, *(sum(map(columns, name)) for name, _ in figures))
    lines = [f"{_fitted(name, '<', width)} {value}" for name, value in figures]
    lines += ["", for_banner(speaker, view).upper()]
    if view.card:
        rank, suit = speaker.symbol(view.card.rank), view.card.suit.symbol
        lines += [speaker.say("label.hand"), "┌───────┐"]
        lines += [f"│{_fitted(rank, '<', 7)}│", f"│{suit:^7}│", f"│{_fitted(rank, '>', 7)}│"]
        lines += ["└───────┘", speaker.name(view.card)]
    return lines
