import itertools
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import clock_solitaire as cs
from clock_solitaire import stores
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import DATA, SECOND, Clock, refused
from .helpers import change, files, play, seeds

RULES = cs.Rules()


def test_a_new_profile_is_empty_and_writes_nothing(tmp_path):
    with Profile(tmp_path / "new") as profile:
        assert (profile.session, profile.earlier, profile.settings) == (None, (), {})
        assert (profile.stats.played, profile.problems) == (0, [])
    assert files(tmp_path) == {}


def test_everything_is_there_next_time(tmp_path):
    clock = Clock()
    with Profile(tmp_path / "a" / "b", clock=clock) as profile:
        session = play(profile.new_game(RULES, 61), 3)
        session.undo()
        session.notes["mood"], profile.settings["sound"] = "fine", [1]
        profile.save()
        clock.now += 5
    later = Profile(tmp_path / "a" / "b")
    assert (later.session.dumps(), later.settings) == (session.dumps(), {"sound": [1]})
    assert (later.session.paused, later.session.game.elapsed) == (True, 5 * SECOND)
    assert os.name == "nt" or (tmp_path / "a/b/profile.sqlite3").stat().st_mode & 0o777 == 0o600


def test_with_nothing_changed_nothing_is_written(tmp_path):
    Profile(tmp_path).new_game(RULES)
    before = files(tmp_path)
    Profile(tmp_path).save()
    assert files(tmp_path) == before


def test_a_game_is_recorded_when_a_round_ends_or_it_is_put_aside():
    profile = Profile(None)
    play(profile.new_game(RULES, 61), 5)
    profile.save()
    assert profile.stats.played == 0
    play(profile.new_game(RULES, 0))
    assert [result.score for result in profile.stats.results] == [5]
    profile.save()
    play(profile.resume(profile.earlier[0]))
    profile.save()
    assert [result.score for result in profile.stats.high_scores(RULES)] == [52, 42]
    assert profile.earlier == ()


def test_a_win_is_recorded_even_if_the_next_round_began_before_the_save():
    with Profile(None) as profile:
        session = play(profile.new_game(RULES, 61))
        session.next_round()
        play(session, 2)
    assert (profile.stats.won, profile.stats.results[0].score) == (1, 52)


def test_help_stays_out_of_the_high_scores_across_runs(tmp_path):
    rules = cs.Rules(winnable=True)
    with Profile(tmp_path) as profile:
        play(profile.new_game(rules, 61))
        profile.save()
        profile.session.next_round()
        profile.session.hint()
    with Profile(tmp_path) as profile:
        play(profile.resume(profile.session))
    assert [result.score for result in profile.stats.high_scores(rules)] == [52]


def test_a_lost_game_is_no_longer_in_progress(tmp_path):
    with Profile(tmp_path) as profile:
        play(profile.new_game(RULES, 0))
    assert (profile.session.game.score, Profile(tmp_path).session) == (42, None)


def test_the_last_ten_games_can_be_had_back(tmp_path):
    profile = Profile(tmp_path)
    sessions = [play(profile.new_game(RULES, seed), 1) for seed in range(13)]
    assert list(profile.earlier) == sessions[11:1:-1]
    assert all(session.paused for session in profile.earlier)
    later = Profile(tmp_path)
    assert not later.resume(later.earlier[3]).paused
    assert seeds([Profile(tmp_path).session, *Profile(tmp_path).earlier[:2]]) == ["8", "12", "11"]
    assert len(later.earlier) == 10


def test_deals_that_were_never_played_do_not_push_out_one_that_was():
    profile = Profile(None)
    play(profile.new_game(RULES, "precious"), 1)
    for seed in range(15):
        profile.new_game(RULES, seed)
    assert seeds(profile.earlier) == [*map(str, range(13, 4, -1)), "precious"]


def test_a_restart_by_mistake_loses_nothing_and_gains_nothing():
    profile = Profile(None, clock=Clock())
    session = play(profile.new_game(RULES, 61), 30)
    session.notes["mine"] = 1
    session.restart()
    session.restart()
    profile.save()
    profile.save()
    (kept,) = profile.earlier
    assert (kept.game.score, kept.assisted, profile.session.game.score) == (30, True, 0)
    assert (profile.stats.played, profile.stats.won, kept.notes) == (1, 0, {"mine": 1})
    play(session)
    profile.save()
    assert (profile.stats.played, profile.stats.won, profile.stats.high_scores(RULES)) == (1, 1, ())


@pytest.mark.parametrize(
    "help", [Session.restart, Session.undo, lambda s: s.next_round() and s.hint()]
)
def test_a_clean_win_stands_even_if_help_comes_before_the_save(help):
    with Profile(None) as profile:
        help(play(profile.new_game(RULES, 61)))
    assert [result.score for result in profile.stats.high_scores(RULES)] == [52]


@pytest.mark.parametrize("leave", [Session.restart, Session.undo, Session.pause])
def test_dealing_the_same_cards_again_earns_no_high_score(leave):
    with Profile(None) as profile:
        leave(play(profile.new_game(RULES, 61), 1))
        play(profile.new_game(RULES, 61))
    assert (profile.stats.played, profile.stats.won, profile.stats.high_scores(RULES)) == (1, 1, ())


