"""The reply that `Games` gives, from the player before and after a message. All of this is pure."""

from collections.abc import Sequence
from datetime import datetime

import attrs

import clock_solitaire as cs

from .._play.play import Play
from .._player.commands import Happening, Refused
from .._player.drills import goes_on_after_a_drill, own_game
from .._player.player import Head, Now, Player
from ._offer import Offer
from ._plans import Plan, Request, games_allow, own_rules
from ._records import RecordPage, standing_of
from ._replies import Replies, Reply


@attrs.frozen
class GamesReplies:
    """What `Games` adds to the reply for one game."""

    request: Request
    offer: Offer
    replies: Replies

    def reply(
        self, plan: Plan, before: Player, after: Player, happened: Sequence[Happening], now: Now
    ) -> Reply:
        request, replies, game_id = self.request, self.replies, plan.game_id
        if game_id is None or game_id not in after.plays:
            # A board that names an account's game after signing out can go back to a visitor's.
            is_signed_out = request.names_anothers_game and request.is_visitor
            return replies.no_game(plan.refusal or "damaged_game") | {"signed_out": is_signed_out}
        play, head = after.plays[game_id], after.heads[game_id]
        if request.is_watching:
            return replies.to_onlooker(request.kind, play, now.clock) | {"game": game_id}

        if plan.kind == "deal":
            reply = self._dealt(play, head, before.in_progress, after)
        else:
            refusals = (each.reason for each in happened if isinstance(each, Refused))
            refusal = next(refusals, plan.refusal)
            reply = replies.after(plan.kind, before.plays[game_id], play, refusal)
        if plan.kind == "seed":
            words = replies.say("label.seed", seed=play.game.seed)
            reply |= {"news": words, "spoken": words}
        if plan.kind in ("record", "reset"):
            reply["record"] = self._record(after, head, play, now.date)
        if plan.remark:
            reply = _with_remark(reply, replies.say(plan.remark))
        return reply | self._about(after, head, play, reply)

    def _dealt(self, play: Play, head: Head, put_aside: str | None, after: Player) -> Reply:
        reply = self.replies.state(play, play.game.events)
        if play.assisted:
            reply = _with_remark(reply, self._seen_before(head, after))
        last = after.heads.get(put_aside) if put_aside else None
        return reply | {"put_aside": bool(last and last.begun and last.can_go_back_to)}

    def _seen_before(self, new: Head, player: Player) -> str:
        words = self.replies.say("seen_before")
        for other in player.heads.values():
            could_score = other.can_go_back_to and not other.assisted and not other.outcome.won
            if other.deck == new.deck and other.begun and could_score:
                return f"{words} {self.replies.say('seen_before.other_game')}"
        return words

    def _record(self, player: Player, head: Head, play: Play, now: datetime) -> Reply:
        today, page = self.request.today, RecordPage(player, head, self.offer, self.replies)
        rules = own_rules(player, self.offer, play) if play.baseline else play.game.rules
        return page.data(rules, today.day, today.ends - now)

    def _about(self, player: Player, head: Head, play: Play, reply: Reply) -> Reply:
        say, day = self.replies.say, head.daily and head.daily.isoformat()
        about = self.offer.chosen(own_rules(player, self.offer, play)) | {
            "game": head.id,
            "actions": sorted(games_allow(self.request, player, self.offer, head.id, play)),
            "day": day,
            "daily": day and say("label.daily", date=day),
            "visitor": self.request.is_visitor,
            "counts_as_loss": player.would_lose_by_leaving,
            "daily_in_progress": player.day_in_progress == self.request.today.day,
        }
        if head.daily:  # Unless its rules have `rounds`, it has only one.
            usual, own = say("help.rounds"), say("help.one_round")
            about["help"] = [each.replace(usual, own) for each in reply["help"]]
        if "ending" in reply:
            about["ending"] = reply["ending"] | self._ways_on(player, head, play)
        return about

    def _ways_on(self, player: Player, head: Head, play: Play) -> Reply:
        """What an ending offers: to share the day's result, a way back, or another kind of deal."""
        game, say = play.game, self.replies.say
        if head.daily:
            shown = standing_of(head, player)
            outcome = self.replies.outcome(shown.outcome)
            result = say("stats.result", score=shown.score, time=shown.elapsed)
            lines = [
                f"{say('label.board')} · {say('label.daily', date=head.daily.isoformat())}",
                self.replies.describe(play.chosen_rules),
                f"{outcome}: {result} · {say('label.mistakes')}: {shown.mistakes}",
            ]
            return {"share": "\n".join([*lines, say("label.helped")] if shown.assisted else lines)}
        if play.baseline and play.over:
            own = own_game(player, play)
            if own and goes_on_after_a_drill(own, ranked=own.ranked):
                return {"way_back": {"type": "resume", "game": own.id}}
            return {"way_back": {"type": "deal"}}
        if cs.view(game).loss is cs.Loss.BLOCKED:
            return {"winnable": self.offer.winnable_deal(game.rules)}
        if game.phase is cs.Phase.WON:
            return {"next_level": self.offer.next_level(game.rules, self.replies)}
        return {}


def _with_remark(reply: Reply, words: str) -> Reply:
    return reply | {"news": words, "spoken": f"{words} {reply['spoken']}"}
