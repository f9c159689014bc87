"""What outlasts the window: the game in progress, the menu's choices and the statistics."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import attrs
from attrs.validators import in_, instance_of

import clock_solitaire as cs
from clock_solitaire.session import Session, write_atomically
from clock_solitaire.stats import Stats

T = TypeVar("T")


@attrs.define
class Settings:
    level: int = attrs.field(default=1, validator=[instance_of(int), in_((1, 2, 3))])
    practice: bool = attrs.field(default=False, validator=instance_of(bool))
    variant: str = "classic"
    winnable: bool = False
    #: Whether the game in progress has had a hint or an undo.
    assisted: bool = attrs.field(default=False, validator=instance_of(bool))

    @classmethod
    def loads(cls, text: bytes) -> "Settings":
        settings = cls(**json.loads(text))
        settings.rules()  # Refuses what is not valid.
        return settings

    def rules(self) -> cs.Rules:
        return cs.Rules.level(
            self.level, practice=self.practice, variant=self.variant, winnable=self.winnable
        )


class Player:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.notice = ""
        self.settings = self._read("settings.json", Settings.loads) or Settings()
        self.stats = self._read("stats.json", Stats.loads) or Stats()
        game = self._read("game.json", cs.loads)
        self.session = Session(game, paused=True) if game else None

    def new_game(self) -> Session:
        self.record()  # An abandoned game counts too.
        self.settings.assisted = False
        self.session = Session(cs.deal(cs.new_seed(), self.settings.rules()))
        self.save()
        return self.session

    def record(self) -> None:
        if self.session:
            # Read them again, as another window may have added to them.
            stats = self._read("stats.json", Stats.loads) or self.stats
            self.stats = stats.record(self.session.game, assisted=self.settings.assisted)
            write_atomically(self.folder / "stats.json", self.stats.dumps())

    def save(self) -> None:
        write_atomically(self.folder / "settings.json", json.dumps(attrs.asdict(self.settings)))
        if self.session:
            write_atomically(self.folder / "game.json", cs.dumps(self.session.game))

    def _read(self, name: str, load: Callable[[bytes], T]) -> T | None:
        path = self.folder / name
        try:
            return load(path.read_bytes())
        except FileNotFoundError:
            return None
        except (ValueError, TypeError):
            kept = path.rename(path.with_name(f"{name}.{time.time_ns()}.damaged"))
            self.notice = f"{name} could not be read. It is kept as {kept.name}."
            return None