def test_dealing_again_cards_that_were_never_played_is_no_help():
    with Profile(None) as profile:
        profile.new_game(RULES, 61)
        play(profile.new_game(RULES, 61))
    assert [result.score for result in profile.stats.high_scores(RULES)] == [52]


def test_a_finished_game_is_not_replaced_by_a_second_play_of_its_deal():
    with Profile(None) as profile:
        play(profile.new_game(RULES, 61), 1)
        profile.new_game(RULES, 0)
        play(profile.resume(profile.earlier[0]), 1).resign()
        play(profile.new_game(RULES, 61))
    assert [result.score for result in profile.stats.high_scores(RULES)] == [2]


@pytest.mark.parametrize("hinted", [False, True])
def test_a_win_counts_though_another_window_left_the_game_unless_that_one_had_help(
    tmp_path, hinted
):
    with Profile(tmp_path) as winner:
        play(winner.new_game(RULES, 61), 3)
        winner.save()
        other = Profile(tmp_path)
        play(other.resume(other.session), 1).assisted = hinted
        other.new_game(RULES, 0)
        play(winner.session)
    assert [(each.score, each.assisted) for each in other.stats.results] == [(52, hinted)]


@pytest.mark.parametrize("clock_running", [False, True])
def test_an_idle_window_overwrites_nothing(tmp_path, clock_running):
    Profile(tmp_path).new_game(RULES, 61)
    busy, idle = Profile(tmp_path), Profile(tmp_path)
    if clock_running:
        idle.resume(idle.session)
    play(busy.resume(busy.session), 5)
    busy.settings["level"] = 3
    busy.save()
    idle.save()
    later = Profile(tmp_path)
    assert (later.session.game.score, later.earlier, later.settings) == (5, (), {"level": 3})


def test_two_windows_that_play_on_from_one_game_keep_both(tmp_path):
    Profile(tmp_path).new_game(RULES, 61)
    windows = Profile(tmp_path), Profile(tmp_path)
    for _ in range(2):
        for cards, window in enumerate(windows, 1):
            play(window.resume(window.session), cards)
            window.settings[f"window {cards}"] = True
            window.save()
    later = Profile(tmp_path)
    assert [each.game.score for each in (later.session, *later.earlier)] == [4, 2]
    assert [each.game.score for each in windows[0].earlier] == [4]
    assert len(later.settings) == 2


def test_a_setting_can_be_removed_or_change_its_type(tmp_path):
    with Profile(tmp_path) as profile:
        profile.settings |= {"a": 1, "b": 1}
        profile.save()
        profile.settings = {"b": True}
    assert json.dumps(Profile(tmp_path).settings) == '{"b": true}'


def test_games_with_your_own_policies_need_their_rules_and_are_kept_without_them(tmp_path):
    mine = cs.Rules(scoring=lambda attempt: 7, name="Mine")
    with Profile(tmp_path) as profile:
        play(profile.new_game(mine, 61), 2)
    other = Profile(tmp_path)
    assert other.session is None
    assert "rules=" in other.problems[0]
    for seed in range(12):
        play(other.new_game(RULES, seed), 1)
    for _ in range(3):
        other.resume(other.earlier[0]).resign()
    other.save()
    assert Profile(tmp_path, rules=[RULES, mine]).earlier[-1].game.score == 14


def test_a_folder_that_cannot_be_written_loses_nothing(tmp_path):
    (tmp_path / "folder").write_text("a file in the way")
    profile = Profile(tmp_path / "folder" / "data")
    for seed in (61, 81):
        with refused(OSError):
            profile.new_game(RULES, seed)
        play(profile.session, 2)
    assert (seeds(profile.earlier), profile.problems) == (["61"], [])
    (tmp_path / "folder").unlink()
    profile.save()
    later = Profile(tmp_path / "folder" / "data")
    assert seeds([later.session, *later.earlier]) == ["81", "61"]


