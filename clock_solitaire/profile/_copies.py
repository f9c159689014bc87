"""The games that one `Profile` holds as sessions, and how each stands against the store."""

import secrets

import attrs

from ..session import Session
from ..session._custody import Milestone, state_of, take_milestones
from ._games import Version, version_of
from ._record import Context, Record, before_restarts


def _new_id() -> str:
    return secrets.token_hex(8)


@attrs.define(eq=False)
class Copy:
    """A session, and the version of it that this program last read or wrote."""

    context: Context
    session: Session
    known: Version | None = None
    id: str = attrs.Factory(_new_id)
    passed: tuple[Milestone, ...] = ()  # Those that are not yet stored.
    # What saves that failed were writing. A store may fail after it has kept the changes.
    tried: set[str] = attrs.Factory(set)

    def collect(self) -> list["Copy"]:
        """Take the session's milestones, and give the games that its restarts have replaced."""
        new = take_milestones(self.session)
        self.passed += new
        if not (kept := before_restarts(self.session, new, self.context.clock)):
            return []
        original = self.draft()  # So that they are known for the same play.
        passed = tuple(each for each in self.passed if each.kind == "first help")
        return [Copy(self.context, session, original, passed=passed) for session in kept]

    def draft(self) -> Version:
        """The game as it would be stored now. Only a ranked game's clock runs on in the store."""
        game, extras = state_of(self.session, self.context.clock)
        if extras.clock and not extras.ranked:
            extras = extras._replace(clock=extras.clock._replace(paused=True))
        return version_of(self.id, game, extras, self.known)

    def is_played_on(self, draft: Version) -> bool:
        return not self._is_stored or draft.head.progress != self._known_progress

    def is_acted_on(self, draft: Version) -> bool:
        """Whether it is played on, and not only by time running out."""
        phase = self.known.head.phase if self.known else draft.head.phase
        return self.is_played_on(draft._replace(head=attrs.evolve(draft.head, phase=phase)))

    def has_changed(self, draft: Version) -> bool:
        is_later = self.known is None or draft.head.elapsed != self.known.head.elapsed
        return is_later or bool(self.passed) or self.is_played_on(draft)

    def is_behind(self, record: Record) -> bool:
        """Whether another program has played on from it, or the stored game is gone or damaged."""
        if self.known is None or self.id not in record.order:
            return False
        if (head := record.head(self.id)) is None:
            return True
        if head.progress == self._known_progress:
            return not record.is_whole(head, self.known.text)
        return head.progress not in self.tried

    def write(self, record: Record, draft: Version) -> Version:
        """Store the game. If another program has played on from it, both games are kept."""
        if self.is_behind(record):
            self.id = _new_id()
            self.session.assisted |= self.session.ranked  # It has had a second try.
            draft = self.draft()
        if self.is_played_on(draft):
            draft = record.with_known_help(self.session, draft)
        self.tried.add(draft.head.progress)
        record.keep(draft, self.known, self.passed)
        return draft

    def mark_saved(self, version: Version) -> None:
        self.known, self.passed, self.tried = version, (), set()

    @property
    def _is_stored(self) -> bool:
        return self.known is not None and self.known.head.id == self.id

    @property
    def _known_progress(self) -> str | None:
        return self.known and self.known.head.progress
