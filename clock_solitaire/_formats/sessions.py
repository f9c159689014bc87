"""The ``session`` field of a save, which holds what a game does not."""

import contextlib
import json
from datetime import date, timedelta
from typing import Any, NamedTuple

from .._base.codecs import BOOL, DAY, DURATION, TEXT, Codec, Record, at_least, or_null, tuple_of
from .._base.errors import LoadError
from .._base.strict_json import MAX_NOTES, duration, expect, fields, parse
from .._cards.cards import Card
from .._cards.dial import Position
from .._engine.moves import Move
from .moves import move_from_data, move_to_data
from .values import CARD, POSITION

_CLOCK_ERROR = timedelta(minutes=1)  # By how much two workers' clocks may differ.


class Clock(NamedTuple):
    """How a game's clock stands."""

    paused: bool  # Stopped by the player. The cards are hidden.
    waiting: bool  # Stopped until the next move. The cards show, unless it is also paused.
    waits: bool  # Whether it waits again after a restart, and when the rules change.
    at: timedelta  # When the game's time was last counted, from the epoch.

    def read_at(self, now: timedelta) -> "Clock":
        """Go on from a new reading, unless it is a little behind the last.

        That one may be from another worker, and to go back would count some time twice.
        """
        if now < self.at <= now + _CLOCK_ERROR:
            return self
        return Clock(self.paused, self.waiting, self.waits, now)


class Daily(NamedTuple):
    """What makes a game a deal of the day."""

    day: date
    chose_winnable: bool  # Its rules are winnable in any case.
    closes: timedelta | None = None  # When a ranked one can no longer be played, by its clock.

    def is_closed(self, now: timedelta) -> bool:
        return self.closes is not None and now >= self.closes


class UndoneMistake(NamedTuple):
    """A wrong placement that the game no longer shows, because it was undone."""

    round: int
    placed: int  # Cards placed in that round before it.
    card: Card
    position: Position  # The pile that was tried.
    target: Position  # The right pile.


class Baseline(NamedTuple):
    """For a drill, how the player did with such cards in the game before it."""

    game: str  # The id of the player's own game, to go back to.
    turns: bool  # Whether these are the cards after a turn. Otherwise they have the drilled ranks.
    cards: int
    missed: int
    think_time: timedelta | None


class Extras(NamedTuple):
    """What a session adds to its game."""

    assisted: bool
    redo: tuple[tuple[Move, ...], ...]  # Each undo's moves. The next to redo comes last.
    notes: dict[str, Any]
    ranked: bool = False
    clock: Clock | None = None  # These two came with format 3.
    daily: Daily | None = None  # These three came with format 5.
    undone_mistakes: tuple[UndoneMistake, ...] = ()
    baseline: Baseline | None = None


# A clock that a host gives may read below zero.
_MOMENT = Codec(DURATION.write, lambda data, where: duration(data, where, signed=True), "_us")
_CLOCK = Record(Clock, paused=BOOL, waiting=BOOL, waits=BOOL, at=_MOMENT)
_DAILY = Record(Daily, day=DAY, chose_winnable=BOOL, closes=or_null(_MOMENT).unless(None))
_DAILY_OR_NULL = or_null(Codec(_DAILY.write_briefly, _DAILY.read_strictly))
_MISTAKE = Record(
    UndoneMistake,
    round=at_least(1),
    placed=at_least(0),
    card=CARD,
    position=POSITION,
    target=POSITION,
)
_MISTAKES = tuple_of(
    Codec(
        lambda mistake: list(_MISTAKE.write(mistake).values()),
        lambda data, where: _MISTAKE.read_arguments(expect(data, list, where), where),
    ),
    1_000_000,
)
_BASELINE = Record(
    Baseline,
    game=TEXT,
    turns=BOOL,
    cards=at_least(0),
    missed=at_least(0),
    think_time=or_null(DURATION),
)
NEEDS_FORMAT_5 = ("daily", "undone_mistakes", "baseline")
# Before format 5, the library kept these among the app's notes.
_ONCE_RESERVED = {"daily", "chose_winnable", "paused_by_player"}


