"""A game with its own scoring and rotation, saved after each move and resumed.

Run with ``python -m examples.policies FILE``.
"""

import argparse
import contextlib
import sys
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.session import Session, write_atomically


def face_value(attempt: cs.Attempt) -> int:
    """A card wins its rank if it is placed right, and loses it if not."""
    return attempt.card.rank if attempt.correct else -attempt.card.rank


def pendulum(turn: cs.Turn, dice: cs.Dice) -> int:
    """After every tenth card the dial swings up to three steps, first one way, then the other."""
    swings, since = divmod(turn.placed, 10)
    if since or not swings:
        return 0
    return (1 + dice.below(3)) * (1 if swings % 2 else -1)


RULES = cs.Rules(scoring=face_value, rotation=pendulum)


def main(path: Path) -> None:
    # A save cannot hold code, so the same rules are passed again.
    game = cs.loads(path.read_bytes(), rules=RULES) if path.exists() else None
    if game is None or game.phase.ended:
        game = cs.deal(cs.new_seed(), RULES)
    session = Session(game)
    while not session.game.phase.ended:
        print(ui.describe(cs.view(session.game)))
        try:
            pile = cs.Position(int(input("Pile (0 for the centre)? ")))
        except ValueError:
            print("Type a number from 0 to 12.")
            continue
        print(*map(ui.describe, session.pick(pile)))
        write_atomically(path, cs.dumps(session.game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Clock with custom policies.")
    parser.add_argument("file", type=Path, help="where the game is saved")
    try:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            main(parser.parse_args().file)
    except (cs.LoadError, OSError) as error:
        sys.exit(str(error))