def test_a_read_only_profile_opens_and_is_left_alone(tmp_path):
    Profile(tmp_path).new_game(RULES, 61)
    (tmp_path / "profile.sqlite3").chmod(0o444)
    before, profile = files(tmp_path), Profile(tmp_path)
    play(profile.resume(profile.session), 1)
    with refused(PermissionError, "read-only"):
        profile.save()
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    ("spoil", "fact"),
    [
        (lambda folder: change(folder, "PRAGMA user_version = 3"), "later release"),
        (lambda folder: (folder / "profile.sqlite3").write_text("my notes" * 99), "not a database"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(tmp_path, spoil, fact):
    Profile(tmp_path).new_game(RULES, 61)
    spoil(tmp_path)
    before, profile = files(tmp_path), Profile(tmp_path)
    with refused(OSError, fact):
        profile.new_game(RULES)
    assert (profile.stats.played, len(profile.problems)) == (0, 1)
    assert fact in profile.problems[0]
    assert files(tmp_path) == before


def test_arguments_are_checked():
    profile = Profile(None)
    with refused(TypeError, "rules"):
        Profile(None, rules=[3])
    with refused(TypeError, "Session"):
        profile.resume(cs.deal(61))
    with refused(ValueError, "seed"):
        profile.new_game(RULES, "")
    profile.settings["a"] = {1}
    with refused(TypeError, "settings"):
        profile.save()


def test_any_session_can_be_taken_in():
    profile, session = Profile(None), Session(cs.deal(61))
    assert profile.resume(session) is profile.session is session


def test_one_set_of_rules_may_be_given_alone_and_a_new_games_rules_are_remembered(tmp_path):
    mine, first = cs.Rules(scoring=lambda attempt: 7), Profile(tmp_path)
    first.new_game(mine, 61)
    with Profile(tmp_path, rules=mine) as second:
        play(second.resume(second.session), 1)
    assert ([each.game.score for each in first.earlier], first.problems) == ([7], [])


def test_an_earlier_game_is_not_in_progress_just_because_the_latest_was_lost(tmp_path):
    with Profile(tmp_path) as profile:
        profile.new_game(RULES, 61)
        profile.new_game(RULES, 0).resign()
    assert (Profile(tmp_path).session, seeds(Profile(tmp_path).earlier)) == (None, ["61"])


def test_every_session_keeps_the_profiles_time_and_only_while_it_is_played(tmp_path):
    clock = Clock()
    with Profile(tmp_path, clock=clock) as profile:
        session = play(profile.new_game(RULES, 61), 1)
        session.notes["list"] = []
        session.restart()
    session.notes["list"].append(1)
    for source in (profile, Profile(tmp_path, clock=clock)):
        clock.now += 60
        kept = source.earlier[0]
        assert (kept.paused, kept.notes) == (True, {"list": []})
        before = source.resume(kept).game.elapsed
        clock.now += 1
        assert kept.game.elapsed - before == SECOND


def test_once_a_change_is_saved_it_is_not_saved_again(tmp_path):
    clock = Clock()
    profile = Profile(tmp_path, clock=clock)
    play(profile.new_game(RULES, 61), 1)
    for _ in range(2):  # First the move, and then only time.
        clock.now += 1
        profile.save()
    (tmp_path / "profile.sqlite3").chmod(0o444)
    assert profile.save() is None


def test_a_setting_that_one_window_left_alone_is_not_written_over(tmp_path):
    with Profile(tmp_path) as profile:
        profile.settings |= {"level": 1, "sound": 1}
    with Profile(tmp_path) as slow:
        slow.settings["sound"] = None
        with Profile(tmp_path) as quick:
            quick.settings["level"] = 3
    assert Profile(tmp_path).settings == {"level": 3, "sound": None}


def test_an_old_folder_without_settings_had_no_help(tmp_path):
    (tmp_path / "game.json").write_text(cs.dumps(cs.deal(61)))
    assert not Profile(tmp_path).session.assisted


def test_a_session_that_is_taken_in_after_a_win_has_that_win_recorded():
    profile = Profile(None)
    profile.resume(Session(cs.next_round(cs.finish(cs.deal(61)))))
    assert profile.stats.won == 1


def test_a_helped_game_that_is_put_aside_gets_no_high_score(tmp_path):
    shutil.copytree(DATA / "desktop-1.0", tmp_path, dirs_exist_ok=True)
    profile = Profile(tmp_path)
    profile.new_game(RULES)
    assert [result.assisted for result in profile.stats.results] == [False, True]


def test_the_last_ten_restarts_before_a_save_are_all_kept():
    with Profile(None) as profile:
        session = profile.new_game(RULES, 61)
        for cards in range(1, 13):
            play(session, cards).restart()
    assert [each.game.score for each in profile.earlier] == list(range(12, 2, -1))


def test_restarts_do_not_make_the_store_grow_for_ever():
    store, sizes = stores.Memory(), []
    profile = Profile.of(store, "ann")
    session = profile.new_game(RULES, 61)
    for _ in range(14):
        play(session, 1).restart()
        profile.save()
        with store.open("ann") as entries:
            sizes.append(len(entries))
    assert sizes[8] < sizes[9] == sizes[-1]


def test_a_new_games_clock_starts_only_once_it_is_saved(tmp_path):
    Profile(tmp_path, clock=itertools.count().__next__).new_game(RULES, 61)
    assert not Profile(tmp_path).session.game.elapsed


def test_a_profile_without_a_folder_can_be_handed_to_another_thread():
    with ThreadPoolExecutor() as pool:
        profile = pool.submit(Profile, None).result()
    assert profile.new_game(RULES, 61) is profile.session


def test_damaged_statistics_do_not_lose_a_win_that_was_undone_before_the_save(tmp_path):
    with Profile(tmp_path) as profile:
        play(profile.new_game(RULES, 0))
        session = profile.new_game(RULES, 61)
        change(tmp_path, "UPDATE clock_solitaire SET value = '{' WHERE key LIKE 'deck/%'")
        play(session).undo()
    assert (profile.stats.won, len(profile.problems)) == (1, 1)
