"""Fills a database through release 1.2's Django example, and prints what its players saw.

Run it in a checkout of that release, with PYTHONPATH=. and with LEAGUE_DATABASE naming a new
database. league-1.2.sqlite3 is one such database, and league-1.2.sql is pg_dump's copy of another.
league-1.2.json has what was printed for each.
"""

import json
import os
import time

import django
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client

from tests.web.client import Tab

PASSWORD = "long enough to pass"


class Member:
    def __init__(self, name):
        self.client = Client(SERVER_NAME="localhost")
        self.client.post("/join", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
        self.client.post("/login", {"username": name, "password": PASSWORD})

    def handle(self, message):
        return self.client.post("/play", message, "application/json").json()


os.environ["DJANGO_SETTINGS_MODULE"] = "examples.league.settings"
django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

# The names "2" and "1" are each the primary key of the other.
tabs = {name: Tab(Member(name)) for name in ("2", "1", "ann", "gone")}
seen = {}
for number, (name, tab) in enumerate(tabs.items(), 1):
    earlier = tab.send("deal")["game"]
    tab.play(number)
    daily = tab.send("deal", daily=True)["game"]
    tab.play(52 if name == "2" else 4 + number)
    if name != "ann":  # She is left in the middle of the ranked deal.
        tab.send("give_up")
        tab.send("deal")
        tab.play(2)
    seen[name] = {
        "earlier": earlier,
        "daily": daily,
        "in_progress": tab.state["game"],
        "score": tab.state["view"]["score"],
        "stats": tab.record()["stats"],
    }
get_user_model().objects.filter(username="gone").delete()
scores = django.apps.apps.get_model("league", "Score").objects.order_by("pk")
scores = [[each.player, str(each.day), each.points, each.time.total_seconds()] for each in scores]
print(json.dumps({"time": time.time(), "players": seen, "scores": scores}))
