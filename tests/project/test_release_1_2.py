"""Data that release 1.2 really wrote. Never edit those files: users hold ones like them."""

import json
import shutil

import attrs

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from clock_solitaire.stats import Stats

from ..helpers import DATA, Clock, in_latest_format
from ..profile.helpers import play, seeds
from ..web.client import Tab


def test_its_save_loads_and_is_saved_again_with_only_its_format_changed():
    text = (DATA / "session-format-3.json").read_text().strip()
    session = Session.loads(text, clock=Clock(1000))
    assert (session.dumps(running=True), session.notes, session.can_redo) == (
        in_latest_format(text),
        {"mine": [1]},
        True,
    )


def test_its_profile_opens_whole_and_its_tables_keep_their_names(tmp_path):
    text = (DATA / "stats-format-2.json").read_text().strip()
    profile = Profile(shutil.copytree(DATA / "profile-format-2", tmp_path / "folder"))
    stats = Stats.loads(text)
    rows = zip(*(json.loads(each)["results"] for each in (text, stats.dumps())), strict=True)
    assert all(old.items() <= new.items() for old, new in rows)
    # The profile knows which game was left. Its statistics file did not say.
    results = profile.stats.results
    finished = Stats(tuple(attrs.evolve(each, finished=True) for each in results))
    assert finished.dumps() == stats.dumps()
    assert [each.score for each in results if not each.finished] == [
        each.game.score for each in profile.earlier[:1]
    ]
    assert (seeds(profile.earlier), seeds(profile.finished)) == (["61", "1"], ["1", "0"])
    for session in (*profile.earlier, *profile.finished):
        assert profile.stats.under(session.game.rules).played == 1
    with profile:
        play(profile.resume(profile.earlier[0]))
    assert (profile.stats.played, profile.stats.won, profile.stats.streak) == (4, 2, 1)
    assert (profile.settings, profile.problems) == ({"level": 2}, [])


def test_its_site_goes_on_and_the_host_hears_of_the_ending_that_it_missed(tmp_path):
    ids, endings = json.loads((DATA / "web-1.2-ids.json").read_text()), []
    store = stores.SQLite(shutil.copy(DATA / "web-1.2.sqlite3", tmp_path))
    visitor = Tab(games := web.Games(store=store, ranked="daily", on_end=endings.append))
    assert visitor.send("open", game=ids["earlier"], latest=True)["game"] == ids["latest"]
    assert visitor.send("look", game=ids["earlier"])["view"]["elapsed_us"] < 5_000_000
    assert visitor.play()["view"]["score"] == 52
    assert Tab(games, player="ann").send("open")["view"]["card"] == "JD"
    assert [(each.game_id, each.game.score) for each in endings] == [
        (ids["earlier"], 52),
        (ids["daily"], 4),
    ]
    with games.open(ids["daily"]) as session:
        assert cs.view(session.game).loss is cs.Loss.RESIGNED
