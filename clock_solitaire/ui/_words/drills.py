"""The end of a drill, in words."""

from datetime import timedelta

import clock_solitaire as cs

from ..._play.play import Play, as_play, extras_of
from ...analysis._drill import drilled
from ...analysis._review import review
from ...session import Session
from .speaker import Forgiving, Speaker, Wording, as_share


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
