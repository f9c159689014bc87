import itertools
import json
import sys
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing, web
from clock_solitaire.session import Session

from ..helpers import DATA, PACK, SECOND, in_latest_format, misplace, refused, steps

GAME = cs.tick(misplace(steps(cs.tick(cs.deal("secret ♠", cs.Rules.level(3)), SECOND), 3)), SECOND)
SAVE = cs.dumps(GAME)
GONE = object()

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def altered(path, value, save=SAVE):
    data = holder = json.loads(save)
    *keys, last = path
    for key in keys:
        holder = holder[key]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(data)


def double(attempt):
    return 2 if attempt.correct else -1


@given(testing.games())
def test_any_game_round_trips(game):
    loaded = cs.loads(cs.dumps(game))
    assert loaded == game
    assert cs.history(loaded) == cs.history(game)
    assert cs.dumps(loaded) == cs.dumps(game)


@pytest.mark.thorough
@pytest.mark.parametrize("variant", cs.Variant)
def test_every_point_of_two_rounds_round_trips_and_undoes(variant):
    game = cs.deal("a", cs.Rules.level(3, variant=variant), deck=cs.shuffled(61))
    while game.round == 1 or not game.phase.ended:
        before = cs.tick(game, timedelta(microseconds=1_000_003))
        game = cs.next_round(before) if game.phase.ended else cs.step(before)
        loaded = cs.loads(cs.dumps(game))
        assert (loaded, cs.undo(loaded)) == (game, before)


def test_time_is_exact_however_large():
    game = cs.tick(
        cs.reveal(cs.tick(cs.deal("a"), timedelta.max - timedelta.resolution)), timedelta.resolution
    )
    assert cs.loads(cs.dumps(game)) == game


def test_the_deepest_bonuses_and_widest_turns_round_trip():
    scoring = cs.Points()
    for _ in range(16):
        scoring = cs.SpeedBonus(scoring)
    game = cs.rotate(cs.rotate(cs.deal("a", cs.Rules(scoring=scoring)), 11), -11)
    assert cs.loads(cs.dumps(game)) == game


def test_a_restart_after_loading_deals_the_same_cards():
    loaded = cs.loads(SAVE)
    assert cs.deal(loaded.seed, loaded.rules) == cs.history(GAME)[0]


def test_a_large_int_seed_travels_as_text():
    assert json.loads(cs.dumps(cs.deal(2**70)))["seed"] == str(2**70)


@pytest.mark.parametrize("path", sorted((DATA / "saves").glob("*")), ids=lambda path: path.name)
def test_saves_of_every_format_load_for_good(path):
    """Never edit these files: users hold saves like them."""
    rules = cs.Rules(scoring=cs.StreakBonus(double)) if "custom" in path.name else None
    saved = json.loads(path.read_bytes())
    game = cs.loads(path.read_bytes(), rules=rules)
    assert (game.score, game.round) == (saved["result"]["score"], saved["result"]["round"])
    assert cs.dumps(game) == in_latest_format(path.read_text().strip())


def test_a_deal_of_the_day_in_format_5_keeps_its_day_apart_from_the_apps_notes():
    """Never edit this file: users hold saves like it."""
    text = (DATA / "session-format-5.json").read_text().strip()
    now = json.loads(text)["session"]["clock"]["at_us"] // 10**6
    session, games = Session.loads(text, clock=lambda: now), web.Games(clock=lambda: now)
    assert (json.loads(text)["format"], cs.loads(text).score) == (5, 2)
    assert (session.notes, session.dumps(running=True)) == ({"daily": "my own"}, text)
    assert games.handle({"type": "look", "game": games.add(session)})["day"] == "2027-01-15"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_touched_loads(encoding):
    text = json.dumps(json.loads(SAVE), indent=4, sort_keys=True, ensure_ascii=False)
    text = text.replace("\n", "\r\n") + "\r\n"
    assert cs.loads(text.encode(encoding)) == cs.loads("\ufeff" + text) == GAME


class Subclass(cs.Points):
    pass


@pytest.mark.parametrize(
    ("rules", "where"),
    [
        (cs.Rules(scoring=double), "scoring"),
        (cs.Rules(scoring=Subclass()), "scoring"),
        (cs.Rules(scoring=cs.SpeedBonus(double)), "scoring.base"),
        (cs.Rules(rotation=lambda turn, dice: dice.below(3)), "rotation"),
    ],
)
def test_a_users_policy_must_be_passed_to_loads(rules, where):
    game = steps(cs.deal("a", rules), 9)
    assert cs.loads(cs.dumps(game), rules=rules) == game
    with refused(cs.LoadError, f"rules.{where} ", "rules="):
        cs.loads(cs.dumps(game))


