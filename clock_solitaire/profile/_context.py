"""What a program must supply to read and write a player's record."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import attrs

import clock_solitaire as cs

from .._formats.rules import rules_from_data, rules_to_data


@attrs.define
class Context:
    clock: Callable[[], float]  # For the sessions.
    time_of_day: Callable[[], float]  # For dates, in seconds from the epoch.
    report: Callable[[str], None]  # Is told of each stored thing that cannot be read.
    own_rules: list[cs.Rules]  # A store cannot hold a program's own policies, so it gives these.

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.time_of_day(), UTC)

    def rules(self, stored: dict[str, Any]) -> cs.Rules:
        """Rules as they were stored. Raises LoadError if they hold a policy that was not given."""
        own = next((each for each in self.own_rules if rules_to_data(each) == stored), None)
        return own or rules_from_data(stored, None)

    def remember(self, rules: cs.Rules) -> None:
        """Keep these rules, if a stored game could not be read without them."""
        try:
            self.rules(rules_to_data(rules))
        except cs.LoadError:
            self.own_rules.append(rules)
