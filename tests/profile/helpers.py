import contextlib
import sqlite3

import clock_solitaire as cs


def play(session, cards=52):
    for _ in range(cards):
        if not session.game.phase.ended:
            session.pick(cs.hint(session.game))
    return session


def seeds(sessions):
    return [session.game.seed for session in sessions]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def change(folder, statement, *values):
    with contextlib.closing(sqlite3.connect(folder / "profile.sqlite3")) as db, db:
        db.execute(statement, values)
