"""A game that a `Profile` holds between saves, while other programs may change the stored one."""

from .._formats.sessions import Extras
from ..session import Session, _seam
from ..session._state import State
from ._context import Context
from ._games import Version
from ._keeper import Keeper
from ._open_game import OpenGame, random_id
from ._record import PlayerRecord


class LocalGame(OpenGame):
    """Its `known` version changes only once a save has succeeded."""

    def __init__(
        self, context: Context, session: Session, id: str, known: Version | None = None
    ) -> None:
        super().__init__(context, session, id, known)
        self.is_stored = known is not None
        self.is_turned_to = False  # Whether the player has turned to it since the last save.
        # The progress that failed saves were writing. A store may fail after it has kept that.
        self._maybe_stored: set[str] = set()

    @classmethod
    def loaded(cls, context: Context, version: Version) -> "LocalGame":
        """A stored game. It starts paused, unless it is ranked."""
        session = _seam.load(version.game, _paused(version.head.extras), context.clock)
        return cls(context, session, version.head.id, version)

    def needs_saving(self) -> bool:
        if self.is_turned_to or self.milestones or not self.is_stored:
            return True
        now, known = self.draft().head, self.known.head
        return (now.progress, now.elapsed) != (known.progress, known.elapsed)

    def is_played_on(self) -> bool:
        """Whether the player has done something in it since the last save. Time is not enough."""
        now, known = self.draft().head, self.known.head
        return (now.check, now.session_data) != (known.check, known.session_data)

    def is_behind(self, record: PlayerRecord) -> bool:
        """Whether another program has played on in the stored game, or that is damaged."""
        if not self.is_stored or self.id not in record.order:
            return False
        if (head := record.head(self.id)) is None:
            return True
        if head.progress == self.known.head.progress:
            return not record.is_whole(head, self.known.text)
        return head.progress not in self._maybe_stored

    def write(self, keeper: Keeper, *, is_current: bool) -> bool:
        """Store it, unless it has nothing to add to what another program did. Say if it was stored.

        :param is_current: Whether it is the game that this program is showing.
        """
        is_behind, is_played_on = self.is_behind(keeper.record), self.is_played_on()
        if is_behind and self.session.ranked:  # A stale copy must not give up the real game again.
            has_news = self.draft().head.tries != self.known.head.tries
        else:
            has_news = is_played_on or self.is_turned_to or bool(self.milestones)
        is_up_to_date = self.id == keeper.record.in_progress and not is_behind
        if self.is_stored and not is_up_to_date and not has_news:
            return False
        if is_behind:
            self._branch_off()
        # To play on in a window makes its game the one in progress, but never ends a ranked one.
        if self.is_turned_to or (is_current and is_played_on and not keeper.ranked_in_play):
            keeper.turn_to(self)
        else:
            keeper.store(self)
        self._maybe_stored.add(keeper.versions[self.id].head.progress)
        return True

    def mark_saved(self, version: Version) -> None:
        self.known, self.milestones, self._maybe_stored = version, (), set()
        self.is_stored, self.is_turned_to = True, False

    def _branch_off(self) -> None:
        """Two programs have played on from one game. This becomes a second, so both are kept."""
        self.id, self.is_stored = random_id(), False
        if self.session.ranked:  # It has had a second try.
            _seam.update(self.session, State.with_help_all_along)

    def _as_stored(self, extras: Extras) -> Extras:
        """The program may end at any time, so only a ranked game's clock runs on in the store."""
        return _paused(extras)


def _paused(extras: Extras) -> Extras:
    if extras.clock is None or extras.ranked:
        return extras
    return extras._replace(clock=extras.clock._replace(paused=True))
