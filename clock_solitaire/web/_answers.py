"""Answering one message for one player, who may have many games."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._base.errors import refusal
from ..profile._daily import as_daily, day_of, rules_as_chosen
from ..profile._games import Head
from ..profile._open_game import OpenGame
from ..session import Session
from ._actions import HARMLESS, games_actions, session_actions
from ._handle import is_away, obey, watch
from ._messages import Message
from ._offer import Offer
from ._players import Player
from ._records import RecordPage, outcome_of
from ._replies import Replies, Reply, standing
from ._visit import Visit


class DailyDeal(NamedTuple):
    day: date
    seed: str
    ends: datetime


@attrs.frozen
class Request:
    """A message, and what is known about it before the player's record is opened."""

    message: Message
    account: Player | None
    replies: Replies
    today: DailyDeal | None  # An onlooker needs none.
    is_anothers_game: bool = False

    @property
    def game_id(self) -> str | None:
        return self.message.get("game")

    @property
    def is_watching(self) -> bool:
        return self.message.get("watch") is True


class Answer:
    """Call `reply` once."""

    def __init__(self, request: Request, visit: Visit, offer: Offer) -> None:
        self.request, self.visit, self.offer = request, visit, offer
        self.message, self.replies = request.message, request.replies
        self.keeper, self.record = visit.keeper, visit.keeper.record

    def reply(self) -> Reply:
        try:
            return self._watch() if self.request.is_watching else self._play()
        except cs.IllegalMoveError as error:
            # A board that names an account's game after signing out can go back to a visitor's.
            is_signed_out = self.request.is_anothers_game and not self.request.account
            return self.replies.no_game(error.reason) | {"signed_out": is_signed_out}

    def _watch(self) -> Reply:
        game_id = self._playable(self._game_meant())
        with self.visit.watching(game_id) as session:
            return watch(session, self.message, self.replies) | {"game": game_id}

    def _play(self) -> Reply:
        kind, game_id = self.message["type"], self._game_meant()
        self.keeper.endings.tell_untold()
        # Only a message that is about the ranked game itself may end it. One that names no game
        # is about the game in progress. Such a deal gives that game up, in `_deal`.
        if game_id != self.record.in_progress:
            ranked = self._count_ranked_games_time()
            if ranked and self._would_turn_to(game_id):
                return ranked | self.replies.refusal("ranked_in_play")
        if kind == "deal" or (kind == "open" and game_id is None):
            return self._deal(self.record.in_progress if self._is_anothers(game_id) else game_id)
        if game_id is None and self.visit.player.is_visitor:
            raise refusal("malformed", "a visitor's message must name a game")
        return self._obey(self._playable(game_id), self.message)

    # Which game.

    def _game_meant(self) -> str | None:
        """The game that the message names, or else the one in progress.

        With `latest`, a board that is opening asks for the one in progress: always if that is
        true, and otherwise only if the game that it names is gone.
        """
        named, latest = self.request.game_id, self.message.get("latest")
        may_ask = self.message["type"] == "open" or self.request.is_watching
        is_known_player = self.request.account or self.record.order
        wants_latest = latest is True or (latest and named not in self.record.order)
        if named is None or (may_ask and is_known_player and wants_latest):
            return self.record.in_progress
        return named

    def _is_anothers(self, game_id: str | None) -> bool:
        return self.request.is_anothers_game and game_id not in (None, *self.record.order)

    def _playable(self, game_id: str | None) -> str:
        if game_id is None or self._is_anothers(game_id):
            raise refusal("unknown_game", "the player has no such game")
        return game_id

    def _would_turn_to(self, game_id: str | None) -> bool:
        """Whether the message would deal from that game, resume it or play in it."""
        if self.message["type"] == "deal":
            return True
        is_harmless = self.message["type"] in HARMLESS or self._stays(self.message)
        return not is_harmless and not self._is_anothers(game_id)

    def _count_ranked_games_time(self) -> Reply | None:
        """That may end the ranked game in play. If it is still in play, give its state."""
        if (game_id := self.keeper.ranked_in_play) is None:
            return None
        try:
            reply = self._obey(game_id, {"type": "look"})
        except cs.IllegalMoveError:
            return None  # It is damaged, and must not keep the player from all other games.
        return reply if self.keeper.ranked_in_play else None

    # A message for one game.

    def _obey(self, game_id: str, message: Message) -> Reply:
        kind = message["type"]
        with self.visit.attending(game_id, away=is_away(message)) as game:
            before = game.session.game
            reply = self._act(game, message)
            if self._goes_back_to(game, before, message):
                self.visit.turn_to(game)
            else:
                self.keeper.store(game)
            reply |= self._about(game, reply)
        if kind == "reset":
            self.record.reset_results()
        if kind in ("record", "reset"):
            reply["record"] = self._record_page(self._head(game), before.rules)
        return reply

    def _record_page(self, head: Head, rules: cs.Rules) -> Reply:
        today, page = self.request.today, RecordPage(self.record, head, self.offer, self.replies)
        assert today is not None  # Only an onlooker has none.
        return page.data(rules, today.day, today.ends - self.visit.context.now())

    def _act(self, game: OpenGame, message: Message) -> Reply:
        session, kind, replies = game.session, message["type"], self.replies
        if kind in ("record", "reset"):
            return replies.state(session)
        if kind == "seed" or (kind == "next_round" and kind in session_actions(session)):
            if kind not in self._actions(game, game.draft().head):
                return replies.state(session) | replies.refusal("not_now")
            if kind == "seed":
                words = replies.say("label.seed", seed=session.game.seed)
                return replies.state(session) | {"news": words, "spoken": words}
        return obey(session, message, replies)

    def _goes_back_to(self, game: OpenGame, before: cs.Game, message: Message) -> bool:
        """Whether the message has resumed a game that was put aside, or has played in it."""
        if not self.keeper.is_aside(game.id) or game.session.ranked:
            return False
        if message["type"] == "resume":
            return not self._stays(message) and before.phase is not cs.Phase.LOST
        return game.session.game != before

    @staticmethod
    def _stays(message: Message) -> bool:
        """Whether it only ends the pause that a dialog made, and does not go back to the game."""
        return message["type"] == "resume" and message.get("stay") is True

    # Dealing.

    def _deal(self, dealt_from: str | None) -> Reply:
        message, offer = self.message, self.offer
        today = self.request.today if message.get("daily") is True else None
        rules = offer.rules_for(message, self._leave(dealt_from))
        seed = offer.seed_for(message, daily=today is not None)
        ranked = offer.is_ranked(daily=today is not None)
        notes: dict[str, object] = {}
        if today:
            (rules, notes), seed = as_daily(rules, today.day), today.seed
            if dealt := self._daily_already_dealt(today.day, rules, ranked):
                return self._back_to_daily(dealt, rules)
        # A deal from another game was refused in `_play`. This one will give the ranked game up.
        if in_play := self.record.head(self.keeper.ranked_in_play):
            if message.get("ask") is True:  # The board will ask the player, and send it again.
                look = self._obey(in_play.id, {"type": "look"})
                return look | self.replies.refusal("ranked_in_play")
            if ranked and not today and self._looks_sent_again(in_play, rules):
                return self._obey(in_play.id, {"type": "look"})

        put_aside_id = self.record.in_progress
        clock = self.visit.context.clock
        session = Session(cs.deal(seed, rules), clock=clock, wait=True, ranked=ranked)
        session.notes = notes
        with self.visit.adding(session) as game:
            reply = self.replies.state(game.session, game.session.game.events)
            reply |= self._about(game, reply)
        if game.session.assisted:
            warning = self._seen_before(self._head(game))
            reply |= {"news": warning, "spoken": f"{warning} {reply['spoken']}"}
        last = self.record.head(put_aside_id)
        return reply | {"put_aside": bool(last and last.begun and not last.is_over(is_aside=True))}

    def _leave(self, game_id: str | None) -> cs.Rules | None:
        """Count the time in the game that is dealt from, and give the rules chosen for it."""
        if game_id is None:
            return None
        try:
            with self.visit.attending(game_id, away=is_away(self.message)) as last:
                self.keeper.store(last)
                return rules_as_chosen(last.session.game.rules, last.session.notes)
        except cs.IllegalMoveError:
            if self.message.keys() & {"options", "choice"} or self.request.game_id != game_id:
                return None
            raise  # The player asked for the same again, and that is not known.

    def _looks_sent_again(self, in_play: Head, rules: cs.Rules) -> bool:
        """Whether it names no game, and asks for what was last dealt and is still unplayed."""
        if self.request.game_id is not None or in_play.begun or in_play.daily:
            return False
        return in_play.has_rules(rules)

    def _daily_already_dealt(self, day: date, rules: cs.Rules, ranked: bool) -> Head | None:
        if ranked:  # Tomorrow's too, because another server may have passed midnight.
            days = day, day + timedelta(days=1)
            games = [each for each in self.record.heads() if each.extras.ranked]
            return next((each for each in games if each.daily in days), None)
        for game in self.record.playable_heads():
            if game.daily == day and not game.extras.ranked and not game.is_over(is_aside=True):
                # To see its cards under other rules would cost a game in mid-round its high score.
                is_in_mid_round = game.begun and not game.phase.ended
                if is_in_mid_round or game.has_rules(rules):
                    return game
        return None

    def _back_to_daily(self, dealt: Head, asked_for: cs.Rules) -> Reply:
        reply = self._obey(dealt.id, {"type": "resume"})
        if dealt.is_over(is_aside=self.keeper.is_aside(dealt.id)):
            words = self.replies.say("web.daily_played")
        elif not dealt.has_rules(asked_for):
            words = self.replies.say("web.daily_begun")
        else:
            return reply
        return reply | {"news": words, "spoken": f"{words} {reply['spoken']}"}

    def _seen_before(self, new: Head) -> str:
        words = self.replies.say("seen_before")
        for other in self.record.heads():
            is_clean_and_unfinished = not other.extras.assisted and not other.is_over(is_aside=True)
            if other.deck == new.deck and other.begun and is_clean_and_unfinished:
                return f"{words} {self.replies.say('seen_before.other_game')}"
        return words

    # What `Games` adds to a reply, once the game is stored.

    def _about(self, game: OpenGame, reply: Reply) -> Reply:
        session, head, say = game.session, self._head(game), self.replies.say
        about = standing(session) | self.offer.chosen(session)
        about["game"], about["actions"] = game.id, sorted(self._actions(game, head))
        about["day"] = day = head.daily and head.daily.isoformat()
        about["daily"] = day and say("label.daily", date=day)
        about["visitor"] = self.visit.player.is_visitor
        if session.ranked and head.daily:  # Unless its rules have `rounds`, it has only one.
            usual, own = say("help.rounds"), say("help.one_round")
            about["help"] = [each.replace(usual, own) for each in reply["help"]]
        if "ending" in reply:
            about["ending"] = reply["ending"] | self._ways_on(session, head)
        return about

    def _ways_on(self, session: Session, head: Head) -> Reply:
        """What an ending offers: to share the day's result, or a deal that can be won."""
        game, say = session.game, self.replies.say
        if head.daily:
            outcome = outcome_of(head, game.rules, self.replies)
            result = say("stats.result", score=game.score, time=game.elapsed)
            lines = [
                f"{say('label.board')} · {say('label.daily', date=head.daily.isoformat())}",
                self.replies.describe(rules_as_chosen(game.rules, session.notes)),
                f"{outcome}: {result} · {say('label.mistakes')}: {head.mistakes}",
            ]
            return {
                "share": "\n".join([*lines, say("label.helped")] if session.assisted else lines)
            }
        if cs.view(game).loss is cs.Loss.BLOCKED:
            return {"winnable": self.offer.winnable_deal(game.rules)}
        return {}

    def _actions(self, game: OpenGame, head: Head) -> frozenset[str]:
        session, today = game.session, self.request.today
        # A host may have dealt the day's cards itself, with `Games.add`.
        is_daily = day_of(session.notes) or (today and session.game.seed == today.seed)
        return games_actions(
            session,
            is_over=head.is_over(is_aside=self.keeper.is_aside(game.id)),
            has_secret_seed=session.ranked or bool(is_daily),
        )

    def _head(self, game: OpenGame) -> Head:
        head = self.record.head(game.id)
        assert head is not None  # It has just been stored.
        return head
