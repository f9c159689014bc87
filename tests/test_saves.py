import itertools
import json
import sys
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import testing

from .helpers import DATA, PACK, SECOND, misplace, raises, steps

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
    assert cs.dumps(game) == path.read_text().strip()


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
    message = f"rules.{where} is a policy of your own: pass the same rules as rules="
    with raises(cs.LoadError, message):
        cs.loads(cs.dumps(game))


def test_the_rules_passed_must_be_the_saved_ones():
    assert cs.loads(SAVE, rules=cs.Rules.level(3)) == GAME
    with raises(cs.LoadError, "the game was saved with labels [12], but rules= has [3, 6, 9, 12]"):
        cs.loads(SAVE, rules=cs.Rules.level(3, practice=True))
    save = cs.dumps(steps(cs.deal("a", cs.Rules(scoring=double)), 2))
    with raises(cs.LoadError, "...result.score: the save was altered, or a policy has changed"):
        cs.loads(save, rules=cs.Rules(scoring=lambda _: 3))
    with raises(cs.LoadError, "the save cannot be replayed, at move 2: ZeroDivisionError(...)"):
        cs.loads(save, rules=cs.Rules(scoring=lambda _: 1 // 0))


def test_a_save_that_is_cut_off_anywhere_is_refused():
    for length in range(len(SAVE)):
        with raises(cs.LoadError, "the save is not valid JSON, and may be cut off: ..."):
            cs.loads(SAVE[:length])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "the save must be an object, not a list"),
        ("{}", "the save has no 'format' field, so this library did not write it"),
        ('{"format": 3}', "the save has format 3, but this release reads only formats 1 to 2"),
        ('{"format": "1"}', 'the save has format "1", but...'),
        ('{"format": true}', "the save has format true, but..."),
        ('{"format": [1]}', "the save has format a list, but..."),
        ('{"format": NaN}', "...: NaN is not a number"),
        ('{"format": 1, "format": 1}', "...: an object has the same field twice"),
        (b"\xff\xff\xff", "the save is not valid JSON..."),
        ("\ud800", "the save is not valid JSON..."),
    ],
    ids=itertools.count(),
)
def test_what_is_not_a_save_is_refused(text, message):
    with raises(cs.LoadError, message):
        cs.loads(text)


def test_deep_nesting_is_refused():
    for depth in (10**5, 10**6):
        with raises(cs.LoadError, "the save is nested too deeply..."):
            cs.loads("[" * depth)
    scoring = {"name": "custom"}
    for _ in range(200):
        scoring = {"name": "streak_bonus", "base": scoring, "every": 1, "bonus": 1}
    with raises(cs.LoadError, "at most 16 bonuses may wrap one another"):
        cs.loads(altered(["rules", "scoring"], scoring))


def test_a_huge_number_is_refused_even_if_python_would_read_it():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        with raises(cs.LoadError, "...: a number has over 4300 digits"):
            cs.loads("9" * 4301)
        with raises(cs.LoadError, "the save must be an object, not a whole number"):
            cs.loads("9" * 4300)
    finally:
        sys.set_int_max_str_digits(limit)


