"""Turning stored rules back into `Rules`."""

import functools
import json
from collections.abc import Iterable
from typing import Any

import clock_solitaire as cs

from .._formats.saves import own_policy_in, rules_from_data, rules_to_data
from .._play.play import daily_rules

NEEDS_RULES = "it needs its own rules"  # Front ends look for these words in a profile's problems.


class Rulebook:
    """A store cannot hold a program's own policies, so this keeps the rules that have any."""

    def __init__(self, rules: Iterable[cs.Rules] = ()) -> None:
        self._own: dict[str, cs.Rules] = {}  # By what a store holds of them.
        for each in rules:
            self.add(each)

    def add(self, rules: cs.Rules) -> None:
        """Raises ValueError if a stored game could not be told from one under other rules."""
        if is_built_in(rules):
            return
        new = {_key(rules_to_data(each)): each for each in (rules, daily_rules(rules))}
        if any(self._own.get(key, each) != each for key, each in new.items()):
            raise ValueError(
                "these rules differ from some given before only by a policy of your own, which a "
                "save cannot hold: give each level its own name, and make its rules only once"
            )
        self._own |= new

    def can_read(self, rules: cs.Rules) -> bool:
        """Whether a game that is stored under these rules would be read with the same."""
        return is_built_in(rules) or self._own.get(_key(rules_to_data(rules))) == rules

    def read(self, data: object) -> cs.Rules:
        """Raises LoadError if the rules hold a policy that was not given."""
        if rules := self._own.get(key := _key(data)):
            return rules
        try:
            return _built_in(key)
        except cs.LoadError as error:
            if not isinstance(data, dict) or own_policy_in(data, "rules") is None:
                raise
            raise cs.LoadError(f"{NEEDS_RULES}: {self._difference(data) or error}") from None

    def _difference(self, data: dict[str, Any]) -> str | None:
        """How stored rules differ from the given ones of the same name, if there are any."""
        namesakes = [each for each in self._own.values() if each.name == data.get("name")]
        # A deal of the day is made winnable, so that is the least likely to be the cause.
        namesakes.sort(key=lambda each: each.winnable != data.get("winnable"))
        try:
            if namesakes:
                rules_from_data(data, namesakes[0])
        except cs.LoadError as error:
            return str(error)
        return None


def is_built_in(rules: cs.Rules) -> bool:
    return own_policy_in(rules_to_data(rules), "rules") is None


def _key(data: object) -> str:
    return json.dumps(data, sort_keys=True)


@functools.lru_cache(maxsize=128)
def _built_in(key: str) -> cs.Rules:
    return rules_from_data(json.loads(key), None)
