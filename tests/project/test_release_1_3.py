"""Data that release 1.3.0 really wrote. Never edit those files: users hold ones like them."""

import copy
import json
import shutil

import pytest

import clock_solitaire as cs
from clock_solitaire import ui, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session

from ..helpers import DATA, Clock, in_latest_format
from ..profile.helpers import play
from ..web.client import Tab, reason
from . import shown

FOLDER = DATA / "release-1.3"
SHOWN = json.loads(in_latest_format((FOLDER / "shown.json").read_text()))
IDS = SHOWN["ids"]
DAY = "2027-01-15"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FOLDER / "profile", tmp_path / "folder")


@pytest.fixture
def database(tmp_path):
    return shutil.copy(FOLDER / "web.sqlite3", tmp_path)


@pytest.fixture
def clock():
    return Clock(shown.NOON + 3600)


def test_its_save_of_a_deal_of_the_day_keeps_its_day_and_only_the_apps_notes(clock):
    session = Session.loads((FOLDER / "session.json").read_text(), clock=clock)
    assert shown.of_session(session) == SHOWN["session"]
    games = web.Games(clock=clock)
    for each in (session, Session.loads(session.dumps())):
        assert each.notes == {"mine": [1]}
        assert games.handle({"type": "look", "game": games.add(each)})["day"] == DAY


def test_its_profile_shows_what_it_showed(folder):
    expected = copy.deepcopy(SHOWN["profile"])
    expected["results"][1] = [49, 1, False, "0:00:54", "None"]  # A lost ladder, as it really ended.
    assert shown.of_folder(folder) == expected


@pytest.mark.parametrize("its_game_is_kept", [True, False])
def test_its_lost_ladder_counts_as_lost_for_good(folder, its_game_is_kept):
    profile = Profile(folder)
    for seed in range(0 if its_game_is_kept else 21):
        profile.new_game(cs.Rules(), seed).resign()
    profile.save()
    (result,) = Profile(folder).stats.under(shown.LADDER).results
    assert (result.won, result.score, result.mistakes) == (False, 49, 1)
    assert "Lost in round 2" in ui.describe(result)


def test_its_profile_goes_on_and_keeps_an_apps_note_that_has_a_name_the_library_used(folder):
    with Profile(folder) as profile:
        profile.resume(profile.session).redo()
        assert profile.session.game.score == 3
        left = next(each for each in profile.earlier if each.game.seed == "left")
        assert play(profile.resume(left)).game.score == 52
    profile = Profile(folder)
    assert (profile.session.notes, profile.earlier[0].notes) == ({"mine": [1]}, {"daily": "my own"})
    assert profile.problems == []


def test_its_site_shows_what_it_showed_and_tells_each_untold_ending_once(database, caplog):
    assert shown.of_site(database, IDS) == SHOWN["site"]
    assert len(SHOWN["site"]["endings"]) == 3
    assert shown.of_site(database, IDS)["endings"] == []
    assert caplog.messages == []


def test_its_games_have_only_the_apps_notes(database, clock):
    games, notes = shown.site(database, clock), {}
    for name, ids in IDS.items():
        for game in ids.values():
            with games.open(game) as session:
                if session.notes:
                    notes[name] = session.notes
    own = {name: {"mine": name} for name in ("added", "pauser", "noted")}
    assert notes == own | {"visitor": {"mine": [1]}}


@pytest.mark.parametrize(("name", "paused"), [("added", False), ("pauser", True), ("noted", True)])
def test_a_game_at_zero_time_waits_and_is_paused_only_if_its_player_asked(
    database, clock, name, paused
):
    tab = Tab(shown.site(database, clock), player=name)
    assert tab.send("open")["paused"] is paused
    if paused:
        tab.send("resume")
    clock.now += 5
    assert tab.play(1)["view"]["elapsed_us"] == 0
    clock.now += 2
    assert tab.play(1)["view"]["elapsed_us"] == 2_000_000


@pytest.mark.parametrize(
    ("name", "rules"), [("visitor", "Level 1, Classic"), ("ann", "Level 2, Classic, winnable")]
)
def test_an_unranked_deal_of_the_day_is_found_again_and_remembers_the_rules_chosen(
    database, clock, name, rules
):
    tab = Tab(shown.site(database, clock), player=None if name == "visitor" else name)
    daily = IDS[name]["daily"]
    assert tab.send("deal", daily=True, game=daily)["game"] == daily
    assert (tab.play()["day"], tab.state["view"]["phase"]) == (DAY, "won")
    assert tab.send("deal")["rules"] == rules


@pytest.mark.parametrize(("name", "score"), [("bob", 4), ("cat", 52)])
def test_a_ranked_deal_of_the_day_is_still_the_only_try(database, clock, name, score):
    tab = Tab(shown.site(database, clock, ranked="daily"), player=name)
    assert tab.send("deal", daily=True)["game"] == IDS[name]["daily"]
    assert reason(tab.send("hint")) is not None
    assert tab.play()["view"]["score"] == score


def test_a_move_that_was_undone_can_be_redone(database, clock):
    tab = Tab(shown.site(database, clock))
    assert tab.send("resume", game=IDS["visitor"]["helped"])["view"]["score"] == 2
    assert tab.send("redo")["view"]["score"] == 3
