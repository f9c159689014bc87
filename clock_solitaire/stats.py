"""A player's statistics and high scores.

Every figure is worked out from a list of results, one for each deal, so no two
figures can disagree.
"""

import hashlib
import itertools
import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import attrs

import clock_solitaire as cs

from ._base.checks import as_int, check_type
from ._formats import strict_json
from ._formats.rules import rules_to_data
from ._rules.rules import level_of

__all__ = ["Result", "Stats"]


@attrs.frozen(kw_only=True)
class Result:
    """One recorded game. It holds no seed."""

    #: The key of its high-score table, such as ``"level 2, watch, practice"``. It is not
    #: for players: for a heading, use ``ui.describe(rules)``.
    table: str
    #: The score when it was recorded.
    score: int
    #: Rounds won. The game counts as won if there is one.
    rounds_won: int
    #: Right placements.
    right: int
    #: Wrong placements.
    wrong: int
    #: Time played.
    elapsed: timedelta
    #: The time of its quickest won round, if one was won and timed.
    best_round: timedelta | None
    #: Whether the player had help, such as a hint or undo.
    assisted: bool
    # Digests, by which the same deal and a continuation of this play are known.
    _deal: str = attrs.field(repr=False)
    _play: str = attrs.field(repr=False)
    _event_count: int = attrs.field(repr=False)
    # Whether help came after this result, so that any further play is assisted.
    _helped_since: bool = attrs.field(default=False, repr=False, eq=False)

    @property
    def _key(self) -> str:
        return f"{self._deal} {self.table}"


@attrs.frozen
class Stats:
    """An immutable record of a player's games. Start from ``Stats()``.

    >>> from clock_solitaire.stats import Stats
    >>> stats = Stats()
    >>> for seed in (60, 61, 61):
    ...     stats = stats.record(cs.finish(cs.deal(seed)))
    >>> stats.played, stats.won, stats.streak
    (2, 1, 1)
    >>> stats.high_scores(cs.Rules())[0].score
    52
    """

    #: The games, in the order that they were first recorded.
    results: tuple[Result, ...] = ()

    def record(self, game: cs.Game, *, assisted: bool = False) -> "Stats":
        """Give these statistics with *game* added, whether it was finished or abandoned.

        A deal counts once in each table. Recording it again changes nothing,
        unless the same play has gone further, which updates its result. A game
        with no placement is ignored.

        :param assisted: Keep it out of the high scores and the best round time.
            A game does not remember hints or undo, so the front end must say.
            It is also assisted if its moves hold an :class:`~clock_solitaire.Adjust`,
            or a :class:`~clock_solitaire.Rotate` under rules that turn the dial.
            A win already recorded without help stays as it was, for good.
        """
        check_type("assisted", assisted, bool)
        check_type("game", game, cs.Game)
        assisted = assisted or _helped_by_host(game)
        new, results = _result(game, assisted), list(self.results)
        for at, old in enumerate(results):
            if old._key == new._key:
                results[at] = _updated(old, new, _continues(game, old))
                return Stats(tuple(results))
        return Stats((*results, new)) if new.right or new.wrong else self

    def under(self, rules: cs.Rules) -> "Stats":
        """Give the statistics of only those games that share a table with *rules*."""
        table = _table(rules)
        return Stats(tuple(result for result in self.results if result.table == table))

    def high_scores(self, rules: cs.Rules, count: int = 10) -> tuple[Result, ...]:
        """Give the best unassisted games of that table: highest score, then least time."""
        count = as_int("count", count, 0)
        results = [result for result in self.under(rules).results if not result.assisted]
        return tuple(sorted(results, key=lambda result: (-result.score, result.elapsed))[:count])

    @property
    def played(self) -> int:
        """Games recorded."""
        return len(self.results)

    @property
    def won(self) -> int:
        """Games in which round one was won."""
        return sum(self._streaks())

    @property
    def streak(self) -> int:
        """Games won in a row, up to the latest."""
        return self._streaks()[-1]

    @property
    def best_streak(self) -> int:
        """The most games ever won in a row."""
        return max(self._streaks())

    @property
    def accuracy(self) -> float | None:
        """The share of placements that were right, from 0 to 1; None if there are none."""
        right = sum(result.right for result in self.results)
        total = right + sum(result.wrong for result in self.results)
        return right / total if total else None

    @property
    def best_round(self) -> timedelta | None:
        """The time of the quickest round won without help, if any."""
        times = (result.best_round for result in self.results if not result.assisted)
        return min(filter(None, times), default=None)

    def dumps(self) -> str:
        """Give the statistics as versioned JSON."""
        return json.dumps({"format": 1, "results": [_to_data(result) for result in self.results]})

    @classmethod
    def loads(cls, text: str | bytes, *, max_size: int = strict_json.MAX_SIZE) -> "Stats":
        """Load what :meth:`dumps` gave, or raise :class:`~clock_solitaire.LoadError`."""
        data = strict_json.document(text, "the statistics file", max_size, latest=1)
        _, rows = strict_json.fields(data, "the statistics file", "format", "results")
        rows = strict_json.expect(rows, list, "results")
        results = tuple(_from_data(row, f"results[{at}]") for at, row in enumerate(rows))
        if len({result._key for result in results}) < len(results):
            raise cs.LoadError("the statistics file has the same game twice")
        return cls(results)

    def _streaks(self) -> list[int]:
        """The lengths of the runs of wins between losses."""
        streaks = [0]
        for result in self.results:
            if result.rounds_won:
                streaks[-1] += 1
            else:
                streaks.append(0)
        return streaks


