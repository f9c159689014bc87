"""The tables that are the save format, against the classes that they describe."""

import inspect
import json

import attrs
import pytest
from hypothesis import Phase, find, settings

import clock_solitaire as cs
from clock_solitaire import testing
from clock_solitaire._rules import json_fields as tables
from clock_solitaire.stats import Stats

from ..helpers import PACK, SECOND, refused, steps

RECORDS = [tables.RULES, *tables.SCORING_POLICIES.values(), *tables.ROTATION_POLICIES.values()]
EXPORTED = [getattr(cs, name) for name in cs.__all__]
POLICIES = [each for each in EXPORTED if inspect.isclass(each) and "__call__" in vars(each)]


def policies_of(rules):
    for policy in (rules.scoring, rules.rotation, rules.mistake_rotation):
        yield policy
        while policy := getattr(policy, "base", None):
            yield policy


@pytest.mark.parametrize("kind", [cs.Rules, *POLICIES])
def test_the_tables_list_every_field_of_the_rules_and_of_every_policy(kind):
    (record,) = [each for each in RECORDS if each.kind is {cs.Rules: dict}.get(kind, kind)]
    assert [name for name, _ in record.fields.values()] == list(attrs.fields_dict(kind))


@pytest.mark.parametrize("kind", POLICIES)
def test_every_policy_is_drawn_by_the_strategy_and_round_trips(kind):
    def unusual(policy):
        fields = attrs.fields(kind)
        return type(policy) is kind and all(getattr(policy, f.name) != f.default for f in fields)

    search = settings(max_examples=1000, phases=[Phase.generate])
    rules = find(testing.rules(), lambda r: any(map(unusual, policies_of(r))), settings=search)
    game = steps(cs.deal(61, rules), 9)
    assert cs.loads(cs.dumps(game)) == game


WON = cs.finish(cs.deal(61))
NEW_THINGS = [
    cs.deal(61, cs.Rules(mistake_rotation=cs.RandomStart())),
    cs.deal(61, cs.Rules(lives=3)),
    cs.deal(61, cs.Rules(time_limit=SECOND)),
    cs.deal(61, cs.Rules(name="Mine")),
    cs.resign(cs.deal(61)),
    cs.adjust(WON, 0),
    cs.next_round(WON, deck=PACK),
]


@pytest.mark.parametrize("game", [WON, *NEW_THINGS])
def test_every_save_is_written_in_the_latest_format(game):
    text = cs.dumps(game)
    assert (json.loads(text)["format"], cs.loads(text)) == (5, game)


def test_a_save_cannot_run_past_its_time_limit():
    data = json.loads(cs.dumps(cs.tick(cs.deal(61, cs.Rules(time_limit=SECOND)), SECOND)))
    data["result"]["elapsed_us"] += 1
    with refused(cs.LoadError, "time cannot pass"):
        cs.loads(json.dumps(data))


def test_a_users_mistake_policy_must_be_passed_to_loads():
    game = cs.deal(61, cs.Rules(mistake_rotation=lambda turn, dice: 1))
    assert cs.loads(cs.dumps(game), rules=game.rules) == game
    with refused(cs.LoadError, "rules.mistake_rotation", "rules="):
        cs.loads(cs.dumps(game))
    with refused(cs.LoadError, "lives"):
        cs.loads(cs.dumps(WON), rules=cs.Rules(lives=3))


def test_the_name_of_a_high_score_table_never_changes():
    game = cs.finish(cs.deal(61, cs.Rules(scoring=cs.Points(2))))
    assert Stats().record(game).results[0].table == "level 1, classic, scoring 4f598faf"
