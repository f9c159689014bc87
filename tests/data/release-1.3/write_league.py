"""Fills a database through release 1.3.0's Django example, and prints what its players saw.

Run it in a checkout of that release, with PYTHONPATH=. and with LEAGUE_DATABASE naming a new
database. league.sqlite3 is one such database, and league.json is what was printed. league.sql is
pg_dump's copy of another, and league-postgresql.json is what was printed for that.
"""

import json
import os
import time

import django
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client

from tests.web.client import Tab

CUP, LADDER = 0, 1


class Member:
    def __init__(self, name):
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(get_user_model().objects.create(username=name))

    def handle(self, message):
        return self.client.post("/play", message, "application/json").json()


os.environ["DJANGO_SETTINGS_MODULE"] = "examples.league.settings"
django.setup()
call_command("migrate", verbosity=0)

seen = {}
for name, level in [("ann", CUP), ("bob", LADDER)]:
    tab = Tab(Member(name))
    earlier = tab.send("deal", choice=level)["game"]
    tab.play(3)
    daily = tab.send("deal", daily=True, choice=level)["game"]
    if level == CUP:
        tab.play(5)
        tab.send("give_up")
    else:  # He is left in round two of the ranked deal.
        tab.play(52)
        tab.send("next_round")
        tab.play(2)
    seen[name] = {"earlier": earlier, "daily": daily, "score": tab.state["view"]["score"]}
results = django.apps.apps.get_model("league", "Result").objects.order_by("pk")
results = [[e.user.username, str(e.day), e.level, e.round, e.points] for e in results]
print(json.dumps({"time": time.time(), "players": seen, "results": results}))
