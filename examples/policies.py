"""Level 4: three lives, a time limit, a turn after each mistake, and half credit for a near miss.

Run with ``python -m examples.policies FILE``. The game is saved in FILE after each
move, and its high scores beside it.
"""

import argparse
import contextlib
import sys
from datetime import timedelta
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session, write_atomically
from clock_solitaire.stats import Stats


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


def play(path: Path) -> cs.Game:
    # A save cannot hold code, so the same rules are passed again.
    game = cs.loads(path.read_bytes(), rules=LEVEL_4) if path.exists() else None
    if game is None or game.phase.ended:
        game = cs.deal(cs.new_seed(), LEVEL_4)
    session = Session(game)
    while not session.game.phase.ended:
        print(ui.describe(cs.view(session.game)))
        try:
            print(*map(ui.describe, session.pick(cs.Position(int(input("Pile? "))))))
        except cs.IllegalMoveError:  # Time ran out while the player was thinking.
            print(ui.describe(session.game.events[-1]))
        except ValueError:
            print("Type a number from 1 to 12, or 0 for the centre.")
        write_atomically(path, cs.dumps(session.game))
    return session.game


def rank(game: cs.Game, path: Path) -> None:
    stats = (Stats.loads(path.read_bytes()) if path.exists() else Stats()).record(game)
    write_atomically(path, stats.dumps())
    print("High scores:", *(result.score for result in stats.high_scores(LEVEL_4)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Clock Solitaire at level 4.")
    parser.add_argument("file", type=Path, help="where the game is saved")
    file = parser.parse_args().file
    try:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            rank(play(file), file.with_name(f"{file.stem}-scores.json"))
    except (cs.LoadError, OSError) as error:
        sys.exit(str(error))
