"""The level that an option names: a TOML file, or a Python file that sets ``RULES``."""

import runpy
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

import clock_solitaire as cs

from .._formats.level_files import read_changed_level
from .._rules.levels import LEVELS, PRACTICE_MARKS


def level_in(path: Path, changes: Mapping[str, Any]) -> cs.Rules:
    """*changes* are the options that override its level, practice, variant and winnable."""
    if path.suffix.lower() != ".py":
        return read_changed_level(path, changes)
    rules, fields = _rules_set_by(path), dict(changes)
    if level := fields.pop("level", None):
        fields["rotation"] = LEVELS[level]
    if fields.pop("practice", False):
        fields["labels"] = rules.labels | PRACTICE_MARKS
    return attrs.evolve(rules, **fields)


def _rules_set_by(path: Path) -> cs.Rules:
    sys.path.insert(0, str(path.resolve().parent))  # As for any script, so that it can import.
    try:
        rules = runpy.run_path(str(path)).get("RULES")
    except Exception as error:  # The file may raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {each.lineno}" for each in frames if each.filename == str(path)]
        where = lines[-1] if lines else ""
        raise cs.LoadError(f"{path}{where}: {type(error).__name__}: {error}") from None
    if not isinstance(rules, cs.Rules):
        found = "sets no RULES" if rules is None else f"has RULES of type {type(rules).__name__}"
        raise cs.LoadError(f'{path} {found}: write RULES = cs.Rules(name="Mine", ...)')
    return rules
