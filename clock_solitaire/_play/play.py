"""A play, and the functions through which the rest of the library reads and changes one."""

import math
from datetime import timedelta
from typing import Any, NamedTuple

import attrs

import clock_solitaire as cs

from .._base.checks import check_type, wrong_type
from .._base.strict_json import MAX_SIZE
from .._engine.history import helped_by_host, is_untouched, mistakes_made, same_moves
from .._engine.transitions import pass_time
from .actions import ActionName, action_for
from .decisions import last_pick, why_no_undo, with_card_in_hand
from .extras import STOPPED, Clock, Daily, Extras
from .saves import read_save, write_save

_NOT_WHEN_RANKED = {"hint", "undo", "redo", "restart", "pause"}


class LastClick(NamedTuple):
    position: cs.Position
    at: timedelta


@attrs.frozen(match_args=False)
class Play:
    """A game as a person plays it, with a clock, a pause, hints, undo and redo. It never changes.

    >>> from clock_solitaire.session import Play
    >>> play = Play.start(cs.deal(61), now=0)
    >>> play, events = play.act(cs.Position(11), now=1.2)
    >>> play, events = play.act("undo", now=2)
    >>> play.at(5).game.elapsed.total_seconds(), play.assisted
    (5.0, True)

    Get one from :meth:`start` or :meth:`loads`. It reads no clock, so each *now* is a number of
    seconds on any clock of yours. It can be compared, hashed and pickled.
    """

    #: The game, with its time as it was last counted. It is never in phase ``REVEAL``.
    game: cs.Game
    _clock: Clock = attrs.field(repr=False, alias="_clock")
    _extras: Extras = attrs.field(repr=False, alias="_extras")
    # It is left out of ==, because a save does not hold it exactly.
    _last_click: LastClick | None = attrs.field(
        default=None, repr=False, eq=False, alias="_last_click"
    )

    @classmethod
    def start(
        cls,
        game: cs.Game,
        now: float,
        *,
        paused: bool = False,
        wait: bool = False,
        ranked: bool = False,
    ) -> "Play":
        """Start to play a new or loaded game. The options are those of :class:`Session`."""
        check_type("game", game, cs.Game)
        check_type("wait", wait, bool)
        check_type("ranked", ranked, bool)
        if paused and ranked:
            raise ValueError("a ranked session cannot be paused: pass wait=True instead")
        clock = Clock(paused=bool(paused), waiting=wait, waits=wait, at=_as_time(now))
        extras = Extras(assisted=helped_by_host(game), ranked=ranked)
        return cls(with_card_in_hand(game), clock, extras)

    def act(
        self, action: cs.Position | cs.Move | ActionName, now: float
    ) -> tuple["Play", tuple[cs.Event, ...]]:
        """Count the time, do an action as a :class:`Session` would, and give the play and events.

        :param action: A position to pick, any move, or a name from :attr:`actions` other than
            ``"pick"``. After ``"hint"``, ``cs.hint(play.game)`` gives the pile.
        :raises ~clock_solitaire.IllegalMoveError: If it cannot be done now.
        """
        from .act import act, events_of  # Here, because that module imports this one.

        asked = action_for(action)
        play, _ = act(self, asked, _as_time(now), is_stored=False)
        return play, events_of(asked, self, play)

    def at(self, now: float) -> "Play":
        """Give this play with its time counted up to *now*.

        If time has run out, it is lost, and ``game.events`` ends with that loss.
        """
        return counted_to(self, _as_time(now))

    @property
    def paused(self) -> bool:
        """Whether the player has stopped the clock. Show no card while it is."""
        return self._clock.paused

    @property
    def waiting(self) -> bool:
        """Whether the clock will start with the first move. The cards show meanwhile."""
        return self._clock.waiting and not self._clock.paused

    @property
    def ranked(self) -> bool:
        """Whether help and pauses are refused."""
        return self._extras.ranked

    @property
    def assisted(self) -> bool:
        """Whether the player has had a hint, an undo or a restart, or the host has helped."""
        return self._extras.assisted

    @property
    def over(self) -> bool:
        """Whether the game can go no further. Unlike a game, it knows of deals of the day."""
        game = self.game
        return is_over(game.phase, game.round, game.rules.rounds, self._extras.daily, self._clock)

    @property
    def actions(self) -> frozenset[str]:
        """What a player could do now, as :attr:`Session.actions` names it."""
        if self.paused:
            return frozenset({"resume", "restart"})
        names, game = {"restart"}, self.game
        if not game.phase.ended:
            names |= {"pick", "hint", "resign", "pause"}
        elif not self.over:
            names.add("next_round")
        if why_no_undo(game) is None:
            names.add("undo")
        if self._extras.undone and not game.phase.ended:
            names.add("redo")
        return frozenset(names - _NOT_WHEN_RANKED if self.ranked else names)

    def dumps(self) -> str:
        """Give a save, as ``Session.dumps(running=True)`` does. Each reads the other's.

        It holds the last *now*, so a running clock goes on from there. If your clock starts afresh
        with your program, as :func:`time.monotonic` does, pause before you save.
        """
        return write_save(self.game, self._extras, self._clock)

    @classmethod
    def loads(
        cls, text: str | bytes, *, rules: cs.Rules | None = None, max_size: int = MAX_SIZE
    ) -> "Play":
        """Load any save, as :func:`clock_solitaire.loads` does. One with no clock starts paused."""
        play = from_saved(*read_save(text, rules, max_size))
        return with_help(play) if helped_by_host(play.game) else play  # `cs.dumps` omits it.


