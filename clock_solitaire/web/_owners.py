"""An index from a game's id to its player, for a host's `Games.open`, which is given no player."""

import json
from collections.abc import Callable, Iterable
from datetime import date, datetime

from .._base.caches import ByPlayer
from ..stores import Store
from ._identities import (
    RESERVED,
    Identity,
    digest,
    names_its_player,
    new_visitor,
    prefix_of,
    visitor_named_by,
)


class OwnerIndex:
    """Never use it while a player is open: a store may have one lock for all.

    Each of its items is rewritten on each day that it is used, so that it is not cleared as idle.
    """

    def __init__(self, store: Store, now: Callable[[], datetime]) -> None:
        self._store, self._now = store, now
        self._added: ByPlayer[set[tuple[str, str]]] = ByPlayer()

    @property
    def today(self) -> date:
        return self._now().date()

    def find(self, game_id: str, asking: Identity | None = None) -> Identity | None:
        """Whose the game is, if that is known. Most ids say so themselves."""
        if visitor := visitor_named_by(game_id):
            return visitor
        if asking and asking.id_prefix == prefix_of(game_id) != game_id:
            return asking
        with self._store.open(_item_name(prefix_of(game_id))) as entries:
            try:
                owner = Identity(*map(str, json.loads(entries["owner"])))
            except (KeyError, TypeError, ValueError):
                return None
            if entries.get("used") != str(self.today):
                entries["used"] = str(self.today)
        return owner

    def sender(self, game_id: str | None, account: Identity | None) -> tuple[Identity, bool]:
        """Who a message is from, and whether the game that it names is another player's.

        That is the host's *account*, or the visitor who owns the game, or someone new.
        """
        if game_id is None:
            return account or new_visitor(), False
        if (owner := self.find(game_id, asking=account)) is None:
            return account or new_visitor(), names_its_player(game_id)
        who = account or (owner if owner.is_visitor else new_visitor())
        return who, who != owner

    def add(self, game_ids: Iterable[str], owner: Identity) -> None:
        """Note whose these games are, unless this process has already done so today."""
        today = str(self.today)
        items = {(prefix_of(each), today) for each in game_ids if not visitor_named_by(each)}
        for prefix, _ in items - self._added.get(owner.name, set()):
            wanted = {"owner": json.dumps(owner), "used": today}
            with self._store.open(_item_name(prefix)) as entries:
                if dict(entries.items()) != wanted:
                    entries.update(wanted)
        self._added.put(owner.name, items)


def _item_name(prefix: str) -> str:
    return f"{RESERVED}signpost/{digest(prefix)}"
