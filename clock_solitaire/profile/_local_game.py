"""A game that a `Profile` holds between saves, while other programs may change the stored one."""

import clock_solitaire as cs

from .._formats.sessions import Extras
from ..session import Session, _seam
from ..session._state import Milestone, State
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
        # A store may fail after it has kept the changes. So for each save that failed, this has
        # the progress that it was writing, and the milestones.
        self._maybe_stored: dict[str, tuple[Milestone, ...]] = {}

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

    def write(self, keeper: Keeper, *, is_current: bool, on_purpose: bool) -> bool:
        """Store it, unless it adds nothing to what another program did. Say if it was stored.

        :param is_current: Whether it is the game that this program is showing.
        :param on_purpose: Whether the player has just asked for another game. Only then may a
            ranked game in another window be given up.
        """
        record, is_played_on = keeper.record, self.is_played_on()
        self._forget_stored_milestones(record)
        is_behind = self.is_behind(record)
        wants_to_turn = self.is_turned_to or (is_current and is_played_on)
        if self.is_stored and (is_behind or self.id != record.in_progress):
            if self.session.ranked:
                has_news = self._settle_stale_ranked_game(keeper, is_behind=is_behind)
                if not self.session.assisted:
                    wants_to_turn = False  # It was given up, and cannot come back as a clean game.
            else:
                has_news = is_played_on or self.is_turned_to or bool(self.milestones)
            if not has_news:
                return False
        if is_behind:  # Two programs have played on from one game, so both are kept.
            self.id, self.is_stored = random_id(), False
        if wants_to_turn and (on_purpose or not keeper.ranked_in_play):
            keeper.turn_to(self)
        else:
            keeper.store(self)
        self._maybe_stored[keeper.versions[self.id].head.progress] = self.milestones
        return True

    def mark_saved(self, version: Version) -> None:
        self.known, self.milestones, self._maybe_stored = version, (), {}
        self.is_stored, self.is_turned_to = True, False

    def stop_clock(self) -> None:
        """It is always stored paused. In this window the cards may still show, so time goes on."""

    def _settle_stale_ranked_game(self, keeper: Keeper, *, is_behind: bool) -> bool:
        """Another program has played on in it, or put it aside. Say whether to store this copy."""
        now, known = self.draft().head, self.known.head
        is_put_aside_but_played = not is_behind and now.check != known.check
        if now.tries != known.tries or is_put_aside_but_played:  # That is a second try.
            _seam.update(self.session, State.with_help_all_along)
            return True
        if not is_behind:
            return self.is_played_on() or bool(self.milestones)
        if cs.view(self.session.game).loss is cs.Loss.RESIGNED:
            keeper.give_up(self.id)
        return False

    def _forget_stored_milestones(self, record: PlayerRecord) -> None:
        """If a save that seemed to fail did store some, the host must not hear of them twice."""
        head = record.head(self.id)
        if head and head.progress != self.known.head.progress:
            stored = self._maybe_stored.get(head.progress, ())
            self.milestones = tuple(each for each in self.milestones if each not in stored)

    def _as_stored(self, extras: Extras) -> Extras:
        """The program may end at any time, so only a ranked game's clock runs on in the store."""
        return _paused(extras)


def _paused(extras: Extras) -> Extras:
    if extras.clock is None or extras.ranked:
        return extras
    return extras._replace(clock=extras.clock._replace(paused=True))
