"""The reply that `Games` gives, from the player before and after a message. All of this is pure."""

from collections.abc import Sequence
from datetime import date, datetime

import attrs

import clock_solitaire as cs

from .._play.play import Play, extras_of
from .._player.commands import Happening, Refused
from .._player.dealing import chosen_rules, way_back
from .._player.player import GameSummary, Now, Player
from .._rules.rules import can_be_blocked
from ._offer import Offer
from ._plans import Plan, Request, games_allow
from ._record_page import RecordPage, standing_of_deal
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
        play, summary = after.plays[game_id], after.summaries[game_id]
        if request.is_watching:
            return replies.to_onlooker(request.kind, play, now.clock) | {"game": game_id}

        if after.knows_the_level_of(summary):
            replies = attrs.evolve(replies, teaches=False)
        if plan.kind == "deal":
            reply = self._dealt(replies, play, summary, before.in_progress, after)
        else:
            refusals = (each.reason for each in happened if isinstance(each, Refused))
            refusal = next(refusals, plan.refusal)
            reply = replies.after(plan.kind, before.plays[game_id], play, refusal)
        if plan.kind == "seed":
            words = replies.say("label.seed", seed=play.game.seed)
            reply |= {"news": words, "spoken": words}
        if plan.kind in ("record", "reset"):
            reply["record"] = self._record(after, summary, play, now.date)
        if plan.remark:
            reply = _with_remark(reply, replies.say(plan.remark))
        if "ending" in reply:
            reply["ending"] |= self._ways_on(after, summary, play)
            if note := reply["ending"].get("note"):
                reply["spoken"] += f" {note}"
        return reply | self._about(after, summary, play)

    def _dealt(
        self,
        replies: Replies,
        play: Play,
        summary: GameSummary,
        put_aside: str | None,
        after: Player,
    ) -> Reply:
        reply = replies.state(play, play.game.events)
        if play.assisted:
            reply = _with_remark(reply, self._seen_before(summary, after))
        last = after.summaries.get(put_aside) if put_aside else None
        is_kept = bool(last and last.rules and last.begun and last.can_go_back_to)
        return reply | {
            "put_aside": is_kept and not summary.is_drill
        }  # A drill leads back by itself.

    def _seen_before(self, new: GameSummary, player: Player) -> str:
        words = self.replies.say("seen_before")
        for other in player.summaries.values():
            could_score = other.can_go_back_to and not other.assisted and not other.outcome.won
            if other.deck == new.deck and other.begun and could_score:
                return f"{words} {self.replies.say('seen_before.other_game')}"
        return words

    def _record(self, player: Player, summary: GameSummary, play: Play, now: datetime) -> Reply:
        today, page = self.request.today, RecordPage(player, summary, self.offer, self.replies)
        rules = self._chosen_rules(player, summary) if extras_of(play).baseline else play.game.rules
        return page.data(rules, today.date, today.ends - now)

    def _chosen_rules(self, player: Player, summary: GameSummary) -> cs.Rules:
        return chosen_rules(player, summary.id) or self.offer.levels[0]

    def _about(self, player: Player, summary: GameSummary, play: Play) -> Reply:
        request, day = self.request, summary.daily and summary.daily.isoformat()
        return self.offer.chosen(self._chosen_rules(player, summary)) | {
            "game": summary.id,
            "actions": sorted(games_allow(player, self.offer, summary.id, play)),
            "day": day,
            "daily": day and self.replies.say("label.daily", date=day),
            "day_ends": request.today.ends.isoformat() if request.is_sites_day else None,
            "visitor": request.is_visitor,
            "counts_as_loss": player.would_lose_by_leaving,
            "daily_in_progress": player.day_in_progress == request.today.date,
        }

    def _to_share(self, player: Player, summary: GameSummary, day: date) -> Reply:
        """The result that the record holds for that day, which may be from an earlier try."""
        say, shown = self.replies.say, standing_of_deal(summary, player)
        result = say("stats.result", score=shown.score, time=shown.elapsed)
        result = f"{self.replies.outcome(shown.outcome)}: {result}"
        lines = [
            f"{say('label.board')} · {say('label.daily', date=day.isoformat())}",
            self.replies.describe(self._chosen_rules(player, summary)),
            f"{result} · {say('label.mistakes')}: {shown.mistakes}",
        ]
        if shown.assisted:
            lines.append(say("label.helped"))
        is_this_try = (shown.score, shown.elapsed) == (summary.score, summary.elapsed)
        note = "" if is_this_try else say("web.shares_earlier", result=result)
        return {"share": "\n".join(lines), "note": note}

    def _ways_on(self, player: Player, summary: GameSummary, play: Play) -> Reply:
        """What an ending offers: to share the day's result, a way back, or another kind of deal."""
        game = play.game
        if summary.daily:
            return self._to_share(player, summary, summary.daily)
        if extras_of(play).baseline and play.over:
            own = way_back(player, summary.id)
            return {"way_back": {"type": "resume", "game": own.id} if own else {"type": "deal"}}
        if cs.view(game).loss is cs.Loss.BLOCKED:
            return {"winnable": self.offer.winnable_deal(game.rules)}
        if game.phase is cs.Phase.WON:
            ways: Reply = {"next_level": self.offer.next_level(game.rules, self.replies)}
            if "next_round" in play.actions and can_be_blocked(
                game.rules.for_round(game.round + 1)
            ):
                ways["note"] = self.replies.say("new.random")
                ways["winnable"] = self.offer.winnable_deal(game.rules)
            return ways
        return {}


def _with_remark(reply: Reply, words: str) -> Reply:
    return reply | {"news": words, "spoken": f"{words} {reply['spoken']}"}
