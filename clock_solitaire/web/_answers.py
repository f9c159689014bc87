"""Answering one message for one player, who may have many games."""

import contextlib
from datetime import date
from typing import NamedTuple

import attrs

import clock_solitaire as cs

from .._base.errors import refusal
from ..profile._games import Head
from ..session import Session
from ._handle import obey, watch
from ._messages import Message
from ._offer import Offer, as_daily, day_of, own_choice
from ._records import record_of
from ._replies import Replies, Reply
from ._visit import Visit


class Today(NamedTuple):
    """The day's deal."""

    day: date
    seed: str


@attrs.define
class Answer:
    """One message, and all that is needed to answer it."""

    message: Message
    visit: Visit
    offer: Offer
    replies: Replies
    today: Today | None  # Only for a message that needs it.
    parks: bool  # Whether a new session is to be paused at zero, in place of waiting.

    def to(self, game_id: str | None) -> Reply:
        """The reply, for the game that the message names, or else the one in progress."""
        kind, record = self.message["type"], self.visit.record
        game_id = game_id if game_id is not None else next(iter(record.order), None)
        if kind == "deal" or (kind == "open" and game_id is None):
            return self._deal(game_id)
        if game_id is None:
            raise refusal(
                "malformed" if self.visit.player.is_visitor else "unknown_game", "no game"
            )
        return self._obey(game_id, self.message)

    def to_onlooker(self, game_id: str | None) -> Reply:
        """The state of that game, or of the one in progress. Nothing is dealt or stored."""
        if (game_id := game_id or next(iter(self.visit.record.order), None)) is None:
            raise refusal("unknown_game", "no game")
        with self.visit.opened(game_id) as session:
            return watch(session, self.message, self.replies) | {"game": game_id}

    def take_in(self, game_ids: list[str]) -> None:
        """Add to the record any of these games that can be found."""
        for game_id in [each for each in game_ids if each not in self.visit.record.order]:
            with contextlib.suppress(cs.IllegalMoveError), self.visit.playing(game_id, away=True):
                pass

    def _obey(self, game_id: str, message: Message) -> Reply:
        visit, kind = self.visit, message["type"]
        comes_back = kind == "resume" and visit.record.order[:1] != [game_id]
        with visit.playing(game_id, away=message.get("away") is True or comes_back) as session:
            before = self._head(game_id)
            if kind in ("seed", "record", "reset") or (
                kind == "next_round" and self._is_over(before)
            ):
                reply = self.replies.state(session)
            else:
                reply = obey(session, message, self.replies)
        head = self._head(game_id)
        is_played = head.check != before.check or (kind == "resume" and not self._is_over(head))
        if is_played and not (head.extras.ranked and self._is_over(head)):
            visit.turn_to(game_id)
        visit.tidy()
        reply = self._about(game_id, session, reply)
        if (
            kind in ("seed", "next_round")
            and kind not in reply["actions"]
            and head.check == before.check
        ):
            return reply if reply["refusal"] else reply | self.replies.refusal("not_now")
        if kind == "seed":
            words = self.replies.say("label.seed", seed=session.game.seed)
            return reply | {"news": words, "spoken": words}
        if kind == "reset":
            visit.record.reset_results()
        if kind in ("record", "reset"):
            tables = [session.game.rules, *self.offer.all_rules()]
            reply["record"] = record_of(visit.record, self._head(game_id), tables, self.replies)
        return reply

    def _deal(self, last_id: str | None) -> Reply:
        message, offer, today = self.message, self.offer, self.today
        rules = offer.rules_for(message, self._last_choice(last_id))
        seed, ranked = (
            offer.seed_for(message, daily=bool(today)),
            offer.is_ranked(daily=bool(today)),
        )
        notes: dict[str, object] = {}
        if today:
            (rules, notes), seed = as_daily(rules, today.day), today.seed
            if dealt := self._already_dealt(today.day, rules, ranked):
                reply = self._obey(dealt.id, {"type": "resume", "away": dealt.id != last_id})
                is_played = self._is_over(dealt)
                return (
                    reply | {"news": self.replies.say("web.daily_played")} if is_played else reply
                )
        parked = self.parks and not ranked
        session = Session(cs.deal(seed, rules), paused=parked, wait=not parked, ranked=ranked)
        session.notes = notes
        game_id = self.visit.add(session)
        self.visit.tidy()
        session = self.visit.loaded[game_id]
        reply = self._about(game_id, session, self.replies.state(session, session.game.events))
        if session.assisted:
            seen = self.replies.say("seen_before")
            reply |= {"news": seen, "spoken": f"{seen} {reply['spoken']}"}
        old = self.visit.record.head(last_id) if last_id else None
        return reply | {"put_aside": bool(old and old.begun and not self._is_over(old))}

    def _last_choice(self, game_id: str | None) -> cs.Rules | None:
        if game_id is None:
            return None
        try:
            with self.visit.playing(game_id, away=self.message.get("away") is True) as last:
                return own_choice(last)
        except cs.IllegalMoveError:
            if self.message.keys() & {"options", "choice"} or self.message.get("game") != game_id:
                return None
            raise

    def _already_dealt(self, day: date, rules: cs.Rules, ranked: bool) -> Head | None:
        record = self.visit.record
        if ranked:  # A later day too, since another server's clock may be ahead.
            heads = [
                head for head in map(record.head, record.order) if head and head.is_ranked_daily
            ]
            return next((head for head in heads if (day_of(head.extras.notes) or day) >= day), None)
        heads = [head for head in record.listed(over=False) if day_of(head.extras.notes) == day]
        return next((head for head in heads if record.rules(head) == rules), None)

    def _about(self, game_id: str, session: Session, reply: Reply) -> Reply:
        head, game, day = self._head(game_id), session.game, day_of(session.notes)
        actions = {*reply["actions"], "deal", "record", "reset"}
        # The seed gives away every card, so it is told only when they no longer matter.
        is_secret = session.ranked or day or (self.today and game.seed == self.today.seed)
        actions |= {"seed"} if game.phase is cs.Phase.LOST and not is_secret else set()
        actions -= {"next_round"} if self._is_over(head) else set()
        daily = day and self.replies.say("label.daily", date=day.isoformat())
        if head.is_ranked_daily:  # It has only one round.
            usual, own = map(self.replies.say, ["help.rounds", "web.daily_ranked"])
            reply["help"] = [each.replace(usual, own) for each in reply["help"]]
        about = {"game": game_id, "actions": sorted(actions), "daily": daily}
        return reply | about | {"assisted": session.assisted} | self.offer.chosen(session)

    def _head(self, game_id: str) -> Head:
        if (head := self.visit.record.head(game_id)) is None:
            raise refusal("damaged_game", "its record cannot be read")
        return head

    def _is_over(self, head: Head) -> bool:
        return head.is_over(current=head.id == self.visit.record.order[0])