def extras_to_data(extras: Extras) -> dict[str, Any]:
    """The field's value. Its `daily` also shows that every note is the app's own."""
    redo = [[move_to_data(move) for move in moves] for moves in extras.redo]
    data = {"assisted": extras.assisted, "redo": redo, "notes": extras.notes}
    if extras.clock:
        data |= {"ranked": extras.ranked, "clock": _CLOCK.write(extras.clock)}
    if extras.daily or extras.notes.keys() & _ONCE_RESERVED:
        data["daily"] = _DAILY_OR_NULL.write(extras.daily)
    if extras.undone_mistakes:
        data["undone_mistakes"] = _MISTAKES.write(extras.undone_mistakes)
    if extras.baseline:
        data["baseline"] = _BASELINE.write(extras.baseline)
    return data


def extras_from_data(data: object, *, with_clock: bool) -> Extras:
    """Read the field's value."""
    found = dict(expect(data, dict, "session"))
    mistakes = _MISTAKES.read(found.pop("undone_mistakes", []), "session.undone_mistakes")
    baseline = None
    if "baseline" in found:
        baseline = _BASELINE.read_strictly(found.pop("baseline"), "session.baseline")
    if "daily" in found:
        daily = _DAILY_OR_NULL.read(found.pop("daily"), "session.daily")
        extras = _read_extras(found, with_clock=with_clock)._replace(daily=daily)
    else:
        extras = _read_extras(found, with_clock=with_clock)
        if extras.notes:
            extras = _without_the_librarys_notes(extras)
    return extras._replace(undone_mistakes=mistakes, baseline=baseline)


def _without_the_librarys_notes(extras: Extras) -> Extras:
    """A note of the same name stays if the library would not have written its value."""
    notes, daily = dict(extras.notes), None
    if notes.get("paused_by_player") is True:
        del notes["paused_by_player"]
    with contextlib.suppress(KeyError, TypeError, ValueError):
        if (day := date.fromisoformat(notes["daily"])).isoformat() == notes["daily"]:
            # Its time zone is not known, so it closes an hour after its day has ended everywhere.
            closes = day - date(1970, 1, 1) + timedelta(hours=37) if extras.ranked else None
            daily = Daily(day, notes.pop("chose_winnable", False) is True, closes)
            del notes["daily"]
    return extras._replace(notes=notes, daily=daily)


def _read_extras(data: object, *, with_clock: bool) -> Extras:
    names = ["assisted", "redo", "notes"]
    if with_clock:
        names += ["ranked", "clock"]
    assisted, redo, notes, *newer = fields(data, "session", *names)
    groups = [expect(moves, list, "session.redo[]") for moves in expect(redo, list, "session.redo")]
    if expect(notes, dict, "session.notes") and len(json.dumps(notes)) > MAX_NOTES:
        raise LoadError(f"session.notes must be at most {MAX_NOTES:,} characters of JSON")
    undone = tuple(tuple(map(move_from_data, moves)) for moves in groups)
    extras = Extras(expect(assisted, bool, "session.assisted"), undone, notes)
    if not with_clock:
        return extras
    ranked = expect(newer[0], bool, "session.ranked")
    clock = _CLOCK.read_strictly(newer[1], "session.clock")
    if ranked and (clock.paused or undone):
        raise LoadError("a ranked session cannot be paused, or have moves to redo")
    return extras._replace(ranked=ranked, clock=clock)


def check_notes(notes: object) -> None:
    """Raise TypeError or ValueError if a session's notes cannot be saved whole."""
    if len(json.dumps(as_json(notes, "notes"))) > MAX_NOTES:
        raise ValueError(f"notes must be at most {MAX_NOTES:,} characters of JSON")


def as_json(data: object, name: str) -> dict[str, Any]:
    """An app's own dict as it would be read back, or an error if it could not be."""
    try:
        return expect(parse(json.dumps(data, allow_nan=False), name), dict, name)
    except (TypeError, ValueError, RecursionError) as error:
        cause = (
            error if isinstance(error, LoadError) else f"{name} cannot be saved as JSON: {error}"
        )
        raise TypeError(str(cause)) from None


def what_fits(data: object, old: dict[str, Any]) -> dict[str, Any]:
    """The same, but with no error: an entry that JSON cannot hold stays as it is in *old*."""
    with contextlib.suppress(TypeError):
        return as_json(data, "it")
    if not isinstance(data, dict):
        return old
    fitting = {name: value for name, value in old.items() if name in data}
    for name, value in data.items():
        with contextlib.suppress(TypeError):
            fitting |= as_json({name: value}, "it")
    return fitting
