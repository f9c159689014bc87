"""What the Django example's store writes for one move."""

import os
import subprocess
import sys

import django
from django.core.management import call_command
from django.db import connection

from clock_solitaire import stores, web

from ..helpers import ROOT
from ..web.client import Tab

PLAYER = "user:1"


def bytes_for_a_move(games: int) -> int:
    """The bytes sent to the database to store a move, for a player with so many games played."""
    # Django's settings last as long as a process, so it gets one of its own.
    settings = {
        "DJANGO_SETTINGS_MODULE": "examples.league.settings",
        "LEAGUE_DATABASE": ":memory:",
        "LEAGUE_SECRET": "for the benchmark",
    }
    command = [sys.executable, "-m", "tests.benchmarks.league", str(games)]
    return int(subprocess.check_output(command, cwd=ROOT, env=os.environ | settings))


def measure(games: int) -> int:
    django.setup()
    call_command("migrate", verbosity=0)
    from examples.league.games import CUP
    from examples.league.store import Store

    now = 1_800_000_000

    def tab_on(store: stores.Store) -> Tab:
        return Tab(web.Games(levels=[CUP], store=store, clock=lambda: now), player=PLAYER)

    # It is quicker to play the earlier games in memory, and then to copy their entries.
    memory, store = stores.Memory(), Store()
    tab = tab_on(memory)
    for seed in range(games):
        now += 1
        tab.send("deal", seed=seed)
        tab.play(1)
        tab.send("give_up")
    with memory.open(PLAYER) as played, store.open(PLAYER) as entries:
        entries.update(played)

    tab, sizes = tab_on(store), []
    tab.send("deal", seed="measured")
    tab.play(10)

    def count(execute, sql, values, many, context):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            sizes.extend(len(str(value).encode()) for value in values)
        return execute(sql, values, many, context)

    now += 1
    with connection.execute_wrapper(count):
        tab.play(1)
    return sum(sizes)


if __name__ == "__main__":
    print(measure(int(sys.argv[1])))
