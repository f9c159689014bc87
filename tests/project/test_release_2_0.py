"""Data that release 2.0.0 really wrote. Never edit those files: users hold ones like them."""

import json
import shutil

import pytest

from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import DATA, Clock, in_latest_format
from ..profile.helpers import play
from ..web.client import Tab
from . import shown

FOLDER = DATA / "release-2.0"
SHOWN = json.loads(in_latest_format((FOLDER / "shown.json").read_text()))
IDS = SHOWN["ids"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FOLDER / "profile", tmp_path / "folder")


@pytest.fixture
def database(tmp_path):
    return shutil.copy(FOLDER / "web.sqlite3", tmp_path)


@pytest.fixture
def clock():
    return Clock(shown.NOON + 3600)


def test_its_save_keeps_its_notes_and_the_mistake_that_was_undone(clock):
    session = Session.loads((FOLDER / "session.json").read_text(), clock=clock)
    assert shown.of_session(session) == SHOWN["session"]
    assert Stats().record(session).results[0].wrong == 1


def test_its_profile_shows_what_it_showed_and_agrees_with_its_statistics_file(folder):
    assert shown.of_folder(folder) == SHOWN["profile"]
    assert Stats.loads((FOLDER / "stats.json").read_text()) == Profile(folder).stats


def test_its_profile_goes_on_in_a_drill_and_back_to_the_game_before_it(folder):
    with Profile(folder) as profile:
        play(profile.resume(profile.session))
        assert play(profile.leave_drill()).game.score == 32
    assert Profile(folder).problems == []


def test_its_site_shows_what_it_showed_and_tells_its_untold_ending_once(database, caplog):
    assert shown.of_site(database, IDS) == SHOWN["site"]
    assert len(SHOWN["site"]["endings"]) == 1
    assert shown.of_site(database, IDS)["endings"] == []
    assert caplog.messages == []


def test_a_host_hears_of_an_ending_even_if_the_first_message_lists_every_game(database, clock):
    endings = []
    Tab(shown.site(database, clock, on_end=endings.append), player="ann").record()
    assert [each.game_id for each in endings] == [IDS["ann"]["ladder"]]
