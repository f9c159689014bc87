"""Writes this folder's profile, site and save, and shown.json, which has what they showed.

Run it in the folder that is to hold them. PYTHONPATH names a folder that holds release 1.3.0's
package, and then this checkout, for its tests.
"""

import json
import shutil
import tempfile
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from tests.helpers import Clock
from tests.project import shown
from tests.project.shown import EASY, LADDER, NOON
from tests.web.client import Tab

assert cs.__version__ == "1.3.0"
clock = Clock(NOON)


def play(session, cards):
    for _ in range(cards):
        clock.now += 1
        session.pick(cs.hint(session.game))
    return session


def lose_in_round_two(session):
    play(session, 52).next_round()
    play(session, 2).pick(cs.Position((cs.hint(session.game).value + 1) % 13))
    assert session.game.phase is cs.Phase.LOST


class Slow(Tab):
    def send(self, type, **fields):
        clock.now += 1
        reply = super().send(type, **fields)
        assert not reply["refusal"], reply["refusal"]
        return reply


with Profile("profile", clock=clock) as profile:
    profile.settings["level"] = 2
    play(profile.new_game(EASY, "won"), 52)
    lose_in_round_two(profile.new_game(LADDER, "ladder"))
    play(profile.new_game(EASY, "left"), 5).notes["mine"] = [1]
    play(profile.new_game(EASY, "restarted"), 4).restart()
    play(profile.session, 1)
    play(profile.new_game(EASY, "ranked", ranked=True), 3)
    play(profile.new_game(cs.Rules.level(3), "helped"), 3).hint()
    profile.session.undo()
    profile.session.notes["daily"] = "my own"

games = shown.site("web.sqlite3", clock)
ranking = shown.site("web.sqlite3", clock, ranked="daily", on_end=lambda ending: None)
ids = {name: {} for name in ("visitor", "ann", "bob", "cat", "added", "pauser", "noted")}
LEVEL_1 = {"level": 1, "winnable": False}

# A visitor, on a site that has no on_end.
tab, own = Slow(games), ids["visitor"]
own["left"] = tab.send("deal", seed="61", options=LEVEL_1)["game"]
tab.play(5)
own["restarted"] = tab.send("deal", seed="0")["game"]
tab.play(4)
own["restart"] = tab.send("restart")["game"]
tab.play(1)
own["helped"] = tab.send("deal", seed="1")["game"]
tab.play(3)
tab.send("hint")
tab.send("undo")
own["daily"] = tab.send("deal", daily=True)["game"]
tab.play(6)
with games.open(own["daily"]) as session:
    session.notes["mine"] = [1]
    Path("session.json").write_text(session.dumps(running=True))

# An account with a lost ladder, and a deal of the day in round two.
tab, own = Slow(games, player="ann"), ids["ann"]
own["ladder"] = tab.send("deal", seed="ladder")["game"]
with games.open(own["ladder"]) as session:
    lose_in_round_two(session)
own["daily"] = tab.send("deal", daily=True, options={"level": 2, "winnable": True})["game"]
tab.play(52)
tab.send("next_round")
tab.play(2)

# An account that a host knows. A Profile ends his ranked deal, so the host has not heard.
tab, own = Slow(ranking, player="bob"), ids["bob"]
own["left"] = tab.send("deal", seed="61", options=LEVEL_1)["game"]
tab.play(2)
own["daily"] = tab.send("deal", daily=True)["game"]
tab.play(3)
with Profile.of(stores.SQLite("web.sqlite3"), "bob", clock=clock) as profile:
    play(profile.session, 1).resign()

# An account whose ranked deal is in play.
tab, own = Slow(ranking, player="cat"), ids["cat"]
own["daily"] = tab.send("deal", daily=True, options=LEVEL_1)["game"]
tab.play(3)

# Games that a host added, paused at zero time. The last two players asked for a pause too.
for name in ("added", "pauser", "noted"):
    session = Session(cs.deal(61), paused=True, clock=clock)
    session.notes["mine"] = name
    if name == "noted":
        web.handle(session, {"type": "pause"})
        assert session.notes["paused_by_player"]
    ids[name]["new"] = games.add(session, player=name)
tab = Slow(games, player="pauser")
tab.send("open")
tab.send("pause")

clock.now = NOON + 3600
with tempfile.TemporaryDirectory() as spare:
    seen = {
        "ids": ids,
        "profile": shown.of_folder(shutil.copytree("profile", f"{spare}/profile")),
        "site": shown.of_site(shutil.copy("web.sqlite3", spare), ids),
        "session": shown.of_session(Session.loads(Path("session.json").read_text(), clock=clock)),
    }
Path("shown.json").write_text(json.dumps(seen, indent=1) + "\n")
