"""A review in words: what it found, advice that fits, and how the drill then went."""

from datetime import timedelta

import clock_solitaire as cs

from ..._play.play import Play, as_play, extras_of
from ...analysis import Review, Tries
from ...analysis._drill import drilled
from ...analysis._findings import ENOUGH, ENOUGH_IN_ALL, FEW
from ...analysis._review import review
from ...session import Session
from .speaker import Forgiving, Speaker, Wording, as_share


def has_enough_cards(review: Review) -> bool:
    return review.after_turn.right + review.otherwise.right >= ENOUGH_IN_ALL


def seconds(tries: Tries) -> float:
    return tries.think_time.total_seconds() if tries.think_time else 0


def for_review(speaker: Speaker, review: Review) -> str:
    """A line for each thing that can be said."""
    turned, otherwise = review.after_turn, review.otherwise
    right, wrong = turned.right + otherwise.right, turned.wrong + otherwise.wrong
    said = [speaker.say("review.summary", right=right, wrong=wrong)]
    if review.habit:
        said.append(speaker.say(f"review.habit.{review.habit.value}"))
        said.append(speaker.say(f"review.advice.{review.habit.value}"))
    if not has_enough_cards(review):
        return "\n".join([*said, speaker.say("review.too_few")])
    said += _hours(speaker, review)
    if review.turns_hurt:
        said.append(speaker.say("review.turns"))
    if min(turned._timed, otherwise._timed) >= ENOUGH:
        for key, tries in [("after_turn", turned), ("otherwise", otherwise)]:
            share = as_share(tries.missed / tries.cards)
            said.append(speaker.say(f"review.{key}", seconds=seconds(tries), wrong=share))
    if review.turns_hurt:
        said.append(speaker.say("review.advice.turns"))
    return "\n".join(said)


def _hours(speaker: Speaker, review: Review) -> list[str]:
    weak = sorted({*review.slow, *review.missed})
    if not weak:
        return [] if review.turns_hurt or review.habit else [speaker.say("review.even")]
    said = [
        speaker.say(key, hours=speaker.listed([hour_of(speaker, rank) for rank in ranks]))
        for key, ranks in [("review.slow", review.slow), ("review.missed", review.missed)]
        if ranks
    ]
    if len(weak) > FEW:  # One rule then serves better than a sentence for each hour.
        advice = [speaker.say("review.advice")]
    else:
        advice = [_way_to(speaker, rank) for rank in weak]
    if not review.slow:
        advice.append(speaker.say("review.advice.haste"))
    return [*said, " ".join(advice)]


def _way_to(speaker: Speaker, rank: cs.Rank) -> str:
    """How to find one hour from the nearest quarter."""
    if rank is cs.Rank.KING or rank % 3 == 0:
        return speaker.sentence(f"review.advice.{rank.name.lower()}")
    key, quarter = ("after", rank - 1) if rank % 3 == 1 else ("before", rank + 1)
    values = {"rank": speaker.name(rank), "hour": rank.value, "quarter": quarter or 12}
    return speaker.sentence(f"review.advice.{key}", **values)


def hour_of(speaker: Speaker, rank: cs.Rank) -> str:
    key = "review.center" if rank is cs.Rank.KING else "review.hour"
    return speaker.say(key, hour=rank.value, symbol=speaker.symbol(rank))


def before_and_after(session: Play | Session, *, wording: Wording | None = None) -> str:
    """Say how a drill that is over went, beside the game that a profile dealt it after.

    It gives a line for each, about only what was drilled. For any other game it gives nothing.

    :param wording: As for :func:`describe`.
    """
    return "\n".join(for_drill(Speaker(wording), as_play(session)))


def wording_for(play: Play, wording: Wording | None) -> Wording | None:
    """The wording, but a drill that is played to its end is practice that is done, and no win."""
    if not (play.game.rules.drill and play.over and play.game.phase is cs.Phase.WON):
        return wording
    speaker = Speaker(wording)
    title, prompt = speaker.say("drill.over"), speaker.say("drill.over.prompt")
    words = {"label.won.game": title, "prompt.won.game": prompt, "won": "", "status": ""}
    entries = {key: lambda text=text, **values: text for key, text in words.items()}
    return Forgiving({**(wording or {}), **entries})


def for_drill(speaker: Speaker, play: Play) -> list[str]:
    rules, before = play.game.rules, extras_of(play).baseline
    if not (rules.drill and play.game.over):
        return []
    after = drilled(review(play), rules, turns=before is not None and before.turns)
    lines = [_line(speaker, "after", after.cards, after.missed, after.think_time)]
    if before:
        lines.insert(0, _line(speaker, "before", before.cards, before.missed, before.think_time))
    return [line for line in lines if line]


def _line(speaker: Speaker, when: str, cards: int, missed: int, time: timedelta | None) -> str:
    if time is None or not cards:  # No such card was placed.
        return ""
    return speaker.say(
        f"drill.{when}", seconds=time.total_seconds(), wrong=as_share(missed / cards)
    )
