"""Rows of a table, where some cells are not cards."""

import contextlib
import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..cards import Card
from ..spellings import MAX_LINE, RANKS, SUITS, cards_in, failed_card, fold
from .lines import Line
from .remarks import lists_cards

CARD_COLUMNS = {"card", "code", "name", "rank", "suit", "value", "face"}


class Row(NamedTuple):
    """The cards of a row, each with its spelling, and the cells that are left."""

    cards: list[tuple[str, Card]]
    others: list[str]


def cells(text: str) -> list[str]:
    """Split a row at the separator that sets most cards apart, or else gives most cells."""
    splits: list[list[str]] = []
    for separator in "\t;,|":
        with contextlib.suppress(csv.Error):
            splits += csv.reader([text], delimiter=separator, skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in splits if len(row) > 1]
    if len(rows) > 1:
        return max(rows, key=lambda row: (bool(by_column(row) or by_cells(row)), len(row)))
    return rows[0] if rows else [text.strip()]


def whole_rows(lines: Iterator[Line]) -> Iterator[Line]:
    """Join the lines of a row that has line breaks in a quoted remark."""
    for line in lines:
        if '"' not in line.text:
            yield line
            continue
        held, text = [line], line.text
        while _may_go_on(text) and len(held) < 20 and (more := next(lines, None)):
            held, text = [*held, more], f"{text}\n{more.text}"
        row = cells(text) if len(held) > 1 and text.count('"') % 2 == 0 else []
        is_one = len(row) > 1 and not any("\n" in cell and lists_cards(cell) for cell in row)
        yield from [Line(line.number, text.replace("\n", " "))] if is_one else held


def _may_go_on(row: str) -> bool:
    """Whether a quote is still open, and the row has room for more."""
    return len(row) <= MAX_LINE and row.count('"') % 2 == 1


def without_counting_cells(row: list[str]) -> list[str]:
    """Drop a header's cells that count, such as ``card 1`` to ``card 52``, as no shuffle does."""
    starts = [int(re.findall(r"\d{1,3}|$", cell)[0] or -99) - at for at, cell in enumerate(row)]
    return [cell for cell, start in zip(row, starts, strict=True) if starts.count(start) < 13]


def by_column(row: list[str]) -> dict[object, Card]:
    """If the row holds one card: what that would be, for each column or two that it may be in."""
    whole = {at: found for at, cell in enumerate(row) if row[1:] and (found := cards_in(cell))}
    cards: dict[object, Card] = {at: found[0][1] for at, found in whole.items() if len(found) == 1}
    words = list(enumerate(map(fold, row)))
    ranks = [(at, RANKS[word]) for at, word in words if word in RANKS]
    suits = [(at, SUITS[word]) for at, word in words if word in SUITS]
    if len(cards) < len(whole) or len(set(cards.values())) > 1 or len(ranks) * len(suits) > 12:
        return {}
    return cards | {(a, b): Card(rank, suit) for a, rank in ranks for b, suit in suits}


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