def _table(rules: cs.Rules) -> str:
    """Name the table for *rules*. These names are stored, so they must not change."""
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
    if rules.name is not None:
        parts.append(f"named {rules.name}")
    return ", ".join(parts)


def _helped_by_host(game: cs.Game) -> bool:
    """Whether the host changed the score, or may have put a turned dial upright."""
    rules, kinds = game.rules, set(map(type, game.moves))
    never_turn = (cs.Upright(), cs.RandomStart())  # After a mistake, that is.
    dial_turns = rules.rotation != cs.Upright() or rules.mistake_rotation not in never_turn
    return cs.Adjust in kinds or (cs.Rotate in kinds and dial_turns)


def _result(game: cs.Game, assisted: bool) -> Result:
    events = tuple(game.events)
    ends = [event.elapsed for event in events if isinstance(event, cs.Won)]
    rounds = [end - start for start, end in itertools.pairwise([timedelta(0), *ends])]
    return Result(
        table=_table(game.rules),
        score=game.score,
        rounds_won=len(ends),
        right=sum(isinstance(event, cs.Placed) for event in events),
        wrong=sum(isinstance(event, cs.Misplaced) for event in events),
        elapsed=game.elapsed,
        best_round=min(filter(None, rounds), default=None),
        assisted=assisted,
        deal=_deal_of(game),
        play=_digest_of(events),
        event_count=len(events),
    )


def _deal_of(game: cs.Game) -> str:
    piles = cs.peek(first := cs.restart(game))
    turn = cs.view(first).twelve.value
    return _digest([str(card) for at in cs.Position for card in piles[at.turned(turn)]])


def _key_of(game: cs.Game) -> str:
    """The key that the game's result would have. A deal counts once in each table."""
    return f"{_deal_of(game)} {_table(game.rules)}"


def _updated(old: Result, new: Result, continues: bool) -> Result:
    """What stands when the same deal is recorded again."""
    helped = new.assisted or old.assisted or old._helped_since
    # Help in a later round must not cost a win its place in the high scores.
    stands = helped and old.rounds_won and not old.assisted
    if continues and not stands:
        return attrs.evolve(new, assisted=helped)
    return attrs.evolve(old, helped_since=helped and not old.assisted)


def _continues(game: cs.Game, result: Result) -> bool:
    count = result._event_count
    return len(game.events) > count and _digest_of(game.events[:count]) == result._play


def _digest_of(events: Sequence[cs.Event]) -> str:
    # Only what can never change: a later release may give events more fields.
    return _digest([[data.get(key) for key in _PLAY] for data in map(cs.to_data, events)])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:24]


# Added to a digest of play. Release 1.0 then matches no further play to it, which is safe.
_HELPED = "+helped"
_PLAY = ("type", "card", "position", "elapsed_us")
_FIELDS: dict[str, type] = {
    "table": str,
    "score": int,
    "rounds_won": int,
    "right": int,
    "wrong": int,
    "elapsed_us": int,
    "best_round_us": int,
    "assisted": bool,
    "deal": str,
    "play": str,
    "event_count": int,
}


def _to_data(result: Result) -> dict[str, Any]:
    data = dict(zip(_FIELDS, attrs.astuple(result), strict=False))
    data["play"] += _HELPED * result._helped_since
    data["elapsed_us"] = result.elapsed // strict_json.MICROSECOND
    data["best_round_us"] = (result.best_round or timedelta(0)) // strict_json.MICROSECOND
    return data


def _from_data(row: object, where: str) -> Result:
    data = dict(zip(_FIELDS, strict_json.fields(row, where, *_FIELDS), strict=True))
    for name, kind in _FIELDS.items():
        strict_json.expect(data[name], kind, f"{where}.{name}")
        if kind is int and name != "score" and data[name] < 0:
            raise cs.LoadError(f"{where}.{name} must not be negative")
    elapsed = strict_json.duration(data.pop("elapsed_us"), f"{where}.elapsed_us")
    best_round = strict_json.duration(data.pop("best_round_us"), f"{where}.best_round_us")
    if data["rounds_won"] != data["right"] // 52:
        raise cs.LoadError(f"{where} must have one round won for each 52 right placements")
    data["helped_since"] = data["play"].endswith(_HELPED)
    data["play"] = data["play"].removesuffix(_HELPED)
    return Result(elapsed=elapsed, best_round=best_round or None, **data)
