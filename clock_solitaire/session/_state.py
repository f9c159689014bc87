"""All that a session knows, but for its notes, as one immutable value."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

import attrs

import clock_solitaire as cs

from .._engine.history import is_untouched
from .._formats.sessions import Extras
from .._play.decisions import Undone, last_pick, why_no_undo, with_card_in_hand
from ._stopwatch import Stopwatch

MilestoneKind: TypeAlias = Literal["first help", "peek", "undone ending", "restart"]

# How many of each kind wait for a profile. Without one, nothing ever takes them.
_MOST_MILESTONES = {"first help": 1, "peek": 1, "undone ending": 10, "restart": 10}
_NOT_WHEN_RANKED = {"hint", "undo", "redo", "restart", "pause"}


class Milestone(NamedTuple):
    """Something that matters to a player's record, and that the game itself no longer shows.

    A *peek* is any sight of cards that are now face down: by asking why, or before an undo.
    """

    kind: MilestoneKind
    game: cs.Game  # As it stood just before.


class Click(NamedTuple):
    position: cs.Position
    at: float  # By the session's clock.


@attrs.frozen(kw_only=True)
class State:
    """Each method gives a new state, so an old one can be put back if a move is not stored."""

    stopwatch: Stopwatch
    ranked: bool = False
    assisted: bool = False
    undone: tuple[Undone, ...] = ()  # The next to redo comes last.
    milestones: tuple[Milestone, ...] = ()  # Oldest first.
    last_click: Click | None = None

    @classmethod
    def load(cls, game: cs.Game, extras: Extras, clock: Callable[[], float]) -> "State":
        """The state in a save. It is paused, unless the save holds its clock."""
        game, click = with_card_in_hand(game), None
        if extras.clock is None:
            stopwatch = Stopwatch(clock=clock, counted_game=game, paused=True)
        else:
            stopwatch = Stopwatch.load(game, extras.clock, clock)
            if pick := last_pick(game):
                click = Click(pick.position, stopwatch.reading_at(pick.elapsed))
        return cls(
            stopwatch=stopwatch,
            ranked=extras.ranked,
            assisted=extras.assisted,
            undone=extras.redo,
            last_click=click,
        )

    @property
    def game(self) -> cs.Game:
        return self.stopwatch.game

    @property
    def can_undo(self) -> bool:
        return not self.ranked and why_no_undo(self.game) is None

    @property
    def can_redo(self) -> bool:
        return bool(self.undone) and not self.game.phase.ended

    @property
    def actions(self) -> frozenset[str]:
        """The methods of a session that a player could use now."""
        if self.stopwatch.paused:
            return frozenset({"resume", "restart"})
        names, game = {"restart"}, self.game
        if not game.phase.ended:
            names |= {"pick", "hint", "resign", "pause"}
        if game.phase is cs.Phase.WON and not game.over:
            names.add("next_round")
        if self.can_undo:
            names.add("undo")
        if self.can_redo:
            names.add("redo")
        return frozenset(names - _NOT_WHEN_RANKED if self.ranked else names)

    # The clock.

    def with_stopwatch(self, stopwatch: Stopwatch) -> "State":
        return attrs.evolve(self, stopwatch=stopwatch)

    def count_time(self) -> "State":
        """Count the time that has passed since the last count."""
        return self.with_stopwatch(self.stopwatch.read().count())

    def after_absence(self) -> "State":
        """Leave that time out, because the player was away. A ranked game counts it even so."""
        return self.count_time() if self.ranked else self.with_stopwatch(self.stopwatch.skip())

    def wait_for_move(self) -> "State":
        """Stop a running clock at its last count, until the next move. A ranked one runs on."""
        if self.ranked or not self.stopwatch.is_running:
            return self
        return self.with_stopwatch(self.stopwatch.skip().with_waiting(True))

    def stop_waiting(self) -> "State":
        """Undo `wait_for_move`, unless the game has yet to have its first move."""
        if not self.stopwatch.waiting or is_untouched(self.game):
            return self
        return self.with_stopwatch(self.stopwatch.with_waiting(False))

    def resume(self) -> "State":
        if not self.stopwatch.paused:
            return self
        return self.with_stopwatch(self.stopwatch.with_paused(False))

    # Help, and what a profile must know of it.

    def with_help(self) -> "State":
        """Help from now on. A round that has already ended was played without it."""
        if self.assisted:
            return self
        return attrs.evolve(self.with_milestone("first help"), assisted=True)

    def with_help_all_along(self) -> "State":
        return attrs.evolve(self, assisted=True)

    def with_milestone(self, kind: MilestoneKind) -> "State":
        milestones = [*self.milestones, Milestone(kind, self.game)]
        of_that_kind = [at for at, each in enumerate(milestones) if each.kind == kind]
        if len(of_that_kind) > _MOST_MILESTONES[kind]:
            del milestones[of_that_kind[0]]
        return attrs.evolve(self, milestones=tuple(milestones))

    def without_milestones(self) -> "State":
        return attrs.evolve(self, milestones=()) if self.milestones else self
