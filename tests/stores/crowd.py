"""Several processes on one store, some of which are killed."""

import random
import subprocess
import sys
import time

from ..helpers import ROOT
from .player import profile_at


def check_nothing_is_lost_or_doubled(place, players):
    chance, said, running = random.Random(0), {player: [] for player in players}, []

    def start(player, name):
        command = [sys.executable, "-m", "tests.stores.player", place, player, name]
        running.append(
            (player, subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        )

    def kill(at):
        player, process = running.pop(at)
        with process:
            lines = [process.stdout.readline() for _ in range(chance.randrange(1, 9))]
            time.sleep(chance.random() / 50)
            assert process.poll() is None
            process.kill()
            said[player] += [line for line in [*lines, *process.stdout] if line.endswith("\n")]
        return player

    try:
        for at, player in enumerate(players):
            start(player, f"first{at}")
        for at in range(3):
            start(kill(chance.randrange(len(running))), f"later{at}")
        while running:
            kill(0)
    finally:
        for _, process in running:
            process.kill()
    for player, lines in said.items():
        check_player(profile_at(place, player), dict(map(str.split, lines)))


def check_player(profile, steps):
    games = [each.game for each in (profile.session, *profile.earlier, *profile.finished) if each]
    scores = {game.seed: game.score for game in games}
    results = {each.table.rpartition(" ")[2]: each.score for each in profile.stats.results}
    assert (len(scores), len(results), profile.problems) == (len(games), profile.stats.played, [])
    assert steps
    for seed, step in steps.items():
        if step == "4":
            assert results.pop(seed) == 3
        else:  # The next step may have been saved just before the kill.
            assert int(step) <= scores.get(seed, results.get(seed)) <= min(int(step) + 1, 3)
            results.pop(seed, None)
    assert all(score <= 1 for score in results.values())