def test_the_rules_passed_must_be_the_saved_ones():
    assert cs.loads(SAVE, rules=cs.Rules.level(3)) == GAME
    with refused(cs.LoadError, "labels", "[12]", "[3, 6, 9, 12]"):
        cs.loads(SAVE, rules=cs.Rules.level(3, practice=True))
    save = cs.dumps(steps(cs.deal("a", cs.Rules(scoring=double)), 2))
    with refused(cs.LoadError, "result.score"):
        cs.loads(save, rules=cs.Rules(scoring=lambda _: 3))
    with refused(cs.LoadError, "move 2", "ZeroDivisionError"):
        cs.loads(save, rules=cs.Rules(scoring=lambda _: 1 // 0))


def test_a_save_that_is_cut_off_anywhere_is_refused():
    for length in range(len(SAVE)):
        with refused(cs.LoadError, "JSON", "cut off"):
            cs.loads(SAVE[:length])


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("[]", "save|list"),
        ("{}", "'format'"),
        ('{"format": 6}', "format 6|1 to 5"),
        ('{"format": "1"}', 'format "1"'),
        ('{"format": true}', "format true"),
        ('{"format": [1]}', "format a list"),
        ('{"format": NaN}', "NaN"),
        ('{"format": 1, "format": 1}', "twice"),
        (b"\xff\xff\xff", "JSON"),
        ("\ud800", "JSON"),
    ],
    ids=itertools.count(),
)
def test_what_is_not_a_save_is_refused(text, facts):
    with refused(cs.LoadError, *facts.split("|")):
        cs.loads(text)


def test_deep_nesting_is_refused():
    for depth in (10**5, 10**6):
        with refused(cs.LoadError, "nested"):
            cs.loads("[" * depth)
    scoring = {"name": "custom"}
    for _ in range(200):
        scoring = {"name": "streak_bonus", "base": scoring, "every": 1, "bonus": 1}
    with refused(cs.LoadError, "16 bonuses"):
        cs.loads(altered(["rules", "scoring"], scoring))


def test_a_huge_number_is_refused_even_if_python_would_read_it():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        with refused(cs.LoadError, "4300 digits"):
            cs.loads("9" * 4301)
        with refused(cs.LoadError, "save", "whole number"):
            cs.loads("9" * 4300)
    finally:
        sys.set_int_max_str_digits(limit)


SPEED = {"name": "speed_bonus", "base": {"name": "custom", "x": 1}, "within_us": -1, "bonus": 1}
POINTS = json.loads(SAVE)["rules"]["scoring"]


@pytest.mark.parametrize(
    ("path", "value", "facts"),
    [
        (["seed"], GONE, "'seed'"),
        (["x" * 50], 1, f"unknown|'{'x' * 40}'"),
        (["seed"], 61, "seed|whole number"),
        (["seed"], "", "the deal|seed"),
        (["seed"], "other", "move 3|reveal"),
        (["deck"], "AS", "deck|text"),
        (["deck"], [["A", "S"]], "card in deck|list"),
        (["deck"], [], "the deal|52"),
        (["rules"], None, "rules|null"),
        (["rules", "labels"], {}, "rules.labels|object"),
        (["rules", "labels"], [True], "rules|labels|bool"),
        (["rules", "variant"], 1.5, "rules.variant|decimal number"),
        (["rules", "winnable"], 0, "rules|winnable"),
        (["rules", "scoring"], [], "rules.scoring|list"),
        (["rules", "scoring", "name"], [], "rules.scoring.name|list"),
        (["rules", "scoring", "king"], GONE, "rules.scoring|'king'"),
        (["rules", "scoring", "right"], 10**99, "rules|right"),
        (["rules", "scoring"], SPEED, "rules.scoring.base|'x'"),
        (["rules", "scoring"], SPEED | {"base": POINTS}, "rules.scoring.within_us"),
        (["rules", "rotation"], POINTS, "rules.rotation.name"),
        (
            ["rules", "rotation", "name"],
            "os.system" + "x" * 40,
            f"rules.rotation.name|'wandering'|'os.system{'x' * 31}'",
        ),
        (["moves"], {}, "moves|object"),
        (
            ["moves", 0],
            [0, "undo"],
            "move 1|'next_round'",
        ),
        (["moves", 0], [0, []], "move 1|a list"),
        (["moves", 0], [0, "next_round"], "move 1|next round"),
        (["moves", 0], [0, "place"], "move 1|'position'"),
        (["moves", 0], [0, "rotate", 0], "move 1|steps"),
        (["moves", 1, 2], True, "move 2|position|true or false"),
        (["moves", 1, 2], 13, "move 2|position|12]"),
        (["moves", 1, 0], 0, "move 2|backwards"),
        (["moves", 0, 0], 1e6, "move 1|time|decimal"),
        (["moves", 0, 0], -1, "move 1|time|zero or more"),
        (["moves", 3], GONE, "result.score"),
        (["result"], 1, "result|whole number"),
        (["result", "card"], GONE, "result|'card'"),
        (["result", "elapsed_us"], 10**9 * 86_400 * 10**6, "result.elapsed_us"),
        (["result", "elapsed_us"], 10**30, "result.elapsed_us"),
        (["result", "elapsed_us"], 0, "final time|backwards"),
        (["result", "round"], True, "result.round"),
    ],
)
def test_a_damaged_field_is_named(path, value, facts):
    with refused(cs.LoadError, *facts.split("|")) as refusal:
        cs.loads(altered(path, value))
    assert "secret" not in str(refusal.value)


