"""Rules as a person types them."""

import json

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import SECOND, refused


def face_value(attempt):
    return attempt.card.rank


OWN = {"face_value": face_value, "restless": lambda turn, dice: 1}


@given(testing.rules(), st.booleans())
@example(cs.Rules(scoring=cs.SpeedBonus(within=0 * SECOND)), False)
def test_any_rules_go_to_data_and_back(rules, own):
    if own:
        rules = attrs.evolve(rules, scoring=cs.SpeedBonus(face_value), rotation=OWN["restless"])
    data = json.loads(json.dumps(rules.to_data(policies=OWN)))
    assert cs.Rules.from_data(data, policies=OWN) == rules
    assert None not in data.values()


def test_times_are_seconds_and_defaults_are_left_out():
    data = {"level": 3, "lives": 3, "time_limit": 90, "scoring": {"name": "points", "right": 10}}
    rules = cs.Rules.level(3, lives=3, time_limit=90 * SECOND, scoring=cs.Points(10))
    assert (cs.Rules.from_data(data), rules.to_data(), cs.Rules().to_data()) == (rules, data, {})


def test_a_policy_may_be_only_a_name():
    data = {"scoring": "face_value", "mistake_rotation": "wandering", "time_limit": None}
    rules = cs.Rules(scoring=face_value, mistake_rotation=cs.Wandering())
    assert cs.Rules.from_data(data, policies=OWN) == rules
    assert rules.to_data(policies=OWN)["scoring"] == "face_value"
    assert cs.Rules.level(2, practice=True).to_data() == {"level": 2, "practice": True}
    with refused(ValueError, "scoring", "policies="):
        rules.to_data()
    with refused(ValueError, "points"):
        rules.to_data(policies={"points": face_value})
    with refused(TypeError, "policies"):
        cs.Rules.from_data({}, policies=[face_value])


def nested(depth):
    return {"name": "streak_bonus", "base": nested(depth - 1)} if depth else "points"


@pytest.mark.parametrize(
    ("data", "facts"),
    [
        ("level = 3", "table|str"),
        ({"live": 3}, "'live'|lives"),
        ({"level": 4}, "level|1 to 3"),
        ({"level": 2, "rotation": "upright"}, "level|rotation"),
        ({"lives": "three"}, "lives must be a whole number, not text in quotes"),
        ({"time_limit": "1:30"}, "time_limit|seconds"),
        ({"time_limit": float("inf")}, "time_limit|seconds"),
        ({"time_limit": 0}, "time_limit|above zero"),
        ({"variant": "Watch"}, "variant|'watch'"),
        ({"variant": 2}, "variant must be text in quotes, not a whole number"),
        ({"labels": [13]}, "labels|1 to 12"),
        ({"winnable": "yes"}, "winnable must be true or false, not text"),
        ({"scoring": "face"}, "scoring|'face'|streak_bonus|face_value"),
        ({"scoring": {"right": 10}}, "scoring.name|points"),
        ({"rotation": "points"}, "rotation|wandering"),
        ({"scoring": {"name": "points", "lives": 3}}, "scoring.lives|right, wrong, king"),
        ({"scoring": {"name": "face_value", "right": 3}}, "scoring.right"),
        (
            {"scoring": {"name": "speed_bonus", "base": {"name": "points", "right": 1.5}}},
            "scoring.base.right must be a whole number, not a decimal number",
        ),
        ({"scoring": nested(400)}, "16 bonuses"),
    ],
    ids=range(19),
)
def test_a_mistake_is_named_with_what_is_allowed(data, facts):
    with refused(cs.LoadError, *facts.split("|")):
        cs.Rules.from_data(data, policies=OWN)


KEYS = st.sampled_from(
    [*attrs.fields_dict(cs.Rules), "then", "level", "practice", "base", "within", "right"]
)
WORDS = st.sampled_from(["points", "speed_bonus", "wandering", "watch", ""])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, JUNK, max_size=2))
def test_any_data_gives_rules_that_play_or_a_load_error(data):
    try:
        rules = cs.Rules.from_data(data)
    except cs.LoadError:
        return
    assert cs.finish(cs.deal(61, rules)).phase is cs.Phase.WON