AT = "the save cannot be replayed, at"
TIME = "must be zero or more microseconds, and fit in a timedelta"
SPEED = {"name": "speed_bonus", "base": {"name": "custom", "x": 1}, "within_us": -1, "bonus": 1}
POINTS = json.loads(SAVE)["rules"]["scoring"]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["seed"], GONE, "the save has no 'seed' field"),
        (["x" * 50], 1, f"the save has an unknown field, '{'x' * 40}'"),
        (["seed"], 61, "seed must be text, not a whole number"),
        (["seed"], "", f"{AT} the deal: a seed must have 1 to 256 characters, not 0"),
        (["seed"], "other", f"{AT} move 3: cannot reveal a card..."),
        (["deck"], "AS", "deck must be a list, not text"),
        (["deck"], [["A", "S"]], "a card in deck must be text, not a list"),
        (["deck"], [], f"{AT} the deal: a deck is 52 different cards, not 0..."),
        (["rules"], None, "rules must be an object, not null"),
        (["rules", "labels"], {}, "rules.labels must be a list, not an object"),
        (["rules", "labels"], [True], "the saved rules are not valid: ...must be an int, not bool"),
        (["rules", "variant"], 1.5, "rules.variant must be text, not a decimal number"),
        (["rules", "winnable"], 0, "the saved rules are not valid: winnable must be a bool..."),
        (["rules", "scoring"], [], "rules.scoring must be an object, not a list"),
        (["rules", "scoring", "name"], [], "rules.scoring.name must be text, not a list"),
        (["rules", "scoring", "king"], GONE, "rules.scoring has no 'king' field"),
        (["rules", "scoring", "right"], 10**99, "the saved rules are not valid: right must be..."),
        (["rules", "scoring"], SPEED, "rules.scoring.base has an unknown field, 'x'"),
        (["rules", "scoring"], SPEED | {"base": POINTS}, f"rules.scoring.within_us {TIME}"),
        (["rules", "rotation"], POINTS, "rules.rotation.name must be one of..."),
        (
            ["rules", "rotation", "name"],
            "os.system" + "x" * 40,
            "rules.rotation.name must be one of ['upright', 'random_start', 'wandering', "
            f"'custom'], not 'os.system{'x' * 31}'",
        ),
        (["moves"], {}, "moves must be a list, not an object"),
        (
            ["moves", 0],
            [0, "undo"],
            f"{AT} move 1: a move must be a list of its time and one of "
            "['reveal', 'place', 'choose', 'rotate', 'next_round']",
        ),
        (["moves", 0], [0, []], f"{AT} move 1: a move must be a list..."),
        (["moves", 0], [0, "next_round"], f"{AT} move 1: cannot start the next round..."),
        (["moves", 0], [0, "place"], f"{AT} move 1: place takes the arguments ['position']"),
        (["moves", 0], [0, "rotate", 0], f"{AT} move 1: steps must be one of [-11, ..., 11]"),
        (["moves", 1, 2], True, f"{AT} move 2: position must be a whole number, not true or false"),
        (["moves", 1, 2], 13, f"{AT} move 2: position must be one of [0, ..., 12]"),
        (["moves", 1, 0], 0, f"{AT} move 2: time cannot run backwards"),
        (["moves", 0, 0], 1e6, f"{AT} move 1: its time must be a whole number, not a decimal..."),
        (["moves", 0, 0], -1, f"{AT} move 1: its time {TIME}"),
        (["moves", 3], GONE, "the moves do not lead to the saved result.score..."),
        (["result"], 1, "result must be an object, not a whole number"),
        (["result", "card"], GONE, "result has no 'card' field"),
        (["result", "elapsed_us"], 10**9 * 86_400 * 10**6, f"result.elapsed_us {TIME}"),
        (["result", "elapsed_us"], 10**30, f"result.elapsed_us {TIME}"),
        (["result", "elapsed_us"], 0, f"{AT} the final time: time cannot run backwards"),
        (["result", "round"], True, "the moves do not lead to the saved result.round..."),
    ],
)
def test_a_damaged_field_is_named(path, value, message):
    with raises(cs.LoadError, message) as refusal:
        cs.loads(altered(path, value))
    assert "secret" not in str(refusal.value)


def test_damage_that_no_move_has_shown_yet_is_refused():
    save = cs.dumps(cs.deal("caf\xe9", deck=PACK))
    for path, value in [("seed", "cafe\u0301"), ("deck", list(map(str, PACK[::-1])))]:
        with raises(cs.LoadError, "the moves do not lead to the saved result.digest..."):
            cs.loads(altered([path], value, save))


def test_a_changed_policy_is_noticed_even_if_the_total_is_the_same():
    save = cs.dumps(cs.finish(cs.deal(61, cs.Rules(scoring=lambda _: 1))))
    with raises(cs.LoadError, "the moves do not lead to the saved result.digest..."):
        cs.loads(save, rules=cs.Rules(scoring=lambda attempt: 2 * attempt.card.suit.is_red))


def test_time_cannot_be_added_after_the_end():
    save = cs.dumps(cs.finish(cs.deal("a", deck=PACK)))
    with raises(cs.LoadError, f"{AT} the final time: time cannot pass after the round has ended"):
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
        with raises(cs.LoadError, f"the save is over max_size, which is {size - 1} bytes"):
            cs.loads(form, max_size=size - 1)
    with raises(cs.LoadError, "the save is over max_size, which is 16,777,216 bytes"):
        cs.loads(SAVE + " " * 2**24)


def test_the_callers_own_mistakes_are_not_load_errors():
    with raises(TypeError, "the save must be text or bytes, not dict"):
        cs.loads(json.loads(SAVE))
    with raises(TypeError, "rules must be a Rules, not int"):
        cs.loads(SAVE, rules=3)
    with raises(ValueError, "max_size must be at least 0, not -1"):
        cs.loads(SAVE, max_size=-1)


@pytest.mark.parametrize("item", ["[]", "{}", "[[[]]]", "0"])
def test_dense_junk_is_refused_before_it_is_parsed(item, monkeypatch):
    junk = SAVE.replace('"moves":[', '"moves":[' + f"{item}," * (15_000_000 // (len(item) + 1)))
    monkeypatch.setattr(json, "loads", None)
    for form in (junk, junk.encode()):
        with raises(cs.LoadError, "...too many items..."):
            cs.loads(form)


def test_more_moves_than_events_are_refused_before_any_is_replayed():
    asked = []
    rules = cs.Rules(rotation=lambda turn, dice: asked.append(turn) or 0)
    save = altered(["moves"], [[0, "rotate", 1]] * 99, cs.dumps(cs.deal("a", rules)))
    with raises(cs.LoadError, "...result.event_count..."):
        cs.loads(save, rules=rules)
    assert len(asked) == 1


def test_running_out_of_memory_is_a_load_error():
    def greedy(attempt):
        raise MemoryError

    with raises(cs.LoadError, "...more memory..."):
        cs.loads(
            cs.dumps(steps(cs.deal("a", cs.Rules(scoring=double)), 2)),
            rules=cs.Rules(scoring=greedy),
        )
