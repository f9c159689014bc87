"""to_data, and the JSON Schemas."""

import json
from importlib import resources

import pytest
from hypothesis import given, settings

import clock_solitaire as cs
from clock_solitaire import testing

from .helpers import DATA, SECOND, misplace, raises, steps

jsonschema = pytest.importorskip("jsonschema")


def validator(name):
    schema = json.loads((resources.files(cs) / "schemas" / f"{name}.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


SAVE, VIEW, EVENT = map(validator, ["save", "view", "event"])


def one_of_each_event():
    game = misplace(cs.reveal(cs.deal(61, cs.Rules.level(3, variant="watch"))))
    while game.phase is not cs.Phase.LOST:
        game = cs.finish(cs.next_round(game) if game.phase.ended else game)
    return {type(event): event for event in game.events}


@settings(max_examples=25)
@given(testing.games())
def test_real_output_fits_the_schemas(game):
    SAVE.validate(json.loads(cs.dumps(game)))
    for schema, item in [(VIEW, cs.view(game)), *((EVENT, event) for event in game.events[-4:])]:
        data = cs.to_data(item)
        assert json.loads(json.dumps(data)) == data
        schema.validate(data)


@pytest.mark.parametrize("path", sorted((DATA / "saves").glob("*")), ids=lambda path: path.name)
def test_golden_saves_fit_the_schema(path):
    assert SAVE.is_valid(json.loads(path.read_text()))


def test_the_schemas_require_every_field_and_check_its_type():
    events, game = one_of_each_event(), cs.deal("a")
    assert set(events) == set(cs.Event.__args__)
    samples = [(EVENT, cs.to_data(event)) for event in events.values()]
    samples += [(VIEW, cs.to_data(cs.view(game))), (SAVE, json.loads(cs.dumps(game)))]
    for schema, data in samples:
        schema.validate(data)
        for key in data:
            assert not schema.is_valid({k: v for k, v in data.items() if k != key})
            assert not schema.is_valid(data | {key: 0.5})


def test_a_view_travels_as_plain_values():
    data = cs.to_data(cs.view(steps(cs.tick(cs.rotate(cs.deal(61), 2), SECOND), 3)))
    assert data.pop("piles")[1:3] == [
        {"position": 1, "label": None, "face_down": 3, "face_up": ["JD"]},
        {"position": 2, "label": 12, "face_down": 4, "face_up": []},
    ]
    assert data == {
        "type": "view",
        "phase": "place",
        "card": str(cs.shuffled(61)[49]),
        "twelve": 2,
        "score": 1,
        "round": 1,
        "elapsed_us": 1_000_000,
        "active": 1,
        "kings": 0,
        "variant": "classic",
        "event_count": 5,
    }


def test_a_game_is_never_sent():
    with raises(TypeError, "a Game holds the face-down cards: send to_data(view(game)) instead"):
        cs.to_data(cs.deal("a"))
    with raises(TypeError, "the item must be a View or an event, not dict"):
        cs.to_data(cs.peek(cs.deal("a")))
