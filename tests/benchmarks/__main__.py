"""Speed and size against their targets. Run with ``python -m tests.benchmarks``.

Each speed is the median of many ratios of two CPU times, taken back to back so
that a machine whose speed drifts slows both alike.
"""

import argparse
import compileall
import copy
import gc
import itertools
import pickle
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from typing import NamedTuple

import chess
import chess.svg

import clock_solitaire as cs
from clock_solitaire import analysis, ui, web
from examples.german import GERMAN

from . import league, release, servers
from .work import (
    ROUND_ENDS,
    at_a_rounds_end,
    clicks,
    clock_moves,
    drawings,
    held_moves,
    kilobytes_a_player,
    loads,
    long_game,
    moves_that_read_events,
    recording,
    saved_round,
    served_beside,
    served_moves,
    served_round,
)


class Figure(NamedTuple):
    value: float
    seconds: tuple[float, ...] = ()  # For a ratio, the time per item of each side.


def ratio(work, baseline, repeats=61, timer=time.process_time):
    """Time per item of *work* over that of *baseline*. Each is (function, items)."""

    def cost(function, items):
        start = timer()
        function()
        return (timer() - start) / items

    return compared([(cost(*work), cost(*baseline)) for _ in range(repeats)])


def compared(pairs):
    seconds = tuple(map(statistics.median, zip(*pairs, strict=True)))
    return Figure(statistics.median(ours / theirs for ours, theirs in pairs), seconds)


def chess_pushes():
    rng, games = random.Random(0), []
    for _ in range(60):
        board = chess.Board()
        while len(board.move_stack) < 104 and (legal := list(board.legal_moves)):
            board.push(rng.choice(legal))
        games.append(board.move_stack)
    start = chess.Board()

    def play():
        for moves in games:
            board = start.copy()
            for move in moves:
                board.push(move)

    return play, sum(map(len, games))


def phrases(wording):
    return lambda: [ui.say(key, wording=wording) for key in ["button.undo"] * 1000], 1000


def offering(count):
    levels = [cs.Rules(name=f"Level {number}") for number in range(count)]
    return partial(web.Games, levels=levels), count


def bytes_a_state():
    tracemalloc.start()
    states = cs.history(long_game(10_000))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Figure(size / len(states))


def growth(work, collector=False):
    """Cost per move at 10,000 moves over that at 1,000. *work* prepares a function.

    Python's garbage collector is paused unless asked for.
    """
    long, short = work(10_000), work(1_000)
    if not collector:
        gc.disable()
    try:
        return ratio((long, 10_000), (short, 1_000), repeats=31)
    finally:
        gc.enable()


def playing(moves):
    return lambda: long_game(moves)


def loading(moves):
    text = cs.dumps(long_game(moves))
    return lambda: cs.loads(text)


def bare_loop(games):
    deck, wins = [rank for rank in range(13) for _ in range(4)], 0
    for _ in range(games):
        random.shuffle(deck)
        piles = [deck[i::13] for i in range(13)]
        pile, exposed = 12, 0
        while piles[pile]:
            pile = piles[pile].pop()
            exposed += 1
        wins += exposed == 52
    return wins


def playtest_ratio():
    """A playtest of 1,000 games of level 3, over best play of the same deals."""
    seeds, rules = range(1000), cs.Rules.level(3)

    def finish_all():
        for seed in seeds:
            cs.finish(cs.deal(seed, rules))

    return ratio((partial(analysis.playtest, seeds, rules), 1000), (finish_all, 1000), repeats=5)


def on_disk(work, late, early):
    with tempfile.TemporaryDirectory() as folder:
        return ratio(work(folder, late), work(folder, early), repeats=9, timer=time.perf_counter)


def import_ratio():
    compileall.compile_dir(Path(cs.__file__).parent, quiet=1)  # As installing does.

    def cost(module):
        code = (
            f"import time; t = time.process_time(); import {module}; print(time.process_time() - t)"
        )
        return float(subprocess.check_output([sys.executable, "-c", code]))

    return compared([(cost("clock_solitaire"), cost("attrs")) for _ in range(41)])


def site_ratio(rates):
    """The time that the example site takes for a move, over that for an empty request."""
    return compared([(1 / moves, 1 / empty) for moves, empty in rates])


