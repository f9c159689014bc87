"""Rows of a table, where some cells are not cards."""

import csv
import re
from typing import NamedTuple

from ..._base.errors import DeckError
from ..._cards.cards import Card
from ..._cards.objects import as_card
from ..._cards.spellings import cards_in, failed_card
from .gather import stated_position

_CARD_COLUMNS = {"card", "code", "name", "rank", "suit", "value", "face"}


class Row(NamedTuple):
    """The cards of a row, each with its spelling, and the cells that are left."""

    cards: list[tuple[str, Card]]
    others: list[str]
    position: float | None = None


def cells(text: str) -> list[str]:
    """Split a line at whichever usual separator gives the most cells."""
    splits: list[list[str]] = []
    for separator in "\t;,|":
        splits += csv.reader([text], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in max(splits, key=len, default=[])]


def without_counting_cells(row: list[str]) -> list[str]:
    """Drop a header's run of cells that count, such as ``card 1`` to ``card 52``.

    No shuffled deck looks like that, so it is the one long text that is safe to pass over.
    """
    for start, cell in enumerate(row):
        if first := re.fullmatch(r"(\D*)0?([01])(\D*)", cell):
            before, number, after = map(re.escape, first.groups())
            end = start
            while end < len(row) and re.fullmatch(
                f"{before}0?{int(number) + end - start}{after}", row[end]
            ):
                end += 1
            if end - start >= 13:
                return row[:start] + row[end:]
    return row


def card_columns(row: list[str]) -> list[str] | None:
    """The names in a header, if any of them says where the card is."""
    names = [cell.lower() for cell in row]
    return names if len(names) > 1 and _CARD_COLUMNS.intersection(names) else None


def by_columns(row: list[str], columns: list[str]) -> Row | None:
    """The row's one card, if the header names the columns that hold it."""
    if len(columns) != len(row):
        return None
    try:
        card = as_card(fields := dict(zip(columns, row, strict=True)))
    except DeckError:
        return None
    others = [cell for name, cell in zip(columns, row, strict=True) if name not in _CARD_COLUMNS]
    return Row([(str(card), card)], others, stated_position(fields))


def by_cells(row: list[str]) -> Row | None:
    """The row's cards, if they lie side by side between an index and remarks."""
    runs: list[Row] = []
    start = 0
    for end, cards in enumerate([*map(cards_in, row), None]):
        if not cards:
            run = [card for cell in row[start:end] for card in cards_in(cell) or []]
            runs += [Row(run, row[:start] + row[end:])] if run else []
            start = end + 1
    # Only beside a whole deck is it plain that another card is a remark, such as the answer.
    whole = [run for run in runs if len(run.cards) == 52]
    if len(whole or runs) != 1:
        return None
    (found,) = whole or runs
    spoilt = any(failed_card(cell) and not cell.isdigit() for cell in found.others)
    # In part of a deck, a spreadsheet's error such as #N/A stands where a card should.
    spoilt |= 1 < len(found.cards) < 52 and any(cell.startswith("#") for cell in found.others)
    return None if spoilt or 52 % len(found.cards) else found
