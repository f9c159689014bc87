"""The notes by which a stored game is known for a deal of the day."""

import contextlib
from datetime import date
from typing import Any

import attrs

import clock_solitaire as cs


def as_daily(rules: cs.Rules, day: date) -> tuple[cs.Rules, dict[str, Any]]:
    """The rules and the notes for that day's deal. It is winnable, whatever the player chose."""
    notes = {"daily": day.isoformat(), "chose_winnable": rules.winnable}
    return attrs.evolve(rules, winnable=True), notes


def day_of(notes: dict[str, Any]) -> date | None:
    """The day whose deal a game is. A host's own note of the same name is not taken for one."""
    with contextlib.suppress(KeyError, TypeError, ValueError):
        if (day := date.fromisoformat(notes["daily"])).isoformat() == notes["daily"]:
            return day
    return None


def rules_as_chosen(rules: cs.Rules, notes: dict[str, Any]) -> cs.Rules:
    """A game's rules as the player chose them, before `as_daily`."""
    if day_of(notes) is None:
        return rules
    return attrs.evolve(rules, winnable=notes.get("chose_winnable") is True)
