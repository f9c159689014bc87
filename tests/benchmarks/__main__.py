"""Speed and size against their targets. Run with ``python -m tests.benchmarks``.

Each speed is the median of many ratios of two CPU times, taken back to back so
that a machine whose speed drifts slows both alike.
"""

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
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

import chess
import chess.svg

import clock_solitaire as cs
from clock_solitaire import analysis, session, stores, ui, web
from clock_solitaire.profile import Profile
from examples.german import GERMAN

from ..web.client import Tab
from . import league, servers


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


def clock_moves(level):
    games = []
    for seed in range(60):
        start = cs.deal(seed, cs.Rules.level(level, winnable=True))
        events = cs.finish(start).events
        games.append((start, [e.position for e in events if isinstance(e, cs.Placed)]))

    def play():
        for game, positions in games:
            for position in positions:
                game = cs.place(cs.reveal(game), position)

    return play, 60 * 104


def clicks():
    """A front end's work for each click: the move, its events and a view."""
    starts = [cs.deal(seed, cs.Rules.level(3, winnable=True)) for seed in range(10)]
    ends = [cs.finish(start).events for start in starts]
    piles = [[e.position for e in events if isinstance(e, cs.Placed)] for events in ends]

    def play():
        for start, positions in zip(starts, piles, strict=True):
            playing = session.Session(start)
            for position in positions:
                playing.pick(position)
                cs.view(playing.game)

    return play, 10 * 52


def loads():
    """Loading ten rounds of level 3, with a second between moves."""
    game = cs.deal("long", cs.Rules.level(3, winnable=True))
    for _ in range(520):
        game = cs.reveal(cs.next_round(game) if game.phase.ended else game)
        game = cs.step(cs.tick(game, timedelta(seconds=1)))
    text = cs.dumps(game)
    return lambda: cs.loads(text), 1040


def phrases(wording):
    return lambda: [ui.say(key, wording=wording) for key in ["button.undo"] * 1000], 1000


def drawings():
    """Each board of a round, from the deal to the win."""
    views = [cs.view(game) for game in cs.history(cs.finish(cs.deal(61)))[::8]]
    return lambda: list(map(ui.svg, views)), len(views)


def long_game(moves):
    game = cs.deal("long", cs.Rules.level(3, winnable=True))
    for _ in range(moves):
        game = cs.next_round(game) if game.phase is cs.Phase.WON else cs.step(game)
    return game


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


def saved_round(folder, round):
    """A whole round with a save after each move, the one that records the win included."""
    start = cs.next_round(long_game(105 * (round - 1) - 1)) if round > 1 else long_game(0)
    profiles = [Profile(Path(folder, f"{round}-{at}")) for at in range(9)]
    for profile in profiles:
        profile.resume(session.Session(start))

    def play():
        profile = profiles.pop()
        for _ in range(52):
            profile.session.pick(cs.hint(profile.session.game))
            profile.save()

    return play, 52


def served_round(folder, round):
    """A whole round, with two workers on one store that answer in turn."""
    start = cs.next_round(long_game(105 * (round - 1) - 1)) if round > 1 else long_game(0)
    workers = [web.Games(store=stores.SQLite(Path(folder, "site"))) for _ in range(2)]
    tabs = [Tab(*workers) for _ in range(9)]
    for tab in tabs:
        game_id = workers[0].add(session.Session(start))
        for _ in workers:
            tab.send("look", game=game_id)
    return lambda: tabs.pop().play(), 52


def served_moves(**fields):
    """A round of level 3 as the element plays it, on a store in memory."""
    tab = Tab(games := web.Games(cs.Rules.level(3, winnable=True), store=stores.Memory()))
    fields["setup"] = tab.send("open")["setup"]["name"]
    piles = [e.position.value for e in cs.finish(long_game(0)).events if isinstance(e, cs.Placed)]

    def play():
        reply = games.handle({"type": "deal", "seed": "long", **fields})
        for position in piles:
            known = {"game": reply["game"], "seen": reply["seen"]}
            reply = games.handle({"type": "place", "position": position, **known, **fields})
        assert reply["view"]["score"] == 52

    return play, 53


def kilobytes_a_player(players=10):
    """What a worker holds for a player who has won 22 games, the last of them just now."""
    with tempfile.TemporaryDirectory() as folder:
        games = web.Games(cs.Rules(winnable=True), store=stores.SQLite(Path(folder, "site")))

        def visit(player):
            tab = Tab(games, player=player)
            for _ in range(22):
                with games.open(tab.send("deal", svg=False)["game"]) as playing:
                    while not playing.game.phase.ended:
                        playing.pick(cs.hint(playing.game))
            tab.record()

        visit("first")  # This fills the caches that all players share.
        tracemalloc.start()
        for number in range(players):
            visit(str(number))
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return Figure(size / players / 1000)


def recording(folder, results):
    """Dealing, placing a card and giving up, beside so many results."""
    store, seeds = stores.SQLite(Path(folder, f"{results}.sqlite3")), itertools.count()

    def record(profile):
        playing = profile.new_game(cs.Rules(), next(seeds))
        playing.pick(cs.hint(playing.game))
        playing.resign()
        profile.save()

    filling = Profile.of(memory := stores.Memory(), "player")
    for _ in range(results):
        record(filling)
    with memory.open("player") as made, store.open("player") as entries:
        entries.update(made)
    return partial(record, Profile.of(store, "player")), 1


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
    yield "move and save, round 30 / round 1", on_disk(saved_round, 30, 1), 0, 2.0
    yield "recording, by 10,000 / 1,000 results", on_disk(recording, 10_000, 1000), 0, 2.0
    yield "server move, round 30 / round 1", on_disk(served_round, 30, 1), 0, 2.0
    yield (
        "server move, no drawing / drawing",
        ratio(served_moves(svg=False), served_moves(), 21),
        0,
        0.7,
    )
    yield "kB held for a player with 22 games", kilobytes_a_player(), 0, 100
    few, many = league.bytes_for_a_move(10), league.bytes_for_a_move(1000)
    yield f"Django's bytes, 1,000 / 10 games: {few}", Figure(many / few), 0, 1.01
    yield "import / import attrs", import_ratio(), 0, 2.0


def main():
    print(f"Python {platform.python_version()}, python-chess {chess.__version__}")
    missed = False
    for name, (value, seconds), least, most in figures():
        met = least <= value <= most
        target = f"at least {least}" if least else f"at most {most}"
        times = " / ".join(f"{1e6 * each:,.1f} us" for each in seconds)
        print(f"{name:38}{value:8.2f}   {target:14}{'' if met else 'MISSED':8}{times}")
        missed |= not met
    print(largest_save())
    print(*servers.report(), sep="\n")
    game = long_game(100_000)
    twin = pickle.loads(pickle.dumps(game))
    assert game == twin == copy.deepcopy(game)
    assert hash(game) == hash(twin)
    print("A game of 100,000 moves hashes, compares, copies and pickles.")
    return missed


if __name__ == "__main__":
    sys.exit(main())
