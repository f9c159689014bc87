"""One game's result, and the row that stores it. The names and digests here must never change."""

import functools
import hashlib
import itertools
import json
import re
import weakref
from collections.abc import MutableMapping, Sequence
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from typing import Any, NamedTuple

import attrs

import clock_solitaire as cs

from .._base.checks import check_type
from .._base.codecs import BOOL, DAY, DURATION, INT, MOMENT, TEXT, JsonFields, at_least
from .._base.strict_json import MICROSECOND
from .._engine.history import (
    after_events,
    cards_placed,
    events_of_round,
    last_round_end,
    mistakes_made,
    placed_in_round,
    round_of,
    rounds_back,
)
from .._formats.saves import rules_to_data
from .._play.extras import UndoneMistake
from .._rules.rules import level_of

# A cache, so that the end of a round does not go through all the earlier rounds again.
_ROWS_OF_ROUND_BEFORE: MutableMapping[object, str] = weakref.WeakKeyDictionary()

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


class Outcome(NamedTuple):
    rounds: int | None  # How many the rules ask for.
    rounds_won: int
    round: int
    ended: bool  # Whether that round has ended.

    @classmethod
    def of(cls, rounds: int | None, round: int, phase: cs.Phase) -> "Outcome":
        return cls(rounds, round if phase is cs.Phase.WON else round - 1, round, phase.ended)

    @property
    def won(self) -> bool:
        return self.rounds_won >= (self.rounds or 1)

    @property
    def lost(self) -> bool:
        return self.ended and not self.won and self.round > self.rounds_won

    @property
    def finished(self) -> bool:
        return self.ended or self.won

    @property
    def is_decided(self) -> bool:
        """Otherwise the game was left: in a round, or at a won round with more to come."""
        return self.won or self.lost


@attrs.frozen(kw_only=True)
class Result:
    """One recorded game. It holds no seed."""

    #: The key of its high-score table, such as ``"level 2, watch, practice"``. It is not
    #: for players: for a heading, use ``ui.describe(rules)``.
    table: str
    #: The score. Under ``rounds`` it is the last. Otherwise, once a round is won, later play can
    #: raise it but never lower it.
    score: int
    #: The time that it took to reach that score.
    elapsed: timedelta
    #: The mistakes that were made by then.
    mistakes: int
    #: Rounds won.
    rounds_won: int
    #: False for a game that was left in a round, unless it is :attr:`won`.
    finished: bool
    #: Right placements, in the whole game. A card that is placed again counts once.
    right: int
    #: Wrong placements, in the whole game. Those that were undone count too, and so do those from
    #: before a restart or from another deal of these cards.
    wrong: int
    #: The time of its quickest round of all 52 cards, if one was won and timed.
    best_round: timedelta | None
    #: Whether the player had help, such as a hint or undo.
    assisted: bool
    #: When it was played, if that is known. It does not count in ``==``.
    at: datetime | None = attrs.field(default=None, eq=False)
    #: The day whose deal it was, or None. It does not count in ``==``.
    daily: date | None = attrs.field(default=None, eq=False)
    _round: int = attrs.field(repr=False)  # The round in which it had that score.
    _placed: int = attrs.field(repr=False)  # The cards that were placed by then.
    # Digests of the deck and of the first `_event_count` events. They tell whether a game that
    # is recorded later has the same deck, and whether it is this game played further.
    _deal: str = attrs.field(repr=False)
    _play: str = attrs.field(repr=False)
    _event_count: int = attrs.field(repr=False)
    # Whether help came after this result, so that any further play is assisted.
    _helped_since: bool = attrs.field(default=False, repr=False, eq=False)

    @property
    def won(self) -> bool:
        """Under ``rounds``, whether the last round was won. Otherwise, whether any was."""
        return self._outcome.won

    @property
    def _outcome(self) -> Outcome:
        return Outcome(rounds_in(self.table), self.rounds_won, self._round, self.finished)

    @property
    def _key(self) -> tuple[str, str]:
        return self._deal, self.table


class Standing(NamedTuple):
    """The moment of a game that its result is of."""

    outcome: Outcome
    round: int
    score: int
    elapsed: timedelta
    mistakes: int
    assisted: bool


