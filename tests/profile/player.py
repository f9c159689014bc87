"""Plays games on a profile, and prints each step once it is saved: FOLDER NAME GAMES."""

import sys

import clock_solitaire as cs
from clock_solitaire.profile import Profile

folder, name, games = sys.argv[1:]
profile = Profile(folder)
for number in range(int(games)):
    session = profile.new_game(cs.Rules(), f"{name}-{number}")
    for placed in range(1, 4):
        session.pick(cs.hint(session.game))
        profile.save()
        print("placed", session.game.seed, placed, flush=True)
    session.resign()
    profile.save()
    print("ended", session.game.seed, 3, flush=True)
