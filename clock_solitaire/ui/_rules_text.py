"""A set of rules in words: its name, and how to play it."""

import clock_solitaire as cs

from .._base.checks import check_type
from .._rules.rules import level_of
from ._speaker import Speaker, Wording, clock_time

_PRACTICE = {3, 6, 9, 12}


def name_of(speaker: Speaker, rules: cs.Rules) -> str:
    """The rules' own name, or else a list of what they are."""
    if rules.name is not None:
        return rules.name
    level = level_of(rules)
    parts = [speaker.say("rules.level", level=level) if level else speaker.say("rules.custom")]
    applies = {
        rules.variant.value: True,
        "practice": rules.labels == _PRACTICE,
        "labels": rules.labels not in (_PRACTICE, {12}),
        "winnable": rules.winnable,
        "scoring": rules.scoring != cs.Points(),
        "mistake_rotation": rules.mistake_rotation != cs.Upright(),
    }
    parts += [speaker.say(f"rules.{key}") for key in applies if applies[key]]
    if rules.lives:
        parts.append(
            speaker.say(f"rules.{'lives' if rules.lives > 1 else 'life'}", lives=rules.lives)
        )
    if rules.time_limit:
        parts.append(speaker.say("rules.time_limit", time=clock_time(rules.time_limit)))
    return speaker.listed(parts)


def instructions(rules: cs.Rules, *, wording: Wording | None = None) -> tuple[str, ...]:
    """Say how to play under *rules*, in three short paragraphs.

    >>> ui.instructions(cs.Rules(winnable=True))[1]
    "Twelve o'clock stays at the top."

    :param wording: As for :func:`describe`.
    """
    check_type("rules", rules, cs.Rules)
    speaker = Speaker(wording)
    paragraphs = _placing(speaker, rules), _dial(speaker, rules), _ending(speaker, rules)
    return tuple(map(" ".join, paragraphs))


def _placing(speaker: Speaker, rules: cs.Rules) -> list[str]:
    said, policy = [], rules.scoring
    while isinstance(policy, cs.StreakBonus | cs.SpeedBonus):
        if isinstance(policy, cs.StreakBonus):
            said.append(speaker.say("help.streak_bonus", every=policy.every, bonus=policy.bonus))
        else:
            seconds = policy.within.total_seconds()
            said.append(speaker.say("help.speed_bonus", seconds=seconds, bonus=policy.bonus))
        policy = policy.base
    if type(policy) is not cs.Points:  # Bonuses alone would mislead.
        return [speaker.say("help.goal")]
    points = speaker.say("help.points", right=policy.right, wrong=policy.wrong)
    return [speaker.say("help.goal"), points, *reversed(said)]


def _dial(speaker: Speaker, rules: cs.Rules) -> list[str]:
    level, after_mistakes = level_of(rules), rules.mistake_rotation != cs.Upright()
    turns = level != 1 or after_mistakes
    applies = {
        f"level.{level}" if level else "turning": level != 1 or not after_mistakes,
        "mistake_rotation": after_mistakes,
        "count": turns and bool(rules.labels),
        "practice": rules.labels == _PRACTICE,
        "ticks": turns and rules.labels <= {12},
    }
    return [speaker.say(f"help.{key}") for key in applies if applies[key]]


def _ending(speaker: Speaker, rules: cs.Rules) -> list[str]:
    keys = ["winnable"] if rules.winnable else [rules.variant.value, "random"]
    said = [speaker.say(f"help.{key}") for key in ["rounds", *keys]]
    if rules.lives:
        said.append(speaker.say("help.lives", lives=rules.lives))
    if rules.time_limit:
        said.append(speaker.say("help.time_limit", time=clock_time(rules.time_limit)))
    return said
