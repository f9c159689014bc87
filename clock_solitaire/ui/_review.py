"""What a review shows, and its words."""

import statistics
from typing import NamedTuple

import clock_solitaire as cs

from ..analysis import Review, Tries
from ._speaker import Speaker

# Nothing is concluded from fewer cards than these: in all, and of one rank or kind.
ENOUGH_IN_ALL, ENOUGH = 20, 3


class Findings(NamedTuple):
    """The hours that stand out from the player's others."""

    slow: list[cs.Rank]
    missed: list[cs.Rank]


def findings(review: Review) -> Findings | None:
    """Those hours, or None if there are too few cards to tell."""
    if review.after_turn.right + review.otherwise.right < ENOUGH_IN_ALL:
        return None
    known = {rank: tries for rank, tries in review.by_rank.items() if tries.right >= ENOUGH}
    if len(known) < ENOUGH:
        return None
    usual_time = statistics.median(map(seconds, known.values()))
    usual_share = statistics.median(map(_share_wrong, known.values()))
    too_long, too_often = max(1.5 * usual_time, usual_time + 0.5), max(2 * usual_share, 0.2)
    return Findings(
        [rank for rank, tries in known.items() if seconds(tries) >= too_long],
        [
            rank
            for rank, tries in known.items()
            if tries.wrong > 1 and _share_wrong(tries) >= too_often
        ],
    )


def seconds(tries: Tries) -> float:
    return tries.think_time.total_seconds() if tries.think_time else 0


def for_review(speaker: Speaker, review: Review) -> str:
    """A line for each thing that can be said."""
    turned, otherwise = review.after_turn, review.otherwise
    right, wrong = turned.right + otherwise.right, turned.wrong + otherwise.wrong
    said = [speaker.say("review.summary", right=right, wrong=wrong)]
    if (found := findings(review)) is None:
        return "\n".join([*said, speaker.say("review.too_few")])
    for key, ranks in found._asdict().items():
        if ranks:
            hours = [_hour(speaker, rank) for rank in ranks]
            said.append(speaker.say(f"review.{key}", hours=speaker.listed(hours)))
    if not any(found):
        said.append(speaker.say("review.even"))
    if min(turned.right, otherwise.right) >= ENOUGH:
        for key, tries in [("after_turn", turned), ("otherwise", otherwise)]:
            said.append(
                speaker.say(f"review.{key}", seconds=seconds(tries), wrong=_share_wrong(tries))
            )
    if any(found):
        said.append(speaker.say("review.advice"))
    return "\n".join(said)


def _hour(speaker: Speaker, rank: cs.Rank) -> str:
    key = "review.center" if rank is cs.Rank.KING else "review.hour"
    return speaker.say(key, hour=rank.value, symbol=speaker.symbol(rank))


def _share_wrong(tries: Tries) -> float:
    return tries.wrong / (tries.right + tries.wrong)
