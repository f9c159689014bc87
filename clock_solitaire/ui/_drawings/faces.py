"""Whether placed cards may be shown."""

from ... import Position, View
from ..._base.checks import check_type

ENOUGH_MARKS = 4  # With these, every hour is near a mark, and placed cards give little away.


def shows_faces(view: View) -> bool:
    """Whether to draw placed cards face up.

    On a turned dial they would give the hours away, so the answer there is no,
    unless the round has ended or at least four hours are marked anyway.

    >>> [ui.shows_faces(cs.view(cs.deal("demo", cs.Rules.level(n)))) for n in (1, 2)]
    [True, False]
    """
    check_type("view", view, View)
    marked = sum(pile.label is not None for pile in view.piles) >= ENOUGH_MARKS
    return view.twelve is Position.TWELVE or view.phase.ended or marked


def resolve_faces(view: View, faces: bool | None) -> bool:
    """Check a renderer's arguments, and apply its *faces* option."""
    default = shows_faces(view)
    if faces is None:
        return default
    check_type("faces", faces, bool)
    return faces
