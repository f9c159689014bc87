"""The rounds that have ended, and how a site's host comes to hear of each one once.

A host hears through `on_end`. But a round can also end in a program that has no `on_end`, such as
a `Profile` on the same store. That program leaves the ending in the store for the host.

The entry "untold" lists the endings that are waiting. A host makes it when it first meets the
player. Until then there may be no host at all, and endings must not pile up, so the game's head
only gets a flag.
"""

import json
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

import clock_solitaire as cs

from .._base.codecs import BOOL, TEXT, Record, or_null, plain, tuple_of
from .._engine.history import helped_by_host, round_ends, rounds_ended
from ..session._state import Milestone
from ._daily import day_of
from ._games import Head
from ._open_game import random_id
from ._record import PlayerRecord

_WHAT = "an ending for the host"
_ENTRY = Record(dict, game=TEXT, save=plain(dict), assisted=BOOL, ranked=BOOL, daily=or_null(TEXT))


class RoundEnding(NamedTuple):
    game_id: str
    game: cs.Game  # As the round left it.
    assisted: bool
    ranked: bool
    daily: date | None


class Stretch(NamedTuple):
    """Rounds that ended one after another, with no undo, restart or first help between them."""

    ends: list[cs.Game]
    assisted: bool


def stretches_since(
    before: Head, milestones: Sequence[Milestone], game: cs.Game, assisted: bool
) -> list[Stretch]:
    """The rounds that have ended since *before*, with those that were then taken back."""
    found, ended = [], before.rounds_ended
    is_helped = assisted and not any(each.kind == "first help" for each in milestones)
    for kind, game_then in milestones:
        found.append(Stretch(round_ends(game_then, ended), is_helped))
        is_helped = is_helped or kind == "first help"
        if kind == "restart":
            ended = 0
        elif kind == "undone ending":
            ended = game_then.round - 1
        else:
            ended = rounds_ended(game_then)
    found.append(Stretch(round_ends(game, ended), is_helped))
    return [each for each in found if each.ends]


class Endings:
    """Tells this program's host of each ending, or else leaves it for another program's."""

    def __init__(self, record: PlayerRecord, on_end: Callable[[RoundEnding], object] | None):
        self._record, self._entries, self._on_end = record, record.entries, on_end

    def tell(self, ending: RoundEnding) -> None:
        """Pass on the ending of a game that has just been stored."""
        if self._on_end:
            self.tell_untold()
            self._on_end(ending)
        elif (untold := self._untold()) is not None:
            key = f"untold/{random_id()}"
            self._entries.put(key, json.dumps(_to_data(ending)))
            self._entries.write("untold", [*untold, key])
        else:
            self._record.change_head(ending.game_id, untold=True)

    def tell_untold(self) -> None:
        """Tell the host of the endings that other programs have left."""
        if self._on_end is None or not self._record.order or (untold := self._untold()) == ():
            return
        self._entries.write("untold", [])
        for ending in self._take_flagged() if untold is None else self._take(untold):
            self._on_end(ending)

    def _untold(self) -> tuple[str, ...] | None:
        keys = tuple_of(TEXT, 1_000_000)
        return self._entries.read("untold", _WHAT, lambda data: keys.read(data, "it"))

    def _take(self, keys: tuple[str, ...]) -> list[RoundEnding]:
        endings = []
        for key in keys:
            if ending := self._entries.read(key, _WHAT, self._from_data):
                endings.append(ending)
                del self._entries.raw[key]
        return endings

    def _take_flagged(self) -> list[RoundEnding]:
        endings = []
        for head in reversed(self._record.heads()):
            if head.untold and (version := self._record.load(head.id)):
                self._record.change_head(head.id, untold=False)
                for game in round_ends(version.game, 0)[-1:]:
                    assisted = head.extras.assisted or helped_by_host(game)
                    ending = RoundEnding(head.id, game, assisted, head.extras.ranked, head.daily)
                    endings.append(ending)
        return endings

    def _from_data(self, data: object) -> RoundEnding:
        entry = _ENTRY.read_strictly(data, "it")
        rules = self._record.context.rules(entry["save"].get("rules"))
        game = cs.loads(json.dumps(entry["save"]), rules=rules)
        return RoundEnding(entry["game"], game, entry["assisted"], entry["ranked"], day_of(entry))


def _to_data(ending: RoundEnding) -> dict[str, Any]:
    return {
        "game": ending.game_id,
        "save": json.loads(cs.dumps(ending.game)),
        "assisted": ending.assisted,
        "ranked": ending.ranked,
        "daily": ending.daily and ending.daily.isoformat(),
    }