def _as_time(now: float) -> timedelta:
    if isinstance(now, bool) or not isinstance(now, int | float):
        raise wrong_type("now", "a number of seconds", now)
    if not math.isfinite(now) or abs(now) > 1e13:
        raise ValueError(f"now must be in seconds, between -1e13 and 1e13, not {now:.3g}")
    return timedelta(seconds=now)


def from_saved(game: cs.Game, extras: Extras, clock: Clock | None) -> Play:
    game, click = with_card_in_hand(game), None
    if clock and (pick := last_pick(game)):
        click = LastClick(pick.position, clock.at - (game.elapsed - pick.elapsed))
    return Play(game, clock or STOPPED, extras, click)


def as_play(game: object) -> Play:
    """All that is known of how a game, a play or a session was played."""
    if isinstance(game, cs.Game):
        return Play(game, STOPPED, Extras())
    if not isinstance(play := getattr(game, "play", game), Play):
        raise wrong_type("game", "a Game, a Play or a Session", game)
    return play


# What the library knows of a play, and its users need not.


def extras_of(play: Play) -> Extras:
    return play._extras


def clock_of(play: Play) -> Clock:
    return play._clock


def with_extras(play: Play, **changes: Any) -> Play:
    return Play(play.game, play._clock, play._extras._replace(**changes), play._last_click)


def with_clock(play: Play, **changes: Any) -> Play:
    clock = play._clock._replace(**changes)
    return play if clock == play._clock else with_game(play, play.game, clock)


def with_game(play: Play, game: cs.Game, clock: Clock) -> Play:
    return Play(game, clock, play._extras, play._last_click)


def with_help(play: Play) -> Play:
    return play if play.assisted else with_extras(play, assisted=True)


def all_mistakes(play: Play) -> int:
    """Wrong placements, with those that were undone."""
    return mistakes_made(play.game) + len(play._extras.undone_mistakes)


def can_peek(play: Play) -> bool:
    """The cards of a ranked deal of the day stay hidden, since others have yet to play them."""
    return play.game.phase is cs.Phase.LOST and not (play.ranked and play._extras.daily)


def rules_in_force(play: Play) -> cs.Rules:
    """This round's rules, to tell the player. A deal of the day has one round by default."""
    rules = play.game.rules.for_round(play.game.round)
    return attrs.evolve(rules, rounds=1) if play._extras.daily and not rules.rounds else rules


def is_over(
    phase: cs.Phase, round: int, rounds: int | None, daily: Daily | None, clock: Clock
) -> bool:
    """Whether a game cannot go on. Without `rounds`, a deal of the day has only one."""
    if phase is not cs.Phase.WON:
        return phase is cs.Phase.LOST
    if daily is None:
        return round == rounds
    return rounds in (None, round) or daily.is_closed(clock.at)


def daily_rules(chosen: cs.Rules) -> cs.Rules:
    """The rules of a deal of the day. It is winnable, whatever the player chose."""
    return attrs.evolve(chosen, winnable=True)


# Comparing two copies of one game.


def is_played_on_from(play: Play, other: Play) -> bool:
    """Whether they differ by anything but time, even if that time has run out."""
    return play._extras != other._extras or not same_moves(play.game, other.game)


def is_level_with(play: Play, other: Play) -> bool:
    """Whether they differ at most by time that has not run out."""
    has_same_end = play.game.phase is other.game.phase and play.over == other.over
    return has_same_end and not is_played_on_from(play, other)


# The clock.


def is_running(play: Play) -> bool:
    return not (play._clock.paused or play._clock.waiting or play.game.phase.ended)


def game_at(play: Play, now: timedelta) -> cs.Game:
    """The game with its time counted up to *now*."""
    game, (paused, waiting, _, counted_at) = play.game, play._clock
    closes = play._extras.daily.closes if play._extras.daily else None
    until = now if closes is None else min(now, closes)
    if not (paused or waiting) and until > counted_at:
        game = pass_time(game, until - counted_at)
    return cs.resign(game, out_of_time=True) if until == closes and not game.phase.ended else game


def counted_to(play: Play, now: timedelta) -> Play:
    """Count the time up to *now*. A ranked deal of the day may close, even between rounds."""
    clock, daily = play._clock, play._extras.daily
    if daily and daily.is_closed(now) and not play.over:
        return with_game(play, game_at(play, now), clock.read_at(now))
    if now == clock.at or not is_running(play):
        return play
    game = game_at(play, now)
    if game.phase.ended:  # The clock stops when time runs out, however much later that is seen.
        now = clock.at + (game.elapsed - play.game.elapsed)
    return with_game(play, game, clock.read_at(now))


def put_aside(play: Play) -> Play:
    """Stop the clock at its last count, until the next move. A ranked one never stops."""
    return play if play.ranked or not is_running(play) else with_clock(play, waiting=True)


def taken_up(play: Play, now: timedelta) -> Play:
    """The reverse of `put_aside`. A game that has had no move yet goes on waiting."""
    if not play._clock.waiting or is_untouched(play.game):
        return play
    return with_clock(play, waiting=False, at=now)
