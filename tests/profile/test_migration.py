"""Folders that earlier releases really wrote."""

import contextlib
import json
import shutil
import sqlite3

import pytest

import clock_solitaire as cs
from clock_solitaire.profile import Profile

from ..helpers import DATA, in_latest_format, refused
from .go_on import MINE, go_on
from .helpers import change, files, play, seeds

RULES = cs.Rules()


@pytest.mark.parametrize("name", ["desktop-1.0", "profile-format-1"])
def test_folders_of_every_release_open_whole(tmp_path, name):
    """Never edit these files: users hold folders like them."""
    shutil.copytree(DATA / name, tmp_path, dirs_exist_ok=True)
    old = {name: data for name, data in files(tmp_path).items() if name.endswith(".json")}
    for score in (3, 4):
        with Profile(tmp_path) as profile:
            session = profile.resume(profile.session)
            assert (session.game.score, session.assisted, profile.problems) == (score, True, [])
            assert session.game.rules == cs.Rules.level(2, variant="watch")
            assert profile.settings == {
                "level": 2,
                "practice": False,
                "variant": "watch",
                "winnable": False,
            }
            assert (profile.stats.played, profile.stats.won) == (1, 1)
            play(session, 1)
    assert old.items() <= files(tmp_path).items()


@pytest.mark.parametrize("name", ["game.json", "stats.json", "settings.json"])
@pytest.mark.parametrize(
    "content", ["{", "[]", "[" * 100_000, '{"format": 9, "format": 9}'], ids=range(4)
)
def test_an_old_file_that_cannot_be_read_is_reported_and_left_alone(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    profile = Profile(tmp_path)
    profile.new_game(RULES)
    assert [problem.split()[0] for problem in profile.problems] == [name]
    assert (tmp_path / name).read_text() == content


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(DATA / "profile-two-windows", tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("first_without_its_policy", [False, True])
def test_a_folder_from_1_1_opens_whole_and_goes_on_to_the_same_statistics(
    old, first_without_its_policy
):
    if first_without_its_policy:
        with Profile(old) as profile:
            profile.settings["x"] = 1
            profile.save()
            del profile.settings["x"]
    expected = json.loads(in_latest_format((DATA / "profile-two-windows.json").read_text()))
    # Release 1.1 kept each result where it was first recorded. Now it goes where it was finished.
    expected["after"] = [expected["after"][at] for at in (0, 1, 6, 5, 4, 3, 2)]
    expected["after"][1]["right"] = 104  # It also stopped counting a win's placements after help.
    assert go_on(old) == expected


def test_an_old_folder_is_not_changed_by_looking(old):
    before = files(old)
    with Profile(old, rules=MINE) as profile:
        assert (len(profile.earlier), profile.stats.results[0].at) == (8, None)
    assert files(old) == before


def test_a_migration_that_fails_leaves_the_file_as_it_was(old):
    change(
        old,
        "CREATE TABLE clock_solitaire "
        "(player, key, value CHECK (key != 'results'), changed, PRIMARY KEY (player, key))",
    )
    before, profile = files(old), Profile(old, rules=MINE)
    with refused(OSError, "left as it is"):
        profile.new_game(RULES, "new")
    assert files(old) == before
    change(old, "DROP TABLE clock_solitaire")
    profile.save()
    assert seeds([Profile(old).session, Profile(old).earlier[0]]) == ["new", "61"]


def test_damaged_rows_of_an_old_folder_are_carried_over_and_still_reported(old):
    for table, column in [("games", "save"), ("stats", "text"), ("settings", "value")]:
        last = f"(SELECT max(rowid) FROM {table})"
        change(old, f"UPDATE {table} SET {column} = ? WHERE rowid = {last}", "{junk")
    with Profile(old, rules=MINE) as profile:
        play(profile.new_game(RULES, 0))
    later = Profile(old, rules=MINE)
    assert (later.stats.played > 0, later.settings["level"]) == (True, 3)
    assert sorted(each.split(" cannot")[0] for each in later.problems) == [
        "a saved game",
        "a setting",
        "the statistics",
    ]
    with contextlib.closing(sqlite3.connect(old / "profile.sqlite3")) as db:
        assert (
            len(db.execute("SELECT 1 FROM clock_solitaire WHERE value LIKE '%{junk'").fetchall())
            == 3
        )


def test_a_deck_that_was_played_before_the_migration_has_been_seen(old):
    with Profile(old) as profile:
        play(profile.new_game(cs.Rules.level(2), 0))
    assert profile.stats.results[-1].assisted


def test_a_game_that_an_earlier_release_never_counted_is_counted_before_it_makes_room(old):
    change(old, "DELETE FROM stats")
    profile = Profile(old, rules=MINE)
    begun = {each.game.seed for each in profile.earlier if cs.attempts(each.game)} - {"won"}
    for seed in range(11):
        play(profile.new_game(cs.Rules(winnable=True), f"new {seed}"), 40)
    assert not begun & set(seeds(profile.earlier))
    assert sum(result.right < 40 for result in profile.stats.results) >= len(begun) > 2
