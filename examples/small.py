"""A small front end with pause, hint, undo, redo, restart, saving and high scores.

Run with ``python -m examples.small FOLDER``.
"""

import sys
from contextlib import suppress

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire.profile import Profile

RULES = cs.Rules.level(2)

with Profile(sys.argv[1]) as profile, suppress(EOFError):  # It saves however this ends.
    session = profile.resume(profile.session) if profile.session else profile.new_game(RULES)
    commands = {"u": session.undo, "r": session.redo, "restart": session.restart}
    commands |= {"p": session.pause, "go": session.resume, "n": session.next_round}
    while session.game.phase is not cs.Phase.LOST:
        print("Paused." if session.paused else ui.text(cs.view(session.game), unicode=False))
        line = input("Pile 0-12, or h, u, r, restart, p, go, n, q? ")
        try:
            if line == "q":
                break
            if line == "h":
                print(ui.say("hint", pile=session.hint()))
            elif line in commands:
                commands[line]()
            elif line in map(str, range(13)):
                print(ui.news(session.pick(cs.Position(int(line)))))
        except cs.IllegalMoveError as error:
            print(ui.describe(error))
print("High scores:", *(result.score for result in profile.stats.high_scores(RULES)))