def test_damage_that_no_move_has_shown_yet_is_refused():
    save = cs.dumps(cs.deal("caf\xe9", deck=PACK))
    for path, value in [("seed", "cafe\u0301"), ("deck", list(map(str, PACK[::-1])))]:
        with refused(cs.LoadError, "result.digest"):
            cs.loads(altered([path], value, save))


def test_a_changed_policy_is_noticed_even_if_the_total_is_the_same():
    save = cs.dumps(cs.finish(cs.deal(61, cs.Rules(scoring=lambda _: 1))))
    with refused(cs.LoadError, "result.digest"):
        cs.loads(save, rules=cs.Rules(scoring=lambda attempt: 2 * attempt.card.suit.is_red))


def test_time_cannot_be_added_after_the_end():
    save = cs.dumps(cs.finish(cs.deal("a", deck=PACK)))
    with refused(cs.LoadError, "final time", "ended"):
        cs.loads(altered(["result", "elapsed_us"], 1, save))


def paths(data):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in items:
        yield [key]
        if isinstance(value, dict | list):
            yield from ([key, *rest] for rest in paths(value))


@pytest.mark.parametrize("path", list(paths(json.loads(SAVE))), ids=str)
@given(value=json_values | st.just(GONE))
def test_any_damage_gives_a_reachable_game_or_a_load_error(path, value):
    text = altered(path, value)
    try:
        game = cs.loads(text)
    except cs.LoadError:
        return
    assert json.loads(cs.dumps(game))["result"] == json.loads(text)["result"]


def test_max_size_counts_bytes():
    text = json.dumps(json.loads(SAVE), ensure_ascii=False)
    size = len(text.encode())
    for form in (text, text.encode()):
        assert cs.loads(form, max_size=size) == GAME
        with refused(cs.LoadError, "max_size", f"{size - 1}"):
            cs.loads(form, max_size=size - 1)
    with refused(cs.LoadError, "max_size", "16,777,216"):
        cs.loads(SAVE + " " * 2**24)


def test_the_callers_own_mistakes_are_not_load_errors():
    with refused(TypeError, "save", "dict"):
        cs.loads(json.loads(SAVE))
    with refused(TypeError, "rules", "int"):
        cs.loads(SAVE, rules=3)
    with refused(ValueError, "max_size", "-1"):
        cs.loads(SAVE, max_size=-1)


@pytest.mark.parametrize("item", ["[]", "{}", "[[[]]]", "0"])
def test_dense_junk_is_refused_before_it_is_parsed(item, monkeypatch):
    junk = SAVE.replace('"moves":[', '"moves":[' + f"{item}," * (15_000_000 // (len(item) + 1)))
    monkeypatch.setattr(json, "loads", None)
    for form in (junk, junk.encode()):
        with refused(cs.LoadError, "too many items"):
            cs.loads(form)


def test_more_moves_than_events_are_refused_before_any_is_replayed():
    asked = []
    rules = cs.Rules(rotation=lambda turn, dice: asked.append(turn) or 0)
    save = altered(["moves"], [[0, "rotate", 1]] * 99, cs.dumps(cs.deal("a", rules)))
    with refused(cs.LoadError, "result.event_count"):
        cs.loads(save, rules=rules)
    assert len(asked) == 1


def test_running_out_of_memory_is_a_load_error():
    def greedy(attempt):
        raise MemoryError

    with refused(cs.LoadError, "memory"):
        cs.loads(
            cs.dumps(steps(cs.deal("a", cs.Rules(scoring=double)), 2)),
            rules=cs.Rules(scoring=greedy),
        )
