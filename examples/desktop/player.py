"""What every screen shares: the player's profile, choices and language."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile

LADDER = cs.read_level(Path(__file__).parents[1] / "ladder.toml")
# The values of each setting. The first is its default.
SETTINGS: dict[str, list[Any]] = {
    "level": [1, 2, 3, "own"],
    "practice": [False, True],
    "variant": [variant.value for variant in cs.Variant],
    "winnable": [False, True],
    "figures": [True, False],
}


class Player:
    def __init__(
        self, profile: Profile, wording: ui.Wording | None = None, own_level: cs.Rules = LADDER
    ) -> None:
        self.profile, self.wording, self.own_level = profile, wording, own_level
        self.notice = ""
        if any("needs its own rules" not in problem for problem in profile.problems):
            self.notice = self.say("storage.cannot_read")
        elif profile.problems and profile.session is None:
            self.notice = self.say("storage.needs_rules")

    def setting(self, name: str) -> Any:
        stored = self.profile.settings.get(name)
        return next((value for value in SETTINGS[name] if value == stored), SETTINGS[name][0])

    def rules(self) -> cs.Rules:
        if self.setting("level") == "own":
            return self.own_level
        others = {name: self.setting(name) for name in ("practice", "variant", "winnable")}
        return cs.Rules.level(self.setting("level"), **others)

    def say(self, key: str, **values: Any) -> str:
        return ui.say(key, wording=self.wording, numbers=False, **values)

    def describe(self, item: Any) -> str:
        return ui.describe(item, wording=self.wording, numbers=False)

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        """Save after a change. If the folder cannot be written, say so and play on."""
        try:
            yield
            self.profile.save()
        except OSError:
            self.notice = self.say("storage.cannot_save")
        else:
            if self.notice == self.say("storage.cannot_save"):
                self.notice = ""
