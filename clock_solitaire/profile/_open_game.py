"""A game while a program has it in hand."""

import copy
import secrets
from typing import Self

import attrs

from .._formats.sessions import Extras
from ..session import Session, _seam
from ..session._state import Milestone, State
from ._context import Context
from ._games import Version, version_of


def random_id() -> str:
    return secrets.token_hex(8)


class OpenGame:
    """A session, its id in the player's record, and the version that it has gone on from."""

    def __init__(
        self, context: Context, session: Session, id: str, known: Version | None = None
    ) -> None:
        self.context, self.session, self.id = context, session, id
        # For a game that has never been stored, this is the game as it was handed over.
        self.known = known or self._version(None)
        self.milestones: tuple[Milestone, ...] = ()  # Taken from the session, and not yet stored.

    def draft(self) -> Version:
        """The game as it would be stored now."""
        return self._version(self.known)

    def stop_clock(self) -> None:
        """Because the game is put aside. It starts again with the next move."""
        _seam.update(self.session, State.wait_for_move)

    def collect_milestones(self) -> list[Self]:
        """Take the session's new milestones. Give each game that a restart has replaced."""
        new = _seam.update(self.session, State.without_milestones).milestones
        self.milestones += new
        return [self._before(each) for each in new if each.kind == "restart"]

    def _before(self, restart: Milestone) -> Self:
        """The game as it was before a restart, so that the player can have it back."""
        session = Session(restart.game, paused=True, clock=self.context.clock)
        session.notes = copy.deepcopy(self.session.notes)
        # It counts as helped, since the player may now see more of its cards in the other game.
        _seam.update(session, State.with_help_all_along)
        replaced = type(self)(self.context, session, random_id())
        head = attrs.evolve(replaced.known.head, play=self.known.head.play, at=self.known.head.at)
        replaced.known = replaced.known._replace(head=head)
        return replaced

    def _version(self, before: Version | None) -> Version:
        game, extras = _seam.save(self.session, self.context.clock)
        return version_of(self.id, game, self._as_stored(extras), before, self.context.now())

    def _as_stored(self, extras: Extras) -> Extras:
        """The clock is stored as it stands, so that it runs on until the next message."""
        return extras
