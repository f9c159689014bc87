"""What a player is dealt. Every front end passes its request to `game_for`, and adds no rule."""

import bisect
import functools
import itertools
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo

import attrs

import clock_solitaire as cs

from .._play.extras import Baseline, Daily
from .._play.play import Play, daily_rules, extras_of, with_extras
from .._rules.rules import level_of
from ..analysis import solve
from ..analysis._drill import drill, drilled, measures_turns
from ..analysis._review import Review, review
from .player import GameSummary, Now, Player

DAILY_GRACE = timedelta(hours=1)  # A ranked deal of the day closes so long after its day ends.


@attrs.frozen(slots=False)
class Day:
    """A date in one time zone."""

    date: date
    zone: tzinfo | None  # None is this machine's.

    @functools.cached_property
    def ends(self) -> datetime:
        """The first second of the next day.

        It only converts from UTC, because a pytz zone that is attached to a local time gives an
        offset from the zone's distant past.
        """
        start = datetime.combine(self.date, datetime.min.time(), UTC)

        def day_after(seconds: int) -> date:
            return (start + timedelta(seconds=seconds)).astimezone(self.zone).date()

        two_days = range(2 * 24 * 60 * 60)  # No zone is a whole day from UTC.
        return start + timedelta(seconds=bisect.bisect_right(two_days, self.date, key=day_after))


@attrs.frozen(kw_only=True, repr=False)
class DealRequest:
    """What a player asks to be dealt."""

    new_seed: str  # It is used if they ask for no seed.
    rules: cs.Rules | None = None  # None for those that they last chose.
    seed: str | int | None = None
    deck: Iterable[object] | None = None
    day: Day | None = None  # For the deal of that day, whose seed must be given.
    ranked: bool = False
    wait: bool = True
    review: Review | None = None  # What led to a drill. None is the whole of the game before.
    leaves_drill: bool = False  # Whether they would rather have the game from before the drill.


def game_for(
    player: Player, request: DealRequest, after: str | None, now: Now
) -> GameSummary | Play:
    """Give a new play, or the summary of an old game that the player gets back.

    :param after: The id of the game that the player was in. Its rules are the default, and a drill
        is compared with it.
    """
    if request.leaves_drill and (own := way_back(player, after)):
        return own
    rules = request.rules or chosen_rules(player, after) or cs.Rules()
    if request.leaves_drill and rules.drill:  # The player has no other game.
        rules = cs.Rules()
    seed, day, ranked, daily = request.seed, request.day, request.ranked, None
    if day:
        closes = now.clock + max(day.ends - now.date, timedelta(0)) + DAILY_GRACE
        daily = Daily(day.date, rules.winnable, closes if ranked else None)
        rules = daily_rules(rules)
        dealt = _ranked_try(player, day, now) if ranked else _unranked_try(player, day, rules)
        if dealt:
            return dealt
    if seed is None:
        seed = request.new_seed if player.order or ranked else _winnable_seed(request.new_seed)
    game = cs.deal(seed, rules, deck=request.deck)
    play = Play.start(game, now.clock.total_seconds(), wait=request.wait, ranked=ranked)
    if rules.drill and after is not None and after in player.plays:
        play = with_extras(play, baseline=_baseline(rules, request.review, after, player))
    return with_extras(play, daily=daily)


def chosen_rules(player: Player, id: str | None) -> cs.Rules | None:
    """The rules that the player chose for that game, or for the one that this drill followed."""
    summary = _own_game(player, id)
    return summary.chosen_rules if summary else None


def way_back(player: Player, id: str | None) -> GameSummary | None:
    """The game that this drill followed, if the player is to go on with it and not deal anew."""
    own = _own_game(player, id)
    if own is None or own.id == id or own.rules is None:
        return None
    return own if own.can_go_back_to and not own.outcome.won else None


def game_to_open(player: Player) -> GameSummary | None:
    """The game that a program shows when it starts, if the player has one to go on with."""
    summary = player.summary_in_progress
    return way_back(player, summary.id) if summary and summary.over else summary


def drill_after(play: Play, reviewed: Review) -> cs.Rules | None:
    """The drill for a game's review, under the marks and the dial of the round that it reached."""
    return drill(reviewed, play.game.rules.for_round(play.game.round))


def next_step(rules: cs.Rules) -> cs.Rules | None:
    """After a win at a standard level: level 2 with practice, then level 2, then level 3."""
    level, practice = level_of(rules), rules.labels > {12}
    if level is None or (level == 3 and not practice):
        return None
    if rules != cs.Rules.level(
        level, practice=practice, variant=rules.variant, winnable=rules.winnable
    ):
        return None
    if level == 1:
        return cs.Rules.level(2, practice=True, variant=rules.variant, winnable=True)
    return cs.Rules.level(level if practice else 3, variant=rules.variant, winnable=True)


def _winnable_seed(seed: str) -> str:
    """A seed made from that one, whose first round can be won under any rules."""
    seeds = itertools.chain([seed], (f"{seed}{number}" for number in itertools.count(1)))
    return next(each for each in seeds if solve(cs.deal(each)).won)


def _ranked_try(player: Player, day: Day, now: Now) -> GameSummary | None:
    """The player's one try at that day's deal."""
    days = [day.date]
    if now.date < day.ends <= now.date + DAILY_GRACE:  # Another server may have passed midnight.
        days.append(day.date + timedelta(days=1))
    games = player.ordered_summaries()
    return next((game for game in games if game.ranked and game.daily in days), None)


def _unranked_try(player: Player, day: Day, rules: cs.Rules) -> GameSummary | None:
    """The game that a player gets back if they ask again for that day's deal, under these rules."""
    for game in player.ordered_summaries():
        if game.daily != day.date or game.ranked or game.rules is None:
            continue
        # Give back a game in mid-round: seeing its cards under other rules would make it helped.
        is_in_mid_round = game.begun and not game.phase.ended
        if is_in_mid_round or (game.rules == rules and game.phase is not cs.Phase.LOST):
            return game
    return None


def _own_game(player: Player, id: str | None) -> GameSummary | None:
    """That game, or the one that it followed if it is a drill."""
    if id is None:
        return None
    baseline = extras_of(player.plays[id]).baseline if id in player.plays else None
    return player.summaries.get(baseline.game if baseline else id)


def _baseline(rules: cs.Rules, reviewed: Review | None, id: str, player: Player) -> Baseline:
    """For a drill under these rules that is dealt after that game, which may be a drill too."""
    play = player.plays[id]
    reviewed = reviewed or review(play)
    turns = measures_turns(reviewed, rules)
    before = drilled(reviewed, rules, turns=turns)
    last = extras_of(play).baseline
    own_game = last.game if last else id
    return Baseline(own_game, turns, before.cards, before.missed, before.think_time)
