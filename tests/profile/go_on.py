"""Finishes every game in a profile, and prints what it then holds as JSON: FOLDER.

It uses only what release 1.1 had, so that the answer in tests/data could be that release's own.
"""

import json
import sys

import clock_solitaire as cs
from clock_solitaire.profile import Profile

MINE = cs.Rules(name="Mine", scoring=lambda attempt: 7 * attempt.correct)


def as_in_format_1(row):
    later = ("at", "finished", "mistakes", "round", "placed")
    return {key: row[key] for key in row if key not in later}


def go_on(folder):
    profile = Profile(folder, rules=MINE, clock=lambda: 0)
    sessions = [profile.session, *profile.earlier]
    found = {"saves": [each.dumps() for each in sessions], "settings": dict(profile.settings)}
    before = json.loads(profile.stats.dumps())["results"]
    found["before"] = json.dumps({"format": 1, "results": list(map(as_in_format_1, before))})
    for session in sessions:
        profile.resume(session)
        while not session.game.phase.ended:
            session.pick(cs.hint(session.game))
        profile.save()
    rows = json.loads(Profile(folder).stats.dumps())["results"]
    found["after"] = list(map(as_in_format_1, rows))
    return found | {"problems": profile.problems}


if __name__ == "__main__":
    print(json.dumps(go_on(sys.argv[1]), indent=1))
