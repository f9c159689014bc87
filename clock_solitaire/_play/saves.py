"""A save: a game, and a ``session`` field with what a play adds to it."""

import contextlib
import json
from datetime import date, timedelta
from typing import Any

from .._base.checks import check_type
from .._base.codecs import BOOL, DAY, DURATION, TEXT, Codec, JsonFields, at_least, or_null, tuple_of
from .._base.errors import LoadError
from .._base.strict_json import MAX_NOTES, MAX_SIZE, document, duration, expect, fields, parse
from .._engine.state import Game
from .._formats.data import CARD, POSITION
from .._formats.saves import game_from_data, game_to_data, move_from_data, move_to_data
from .._rules.rules import Rules
from .extras import Baseline, Clock, Daily, Extras, UndoneMistake

FORMAT = 5  # Each format only adds to the last, so one reader reads them all.

# A clock that a host gives may read below zero.
_MOMENT = Codec(DURATION.write, lambda data, where: duration(data, where, signed=True), "_us")
_CLOCK = JsonFields(Clock, paused=BOOL, waiting=BOOL, waits=BOOL, at=_MOMENT)
_DAILY = JsonFields(Daily, day=DAY, chose_winnable=BOOL, closes=or_null(_MOMENT).unless(None))
_DAILY_OR_NULL = or_null(Codec(_DAILY.write_briefly, _DAILY.read_strictly))
_MISTAKE = JsonFields(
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
_BASELINE = JsonFields(
    Baseline,
    game=TEXT,
    turns=BOOL,
    cards=at_least(0),
    missed=at_least(0),
    think_time=or_null(DURATION),
)
_OPTIONAL = ("daily", "undone_mistakes", "baseline")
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
    return write_save(game, Extras(), None)


def loads(text: str | bytes, *, rules: Rules | None = None, max_size: int = MAX_SIZE) -> Game:
    """Load a save by replaying its moves, so that only a reachable game can result.

    It never imports, evaluates or unpickles anything.

    >>> cs.loads('{"format": 9}')  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    clock_solitaire.LoadError: the save has format 9, but this release reads only ...

    :param rules: The game's rules, needed only if they hold a policy of your own.
    :param max_size: The largest save to read, in bytes: 16 MiB unless you say.
    :raises LoadError: For any fault in the save.
    """
    return read_save(text, rules, max_size)[0]


def write_save(game: Game, extras: Extras, clock: Clock | None) -> str:
    data = {"format": FORMAT} | game_to_data(game)
    if clock or extras != Extras():
        data["session"] = session_to_data(extras, clock)
    return json.dumps(data, separators=(",", ":"))


def read_save(
    text: str | bytes, rules: Rules | None, max_size: int = MAX_SIZE
) -> tuple[Game, Extras, Clock | None]:
    """Give a save's game, and what a session added to it."""
    if rules is not None:
        check_type("rules", rules, Rules)
    try:
        return _read(save_document(text, max_size), rules)
    except MemoryError:
        pass  # Leaving this block lets go of what was built, so that there is room to go on.
    raise LoadError("the save needs more memory than there is: pass a smaller max_size")


def save_document(text: str | bytes, max_size: int = MAX_SIZE) -> dict[str, Any]:
    """A save's JSON, if it is in a format that this release reads."""
    return document(text, "the save", max_size, latest=FORMAT)


def _read(data: dict[str, Any], rules: Rules | None) -> tuple[Game, Extras, Clock | None]:
    extras, clock = Extras(), None
    if "session" in data:
        extras, clock = session_from_data(data.pop("session"))
    return game_from_data(data, rules), extras, clock


def session_to_data(extras: Extras, clock: Clock | None) -> dict[str, Any]:
    """The ``session`` field. Without `daily`, a reader drops the notes in `_ONCE_RESERVED`."""
    redo = [[move_to_data(move) for move in moves] for moves in extras.undone]
    notes = json.loads(extras.notes)
    data = {"assisted": extras.assisted, "redo": redo, "notes": notes}
    if clock:
        data |= {"ranked": extras.ranked, "clock": _CLOCK.write(clock)}
    if extras.daily or notes.keys() & _ONCE_RESERVED:
        data["daily"] = _DAILY_OR_NULL.write(extras.daily)
    if extras.undone_mistakes:
        data["undone_mistakes"] = _MISTAKES.write(extras.undone_mistakes)
    if extras.baseline:
        data["baseline"] = _BASELINE.write(extras.baseline)
    return data


def session_from_data(data: object) -> tuple[Extras, Clock | None]:
    """Read that field. It has both `ranked` and `clock`, or neither."""
    found = dict(expect(data, dict, "session"))
    optional = {key: found.pop(key) for key in _OPTIONAL if key in found}
    with_clock = "clock" in found
    names = ["assisted", "redo", "notes", *(["ranked", "clock"] if with_clock else [])]
    assisted, redo, notes, *timing = fields(found, "session", *names)
    groups = [expect(moves, list, "session.redo[]") for moves in expect(redo, list, "session.redo")]
    if expect(notes, dict, "session.notes") and len(json.dumps(notes)) > MAX_NOTES:
        raise LoadError(f"session.notes must be at most {MAX_NOTES:,} characters of JSON")
    ranked, clock, baseline = False, None, None
    if with_clock:
        ranked = expect(timing[0], bool, "session.ranked")
        clock = _CLOCK.read_strictly(timing[1], "session.clock")
        if ranked and (clock.paused or groups):
            raise LoadError("a ranked session cannot be paused, or have moves to redo")
    if "baseline" in optional:
        baseline = _BASELINE.read_strictly(optional["baseline"], "session.baseline")
    if "daily" in optional:
        daily = _DAILY_OR_NULL.read(optional["daily"], "session.daily")
    else:
        notes, daily = _without_the_librarys_notes(notes, ranked=ranked)
    mistakes = _MISTAKES.read(optional.get("undone_mistakes", []), "session.undone_mistakes")
    extras = Extras(
        assisted=expect(assisted, bool, "session.assisted"),
        ranked=ranked,
        daily=daily,
        baseline=baseline,
        undone=tuple(tuple(map(move_from_data, moves)) for moves in groups),
        undone_mistakes=mistakes,
        notes=json.dumps(notes),
    )
    return extras, clock


def _without_the_librarys_notes(
    notes: dict[str, Any], *, ranked: bool
) -> tuple[dict[str, Any], Daily | None]:
    """Take out the notes that older formats reserved, unless their values must be the app's."""
    notes, daily = dict(notes), None
    if notes.get("paused_by_player") is True:
        del notes["paused_by_player"]
    with contextlib.suppress(KeyError, TypeError, ValueError):
        if (day := date.fromisoformat(notes["daily"])).isoformat() == notes["daily"]:
            # Its time zone is not known, so it closes an hour after its day has ended everywhere.
            closes = day - date(1970, 1, 1) + timedelta(hours=37) if ranked else None
            daily = Daily(day, notes.pop("chose_winnable", False) is True, closes)
            del notes["daily"]
    return notes, daily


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
