"""A set of rules in words: its name, how to play it, and what is new in each round."""

import attrs

import clock_solitaire as cs

from ..._base.checks import as_int, check_type
from ..._rules.rules import can_be_blocked, described_rounds, level_of
from .review import hour_of
from .speaker import Speaker, Wording, clock_time

ENOUGH_MARKS = 4  # With these, every hour is near a mark, and placed cards give little away.
_USUAL = cs.Rules()
_PRACTICE = {3, 6, 9, 12}
_WHOLE_DIAL = set(range(1, 12))  # A drill of all these hours is for no hour in particular.


def name_of(speaker: Speaker, rules: cs.Rules) -> str:
    """The rules' own name, or else a list of what they are."""
    if rules.name is not None:
        return rules.name
    if rules.drill:
        return _drill(speaker, rules, "rules.drill")
    level = level_of(rules)
    parts = [speaker.say("rules.level", level=level) if level else speaker.say("rules.custom")]
    applies = {
        rules.variant.value: True,
        "practice": rules.labels == _PRACTICE,
        "labels": rules.labels not in (_PRACTICE, {12}),
        "winnable": rules.winnable,
        "scoring": rules.scoring != _USUAL.scoring,
        "mistake_rotation": rules.mistake_rotation != _USUAL.mistake_rotation,
    }
    parts += [speaker.say(f"rules.{key}") for key in applies if applies[key]]
    if rules.cards < 52:
        parts.append(some_cards(speaker, rules.cards))
    if rules.lives:
        parts.append(
            speaker.say(f"rules.{'lives' if rules.lives > 1 else 'life'}", lives=rules.lives)
        )
    if rules.time_limit:
        parts.append(speaker.say("rules.time_limit", time=clock_time(rules.time_limit)))
    if rules.card_time:
        parts.append(speaker.say("rules.card_time", seconds=rules.card_time.total_seconds()))
    if rules.rounds:
        key = "rules.rounds" if rules.rounds > 1 else "rules.one_round"
        parts.append(speaker.say(key, rounds=rules.rounds))
    if len(described_rounds(rules)) > 1:
        parts.append(speaker.say("rules.then"))
    return speaker.listed(parts)


def some_cards(speaker: Speaker, count: int) -> str:
    """A number of cards, as a phrase."""
    return speaker.say("rules.cards" if count > 1 else "rules.one_card", count=count)


def instructions(rules: cs.Rules, *, wording: Wording | None = None) -> tuple[str, ...]:
    """Say how to play under *rules*, in three short paragraphs.

    They describe round one. In a later round, pass ``rules.for_round(n)``.

    >>> ui.instructions(cs.Rules(winnable=True))[1]
    "Twelve o'clock stays at the top."

    :param wording: As for :func:`describe`.
    """
    check_type("rules", rules, cs.Rules)
    speaker = Speaker(wording)
    placing = [speaker.say("help.goal"), *_scoring(speaker, rules)]
    if rules.drill:
        placing.insert(0, _drill(speaker, rules, "help.drill"))
    paragraphs = placing, _dial(speaker, rules), _ending(speaker, rules)
    return tuple(map(" ".join, paragraphs))


def whats_new(rules: cs.Rules, round: int, *, wording: Wording | None = None) -> str:
    """Say what a player must know as that round starts. For most rules there is nothing.

    >>> ui.whats_new(cs.Rules(rounds=2).then(card_time=timedelta(seconds=4)), 2)
    'Last round! You have 4 s for each card.'

    :param wording: As for :func:`describe`.
    """
    check_type("rules", rules, cs.Rules)
    round = as_int("round", round, 1)
    speaker, now, said = Speaker(wording), rules.for_round(round), []
    # In round one only a card's time limit is new, since a player who misses that loses at once.
    last = rules.for_round(round - 1) if round > 1 else attrs.evolve(now, card_time=None)
    if rules.rounds and rules.rounds > 1:
        key = "new.last_round" if round == rules.rounds else "new.round"
        said.append(speaker.say(key, round=round, rounds=rules.rounds))
    if rules.drill and round == 1:
        said.append(_drill(speaker, rules, "help.drill"))
    if now.cards != last.cards:
        said.append(speaker.say("new.cards", cards=some_cards(speaker, now.cards)))
    if now.rotation != last.rotation:
        said.append(speaker.say(_turning(now)))
    if now.mistake_rotation != last.mistake_rotation:
        said.append(speaker.say(_turning_after_mistakes(now) or "new.no_mistake_rotation"))
    if now.labels != last.labels:
        said.append(_marks(speaker, now))
    if now.scoring != last.scoring:
        said += _scoring(speaker, now) or [speaker.say("new.scoring")]
    if now.card_time != last.card_time:
        said.append(_card_time(speaker, now) or speaker.say("new.no_card_time"))
    return " ".join(said)


