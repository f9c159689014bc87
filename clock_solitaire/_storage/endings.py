"""How a site's host comes to hear of each ending once, whichever program ended the round.

A host hears through `on_end`. A program that has none, such as a `Profile` on the same store,
leaves the ending in the store for the host.

The entry "untold" lists the pending endings. A host makes that entry when it first meets the
player. Without it there may never be a host, so no list grows: the game's summary only gets a flag.
"""

import json
import secrets
from collections.abc import Iterator, Sequence
from types import SimpleNamespace

import clock_solitaire as cs

from .._base.codecs import BOOL, DAY, TEXT, JsonFields, or_null, plain, tuple_of
from .._engine.history import helped_by_host, last_round_end
from .._player.commands import Ended
from .entries import Entries, compact
from .games import StoredGames
from .rulebook import Rulebook

_WHAT = "an ending for the host"
_KEYS = tuple_of(TEXT, 1_000_000)
_ENTRY = JsonFields(
    dict, game=TEXT, save=plain(dict), assisted=BOOL, ranked=BOOL, daily=or_null(DAY)
)


class PendingEndings:
    def __init__(self, entries: Entries, games: StoredGames, rulebook: Rulebook) -> None:
        self._entries, self._games, self._rulebook = entries, games, rulebook

    def leave(self, endings: Sequence[Ended]) -> None:
        """Leave endings for a host. Their games must have been saved."""
        for ending in endings:
            if (keys := self._keys()) is None:
                self._games.set_pending_ending(ending.id, True)
            else:
                key = f"untold/{secrets.token_hex(8)}"
                self._entries.put(key, _dumps(ending))
                self._entries.write("untold", [*keys, key])

    def take(self, order: Sequence[str]) -> list[Ended]:
        """Take the endings that other programs have left. *order* is the games' ids."""
        if (keys := self._keys()) == ():
            return []
        self._entries.write("untold", [])
        return list(self._take_flagged(order) if keys is None else self._take_listed(keys))

    def _keys(self) -> tuple[str, ...] | None:
        return self._entries.read("untold", _WHAT, lambda data: _KEYS.read(data, "it"))

    def _take_listed(self, keys: Sequence[str]) -> Iterator[Ended]:
        for key in keys:
            if ending := self._entries.read(key, _WHAT, self._read):
                del self._entries.raw[key]
                yield ending

    def _take_flagged(self, order: Sequence[str]) -> Iterator[Ended]:
        for id in reversed(order):
            stored = self._games.read_summary(id)
            if stored and stored.has_pending_ending:
                play = self._games.read_play(id, is_aside=id != order[0])
                if play and (game := last_round_end(play.game)):
                    assisted = play.assisted or helped_by_host(game)
                    yield Ended(id, game, assisted, play.ranked, stored.summary.daily)
                self._games.set_pending_ending(id, False)

    def _read(self, data: object) -> Ended:
        entry = _ENTRY.read_strictly(data, "it")
        rules = self._rulebook.read(entry["save"].get("rules"))
        game = cs.loads(json.dumps(entry["save"]), rules=rules)
        return Ended(entry["game"], game, entry["assisted"], entry["ranked"], entry["daily"])


def _dumps(ending: Ended) -> str:
    entry = SimpleNamespace(
        game=ending.id,
        save=json.loads(cs.dumps(ending.game)),
        assisted=ending.assisted,
        ranked=ending.ranked,
        daily=ending.daily,
    )
    return compact(_ENTRY.write(entry))
