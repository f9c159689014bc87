"""to_data and from_data, and the JSON Schemas."""

import json
from importlib import resources

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from ..helpers import DATA, PACK, SECOND, misplace, refused, steps

jsonschema = pytest.importorskip("jsonschema")


def validator(name):
    schema = json.loads((resources.files(cs) / "schemas" / f"{name}.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


SAVE, VIEW, EVENT, MOVE = map(validator, ["save", "view", "event", "move"])


def one_of_each_event():
    game = misplace(cs.reveal(cs.deal(61, cs.Rules.level(3, variant="watch"))))
    while game.phase is not cs.Phase.LOST:
        game = cs.finish(cs.next_round(game) if game.phase.ended else game)
    return {type(event): event for event in cs.adjust(game, 1).events}


@settings(max_examples=settings().max_examples // 2)
@given(testing.games(), testing.moves())
def test_real_output_fits_the_schemas_and_reads_back(game, move):
    SAVE.validate(json.loads(cs.dumps(game)))
    events = [(EVENT, event) for event in game.events[-4:]]
    for schema, item in [(VIEW, cs.view(game)), (MOVE, move), *events]:
        data = cs.to_data(item)
        assert json.loads(json.dumps(data)) == data
        schema.validate(data)
        assert cs.from_data(data) == cs.from_data(data | {"from_a_later_release": []}) == item


@pytest.mark.parametrize("path", sorted((DATA / "saves").glob("*")), ids=lambda path: path.name)
def test_golden_saves_fit_the_schema(path):
    assert SAVE.is_valid(json.loads(path.read_text()))


@pytest.mark.parametrize("number", [2, 3, 5])
def test_a_saved_session_fits_the_schema(number):
    SAVE.validate(json.loads((DATA / f"session-format-{number}.json").read_text()))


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
        "mistakes": 0,
        "lives": None,
        "time_left_us": None,
        "second_chance": False,
        "loss": None,
        "over": False,
        "placed": 1,
        "cards": 52,
    }


def test_a_game_is_never_sent():
    with refused(TypeError, "view(game)"):
        cs.to_data(cs.deal("a"))
    with refused(TypeError, "item", "dict"):
        cs.to_data(cs.peek(cs.deal("a")))


P = cs.Position(4)
MOVES = [cs.Reveal(), cs.Place(P), cs.Choose(P, -1), cs.NextRound(PACK), cs.Rotate(-30)]
MOVES += [cs.Adjust(2), cs.Resign(), cs.Tick(SECOND)]
ITEMS = [cs.view(steps(cs.deal(61), 3)), *one_of_each_event().values(), *MOVES]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.just({1}),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("item", ITEMS, ids=lambda item: type(item).__name__)
def test_every_field_travels(item):
    data = cs.to_data(item)
    assert {key.removesuffix("_us") for key in data} >= attrs.fields_dict(type(item)).keys()
    assert cs.from_data(data) == item


def test_the_move_schema_covers_every_move():
    assert set(map(type, MOVES)) == set(cs.Move.__args__)
    for data in map(cs.to_data, MOVES):
        MOVE.validate(data)
        assert not any(MOVE.is_valid(data | {key: 0.5}) for key in data)


def test_the_save_schema_keeps_new_things_out_of_format_1():
    for game in (cs.resign(cs.deal(61)), cs.deal(61, cs.Rules(lives=1))):
        assert not SAVE.is_valid(json.loads(cs.dumps(game)) | {"format": 1})


def test_a_field_with_a_default_may_be_left_out():
    assert cs.from_data({"type": "choose", "position": 4}) == cs.Choose(P)
    assert cs.from_data({"type": "next_round"}) == cs.NextRound()
    old = {"type": "lost", "round": 1, "score": 4, "face_down": 48, "elapsed_us": 0, "points": 0}
    assert cs.from_data(old).loss is cs.Loss.BLOCKED


VIEW_DATA = cs.to_data(ITEMS[0])


@pytest.mark.parametrize(
    ("data", "fact"),
    [
        ('{"type": "reveal"}', "must be an object"),
        (set(), "must be an object"),
        ({}, "type"),
        ({"type": "game"}, "'game'"),
        ({"type": "place"}, "'position'"),
        ({"type": "place", "position": True}, "place.position"),
        ({"type": "place", "position": 13}, "place.position"),
        ({"type": "tick", "duration_us": -1}, "tick.duration_us"),
        ({"type": "next_round", "deck": ["AS"]}, "52"),
        ({"type": "next_round", "deck": ["AS"] * 53}, "52"),
        (VIEW_DATA | {"card": "XX"}, "view.card"),
        (VIEW_DATA | {"card": None}, "view.card"),
        (VIEW_DATA | {"round": 0}, "view.round"),
        (VIEW_DATA | {"phase": "choose"}, "classic"),
        (VIEW_DATA | {"piles": VIEW_DATA["piles"][::-1]}, "view.piles"),
    ],
)
def test_bad_data_is_named(data, fact):
    with refused(cs.LoadError, fact):
        cs.from_data(data)


@settings(max_examples=settings().max_examples * 6)
@given(st.sampled_from(ITEMS), ANYTHING, st.data())
def test_any_damage_gives_a_value_or_a_load_error(item, junk, data):
    damaged = cs.to_data(item)
    damaged[data.draw(st.sampled_from(list(damaged)))] = junk
    try:
        read = cs.from_data(damaged)
    except cs.LoadError:
        return
    assert cs.from_data(cs.to_data(read)) == read
