"""A profile's own copy of one game, and how much of it the store has."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from .._play.actions import Do, Fact, RoundEnded
from .._play.play import Play, clock_of, is_level_with, is_played_on_from, with_clock, with_help
from .._player.commands import Merge, Merged
from .._player.merge import is_behind
from .._player.player import Player
from ..session import Session
from ..session._live import random_id
from ..session._session import live_play_of


class Saved(NamedTuple):
    """A copy as it was at one save."""

    id: str
    play: Play | None  # None if it has never been saved.
    facts: int = 0  # How many of the session's waiting facts were saved with it.
    turn: int = 0


class Draft(NamedTuple):
    """A copy as it would be saved now."""

    play: Play
    facts: tuple[Fact, ...]


class Copy:
    """One game's session. Between saves, other programs may change the same game in the store."""

    def __init__(self, session: Session, id: str, origin: str, stored: Play | None) -> None:
        self.session, self.live, self.origin = session, live_play_of(session), origin
        self._facts = self.live.collect_facts()
        self.turn = 0  # When the player last turned to it. Later turns have higher numbers.
        self.was_left = False  # Whether the player has turned from it to another game.
        self._saved = Saved(id, stored)  # The store is known to have kept this.
        self._written: Saved | None = None  # This is in the transaction that is open.
        self._doubtful: list[Saved] = []  # These saves failed, perhaps after they were kept.

    @property
    def _latest(self) -> Saved:
        return self._written or self._saved

    @property
    def ids(self) -> list[str]:
        """Each id that it may have in the store."""
        return [each.id for each in (self._latest, *self._doubtful)]

    @property
    def unsaved_turn(self) -> int:
        return self.turn if self.turn > self._latest.turn else 0

    def draft(self, clock: Callable[[], float], *, stays_running: bool) -> Draft:
        """Unless it *stays running*, it is saved paused, since the program may end at any time."""
        with self.live.lock:
            play, facts = self.live.snapshot(clock), tuple(self._facts)
        return Draft(play if stays_running else paused(play), facts)

    def has_changed(self, draft: Draft) -> bool:
        _, old, facts, _ = self._latest
        if old is None or self.unsaved_turn or len(draft.facts) > facts:
            return True
        if self._doubtful and not self._written:
            return True
        new = draft.play
        has_same_clock = clock_of(new)._replace(at=clock_of(old).at) == clock_of(old)
        return not (
            is_level_with(new, old) and has_same_clock and new.game.elapsed == old.game.elapsed
        )

    def is_played_on(self, draft: Draft) -> bool:
        old = self._latest.play
        return old is None or is_played_on_from(draft.play, old)

    def is_idle(self, player: Player) -> bool:
        """Whether nothing would be lost by loading it again. This reads no clock."""
        id, old, _, _ = self._latest
        self.live.take_notes()
        new = self.live.play
        if old is None or is_played_on_from(new, old) or self.unsaved_turn:
            return False
        if is_behind(player, id, old):  # The player was in the other program, not here.
            return all(isinstance(fact, RoundEnded) for fact in self._facts)
        has_same_time = new.game.elapsed <= old.game.elapsed
        return has_same_time and new.paused == old.paused and not self._facts

    def id_in(self, player: Player) -> str | None:
        """Its id, if the player's record has this game as its session shows it."""
        id, play, _, _ = self._saved_in(player)
        if id not in player.order or is_behind(player, id, play):
            return None
        return id if player.summaries[id].phase is self.live.play.game.phase else None

    def reload(self, id: str, play: Play) -> AbstractContextManager[None]:
        """Show the game as a store has just lent it, for the block that this gives."""
        self._facts.clear()
        self._saved, self._doubtful = Saved(id, play, turn=self.turn), []
        return self.live.lent(play)

    def put_aside(self) -> None:
        self.was_left = True
        if not self.session.ranked:
            with self.live.lock:  # Not `pause`, which would count the time of a game that is lent.
                self.live.advance(paused(self.live.look()))
        elif "resign" in self.session.actions:
            self.session.resign()

    # Saving. Each transaction ends with `confirm` or `doubt`.

    def merge(self, draft: Draft, player: Player, *, is_current: bool, may_give_up: bool) -> Merge:
        """The command that saves it."""
        id, base, facts, turn = self._saved_in(player)
        is_played_on = base is None or is_played_on_from(draft.play, base)
        return Merge(
            id=id,
            play=draft.play,
            facts=draft.facts[facts:],
            base=base,
            origin=self.origin,
            spare_id=random_id(),
            turn_to=self.turn > turn or (is_current and is_played_on),
            may_give_up=may_give_up,
        )

    def note_written(self, draft: Draft, merged: Merged | None, before: Player) -> None:
        """Note what came of that command. With no *merged*, the record did not take the copy."""
        if merged is None:
            self._written = self._saved_in(before)
            return
        play = draft.play
        if merged.play.assisted:  # The record knows of help that a session cannot see.
            play = with_help(play)
            self.live.do(Do.HELP)
        self._written = Saved(merged.id, play, len(draft.facts), self.turn)

    def confirm(self) -> None:
        if self._written:
            with self.live.lock:
                del self._facts[: self._written.facts]
            self._saved, self._written, self._doubtful = self._written._replace(facts=0), None, []

    def doubt(self) -> None:
        if self._written:
            self._doubtful.append(self._written)
            self._written = None

    def _saved_in(self, player: Player) -> Saved:
        """The last save that the store has. One that failed counts if the store shows it anyway."""

        def is_there(saved: Saved) -> bool:
            return saved.id in player.order and not is_behind(player, saved.id, saved.play)

        if self._written:
            return self._written
        for saved in reversed(self._doubtful):
            if is_there(saved) and (saved.id != self._saved.id or not is_there(self._saved)):
                return saved
        return self._saved


def paused(play: Play) -> Play:
    """A ranked game cannot be paused."""
    return play if play.ranked else with_clock(play, paused=True)
