"""Writes this folder's profile, site, save and statistics. shown.json has what they showed.

Run it in the folder that is to hold them. PYTHONPATH names a folder that holds release 2.0.0's
package, and then this checkout, for its tests. The league's files are from
../release-1.3/write_league.py, run in a checkout of 2.0.0. static.json is what that release's
static page left in Chromium's storage.
"""

import json
import shutil
import tempfile
from datetime import date
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import analysis
from clock_solitaire.profile import Profile
from clock_solitaire.session import Session
from tests.helpers import Clock, tries_missing_sevens, wrong_pile
from tests.project import shown
from tests.project.shown import EASY, LADDER, NOON
from tests.web.client import Tab

assert cs.__version__ == "2.0.0"
clock = Clock(NOON)
LEVEL_2 = cs.Rules.level(2)


def pick(session, piles):
    for pile in piles:
        clock.now += 1
        session.pick(cs.Position(pile))
    return session


def play(session, cards):
    for _ in range(cards):
        pick(session, [cs.hint(session.game).value])
    return session


def slip(session):
    return pick(session, [wrong_pile(session.game).value])


class Slow(Tab):
    def send(self, type, **fields):
        clock.now += 1
        reply = super().send(type, **fields)
        assert not reply["refusal"], reply["refusal"]
        return reply


with Profile("profile", clock=clock) as profile:
    profile.settings["level"] = 2
    play(profile.new_game(EASY, "won"), 52)
    play(profile.new_game(LADDER, "ladder"), 52).next_round()
    slip(play(profile.session, 2))
    play(profile.new_game(cs.Rules(cards=10, winnable=True), "short"), 10)
    play(profile.new_game(cs.Rules(), "day", daily=date(2027, 1, 14)), 52)
    play(slip(profile.new_game(EASY, "restarted")), 4).restart()
    play(profile.session, 1)
    slip(play(profile.new_game(cs.Rules.level(3), "undone"), 3)).undo()
    profile.session.notes["mine"] = [1]
    Path("session.json").write_text(profile.session.dumps(running=True))
    own = pick(profile.new_game(LEVEL_2, 61), tries_missing_sevens(cs.deal(61, LEVEL_2))[:-2])
    play(profile.new_game(analysis.drill(analysis.review(own), LEVEL_2)), 4)
Path("stats.json").write_text(profile.stats.dumps())

games = shown.site("web.sqlite3", clock)
ranking = shown.site("web.sqlite3", clock, ranked="daily", on_end=lambda ending: None)
ids = {name: {} for name in ("visitor", "ann", "bob")}

# A visitor, in a drill that followed the deal of the day.
tab, own = Slow(shown.site("web.sqlite3", clock, on_end=lambda ending: None)), ids["visitor"]
own["left"] = tab.send("deal", seed="61", options={"level": 1})["game"]
tab.play(5)
own["daily"] = tab.send("deal", daily=True, options={"level": 2})["game"]
with games.open(own["daily"]) as session:
    pick(session, tries_missing_sevens(session.game))
tab.send("look")
own["drill"] = tab.send("drill")["game"]
tab.play(3)

# An account with a lost ladder that no host has heard of, and a game that was restarted.
tab, own = Slow(games, player="ann"), ids["ann"]
own["ladder"] = tab.send("deal", seed="ladder")["game"]
tab.play(52)
tab.send("next_round")
tab.send("give_up")
own["restarted"] = tab.send("deal", seed="0")["game"]
tab.play(4)
tab.send("restart")
tab.play(1)

# An account whose ranked deal of the day is in round two.
tab, own = Slow(ranking, player="bob"), ids["bob"]
own["daily"] = tab.send("deal", daily=True)["game"]
tab.play(52)
tab.send("next_round")
tab.play(2)

clock.now = NOON + 3600
with tempfile.TemporaryDirectory() as spare:
    seen = {
        "ids": ids,
        "profile": shown.of_folder(shutil.copytree("profile", f"{spare}/profile")),
        "site": shown.of_site(shutil.copy("web.sqlite3", spare), ids),
        "session": shown.of_session(Session.loads(Path("session.json").read_text(), clock=clock)),
    }
Path("shown.json").write_text(json.dumps(seen, indent=1) + "\n")