def _drill(speaker: Speaker, rules: cs.Rules, key: str) -> str:
    """The entry *key*, or the form of it that fits what the drill is for."""
    if rules.drill >= _WHOLE_DIAL:
        turns_in_play = level_of(rules) not in (1, 2) or _turning_after_mistakes(rules)
        return speaker.say(f"{key}.turns" if turns_in_play else f"{key}.dial")
    hours = [hour_of(speaker, cs.Rank(rank)) for rank in sorted(rules.drill)]
    return speaker.say(key, hours=speaker.listed(hours))


def _scoring(speaker: Speaker, rules: cs.Rules) -> list[str]:
    said, policy = [], rules.scoring
    while isinstance(policy, cs.StreakBonus | cs.SpeedBonus):
        if isinstance(policy, cs.StreakBonus):
            said.append(speaker.say("help.streak_bonus", every=policy.every, bonus=policy.bonus))
        else:
            seconds = policy.within.total_seconds()
            said.append(speaker.say("help.speed_bonus", seconds=seconds, bonus=policy.bonus))
        policy = policy.base
    if type(policy) is not cs.Points:  # Bonuses alone would mislead.
        return []
    points = speaker.say("help.points", right=policy.right, wrong=policy.wrong)
    return [points, *reversed(said)]


def _dial(speaker: Speaker, rules: cs.Rules) -> list[str]:
    after_mistakes, is_upright = _turning_after_mistakes(rules), level_of(rules) == 1
    keys = [] if is_upright and after_mistakes else [_turning(rules)]
    if after_mistakes:
        keys.append(after_mistakes)
    turns = after_mistakes or not is_upright
    if turns and rules.labels:
        keys.append("help.count")
    if rules.labels == _PRACTICE:
        keys.append("help.practice")
    if turns and len(rules.labels) < ENOUGH_MARKS:
        keys.append("help.ticks")
    return [speaker.say(key) for key in keys]


def _turning(rules: cs.Rules) -> str:
    """The key of the sentence that says when the dial turns."""
    if level := level_of(rules):
        return f"help.level.{level}"
    if type(rules.rotation) is not cs.Wandering:
        return "help.turning"
    return "help.turning.always" if rules.rotation.one_in == 1 else "help.level.3"


def _turning_after_mistakes(rules: cs.Rules) -> str | None:
    if type(rules.mistake_rotation) in (cs.Upright, cs.RandomStart):
        return None
    is_always = rules.mistake_rotation == cs.Wandering(1)
    return "help.mistake_rotation.always" if is_always else "help.mistake_rotation"


def _marks(speaker: Speaker, rules: cs.Rules) -> str:
    if rules.labels == _PRACTICE:
        return speaker.say("help.practice")
    if rules.labels == {12}:
        return speaker.say("help.twelve")
    if not rules.labels:
        return speaker.say("new.no_marks")
    return speaker.say("new.marks", hours=speaker.listed(list(map(str, sorted(rules.labels)))))


def _card_time(speaker: Speaker, rules: cs.Rules) -> str | None:
    if rules.card_time is None:
        return None
    return speaker.say("help.card_time", seconds=rules.card_time.total_seconds())


def _how_to_win(speaker: Speaker, rules: cs.Rules) -> str:
    values: dict[str, object] = {}
    if rules.rounds is None:
        key = "help.rounds"
    elif rules.rounds == 1:
        key = "help.one_round"
    else:
        key, values = "help.some_rounds", {"rounds": rules.rounds}
    if rules.cards == 52:
        return speaker.say(key, **values)
    return speaker.say(f"{key}.short", cards=some_cards(speaker, rules.cards), **values)


def _chances(rules: cs.Rules) -> list[str]:
    """The ends of the keys that say whether the cards can block a round."""
    rounds = described_rounds(rules)[: rules.rounds]
    if not any(map(can_be_blocked, rounds)):
        return ["winnable"]
    return [rules.variant.value, "random" if rules.cards == 52 else "random.short"]


def _ending(speaker: Speaker, rules: cs.Rules) -> list[str]:
    said, keys = [_how_to_win(speaker, rules)], _chances(rules)
    if len(described_rounds(rules)) > 1:
        keys.insert(0, "then")
    said += [speaker.say(f"help.{key}") for key in keys]
    if rules.lives:
        said.append(speaker.say("help.lives", lives=rules.lives))
    if rules.time_limit:
        said.append(speaker.say("help.time_limit", time=clock_time(rules.time_limit)))
    if card_time := _card_time(speaker, rules):
        said.append(card_time)
    return said
