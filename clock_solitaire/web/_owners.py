"""An index from a game's id to its player, for a host's `Games.open`, which is given no player."""

import json
from collections.abc import Callable, Iterable
from datetime import date, datetime

from ..stores import Store
from ._players import RESERVED, Player, digest, prefix_of, visitor_named_by


class OwnerIndex:
    """Never use it while a player is open: a store may have one lock for all.

    Each of its items is rewritten on each day that it is used, so that it is not cleared as idle.
    """

    def __init__(self, store: Store, now: Callable[[], datetime]) -> None:
        self._store, self._now = store, now

    @property
    def today(self) -> date:
        return self._now().date()

    def find(self, game_id: str, asking: Player | None = None) -> Player | None:
        """Whose the game is, if that is known. Most ids say so themselves."""
        if visitor := visitor_named_by(game_id):
            return visitor
        if asking and asking.id_prefix == prefix_of(game_id) != game_id:
            return asking
        with self._store.open(_item_name(prefix_of(game_id))) as entries:
            try:
                owner = Player(*map(str, json.loads(entries["owner"])))
            except (KeyError, TypeError, ValueError):
                return None
            if entries.get("used") != str(self.today):
                entries["used"] = str(self.today)
        return owner

    def add(self, prefixes: Iterable[str], owner: Player) -> None:
        """Note whose the games with these `prefix_of` their ids are."""
        wanted = {"owner": json.dumps(owner), "used": str(self.today)}
        for prefix in prefixes:
            with self._store.open(_item_name(prefix)) as entries:
                if dict(entries.items()) != wanted:
                    entries.update(wanted)


def prefixes_to_index(game_ids: Iterable[str]) -> set[str]:
    return {prefix_of(each) for each in game_ids if not visitor_named_by(each)}


def _item_name(prefix: str) -> str:
    return f"{RESERVED}signpost/{digest(prefix)}"
