"""A save: a game, and a ``session`` field with what a play adds to it."""

import contextlib
import json
from datetime import date, timedelta
from typing import Any

from .._base.checks import check_type
from .._base.codecs import BOOL, DAY, DURATION, TEXT, Codec, Record, at_least, or_null, tuple_of
from .._base.errors import LoadError
from .._base.strict_json import MAX_NOTES, MAX_SIZE, document, duration, expect, fields, parse
from .._engine.state import Game
from .._formats.moves import move_from_data, move_to_data
from .._formats.saves import format_for, game_from_data, game_to_data
from .._formats.values import CARD, POSITION
from .._rules.rules import Rules
from .extras import Baseline, Clock, Daily, Extras, UndoneMistake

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


def dumps(game: Game) -> str:
    """Give the whole game as JSON, in ASCII.

    A save holds the seed, so keep it where the player cannot read it if that matters.

    >>> game = cs.finish(cs.deal(61))
    >>> cs.loads(cs.dumps(game)) == game
    True
    """
    check_type("game", game, Game)
    return write_save(game, Extras(False, (), {}))


def loads(text: str | bytes, *, rules: Rules | None = None, max_size: int = MAX_SIZE) -> Game:
    """Load a save by replaying its moves, so that only a reachable game can result.

    It never imports, evaluates or unpickles anything.

    >>> cs.loads('{"format": 9}')
    Traceback (most recent call last):
    clock_solitaire.LoadError: the save has format 9, but this release reads only formats 1 to 5

    :param rules: The game's rules, needed only if they hold a policy of your own.
    :param max_size: The largest save to read, in bytes: 16 MiB unless you say.
    :raises LoadError: For any fault in the save.
    """
    return read_save(text, rules, max_size)[0]


def write_save(game: Game, extras: Extras) -> str:
    """Give a save, in the oldest format that can hold it."""
    data = game_to_data(game)
    version = format_for(data)
    if extras != Extras(False, (), {}):
        data["session"] = extras_to_data(extras)
        version = max(version, _format_for_session(data["session"]))
    return json.dumps({"format": version} | data, separators=(",", ":"))


def _format_for_session(session: dict[str, Any]) -> int:
    if session.keys() & NEEDS_FORMAT_5:
        return 5
    return 3 if "clock" in session else 2


def read_save(
    text: str | bytes, rules: Rules | None, max_size: int = MAX_SIZE
) -> tuple[Game, Extras]:
    """Give a save's game, and what a session added to it."""
    if rules is not None:
        check_type("rules", rules, Rules)
    try:
        return _read(document(text, "the save", max_size, latest=5), rules)
    except MemoryError:
        pass  # Leaving this block lets go of what was built, so that there is room to go on.
    raise LoadError("the save needs more memory than there is: pass a smaller max_size")


def _read(data: dict[str, Any], rules: Rules | None) -> tuple[Game, Extras]:
    if data["format"] > 1 and "session" in data:
        session = expect(data.pop("session"), dict, "session")
        for key in NEEDS_FORMAT_5:
            if data["format"] < 5 and key in session:
                raise LoadError(f"the save has format {data['format']}, but session.{key} needs 5")
        with_clock = data["format"] == 3 or (data["format"] > 3 and "clock" in session)
        extras = extras_from_data(session, with_clock=with_clock)
    else:
        extras = Extras(False, (), {})
    return game_from_data(data, rules), extras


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
