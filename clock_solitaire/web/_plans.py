"""What a message to `Games` asks of a player, as commands. All of this is pure."""

import re
from datetime import timedelta
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._base.errors import refusal
from .._play.act import act
from .._play.actions import Do
from .._play.play import Play, counted_to, daily_rules, extras_of
from .._player.commands import Act, Command, Deal, Reset, TurnTo
from .._player.dealing import Day, DealRequest, chosen_rules, drill_after, game_for
from .._player.needs import Needs, needs_of
from .._player.player import GameSummary, Now, Player
from ..analysis._review import recent_review
from ..ui._words.lesson import may_be_taught
from ._messages import ALLOWED_DURING_RANKED, Message, actions_for, allowed, timing_of
from ._offer import Offer

_DAILY_SEED = re.compile(r"\d{4}-\d\d-\d\d/[0-9a-f]{64}")  # As `Games.daily_seed` makes them.


@attrs.frozen(kw_only=True, repr=False)
class Request:
    """A message, and all that is found or drawn for it before the player's record is opened."""

    message: Message
    is_visitor: bool
    names_anothers_game: bool
    today: Day
    is_sites_day: bool  # Otherwise it is the player's own.
    daily_seed: str | None  # If the message asks for the deal of the day.
    new_id: str  # For a game that it deals, or that a restart replaces.
    new_seed: str
    has_room: bool  # Whether a new player can be kept.

    @property
    def kind(self) -> str:
        kind: str = self.message["type"]
        return kind

    @property
    def named_game(self) -> str | None:
        return self.message.get("game")

    @property
    def is_watching(self) -> bool:
        return self.message.get("watch") is True

    @property
    def shows_record(self) -> bool:
        return self.kind in ("record", "reset")

    @property
    def needs(self) -> Needs:
        """What `plan_for` must see of the player. `Games._answer` adds the record's results."""
        return Needs(
            games=[self.named_game] if self.named_game else [],
            every_summary=self.shows_record or self.kind in ("deal", "drill"),
        )


class Plan(NamedTuple):
    commands: tuple[Command, ...]
    game_id: str | None  # The game that the reply is to show, if there is one.
    kind: str = "look"  # The type of message that the reply is to answer as.
    refusal: str | None = None
    remark: str | None = None  # An entry of the wording, for the reply to say.


def plan_for(request: Request, player: Player, offer: Offer, now: Now) -> Plan:
    game_id = _game_meant(request, player)
    if request.is_watching:
        return Plan((), game_id) if game_id in player.plays else _no_game(player, game_id)
    # A ranked game's time passes, and may end it, whichever game the message is for.
    ranked = player.ranked_in_play
    if ranked is None or ranked == game_id or ranked not in player.plays:
        return _plan(request, player, offer, game_id, now)
    count = Act(ranked, (Do.COUNT_TIME,))
    if _ranked_in_play(player, now.clock) and _would_turn_to(request, player, game_id):
        return Plan((count,), ranked, refusal="ranked_in_play")
    return _after(count, _plan(request, player, offer, game_id, now))


def needs_for(plan: Plan, player: Player) -> Needs:
    """What the commands need, and what tells the reply whether the player is a newcomer."""
    play = player.plays.get(plan.game_id or "")
    may_teach = play is not None and may_be_taught(play.game)
    return needs_of(plan.commands, player)._replace(recent_summaries=may_teach)


def games_allow(player: Player, offer: Offer, game_id: str, play: Play) -> frozenset[str]:
    """The types of message that `Games` would obey now in that game."""
    names = allowed(play) | {"deal", "record", "reset"}
    if player.is_finished(player.summaries[game_id]):
        names -= {"next_round"}
    # The seed gives away every card, so it is told only when they no longer matter.
    # A host may have dealt the day's cards itself, with `Games.add`.
    is_secret = play.ranked or extras_of(play).daily or _DAILY_SEED.fullmatch(play.game.seed)
    if play.game.phase is cs.Phase.LOST and not is_secret:
        names |= {"seed"}
    may_drill = offer.has_drills and play.game.phase.ended and not player.ranked_in_play
    if may_drill and drill_after(play, recent_review(play)):
        names |= {"drill"}
    return names


def _plan(request: Request, player: Player, offer: Offer, game_id: str | None, now: Now) -> Plan:
    if request.kind == "deal" or (request.kind == "open" and game_id is None):
        dealt_from = player.in_progress if _is_anothers(request, player, game_id) else game_id
        return _plan_deal(request, player, offer, dealt_from, now)
    if game_id is None and request.is_visitor:
        return Plan((), None, refusal="malformed")  # A visitor's message must name a game.
    if game_id is None or game_id not in player.plays:
        return _no_game(player, game_id)
    if request.kind == "drill":
        return _plan_drill(request, player, offer, game_id, now)
    return _plan_in_game(request, player, offer, game_id, now.clock)


# Which game.


def _game_meant(request: Request, player: Player) -> str | None:
    """The game that the message names, or else the one in progress.

    With `latest`, a board that is opening asks for the one in progress: always if that is true,
    and otherwise only if the game that it names is gone.
    """
    named, latest = request.named_game, request.message.get("latest")
    may_ask = request.kind == "open" or request.is_watching
    is_known_player = not request.is_visitor or player.order
    wants_latest = latest is True or (latest and named not in player.order)
    if named is None or (may_ask and is_known_player and wants_latest):
        return player.in_progress
    return named


def _is_anothers(request: Request, player: Player, game_id: str | None) -> bool:
    return request.names_anothers_game and game_id not in (None, *player.order)


def _no_game(player: Player, game_id: str | None) -> Plan:
    return Plan((), None, refusal="damaged_game" if game_id in player.order else "unknown_game")


