"""One game's result, and how it is stored. The names and digests here must never change."""

import hashlib
import itertools
import json
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from typing import Any

import attrs

import clock_solitaire as cs

from .._base.checks import check_type
from .._base.codecs import BOOL, DAY, DURATION, INT, MOMENT, TEXT, Record, at_least
from .._base.strict_json import MICROSECOND
from .._formats.rules import rules_to_data
from .._rules.rules import level_of


@attrs.frozen(kw_only=True)
class Result:
    """One recorded game. It holds no seed."""

    #: The key of its high-score table, such as ``"level 2, watch, practice"``. It is not
    #: for players: for a heading, use ``ui.describe(rules)``.
    table: str
    #: The score. Once a round is won, later play can raise it but never lower it.
    score: int
    #: Rounds won. The game counts as won if there is one.
    rounds_won: int
    #: Right placements.
    right: int
    #: Wrong placements.
    wrong: int
    #: The time that it took to reach that score.
    elapsed: timedelta
    #: The time of its quickest won round, if one was won and timed.
    best_round: timedelta | None
    #: Whether the player had help, such as a hint or undo.
    assisted: bool
    #: When it was played, if that is known. It does not count in ``==``.
    at: datetime | None = attrs.field(default=None, eq=False)
    #: The day whose deal it was, or None. It does not count in ``==``.
    daily: date | None = attrs.field(default=None, eq=False)
    # Digests of the deck and of the first `_event_count` events. They tell whether a game that
    # is recorded later has the same deck, and whether it is this game played further.
    _deal: str = attrs.field(repr=False)
    _play: str = attrs.field(repr=False)
    _event_count: int = attrs.field(repr=False)
    # Whether help came after this result, so that any further play is assisted.
    _helped_since: bool = attrs.field(default=False, repr=False, eq=False)

    @property
    def _key(self) -> tuple[str, str]:
        return self._deal, self.table


def merit(scored: Result | cs.Game | cs.Won) -> tuple[int, timedelta]:
    """The greater is the better: a higher score, or the same in less time."""
    return scored.score, -scored.elapsed


def result_of(
    game: cs.Game, assisted: bool, at: datetime | None, daily: date | None, old: Result | None
) -> tuple[Result, bool]:
    """A game's result, and whether it is the play of the *old* one, gone further."""
    events = tuple(game.events)
    kinds, play = [type(event) for event in events], _play_of(events)
    wins = [event for event in events if type(event) is cs.Won]
    ends = [win.elapsed for win in wins]
    scored: list[cs.Game | cs.Won] = [*wins, game]
    best = max(scored, key=merit)
    rounds = [end - start for start, end in itertools.pairwise([timedelta(0), *ends])]
    result = Result(
        table=table_of(game.rules),
        score=best.score,
        rounds_won=len(wins),
        right=kinds.count(cs.Placed),
        wrong=kinds.count(cs.Misplaced),
        elapsed=best.elapsed,
        best_round=min(filter(None, rounds), default=None),
        assisted=assisted,
        at=at,
        daily=daily or (old.daily if old else None),
        deal=deck_of(game),
        play=_digest(play),
        event_count=len(events),
    )
    if old is None or old._event_count >= len(events):
        return result, False
    return result, _digest(play[: old._event_count]) == old._play


def table_of(rules: cs.Rules) -> str:
    """Name the table for *rules*."""
    check_type("rules", rules, cs.Rules)
    saved = rules_to_data(rules)
    level = level_of(rules)
    parts = [f"level {level}" if level else f"rotation {_digest(saved['rotation'])[:8]}"]
    parts.append(rules.variant.value)
    if rules.labels == {3, 6, 9, 12}:
        parts.append("practice")
    elif rules.labels != {12}:
        parts.append(f"labels {saved['labels']}")
    if rules.winnable:
        parts.append("winnable")
    if rules.scoring != cs.Points():
        parts.append(f"scoring {_digest(saved['scoring'])[:8]}")
    if "mistake_rotation" in saved:
        parts.append(f"mistake rotation {_digest(saved['mistake_rotation'])[:8]}")
    if rules.lives is not None:
        parts.append(f"lives {rules.lives}")
    if rules.time_limit is not None:
        parts.append(f"time limit {rules.time_limit}")
    if rules.rounds is not None:
        parts.append(f"rounds {rules.rounds}")
    if rules.card_time is not None:
        parts.append(f"card time {rules.card_time}")
    if "then" in saved:
        parts.append(f"then {_digest(saved['then'])[:8]}")
    if rules.name is not None:
        parts.append(f"named {rules.name}")
    return ", ".join(parts)


def deck_of(game: cs.Game) -> str:
    """Name the game's first deck."""
    piles = cs.peek(first := cs.restart(game))
    turn = cs.view(first).twelve.value
    return _digest([str(card) for at in cs.Position for card in piles[at.turned(turn)]])


def _play_of(events: Sequence[cs.Event]) -> list[list[object]]:
    rows: list[list[object]] = []
    for event in events:
        card, at = getattr(event, "card", None), getattr(event, "position", None)
        kind = type(event).__name__.lower()
        rows.append([kind, card and str(card), at and at.value, event.elapsed // MICROSECOND])
    return rows


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:24]


# Added to `play` if help came after the result. Release 1.0 then takes no later game for the same
# play, so it too leaves the result alone.
_HELPED = "+helped"
_ROW = Record(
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
    if row["rounds_won"] != row["right"] // 52:
        raise cs.LoadError(f"{where} must have one round won for each 52 right placements")
    row["helped_since"] = row["play"].endswith(_HELPED)
    row["play"] = row["play"].removesuffix(_HELPED)
    row["best_round"] = row["best_round"] or None
    return Result(**row)
