"""Damaged data, and stores that fail."""

import contextlib
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import clock_solitaire as cs
from clock_solitaire import stores
from clock_solitaire.profile import Profile

from ..helpers import Flaky, refused, thorough
from .helpers import files, play, seeds

RULES = cs.Rules()


def fill(profile):
    with profile:
        play(profile.new_game(RULES, 0))
        play(profile.new_game(cs.Rules(winnable=True), 1), 30)
        play(profile.new_game(RULES, 61), 3)
        profile.settings["a"] = 1


def look_and_play(profile):
    assert len(profile.earlier) + len(profile.finished) + profile.stats.played <= 4
    with contextlib.suppress(OSError):
        profile.new_game(RULES, 81)
    assert play(profile.session).game.score == 52
    with contextlib.suppress(OSError):
        profile.save()


def test_a_file_that_is_cut_short_or_has_a_blank_page_is_reported_and_left_alone(tmp_path):
    fill(Profile(tmp_path))
    file = tmp_path / "profile.sqlite3"
    whole = file.read_bytes()
    for at in range(0, len(whole), 4096):
        for damaged in (whole[: at + 200], whole[:at] + bytes(4096) + whole[at + 4096 :]):
            file.write_bytes(damaged)
            profile = Profile(tmp_path)
            assert profile.problems
            look_and_play(profile)
            assert files(tmp_path) == {file.name: damaged}


def test_a_byte_that_is_not_utf_8_is_reported_and_left_alone(tmp_path):
    fill(Profile(tmp_path))
    file = tmp_path / "profile.sqlite3"
    file.write_bytes(file.read_bytes().replace(b'["61",null]', b'["6\xff",null]'))
    profile = Profile(tmp_path)
    assert (profile.session, len(profile.problems)) == (None, 1)
    look_and_play(profile)
    assert b'["6\xff",null]' in file.read_bytes()
    assert Profile(tmp_path).session.game.score == 52


@pytest.mark.parametrize(
    "junk", ["{junk", '["\xe9"]', *thorough("", "null", '{"new": []}', "-1.5")]
)
def test_any_damaged_entry_is_reported_and_left_alone_and_play_is_still_saved(junk):
    fill(Profile.of(source := stores.Memory(), "ann"))
    with source.open("ann") as entries:
        whole = dict(entries)
    for key in whole.keys() - ({"settings"} if "new" in junk else set()):
        with (store := stores.Memory()).open("ann") as entries:
            entries.update(whole | {key: junk})
        look_and_play(profile := Profile.of(store, "ann"))
        later = Profile.of(store, "ann")
        assert (later.session.game.score, later.stats.won) == (52, 1), key
        for seed in range(12):
            play(profile.new_game(RULES, f"more {seed}"), 2)
        profile.reset_stats()
        with store.open("ann") as entries:
            assert (entries[key], bool(profile.problems)) == (junk, True), key


def test_a_later_format_is_reported_and_never_written_to():
    with (store := stores.Memory()).open("ann") as entries:
        entries["format"] = "5"
    profile = Profile.of(store, "ann")
    with refused(OSError, "later release"):
        profile.new_game(RULES)
    with store.open("ann") as entries:
        assert (dict(entries), "later release" in profile.problems[0]) == ({"format": "5"}, True)


def test_a_game_whose_policy_has_changed_is_reported_and_kept():
    store, mine = stores.Memory(), cs.Rules(scoring=lambda attempt: 7)
    with Profile.of(store, "ann") as profile:
        play(profile.new_game(mine, 61), 2)
    for policy, fact in [
        (lambda attempt: 8, "policy has changed"),
        (lambda attempt: 1 / 0, "zero"),
    ]:
        changed = Profile.of(store, "ann", rules=cs.Rules(scoring=policy))
        assert (changed.session, fact in changed.problems[0]) == (None, True)
    assert Profile.of(store, "ann", rules=mine).session.game.score == 14


def test_a_game_whose_moves_are_missing_is_reported():
    Profile.of(store := stores.Memory(), "ann").new_game(RULES)
    with store.open("ann") as entries:
        del entries[next(key for key in entries if key.startswith("page/"))]
    assert "damaged" in Profile.of(store, "ann").problems[0]