def _ranked_in_play(player: Player, now: timedelta) -> GameSummary | None:
    """The ranked game in play, unless it cannot be read or its time has now run out."""
    id = player.ranked_in_play
    if id is None or id not in player.plays or counted_to(player.plays[id], now).over:
        return None
    return player.summaries[id]


def _would_turn_to(request: Request, player: Player, game_id: str | None) -> bool:
    """Whether the message would deal from that game, resume it or play in it."""
    if request.kind == "deal":
        return True
    is_allowed = request.kind in ALLOWED_DURING_RANKED or _stays(request)
    return not is_allowed and not _is_anothers(request, player, game_id)


def _stays(request: Request) -> bool:
    """Whether it only ends the pause that a dialog made, and does not go back to the game."""
    return request.kind == "resume" and request.message.get("stay") is True


def _after(command: Command, plan: Plan) -> Plan:
    return plan._replace(commands=(command, *plan.commands))


# A message for one game.


def _plan_in_game(
    request: Request, player: Player, offer: Offer, game_id: str, now: timedelta
) -> Plan:
    kind, play = request.kind, player.plays[game_id]
    only_time = Act(game_id, (timing_of(request.message),))
    if kind == "resume" and not _stays(request):
        return Plan((TurnTo(game_id),), game_id)
    if kind == "record":
        return Plan((only_time,), game_id, kind)
    if kind == "reset":
        return Plan((only_time, Reset()), game_id, kind)
    if kind == "seed" or (kind == "next_round" and kind in allowed(play)):
        counted, _ = act(play, timing_of(request.message), now, is_stored=True)
        if kind not in games_allow(player, offer, game_id, counted):
            return Plan((only_time,), game_id, refusal="not_now")
        if kind == "seed":
            return Plan((only_time,), game_id, kind)
    actions, reason = actions_for(request.message, play, now, request.new_id, is_stored=True)
    return Plan((Act(game_id, actions),), game_id, kind, reason)


# Dealing.


def _plan_deal(
    request: Request, player: Player, offer: Offer, dealt_from: str | None, now: Now
) -> Plan:
    message, last = request.message, player.plays.get(dealt_from) if dealt_from else None
    asks_for_the_same = not message.keys() & {"options", "choice"}
    if last is None and asks_for_the_same and request.named_game == dealt_from is not None:
        return _no_game(player, dealt_from)  # Its rules are not known.
    try:
        rules = offer.rules_for(message, chosen_rules(player, dealt_from))
        plan = _deal(request, player, offer, rules, now)
    except cs.IllegalMoveError as error:
        plan = Plan((), None, refusal=error.reason)
    return _after(Act(dealt_from, (timing_of(message),)), plan) if dealt_from and last else plan


def _deal(request: Request, player: Player, offer: Offer, rules: cs.Rules, now: Now) -> Plan:
    if not player.order and not request.has_room:
        raise refusal("full", "there is no room for another player")
    message, is_daily = request.message, request.daily_seed is not None
    seed, ranked = offer.chosen_seed(message, daily=is_daily), offer.is_ranked(daily=is_daily)
    asked = DealRequest(new_seed=request.new_seed, rules=rules, seed=seed, ranked=ranked)
    if is_daily:
        asked = attrs.evolve(asked, day=request.today, seed=request.daily_seed)
    game = game_for(player, asked, None, now)
    if isinstance(game, GameSummary):
        return _back_to_daily(player, game, daily_rules(rules), now.clock)
    # This deal would give up the ranked game. If it came from another game, `plan_for` refused it.
    if in_play := _ranked_in_play(player, now.clock):
        if message.get("ask") is True:  # The board will ask the player, and send it again.
            return Plan((), in_play.id, refusal="ranked_in_play")
        if ranked and not is_daily and _looks_sent_again(request, in_play, rules):
            return Plan((), in_play.id)
    elif message.get("ask") is True and player.would_lose_by_leaving and not player.ranked_in_play:
        shown = request.named_game if request.named_game in player.plays else player.in_progress
        return Plan((), shown, refusal="counts_as_loss")
    return Plan((Deal(request.new_id, game),), request.new_id, "deal")


def _plan_drill(request: Request, player: Player, offer: Offer, game_id: str, now: Now) -> Plan:
    timing = timing_of(request.message)
    only_time = Act(game_id, (timing,))
    play, _ = act(player.plays[game_id], timing, now.clock, is_stored=True)
    if "drill" not in games_allow(player, offer, game_id, play):
        return Plan((only_time,), game_id, refusal="not_now")
    leaves_another = game_id != player.in_progress and player.would_lose_by_leaving
    if leaves_another and request.message.get("ask") is True:
        return Plan((only_time,), game_id, refusal="counts_as_loss")
    review = recent_review(play)
    asked = DealRequest(new_seed=request.new_seed, rules=drill_after(play, review), review=review)
    drill = game_for(player, asked, game_id, now)
    assert isinstance(drill, Play)  # Only a deal of the day or a way back gives an old game.
    return Plan((only_time, Deal(request.new_id, drill)), request.new_id, "deal")


def _looks_sent_again(request: Request, in_play: GameSummary, rules: cs.Rules) -> bool:
    """Whether it repeats the last deal: it names no game, and that one is still unplayed."""
    if request.named_game is not None or in_play.begun or in_play.daily:
        return False
    return in_play.rules == rules


def _back_to_daily(player: Player, dealt: GameSummary, asked_for: cs.Rules, now: timedelta) -> Plan:
    remark = None
    has_just_run_out = dealt.id == player.ranked_in_play and not _ranked_in_play(player, now)
    if has_just_run_out or player.is_finished(dealt):
        remark = "web.daily_played"
    elif dealt.rules != asked_for:
        remark = "web.daily_begun"
    return Plan((TurnTo(dealt.id),), dealt.id, remark=remark)
