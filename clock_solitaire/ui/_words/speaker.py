"""Filling in a wording."""

import functools
import logging
import string
from collections import ChainMap
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeAlias

import clock_solitaire as cs

from ..._base.checks import wrong_type
from ..._base.scripts import has_right_to_left
from .english import ENGLISH

Wording: TypeAlias = Mapping[str, str | Callable[..., str]]

_UNNUMBERED = {key: f"{key}.unnumbered" for key in ENGLISH if f"{key}.unnumbered" in ENGLISH}

# Each particular entry, and its general one. If a wording has only the general one, that is used
# for both, so that no English creeps in. So the two must be given the same values.
_STANDS_IN = {
    key: general
    for general in (
        *("revealed", "placed", "misplaced", "rotated", "chosen", "swapped", "lost", "hint"),
        *("prompt.reveal", "prompt.lost", "prompt.won", "label.won", "web.won"),
        *("help.turning", "help.mistake_rotation", "help.controls", "stats.outcome.lost"),
    )
    for key in ENGLISH
    # The words for a round of all 52 cards would be untrue of a short one.
    if key.startswith(f"{general}.") and not key.endswith(".short")
} | {"start.touch": "start"}


class Phrase(str):
    """The words for a card, rank, suit or position, as a wording function is given them.

    It is text, and also has the thing that it names, for grammar that depends on it:

    >>> def place(card, **others):
    ...     article = "die" if card.item.rank is cs.Rank.QUEEN else "der"
    ...     return f"Wohin gehört {article} {card}?"
    >>> german = {"jack": "Bube", "diamonds": "Karo", "card": "{suit}-{rank}"}
    >>> ui.prompt(cs.view(cs.reveal(cs.deal(61))), wording=german | {"prompt.place": place})
    'Wohin gehört der Karo-Bube?'
    """

    #: The card, rank, suit or position.
    item: Any


class Forgiving(ChainMap[str, Any]):
    """Wraps a wording. A faulty entry is logged and said in English, so that play can go on."""


class _RightToLeft(string.Formatter):
    """Keeps a sign on the left of its number, where the text around would move it to the right."""

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        if isinstance(value, int | float) and text.startswith(("+", "-")):
            return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
        return text


class Speaker:
    """Says things in one wording. Without *numbers*, its sentences name no pile by number."""

    def __init__(self, wording: Wording | None, numbers: bool = True) -> None:
        self.numbers, self._forgives = numbers, type(wording) is Forgiving
        if type(wording) is Forgiving:
            wording = wording.maps[0]
        if wording is not None and not isinstance(wording, Mapping):
            raise wrong_type("wording", "a mapping like ENGLISH", wording)
        self._wording = wording or {}

    def say(self, key: str, /, **values: object) -> str:
        """Fill in one entry."""
        if not self.numbers:
            key = _UNNUMBERED.get(key, key)
        if key in _STANDS_IN and not self._has(key) and self._has(_STANDS_IN[key]):
            key = _STANDS_IN[key]
        try:
            template = self._wording.get(key, ENGLISH[key])
            if not isinstance(template, str):
                return _called(key, template, values)
            try:
                if not template.isascii() and has_right_to_left(template):
                    return _RightToLeft().vformat(template, (), values)
                return template.format_map(values)
            except (LookupError, ValueError) as error:
                raise ValueError(
                    f"wording[{key!r}] may use only {sorted(values)}: {error}"
                ) from None
        except Exception:  # A function may raise anything.
            if not self._forgives:
                raise
            logging.getLogger("clock_solitaire").exception("wording[%r] failed", key)
            return ENGLISH[key].format_map(values)

    def _has(self, key: str) -> bool:
        return self._wording.get(key, ENGLISH[key]) != ENGLISH[key]

    def sentence(self, key: str, /, **values: object) -> str:
        """Fill in one entry, and start it with a capital."""
        text = self.say(key, **values)
        return text[:1].upper() + text[1:]

    def name(self, item: cs.Card | cs.Rank | cs.Suit | cs.Position) -> Phrase:
        """The words for one thing."""
        return self._name(item) if self._wording else _english_name(item)

    def _name(self, item: cs.Card | cs.Rank | cs.Suit | cs.Position) -> Phrase:
        if isinstance(item, cs.Position):
            number = item._value_
            words = self.say("position" if number else "position.center", number=number)
        elif isinstance(item, cs.Card):
            words = self.say("card", rank=self.name(item.rank), suit=self.name(item.suit))
        else:
            words = self.say(item._name_.lower())
        phrase = Phrase(words)
        phrase.item = item
        return phrase

    def symbol(self, rank: cs.Rank) -> str:
        """What a card of that rank prints in its corner."""
        return self.say(f"symbol.{rank.name.lower()}")

    def listed(self, parts: list[str]) -> str:
        """One or more phrases as a list."""
        first, *rest = parts
        return self.say("list", first=first, rest=self.listed(rest)) if rest else first


@functools.lru_cache(maxsize=256, typed=True)
def _english_name(item: cs.Card | cs.Rank | cs.Suit | cs.Position) -> Phrase:
    """Only English is cached, because a user's wording may change between two calls."""
    return Speaker(None)._name(item)


def _called(key: str, function: object, values: dict[str, object]) -> str:
    if not callable(function):
        raise wrong_type(f"wording[{key!r}]", "text or a function", function)
    if not isinstance(said := function(**values), str):
        raise wrong_type(f"what wording[{key!r}] gives", "text", said)
    return said


def clock_time(time: timedelta) -> str:
    """A time in whole seconds, such as 1:15."""
    minutes, seconds = divmod(time // timedelta(seconds=1), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def as_share(share: float) -> float:
    """A share for a wording, which rounds it to a percentage. Only all is 100%, and none 0%."""
    return min(max(share, 0.01), 0.99) if 0 < share < 1 else share


def countdown(time: timedelta) -> str:
    """A time that is running out. The last ten seconds have tenths, such as 3.5."""
    if timedelta(0) < time < timedelta(seconds=10):
        return f"{time.total_seconds():.1f}"
    return clock_time(time)
