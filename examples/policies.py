"""Level 4: three lives, a time limit, a turn after each mistake, and half credit for a near miss.

Run with ``python -m examples.policies FOLDER``. The game and its high scores are kept there.
"""

import argparse
import contextlib
import sys
from datetime import timedelta
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile


def near_miss(attempt: cs.Attempt) -> int:
    """Ten points for the right pile, and five for one beside it."""
    if attempt.correct:
        return 10
    return 5 if attempt.position in (attempt.target.turned(1), attempt.target.turned(-1)) else 0


LEVEL_4 = cs.Rules.level(
    3,
    name="Level 4",
    scoring=near_miss,
    mistake_rotation=cs.Wandering(one_in=1),
    lives=3,
    time_limit=timedelta(minutes=5),
)


def play(profile: Profile) -> None:
    session = profile.resume(profile.session) if profile.session else profile.new_game(LEVEL_4)
    while session.game.phase is not cs.Phase.LOST:
        if session.game.phase is cs.Phase.WON:
            session.next_round()
        print(ui.describe(cs.view(session.game)))
        try:
            print(ui.news(session.pick(cs.Position(int(input("Pile? "))))))
        except ValueError:
            print("Type a number from 1 to 12, or 0 for the centre.")
        profile.save()
    print("High scores:", *(result.score for result in profile.stats.high_scores(LEVEL_4)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Clock Solitaire at level 4.")
    parser.add_argument("folder", help="where the game and the high scores are kept")
    folder = parser.parse_args().folder
    if Path(folder).is_file():
        sys.exit(f"{folder} is a file, but the game and its high scores need a folder: name one")
    try:
        # A save cannot hold code, so the profile is given the rules.
        with (
            contextlib.suppress(EOFError, KeyboardInterrupt),
            Profile(folder, rules=LEVEL_4) as mine,
        ):
            play(mine)
    except OSError as error:
        sys.exit(str(error))
