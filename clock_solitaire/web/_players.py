"""Whose a game is.

An id is a token that stands for its player, a mark, and a random number. The mark is "-" for a
visitor, whose token is their only credential, and "." for an account, whose token is no secret.
Any other id is *foreign*: a subclass or an earlier release made it. The store has a signpost to
the player for each foreign id and each account's token.
"""

import hashlib
import json
import re
import secrets
from datetime import UTC, datetime
from typing import NamedTuple

from ..stores import Store
from ..stores._protocol import check_player

RESERVED = "clock-solitaire/"  # The start of every name that the library puts in a store.
_OWN_ID = re.compile(r"([0-9a-f]{32})([-.])[0-9a-f]{16}")


class Player(NamedTuple):
    """Someone with a profile."""

    name: str  # In the store.
    token: str

    @property
    def is_visitor(self) -> bool:
        return self.name.startswith(RESERVED)

    def new_id(self) -> str:
        return self.token + ("-" if self.is_visitor else ".") + secrets.token_hex(8)


def account(name: str) -> Player:
    """The player whom the host knows by that id."""
    check_player(name)
    if name.startswith(RESERVED):
        raise ValueError(f"a player's id must not start with {RESERVED!r}")
    return Player(name, _digest(f"account/{name}"))


def visitor(token: str | None = None) -> Player:
    """The visitor with that token, or a new one. Their name does not give the token away."""
    token = token or secrets.token_hex(16)
    return Player(f"{RESERVED}visitor/{_digest(token)}", token)


def finder_of(game_id: str) -> Player:
    """The visitor who gets a foreign game that has no owner. All servers choose the same."""
    return visitor(_digest(f"finder/{game_id}"))


def is_foreign(game_id: str) -> bool:
    return not _OWN_ID.fullmatch(game_id)


class Signposts:
    """Finds an id's player. Never use it while a player is open: a store may have one lock."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def owner(self, game_id: str, asking: Player | None = None) -> Player | None:
        """Whose the game is, if that is known."""
        if own := _OWN_ID.fullmatch(game_id):
            if own[2] == "-":
                return visitor(own[1])
            if asking and asking.token == own[1]:
                return asking
        with self._store.open(_place(game_id)) as entries:
            try:
                owner = Player(*map(str, json.loads(entries["owner"])))
            except (KeyError, TypeError, ValueError):
                return None
            if entries.get("used") != today():  # So that it is not cleared as idle.
                entries["used"] = today()
        return owner

    def put_up(self, game_ids: list[str], owner: Player) -> None:
        """Record whose some games are, unless their ids say so."""
        for place in {
            _place(each) for each in game_ids if is_foreign(each) or not owner.is_visitor
        }:
            with self._store.open(place) as entries:
                wanted = {"owner": json.dumps(owner), "used": today()}
                if dict(entries.items()) != wanted:
                    entries.update(wanted)


def _place(game_id: str) -> str:
    own = _OWN_ID.fullmatch(game_id)
    return f"{RESERVED}signpost/{_digest(own[1] + own[2] if own else game_id)}"


def today() -> str:
    """The day on which a signpost was last used."""
    return datetime.now(UTC).date().isoformat()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
