"""How values and objects become JSON data, and come back checked."""

import enum
import operator
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from .errors import LoadError
from .strict_json import MICROSECOND, duration, expect

_REQUIRED: Any = object()


class Codec(NamedTuple):
    """One kind of value."""

    write: Callable[[Any], Any]
    read: Callable[[Any, str], Any]  # Takes the data, and where it is for error messages.
    suffix: str = ""  # Added to the attribute's name, to make the JSON key.
    absent: Any = _REQUIRED  # The value when the key is left out.
    key: str = ""  # The JSON key, if it is not made from the attribute's name.

    def unless(self, default: object) -> "Codec":
        """Make the key optional. If it is missing, the field has that value."""
        return self._replace(absent=default)


class JsonFields:
    """A class as a JSON object. Only the attributes listed are written and read."""

    def __init__(self, kind: type, /, **codecs: Codec) -> None:
        self.kind = kind
        self.fields = {
            codec.key or name + codec.suffix: (name, codec) for name, codec in codecs.items()
        }
        self._writers = [(key, name, codec.write) for key, (name, codec) in self.fields.items()]
        self._readers = [codec.read for codec in codecs.values()]
        self.optional = {
            key for key, (_, codec) in self.fields.items() if codec.absent is not _REQUIRED
        }

    def write(self, item: object) -> dict[str, Any]:
        """Every field."""
        return {key: write(getattr(item, name)) for key, name, write in self._writers}

    def write_briefly(self, item: object) -> dict[str, Any]:
        """Every field but those that may be left out."""
        data = self.write(item)
        for key in self.optional:
            _, codec = self.fields[key]
            if data[key] == codec.write(codec.absent):
                del data[key]
        return data

    def read(self, data: object, where: str) -> Any:
        """Build the object, and ignore unknown fields."""
        found, values = expect(data, dict, where), {}
        for key, (name, codec) in self.fields.items():
            if key not in found and key not in self.optional:
                raise LoadError(f"{where} has no {key!r} field")
            values[name] = (
                codec.read(found[key], f"{where}.{key}") if key in found else codec.absent
            )
        return self.kind(**values)

    def read_strictly(self, data: object, where: str, *ignored: str) -> Any:
        """Build the object, and refuse unknown fields."""
        for key in expect(data, dict, where):
            if key not in self.fields and key not in ignored:
                raise LoadError(f"{where} has an unknown field, {key[:40]!r}")
        return self.read(data, where)

    def read_arguments(self, values: list[Any], name: str) -> Any:
        """Build the object from its fields' values, in order."""
        if not len(self.fields) - len(self.optional) <= len(values) <= len(self.fields):
            raise LoadError(f"{name} takes the arguments {list(self.fields)}")
        return self.kind(*map(operator.call, self._readers, values, self.fields))


def plain(kind: type) -> Codec:
    """Text, a whole number or a bool."""
    return Codec(_same, lambda data, where: expect(data, kind, where))


def at_least(least: int) -> Codec:
    """A whole number that is not too small."""

    def read(data: object, where: str) -> object:
        if expect(data, int, where) < least:
            raise LoadError(
                f"{where} must {f'be at least {least}' if least else 'not be negative'}"
            )
        return data

    return Codec(_same, read)


def among(*numbers: int) -> Codec:
    """One of a few whole numbers."""

    def read(data: object, where: str) -> object:
        if expect(data, int, where) not in numbers:
            raise LoadError(f"{where} must be one of {list(numbers)}")
        return data

    return Codec(_same, read)


def member(*members: enum.Enum) -> Codec:
    """One of these members of an enum, by its value."""
    by_value = {each.value: each for each in members}
    kind = type(members[0].value)

    def read(data: object, where: str) -> enum.Enum:
        if expect(data, kind, where) not in by_value:
            raise LoadError(f"{where} must be one of {list(by_value)}")
        return by_value[data]

    return Codec(operator.attrgetter("_value_"), read)


def or_null(codec: Codec) -> Codec:
    """That kind of value, or None."""
    return Codec(
        lambda value: None if value is None else codec.write(value),
        lambda data, where: None if data is None else codec.read(data, where),
        codec.suffix,
    )


def tuple_of(codec: Codec, most: int) -> Codec:
    """Up to *most* of that kind of value."""

    def read(data: object, where: str) -> tuple[Any, ...]:
        items = expect(data, list, where)
        if len(items) > most:
            raise LoadError(f"{where} must have at most {most} items, not {len(items):,}")
        return tuple(codec.read(item, f"{where}[{at}]") for at, item in enumerate(items))

    return Codec(lambda values: list(map(codec.write, values)), read)


def _read_moment(data: object, where: str) -> datetime:
    text = expect(data, str, where)
    try:
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise LoadError(f"{where} must be an ISO 8601 date and time, with its zone")


def _read_day(data: object, where: str) -> date:
    text = expect(data, str, where)
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise LoadError(f"{where} must be a date, such as 2027-01-03") from None


def _same(value: object, where: str = "") -> object:
    return value


AS_IS = Codec(_same, _same)  # For a value that its class checks.
BOOL, INT, TEXT = plain(bool), plain(int), plain(str)
DURATION = Codec(lambda value: value // MICROSECOND, duration, "_us")
MOMENT = Codec(lambda moment: moment and moment.isoformat(), _read_moment)
DAY = Codec(MOMENT.write, _read_day)
