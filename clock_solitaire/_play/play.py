"""A play, and what can be asked of it."""

import json
from datetime import timedelta
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._engine.history import helped_by_host, is_untouched, mistakes_made, same_moves
from .._engine.transitions import pass_time
from .decisions import Undone, last_pick, why_no_undo, with_card_in_hand
from .extras import Baseline, Clock, Daily, Extras, UndoneMistake
from .saves import read_save

_NOT_WHEN_RANKED = {"hint", "undo", "redo", "restart", "pause"}


class LastClick(NamedTuple):
    position: cs.Position
    at: timedelta


class Play(NamedTuple):
    """A game, with all that a person's playing of it adds. It never changes."""

    game: cs.Game  # Its time is counted up to `clock.at`.
    clock: Clock
    ranked: bool = False
    daily: Daily | None = None
    baseline: Baseline | None = None  # If it is a drill that followed another game.
    assisted: bool = False
    undone: tuple[Undone, ...] = ()  # The next to redo comes last.
    undone_mistakes: tuple[UndoneMistake, ...] = ()  # They still count. The last undone is last.
    notes: str = "{}"  # The app's own, as JSON.
    last_click: LastClick | None = None

    @classmethod
    def start(
        cls,
        game: cs.Game,
        now: timedelta,
        *,
        paused: bool = False,
        wait: bool = False,
        ranked: bool = False,
        daily: Daily | None = None,
    ) -> "Play":
        clock = Clock(paused=paused, waiting=wait, waits=wait, at=now)
        game, assisted = with_card_in_hand(game), helped_by_host(game)
        return cls(game=game, clock=clock, ranked=ranked, daily=daily, assisted=assisted)

    @classmethod
    def from_saved(cls, game: cs.Game, extras: Extras) -> "Play":
        """It is paused, unless its clock was saved."""
        game, click = with_card_in_hand(game), None
        clock = extras.clock or Clock(paused=True, waiting=False, waits=False, at=timedelta(0))
        if extras.clock and (pick := last_pick(game)):
            click = LastClick(pick.position, clock.at - (game.elapsed - pick.elapsed))
        return cls(
            game=game,
            clock=clock,
            ranked=extras.ranked,
            daily=extras.daily,
            baseline=extras.baseline,
            assisted=extras.assisted,
            undone=extras.redo,
            undone_mistakes=extras.undone_mistakes,
            notes=json.dumps(extras.notes),
            last_click=click,
        )

    @classmethod
    def loads(cls, text: str | bytes, rules: cs.Rules | None, max_size: int) -> "Play":
        """Read any save. That of a bare game does not say whether the host has helped."""
        play = cls.from_saved(*read_save(text, rules, max_size))
        return play.with_help() if helped_by_host(play.game) else play

    @property
    def extras(self) -> Extras:
        """What a save holds beside the game."""
        return Extras(
            assisted=self.assisted,
            redo=self.undone,
            notes=json.loads(self.notes),
            ranked=self.ranked,
            clock=self.clock,
            daily=self.daily,
            baseline=self.baseline,
            undone_mistakes=self.undone_mistakes,
        )

    # How it stands.

    @property
    def is_running(self) -> bool:
        return not (self.clock.paused or self.clock.waiting or self.game.phase.ended)

    @property
    def over(self) -> bool:
        """Whether it is lost, or is won and has no next round."""
        game = self.game
        return is_over(game.phase, game.round, game.rules.rounds, self.daily, self.clock.at)

    @property
    def mistakes(self) -> int:
        """Wrong placements, with those that were undone."""
        return mistakes_made(self.game) + len(self.undone_mistakes)

    @property
    def can_peek(self) -> bool:
        """The cards of a ranked deal of the day stay hidden, since others have yet to play them."""
        return self.game.phase is cs.Phase.LOST and not (self.ranked and self.daily)

    @property
    def rules_in_force(self) -> cs.Rules:
        """This round's rules, to tell the player. Without `rounds`, a deal of the day has one."""
        rules = self.game.rules.for_round(self.game.round)
        return attrs.evolve(rules, rounds=1) if self.daily and not rules.rounds else rules

    @property
    def actions(self) -> frozenset[str]:
        """The methods of a session that a player could use now."""
        if self.clock.paused:
            return frozenset({"resume", "restart"})
        names, game = {"restart"}, self.game
        if not game.phase.ended:
            names |= {"pick", "hint", "resign", "pause"}
        elif not self.over:
            names.add("next_round")
        if why_no_undo(game) is None:
            names.add("undo")
        if self.undone and not game.phase.ended:
            names.add("redo")
        return frozenset(names - _NOT_WHEN_RANKED if self.ranked else names)

    # Comparing two copies of one game.

    def is_played_on_from(self, other: "Play") -> bool:
        """Whether it differs by anything but time, even if that time has run out."""
        ours, theirs = (
            (each.assisted, each.undone, each.undone_mistakes, each.notes) for each in (self, other)
        )
        return ours != theirs or not same_moves(self.game, other.game)

    def is_level_with(self, other: "Play") -> bool:
        """Whether it differs at most by time that has not run out."""
        has_same_end = self.game.phase is other.game.phase and self.over == other.over
        return has_same_end and not self.is_played_on_from(other)

    # The clock.

    def game_at(self, now: timedelta) -> cs.Game:
        """The game with its time counted up to *now*."""
        if self.daily and self.daily.closes is not None and now >= self.daily.closes:
            game = self._replace(daily=None).game_at(self.daily.closes)
            return game if game.phase.ended else cs.resign(game, out_of_time=True)
        paused, waiting, _, counted_at = self.clock
        if paused or waiting or now <= counted_at:
            return self.game
        return pass_time(self.game, now - counted_at)

    def at(self, now: timedelta) -> "Play":
        """Count the time up to *now*. A ranked deal of the day may close, even between rounds."""
        clock = self.clock
        closes_now = self.daily and self.daily.is_closed(now) and not self.over
        if closes_now or (now != clock.at and self.is_running):
            return self.with_game(self.game_at(now), clock.read_at(now))
        return self

    def with_game(self, game: cs.Game, clock: Clock) -> "Play":
        """Every move needs this, and it is quicker than `_replace`."""
        return tuple.__new__(Play, (game, clock, *self[2:]))

    def with_clock(self, clock: Clock) -> "Play":
        return self if clock == self.clock else self.with_game(self.game, clock)

    def put_aside(self) -> "Play":
        """Stop the clock at its last count, until the next move. A ranked one never stops."""
        if self.ranked or not self.is_running:
            return self
        return self.with_clock(self.clock._replace(waiting=True))

    def taken_up(self, now: timedelta) -> "Play":
        """The reverse of `put_aside`. A game that has had no move yet goes on waiting."""
        if not self.clock.waiting or is_untouched(self.game):
            return self
        return self.with_clock(self.clock.read_at(now)._replace(waiting=False))

    def with_help(self) -> "Play":
        return self if self.assisted else self._replace(assisted=True)


def is_over(
    phase: cs.Phase, round: int, rounds: int | None, daily: Daily | None, counted_at: timedelta
) -> bool:
    """Whether a game cannot go on. Without `rounds`, a deal of the day has only one."""
    if phase is not cs.Phase.WON:
        return phase is cs.Phase.LOST
    if daily is None:
        return round == rounds
    return rounds in (None, round) or daily.is_closed(counted_at)


def daily_rules(chosen: cs.Rules) -> cs.Rules:
    """The rules of a deal of the day. It is winnable, whatever the player chose."""
    return attrs.evolve(chosen, winnable=True)