def standing_of(result: Result) -> Standing:
    figures = result._round, result.score, result.elapsed, result.mistakes
    return Standing(result._outcome, *figures, result.assisted)


def deck_in(result: Result) -> str:
    """What `deck_of` gave for its game."""
    return result._deal


class Played(NamedTuple):
    """A game that is to be recorded, and what is known about it that it does not show."""

    game: cs.Game
    assisted: bool
    undone_mistakes: Sequence[UndoneMistake]
    at: datetime | None
    daily: date | None

    @property
    def mistakes(self) -> int:
        return mistakes_made(self.game) + len(self.undone_mistakes)


def merit(scored: Result | cs.Game) -> tuple[int, timedelta]:
    """The greater is the better: a higher score, or the same in less time."""
    return scored.score, -scored.elapsed


def result_of(played: Played, old: Result | None) -> tuple[Result, bool]:
    """A game's result, and whether it is the play of the *old* one, gone further."""
    game, undone = played.game, played.undone_mistakes
    ends = (last_round_end(each) for each in rounds_back(game) if each.phase is cs.Phase.WON)
    wins = list(filter(None, ends))[::-1]
    starts = [timedelta(0), *(win.elapsed for win in wins)]
    full_rounds = [
        win.elapsed - start
        for win, start in zip(wins, starts, strict=False)
        if placed_in_round(win) == 52
    ]
    # The score, the time and the mistakes are all those of one moment.
    moment = game if game.rules.rounds else max([*wins, game], key=merit)
    result = Result(
        table=table_of(game.rules),
        score=moment.score,
        elapsed=moment.elapsed,
        mistakes=mistakes_made(moment) + sum(each.round <= moment.round for each in undone),
        round=moment.round,
        placed=cards_placed(moment),
        rounds_won=len(wins),
        finished=Outcome.of(game.rules.rounds, game.round, game.phase).finished,
        right=cards_placed(game),
        wrong=played.mistakes,
        best_round=min(filter(None, full_rounds), default=None),
        assisted=played.assisted,
        at=played.at,
        daily=played.daily or (old.daily if old else None),
        deal=deck_of(game),
        play=_play_of(game),
        event_count=len(game.events),
    )
    if old is None or old._event_count >= len(game.events):
        return result, False
    return result, _play_of(after_events(game, old._event_count)) == old._play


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
    if "cards" in saved:
        parts.append(f"cards {rules.cards}")
    if rules.drill:
        parts.append(f"drill {saved['drill']}")
    if "then" in saved:
        parts.append(f"then {_digest(saved['then'])[:8]}")
    if rules.name is not None:
        parts.append(f"named {rules.name}")
    return ", ".join(parts)


@functools.lru_cache(maxsize=256)
def rounds_in(table: str) -> int | None:
    """The `rounds` of the rules that a table is for. Every release has put them in its name."""
    found = re.search(r", rounds (\d{1,7})\b", table.partition(", named ")[0])
    return int(found[1]) if found else None


def deck_of(game: cs.Game) -> str:
    """Name the game's first deck."""
    piles = cs.peek(first := cs.restart(game))
    turn = cs.view(first).twelve.value
    return _digest([str(card) for at in cs.Position for card in piles[at.turned(turn)]])


def _play_of(game: cs.Game) -> str:
    """The digest of a JSON list that has a row for each event."""
    rounds = [_rows_of_round(game)]
    for later, earlier in itertools.pairwise(rounds_back(game)):
        if (key := round_of(later)) not in _ROWS_OF_ROUND_BEFORE:
            _ROWS_OF_ROUND_BEFORE[key] = _rows_of_round(earlier)
        rounds.append(_ROWS_OF_ROUND_BEFORE[key])
    return _digest_of_text(f"[{', '.join(reversed(rounds))}]")


def _rows_of_round(game: cs.Game) -> str:
    """This round's part of that list."""
    rows = []
    for event in events_of_round(game):
        card, at = getattr(event, "card", None), getattr(event, "position", None)
        kind = type(event).__name__.lower()
        rows.append([kind, card and str(card), at and at._value_, event.elapsed // MICROSECOND])
    return json.dumps(rows)[1:-1]


def _digest(data: object) -> str:
    return _digest_of_text(json.dumps(data, sort_keys=True))


def _digest_of_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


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
