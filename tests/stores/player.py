"""Plays on a store, and prints each step once it is saved: STORE PLAYER NAME."""

import itertools
import sys
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import stores
from clock_solitaire.profile import Profile


def profile_at(place, player):
    if "://" in place:
        return Profile.of(stores.SQL(place), player)
    if place.endswith(".sqlite3"):
        return Profile.of(stores.SQLite(place), player)
    return Profile(Path(place, player))


if __name__ == "__main__":
    place, player, name = sys.argv[1:]
    profile = profile_at(place, player)
    for number in itertools.count():
        # A name gives each game a table of its own, so that its result can be told from others.
        session = profile.new_game(cs.Rules(name=f"{name}-{number}"), f"{name}-{number}")
        for step in range(1, 5):
            session.pick(cs.hint(session.game)) if step < 4 else session.resign()
            profile.save()
            print(session.game.seed, step, flush=True)