def test_a_game_that_is_damaged_while_it_is_played_is_saved_afresh():
    profile = Profile.of(store := stores.Memory(), "ann")
    session = profile.new_game(RULES, 61)
    for cards, prefix in enumerate(["page/", "game/"], 1):
        with store.open("ann") as entries:
            entries.update({key: "junk" for key in entries if key.startswith(prefix)})
        play(session, 1)
        profile.save()
        assert Profile.of(store, "ann").session.game.score == cards


@pytest.mark.parametrize("stage", ["opening", "keeping", "answering"])
def test_a_store_that_fails_loses_and_doubles_nothing(stage):
    profile = Profile.of(store := Flaky(), "ann")
    play(profile.new_game(RULES, 0), 2)
    profile.save()
    store.fails = stage
    for step in (
        lambda: play(profile.session) and profile.save(),
        lambda: profile.new_game(RULES, 61),
        lambda: play(profile.session, 3).restart() and profile.save(),
        lambda: play(profile.session, 1) and profile.save(),
        profile.reset_stats,
    ):
        with refused(OSError, stage):
            step()
    assert (seeds(profile.earlier), seeds(profile.finished)) == (["61"], ["0"])
    store.fails = None
    profile.save()
    later = Profile.of(store, "ann")
    games = [later.session, *later.earlier, *later.finished]
    assert [each.game.score for each in games] == [1, 3, 42]
    assert [result.score for result in later.stats.results] == [42, 3]


def test_threads_can_make_the_first_save_at_once_and_nothing_else_closes_the_file(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(os, "close", None)  # Closing any handle would drop SQLite's lock.
    ready = threading.Barrier(6)

    def first_save(seed):
        profile = Profile(tmp_path / "new")
        ready.wait()
        profile.new_game(RULES, seed)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(first_save, range(6)))
    monkeypatch.undo()
    assert len(Profile(tmp_path / "new").earlier) == 5


@pytest.mark.parametrize("stage", ["opening", "keeping", "answering"])
def test_a_deal_from_a_won_ranked_round_that_is_saved_late_is_the_game_in_progress(stage):
    profile = Profile.of(store := Flaky(), "ann")
    play(profile.new_game(RULES, 61, ranked=True))
    profile.save()
    store.fails = stage
    with refused(OSError):
        profile.new_game(RULES, 81)
    store.fails = None
    play(profile.session, 1)
    profile.save()
    later = Profile.of(store, "ann")
    assert (later.session.game.seed, later.stats.played, later.stats.won) == ("81", 1, 1)


def test_a_folder_that_cannot_be_looked_into_is_named(tmp_path):
    (folder := tmp_path / "loop").symlink_to(folder)  # Unlike a permission, this stops root too.
    (problem,) = Profile(folder).problems
    assert str(folder / "profile.sqlite3") in problem


@pytest.mark.parametrize(
    ("old", "new", "fact"),
    [
        ('"variant":"classic"', '"variant":"chess"', "'chess'"),
        (r',"ranked":false,"clock":{.*?}', "", "no clock"),
    ],
)
def test_a_game_with_damaged_rules_or_no_clock_is_reported(old, new, fact):
    store = stores.Memory()
    with Profile.of(store, "ann") as profile:
        play(profile.new_game(RULES, 61), 3)
    with store.open("ann") as entries:
        (key,) = [key for key in entries if key.startswith("game/")]
        entries[key] = re.sub(old, new, entries[key])
    profile = Profile.of(store, "ann")
    assert (profile.session, [fact in each for each in profile.problems]) == (None, [True])


def test_a_restart_mends_a_game_that_lost_an_early_page_while_it_was_cached():
    with Profile.of(store := stores.Memory(), "ann") as profile:
        session = play(profile.new_game(cs.Rules(winnable=True), 61))
        for _ in range(2):
            session.next_round()
            play(session)
    with store.open("ann") as entries:
        del entries[next(key for key in entries if re.fullmatch("page/.*/1", key))]
    with Profile.of(store, "ann") as profile:
        assert "damaged" in profile.problems[0]
        profile.session.restart()
    profile = Profile.of(store, "ann")
    assert (profile.session.game.score, profile.problems) == (0, [])
