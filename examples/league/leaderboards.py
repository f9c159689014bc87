from dataclasses import dataclass
from datetime import date

import clock_solitaire as cs

from .models import Result

TOP = 20


@dataclass
class Leaderboard:
    level: cs.Rules
    rows: list[tuple[int, Result]]  # Each result with its place.
    players: int


def leaderboard_of(level: cs.Rules, day: date, user_id: int | None) -> Leaderboard:
    """The best results at that level, and the user's own wherever it came."""
    results = Result.objects.filter(day=day, level=level.name).select_related("user")
    rows: list[tuple[int, Result]] = []
    places: dict[object, int] = {}  # Equal results share the place of the first of them.
    for number, result in enumerate(results.order_by("-points", "time", "pk")[:TOP], 1):
        rows.append((places.setdefault((result.points, result.time), number), result))
    is_listed = any(result.user.pk == user_id for _, result in rows)
    if user_id is not None and not is_listed:
        rows += [(own.place(), own) for own in results.filter(user_id=user_id)]
    return Leaderboard(level, rows, results.count())
