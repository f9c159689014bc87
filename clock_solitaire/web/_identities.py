"""Who a player is, and the ids that a server gives their games.

An id is the player's token, a mark, and a random number. The mark is "-" for a visitor, whose token
is their only credential, and "." for an account, whose token is no secret.
"""

import hashlib
import re
import secrets
from typing import NamedTuple

from ..stores._protocol import check_player

RESERVED = "clock-solitaire/"  # The start of every name that the library puts in a store.
_ID = re.compile(r"([0-9a-f]{32})([-.])[0-9a-f]{16}")


class Identity(NamedTuple):
    """Someone with a record."""

    name: str  # In the store.
    token: str

    @property
    def is_visitor(self) -> bool:
        return self.name.startswith(RESERVED)

    @property
    def id_prefix(self) -> str:
        return self.token + ("-" if self.is_visitor else ".")

    def new_id(self) -> str:
        return self.id_prefix + secrets.token_hex(8)


def account(name: str) -> Identity:
    """The player whom the host knows by that id."""
    check_player(name)
    if name.startswith(RESERVED):
        raise ValueError(f"a player's id must not start with {RESERVED!r}")
    return Identity(name, digest(f"account/{name}"))


def new_visitor() -> Identity:
    return _visitor(secrets.token_hex(16))


def visitor_named_by(game_id: str) -> Identity | None:
    """The visitor whose token is in that id, if it is a visitor's."""
    found = _ID.fullmatch(game_id)
    return _visitor(found[1]) if found and found[2] == "-" else None


def names_its_player(game_id: str) -> bool:
    """Whether a server made that id. A `Profile` makes ids too, which name no one."""
    return bool(_ID.fullmatch(game_id))


def prefix_of(game_id: str) -> str:
    """The part of an id that all of its player's games share, or else the whole of it."""
    found = _ID.fullmatch(game_id)
    return found[1] + found[2] if found else game_id


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _visitor(token: str) -> Identity:
    """Their name does not give the token away."""
    return Identity(f"{RESERVED}visitor/{digest(token)}", token)
