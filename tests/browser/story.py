"""What the front ends in `test_story.py` share with the site that one of them plays on."""

from clock_solitaire import ui

# What `new_seed` gives at each step. Seed 0 cannot be won.
SEEDS = {"open": "0", "level": "61", "drill": "7", "deal": "81"}


def summary(profile):
    """The game in progress and the record, as JSON data. Times differ, so it has none."""
    games = [profile.session, *profile.earlier]
    results = profile.stats.results
    return {
        "games": [each and [ui.describe(each), each.game.seed] for each in games],
        "results": [[r.table, r.score, r.won, r.right, r.wrong, r.assisted] for r in results],
    }
