"""What a release shows for the data in tests/data/release-1.3, and how its games go on.

It uses only what release 1.3 had, so that the answers stored there are that release's own.
"""

import json

import clock_solitaire as cs
from clock_solitaire import stores, web
from clock_solitaire.profile import Profile

from ..helpers import Clock
from ..web.client import Tab

NOON = 1_800_014_400  # On 15 January 2027, in UTC.
EASY = cs.Rules(winnable=True)
LADDER = cs.Rules(name="Ladder", winnable=True, rounds=2, lives=1)
OLD_NOTES = ("daily", "chose_winnable", "paused_by_player")


def site(path, clock, **options):
    return web.Games(LADDER, store=stores.SQLite(path), clock=clock, **options)


def of_session(session):
    return {
        "save": cs.dumps(session.game),
        "assisted": session.assisted,
        "ranked": session.ranked,
        "redo": json.loads(session.dumps(running=True))["session"]["redo"],
        "notes": {name: note for name, note in session.notes.items() if name not in OLD_NOTES},
    }


def of_profile(profile):
    """Wins of ladders and high scores of games that were left are no part of it."""
    results = profile.stats.results
    return {
        "session": profile.session and of_session(profile.session),
        "earlier": [of_session(each) for each in profile.earlier],
        "finished": [of_session(each) for each in profile.finished],
        "results": [
            [each.score, each.rounds_won, each.assisted, *map(str, (each.elapsed, each.daily))]
            for each in results
        ],
        "settings": profile.settings,
        "problems": profile.problems,
    }


def of_folder(folder):
    return of_profile(Profile(folder, clock=Clock(NOON)))


def of_reply(reply):
    view = reply.get("view", {})  # A paused game has none.
    facts = {name: view.get(name) for name in ("phase", "round", "score", "card", "elapsed_us")}
    return facts | {name: reply[name] for name in ("game", "day", "rules", "paused", "refusal")}


def of_player(tab, game):
    """The board as it opens, the lists of games, and the board after one more card."""
    shown = {"opened": of_reply(tab.send("open", game=game, latest=True, away=False))}
    record = tab.record()
    for kind in ("earlier", "finished"):
        shown[kind] = [[row["game"], row["title"], row["details"][0]] for row in record[kind]]
    shown["days"] = [[row["day"], row["score"]] for row in record["daily"]["scores"]]
    return shown | {"played_on": of_reply(tab.play(1))}


def of_site(path, games_by_player):
    """It changes the database. *games_by_player* has the ids of each player's games."""
    endings, shown = [], {}
    games = site(path, Clock(NOON + 3600), ranked="daily", on_end=endings.append)
    for name, ids in games_by_player.items():
        shown[name] = {"games": {}}
        for label, game in ids.items():
            with games.open(game) as session:
                shown[name]["games"][label] = of_session(session)
        tab = Tab(games, player=None if name == "visitor" else name)
        shown[name] |= of_player(tab, next(iter(ids.values())))
    told = [[e.game_id, e.game.score, e.assisted, e.ranked, str(e.daily)] for e in endings]
    return shown | {"endings": told}
