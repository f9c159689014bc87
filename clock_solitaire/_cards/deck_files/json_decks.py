"""Decks in JSON: lists of cards, wherever in the value they are."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from ..._base.errors import DeckError
from ..cards import Card
from ..objects import as_card
from ..spellings import MAX_LINE, cards_in, not_a_card, quote
from .gather import MAX_VALUES, ROOM_FOR_A_DECK, Found, Skipped, stated_position
from .lines import MAX_JSON, Line

MAX_JSON_LINES = 500_000  # A line costs time and memory, however short it is.
_BRACKET = re.compile(r"[\[\]{}]")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def take_value(first: Line, lines: Iterator[Line]) -> tuple[list[Line], str | None]:
    """The lines up to where the brackets close. If they pass a limit first, also that limit."""
    taken, size, depth = [], 0, 0
    for line in itertools.chain([first], lines):
        taken.append(line)
        size += len(line.text) + 1
        if size > MAX_JSON:
            return taken, f"{MAX_JSON:,} characters"
        if len(taken) > MAX_JSON_LINES:
            return taken, f"{MAX_JSON_LINES:,} lines"
        if _BRACKET.search(line.text):
            bare = _STRING.sub("", line.text) if '"' in line.text else line.text
            depth += bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")
        if depth <= 0:
            break
    return taken, None


def parse(lines: list[Line]) -> object:
    """Give the JSON value that the lines hold, or raise ValueError with the cause."""
    text = "\n".join(line.text for line in lines).lstrip("\ufeff")
    try:
        return json.loads(text, object_pairs_hook=_unique, parse_int=float)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"{error.msg.lower()} on line {lines[0].number + error.lineno - 1}"
        ) from None


def lists_of_cards(value: object, line: int, skipped: Skipped) -> Iterator[list[Found]]:
    """Give each run of cards in a value. Whatever else it holds is skipped, and so guarded."""
    skipped.add_value(line)
    if isinstance(value, str) and (cards := _text(value)) and len(cards) >= 4:
        yield [Found(line, *card) for card in cards]
    elif items := _cards_listed(value):
        found = _read_list(items[:MAX_VALUES], line)  # Far fewer are already too many for a deck.
        numbers = value.values() if isinstance(value, dict) else map(stated_position, items)
        if len(found) == len(items):
            found = [
                each._replace(position=number) if isinstance(number, float) else each
                for each, number in zip(found, numbers, strict=False)
            ]
        yield found
    elif isinstance(value, dict):
        for key, child in value.items():
            skipped.add(line, key)
            yield from lists_of_cards(child, line, skipped)
    elif isinstance(value, list):
        yield from _read_children(value, line, skipped)
    else:
        skipped.add(line, f"{value:g}" if isinstance(value, float) else str(value))


def _read_children(items: list[Any], line: int, skipped: Skipped) -> Iterator[list[Found]]:
    """In a list of decks, a null or a container with no deck is a deck that is missing."""
    any_deck, missing = False, None
    for number, item in enumerate(items, 1):
        has_deck = False
        for cards in lists_of_cards(item, line, skipped):
            any_deck = has_deck = True
            if missing is None:
                yield cards
        if not has_deck and not isinstance(item, str | float):
            missing = missing or number
        if any_deck and missing:
            raise DeckError(f"line {line}: item {missing} of a JSON list of decks holds no deck")


def _cards_listed(value: object) -> list[Any]:
    """The items of a list, or the keys or values of an object, if they are meant for cards."""
    if isinstance(value, dict):
        keys = list(value)[:MAX_VALUES]
        values = [value[key] for key in _by_their_numbers(keys)]
        return next((each for each in (keys, values) if sum(map(_is_card, each)) > 4), [])
    if not isinstance(value, list):
        return []
    if len(value) >= ROOM_FOR_A_DECK and all(isinstance(item, float) for item in value):
        return value  # So that the refusal says what is wrong with numbers.
    first_two = " ".join(item for item in value[:2] if isinstance(item, str))
    return value if _is_card(first_two) or any(map(_is_card, value[:52])) else []


def _by_their_numbers(keys: list[str]) -> list[str]:
    """Keys such as card1 to card52 in their own order, which sorting them as text spoils."""
    numbers = [re.fullmatch(r"\D*(\d{1,9})\D*", key) for key in keys]
    order = {number[0]: int(number[1]) for number in numbers if number}
    return sorted(keys, key=order.__getitem__) if all(numbers) else keys


def _read_list(items: list[Any], line: int) -> list[Found]:
    # Texts are read as one, since a rank and its suit may be separate items.
    if all(isinstance(item, str) for item in items) and (cards := _text(" ".join(items))):
        return [Found(line, *card) for card in cards]
    found = []
    for number, item in enumerate(items, 1):
        try:
            card = _card(item)
        except DeckError as error:
            raise DeckError(f"line {line}: card {number} of a JSON list: {error}") from None
        found.append(Found(line, str(card), card))
    return found


def _card(item: object) -> Card:
    if isinstance(item, float):
        raise not_a_card(f"{item:g}")
    try:
        return as_card(_with_ranks_as_text(item))
    except TypeError:
        raise DeckError(f"{quote(json.dumps(item))} is not a card") from None


def _with_ranks_as_text(item: object) -> object:
    def text(part: object) -> object:
        return f"{part:g}" if isinstance(part, float) else part

    if isinstance(item, dict):
        return {key: text(part) for key, part in item.items()}
    return list(map(text, item)) if isinstance(item, list) else item


def _is_card(item: object) -> bool:
    if isinstance(item, list) and len(item) != 2:
        return False
    try:
        return bool(_card(item))
    except DeckError:
        return False


def _text(text: str) -> list[tuple[str, Card]] | None:
    return cards_in(text) if len(text) <= MAX_LINE else None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:  # The second would silently replace the first.
            raise DeckError(f"a JSON object has the key {quote(key)} twice")
        data[key] = value
    return data
