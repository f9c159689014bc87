"""What a host lets its players deal."""

import functools
import itertools
import json
from collections.abc import Iterable
from typing import Any, Literal

import attrs

import clock_solitaire as cs

from .. import ui
from .._base.checks import check_type, wrong_type
from .._base.errors import refusal
from .._cards.shuffle import seed_text
from .._formats.saves import rules_to_data
from .._play.play import daily_rules
from .._player.dealing import next_step
from .._rules.rules import level_of
from ..stats._results import table_of
from ._messages import Message, digest_of
from ._replies import Replies, Reply

Ranked = bool | Literal["daily"]


class Offer:
    """The host's own levels, and perhaps the standard choices too."""

    def __init__(
        self, rules: cs.Rules | None, levels: Iterable[cs.Rules] | None, ranked: Ranked
    ) -> None:
        if rules is not None:
            check_type("rules", rules, cs.Rules)
        if ranked is not True and ranked is not False and ranked != "daily":
            raise ValueError('ranked must be True, False or "daily"')
        if levels is not None and not isinstance(levels, Iterable):
            raise wrong_type("levels", "a list of Rules", levels)
        self.levels = [rules or cs.Rules()] if levels is None else list(levels)
        self._offers_standard, self._ranked = levels is None, ranked
        if not self.levels:
            raise ValueError("levels must hold at least one set of rules")
        for level in self.levels:
            check_type("each of levels", level, cs.Rules)
        as_saved = [json.dumps(rules_to_data(level)) for level in self.levels]
        if len(set(as_saved)) < len(as_saved):
            raise ValueError("two of the levels would be saved alike: give each its own name")
        self.name = digest_of([as_saved, self._offers_standard, ranked])  # It stands for the form.
        if rules is not None and rules != self.levels[0]:
            raise ValueError(
                "rules must be the first of the levels: leave rules out, or add it there"
            )
        first = self.levels[0]
        is_standard = self._offers_standard and _standard(_options(first)) == first
        self._own_levels = [] if is_standard else self.levels  # The form lists these by name.

    def is_ranked(self, *, daily: bool) -> bool:
        return self._ranked is True or (daily and self._ranked == "daily")

    @property
    def has_drills(self) -> bool:
        """A drill is none of the host's own levels, and is never ranked."""
        return self._offers_standard and self._ranked is not True

    @functools.cached_property
    def by_table(self) -> dict[str, cs.Rules]:
        """All the rules that can be dealt, by the name of their high-score table."""
        choices = itertools.product((1, 2, 3), cs.Variant, (False, True), (False, True))
        standard = [
            cs.Rules.level(level, variant=variant, practice=practice, winnable=winnable)
            for level, variant, practice, winnable in (choices if self._offers_standard else ())
        ]
        every = [*self.levels, *map(daily_rules, self.levels), *standard]
        return {table_of(rules): rules for rules in every}

    def rules_for(self, message: Message, last: cs.Rules | None) -> cs.Rules:
        """The rules that a deal asks for. *last* are those that the player chose before."""
        if "options" in message and not self._offers_standard:
            raise refusal("not_offered", "the host has its own levels")
        if "choice" in message:
            choice = message["choice"]
            if type(choice) is not int or not 0 <= choice < len(self.levels):
                raise refusal("not_offered", "no such level")
            return self.levels[choice]
        if last is None or not (self._offers_standard or last in self.levels):
            last = self.levels[0]
        if "options" not in message:
            return last
        asked = _standard(message["options"])
        unchanged = _options(asked) == _options(last) and message.get("standard") is not True
        return last if unchanged else asked

    def chosen_seed(self, message: Message, *, daily: bool) -> str | None:
        """The seed that a deal asks for, if any."""
        if (seed := message.get("seed")) is None:
            return None
        if self.is_ranked(daily=daily):
            raise refusal("ranked", "a ranked game's seed cannot be chosen")
        try:
            return seed_text(seed)
        except (TypeError, ValueError) as error:
            raise refusal("bad_seed", str(error)) from None

    def form(self, replies: Replies) -> dict[str, Any]:
        """What the element's form is to offer."""
        levels = [
            {
                "name": replies.describe(each),
                "about": " ".join(ui.instructions(each, wording=replies.wording)[1:]),
            }
            for each in self._own_levels
        ]
        return {"levels": levels, "standard": self._offers_standard, "ranked": self._ranked}

    def winnable_deal(self, rules: cs.Rules) -> Message | None:
        """The fields of a deal that has these rules but can be won, if the host allows one."""
        wanted = attrs.evolve(rules, winnable=True)
        if wanted in self.levels:
            return {"choice": self.levels.index(wanted)}
        if self._offers_standard and _standard(_options(wanted)) == wanted:
            return {"options": _options(wanted)}
        return None

    def next_level(self, rules: cs.Rules, replies: Replies) -> Reply | None:
        """After a win: the fields of a deal one step harder, and the words that offer it."""
        harder = next_step(rules) if self._offers_standard else None
        if harder is None:
            return None
        options, key = _options(harder), "next_level"
        if options["practice"]:
            key += ".practice"
        elif options["level"] == level_of(rules):
            key += ".unmarked"
        deal = {"options": options, "standard": True}
        return {"deal": deal, "words": replies.say(key, level=options["level"])}

    def chosen(self, rules: cs.Rules) -> Reply:
        """How that form is to be filled in, to choose these rules again."""
        choice = self.levels.index(rules) if rules in self.levels else None
        return {"options": _options(rules), "choice": choice}


def _options(rules: cs.Rules) -> dict[str, Any]:
    return {
        "level": level_of(rules) or 1,
        "variant": rules.variant.value,
        "practice": rules.labels >= {3, 6, 9},
        "winnable": rules.winnable,
    }


def _standard(options: object) -> cs.Rules:
    if not isinstance(options, dict):
        raise refusal("malformed", "the options are not an object")
    chosen = {
        name: options[name] for name in ("variant", "practice", "winnable") if name in options
    }
    try:
        return cs.Rules.level(options.get("level", 1), **chosen)
    except (TypeError, ValueError) as error:
        raise refusal("malformed", str(error)) from None
