"""A result as it is stored, in a statistics file or a profile."""

from datetime import timedelta
from types import SimpleNamespace
from typing import Any

import attrs

import clock_solitaire as cs

from .._base.codecs import BOOL, DAY, DURATION, INT, MOMENT, TEXT, JsonFields, at_least
from ._results import Result, rounds_in

FORMAT = 4  # Of a statistics file.
# Added to `play` if help came after the result.
_HELPED = "+helped"
_FORMAT_4 = ("finished", "mistakes", "round")
_ROW = JsonFields(
    dict,
    table=TEXT,
    score=INT,
    rounds_won=at_least(0),
    right=at_least(0),
    wrong=at_least(0),
    elapsed=DURATION,
    best_round=DURATION,
    assisted=BOOL,
    deal=TEXT,
    play=TEXT,
    event_count=at_least(0),
    at=MOMENT.unless(None),
    daily=DAY.unless(None),
    # These came with format 4. Where they are missing, the rest of the row implies them.
    finished=BOOL.unless(None),
    mistakes=at_least(0).unless(None),
    round=at_least(1).unless(None),
    placed=at_least(0).unless(None),
)


def result_to_data(result: Result) -> dict[str, Any]:
    """A row of a statistics file."""
    row = {field.name.lstrip("_"): getattr(result, field.name) for field in attrs.fields(Result)}
    if result._helped_since:
        row["play"] += _HELPED
    row["best_round"] = result.best_round or timedelta(0)
    return _ROW.write_briefly(SimpleNamespace(**row))


def result_from_data(data: object, where: str) -> Result:
    """Read such a row."""
    row = _ROW.read_strictly(data, where)
    if any(row[name] is None for name in _FORMAT_4):
        if row["rounds_won"] != row["right"] // 52:
            raise cs.LoadError(f"{where} must have one round won for each 52 right placements")
        row |= _implied(SimpleNamespace(**row))
    if row["placed"] is None:
        row["placed"] = min(row["right"], 52 * row["round"])
    row["helped_since"] = row["play"].endswith(_HELPED)
    row["play"] = row["play"].removesuffix(_HELPED)
    row["best_round"] = row["best_round"] or None
    return Result(**row)


def _implied(row: SimpleNamespace) -> dict[str, object]:
    """What the earlier formats did not store, as well as the rest of a row shows it."""
    is_at_a_win = row.rounds_won > 0 and row.right == 52 * row.rounds_won
    mistakes, round = row.wrong, row.rounds_won if is_at_a_win else row.rounds_won + 1
    # The score may be that of an earlier win. The usual points then tell which, and its mistakes.
    has_usual_points = ", scoring " not in row.table and ", then " not in row.table
    if has_usual_points and row.score != row.right - 5 * row.wrong:
        least = max(-(-row.score // 52), 1)
        for won in range(least, min(least + 5, row.rounds_won + 1)):
            count, rest = divmod(52 * won - row.score, 5)
            if rest == 0 and count <= row.wrong:
                mistakes, round = count, round if rounds_in(row.table) else won
    return {"finished": True, "mistakes": mistakes, "round": round}