def largest_save():
    """What it costs to load 16 MiB of wrong placements, which are the dearest moves a byte."""
    game = cs.reveal(cs.deal(61))
    for _ in range(2**24 // len('[0,"place",1],') - 99):
        game = cs.place(game, cs.Position(1))
    code = (
        "import re, sys, time, clock_solitaire as cs; cs.loads(sys.stdin.read()); "
        "peak = int(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1]) // 1000; "
        "print(f'The largest save loads in {time.process_time():.0f} s and {peak} MB.', end='')"
    )
    return subprocess.check_output([sys.executable, "-c", code], input=cs.dumps(game), text=True)


def figures():
    """Each figure's name and value, with the least and the most that it may be."""
    yield "site move / empty request, SQLite", site_ratio(servers.on_sqlite()), 0, 7
    yield "  on PostgreSQL", site_ratio(servers.on_postgresql()), 0, float("inf")
    pushes = chess_pushes()
    yield "move / chess push, level 1", ratio(clock_moves(1), pushes), 0, 1.15
    yield "move / chess push, level 3", ratio(clock_moves(3), pushes), 0, 1.8
    yield "click / chess push", ratio(clicks(), pushes), 0, 25
    yield "load, a move / chess push", ratio(loads(), pushes), 0, 6
    yield "German phrase / English phrase", ratio(phrases(GERMAN), phrases(None)), 0, 1.5
    yield "SVG / chess SVG", ratio(drawings(), (lambda: chess.svg.board(chess.Board()), 1)), 0, 1.0
    yield "bytes a state", bytes_a_state(), 0, 500
    yield "move cost, 10,000 / 1,000 moves", growth(playing), 0, 1.2
    yield "  with the garbage collector running", growth(playing, collector=True), 0, 1.5
    yield "load cost a move, 10,000 / 1,000", growth(loading), 0, 1.2
    bare = partial(bare_loop, 2000), 2000
    for variant in cs.Variant:
        ours = partial(analysis.simulate, range(10_000), cs.Rules(variant=variant)), 10_000
        yield f"simulate / bare loop, {variant.value}", ratio(bare, ours, 21), 4, float("inf")
    yield "playtest / finish, level 3", playtest_ratio(), 0, 3
    yield "move and save, round 30 / round 1", on_disk(saved_round, 30, 1), 0, 2.0
    yield "recording, by 10,000 / 1,000 results", on_disk(recording, 10_000, 1000), 0, 2.0
    yield "server move, by 10,000 / 1,000 results", on_disk(served_beside, 10_000, 1000), 0, 1.2
    yield "server move, round 30 / round 1", on_disk(served_round, 30, 1), 0, 2.0
    for kind in ROUND_ENDS:
        work = partial(at_a_rounds_end, kind=kind)
        yield f"{kind} at the end of round 30 / round 3", on_disk(work, 30, 3), 0, 2.0
    yield "move in a with block, round 30 / round 3", on_disk(held_moves, 30, 3), 0, 2.0
    reading = ratio(moves_that_read_events(30), moves_that_read_events(1))
    yield "policy that reads events, round 30 / 1", reading, 0, 1.1
    yield "Games, cost a level, 300 / 30 levels", ratio(offering(300), offering(30), 9), 0, 1.2
    undrawn = ratio(served_moves(svg=False), served_moves(), 9)
    yield "server move, no drawing / drawing", undrawn, 0, 1
    yield "kB held for a player with 22 games", Figure(kilobytes_a_player()), 0, 100
    few, many = league.bytes_for_a_move(10), league.bytes_for_a_move(1000)
    yield f"Django's bytes, 1,000 / 10 games: {few}", Figure(many / few), 0, 1.01
    yield "import / import attrs", import_ratio(), 0, 2.0


# The most that each may cost, over its cost at the other commit. Noise is about a twentieth.
AGAINST_A_COMMIT = {
    "move, level 1": ("clock_moves(1)", 1.05),
    "move, level 3": ("clock_moves(3)", 1.05),
    "load": ("loads()", 1.1),
    "SVG": ("drawings()", 1.1),
    "simulate": ("simulation()", 1.1),
    "click": ("clicks()", 1.15),
    "move and save": ("saved_round(folder, 1)", 1.1),
    "recording": ("recording(folder, 100)", 1.35),  # Since 2.1, a deal first reads the store.
    "server move": ("served_moves()", 1.1),
    "server move, no drawing": ("served_moves(svg=False)", 1.1),
    "server move, two workers": ("served_round(folder, 1)", 1.1),
    "memory for a player": ("kilobytes_a_player()", 1.1),
}


def figures_against(commit):
    all_pairs = release.pairs((work for work, _ in AGAINST_A_COMMIT.values()), commit)
    for (name, (_, most)), pairs in zip(AGAINST_A_COMMIT.items(), all_pairs, strict=True):
        figure = compared(pairs)
        yield f"{name} / {commit}", Figure(figure.value) if "memory" in name else figure, 0, most


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="also compare with 2.0.0 or later")
    commit = parser.parse_args().against
    print(f"Python {platform.python_version()}, python-chess {chess.__version__}")
    missed = False
    for name, (value, seconds), least, most in itertools.chain(
        figures_against(commit) if commit else (), figures()
    ):
        met = least <= value <= most
        target = f"at least {least}" if least else f"at most {most}"
        times = " / ".join(f"{1e6 * each:,.1f} us" for each in seconds)
        print(f"{name:42}{value:8.2f}   {target:14}{'' if met else 'MISSED':8}{times}")
        missed |= not met
    print(largest_save())
    game = long_game(100_000)
    twin = pickle.loads(pickle.dumps(game))
    assert game == twin == copy.deepcopy(game)
    assert hash(game) == hash(twin)
    print("A game of 100,000 moves hashes, compares, copies and pickles.")
    return missed


if __name__ == "__main__":
    sys.exit(main())
