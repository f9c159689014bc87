"""The work that is measured. Most of these give a function, and how many items it does.

It uses only the public names of release 2.0.0, so that it can be measured there too.
"""

import gc
import itertools
import tempfile
import tracemalloc
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

import clock_solitaire as cs
from clock_solitaire import analysis, session, stores, ui, web
from clock_solitaire.profile import Profile

from ..helpers import in_round
from ..web.client import Tab


def right_piles(start):
    return [event.position for event in cs.finish(start).events if isinstance(event, cs.Placed)]


def clock_moves(level):
    starts = [cs.deal(seed, cs.Rules.level(level, winnable=True)) for seed in range(60)]
    games = [(start, right_piles(start)) for start in starts]

    def play():
        for game, positions in games:
            for position in positions:
                game = cs.place(cs.reveal(game), position)

    return play, 60 * 104


def clicks():
    """A front end's work for each click: the move, its events and a view."""
    starts = [cs.deal(seed, cs.Rules.level(3, winnable=True)) for seed in range(10)]
    piles = list(map(right_piles, starts))

    def play():
        for start, positions in zip(starts, piles, strict=True):
            playing = session.Session(start)
            for position in positions:
                playing.pick(position)
                cs.view(playing.game)

    return play, 10 * 52


def loads():
    """Loading ten rounds of level 3, with a second between moves."""
    text = cs.dumps(timed_game(10, 0))
    return lambda: cs.loads(text), 1040


def drawings():
    """Each board of a round, from the deal to the win."""
    views = [cs.view(game) for game in cs.history(cs.finish(cs.deal(61)))[::8]]
    return lambda: list(map(ui.svg, views)), len(views)


def long_game(moves):
    game = cs.deal("long", cs.Rules.level(3, winnable=True))
    for _ in range(moves):
        game = cs.next_round(game) if game.phase is cs.Phase.WON else cs.step(game)
    return game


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


# Each message, and the cards that are left in the round when it is sent.
ROUND_ENDS = {"undo": 1, "pick": 1, "look": 0, "record": 0, "next_round": 0}


def timed_game(round, cards_left):
    """A game of level 3 with a second for each card, near the end of that round."""
    game = cs.deal("long", cs.Rules.level(3, winnable=True))
    for _ in range(52 * round - cards_left):
        game = cs.reveal(cs.next_round(game) if game.phase.ended else game)
        game = cs.step(cs.tick(game, timedelta(seconds=1)))
    return game


def at_a_rounds_end(folder, round, kind):
    """One message, to a worker that did not answer the one before it."""
    start = timed_game(round, ROUND_ENDS[kind] + 2)
    workers = [web.Games(store=stores.SQLite(Path(folder, "site"))) for _ in range(2)]
    tabs = [Tab(*workers) for _ in range(9)]
    for tab in tabs:
        game_id = workers[0].add(session.Session(start))
        for _ in workers:
            tab.send("look", game=game_id)
        tab.play(2)

    def send():
        tab = tabs.pop()
        reply = tab.play(1) if kind == "pick" else tab.send(kind)
        assert reply["refusal"] is None

    return send, 1


def held_moves(folder, round):
    """Moves of a chat bot, each in a block of its own."""
    store = stores.SQLite(Path(tempfile.mkdtemp(dir=folder), "store"))
    with Profile.of(store, "player") as profile:
        profile.resume(session.Session(timed_game(round, 51)))

    def play():
        for _ in range(5):
            with Profile.of(store, "player") as profile:
                profile.session.pick(cs.hint(profile.session.game))

    return play, 5


def moves_that_read_events(round):
    """A round under a policy that reads all of its events."""
    rules = cs.Rules(winnable=True, scoring=lambda attempt: len(tuple(attempt.events)))
    start = in_round(round, rules)
    return lambda: cs.finish(start), 104


def served_moves(level=3, wording=None, **fields):
    """A round as the element plays it, on a store in memory. No deal comes twice."""
    rules = cs.Rules.level(level, winnable=True)
    tab = Tab(games := web.Games(rules, wording=wording, store=stores.Memory()))
    fields["setup"] = tab.send("open")["setup"]["name"]
    deals = [(seed, right_piles(cs.deal(seed, rules))) for seed in range(100)]

    def play():
        seed, piles = deals.pop()
        reply = games.handle({"type": "deal", "seed": seed, **fields})
        for pile in piles:
            known = {"game": reply["game"], "seen": reply["seen"]}
            reply = games.handle({"type": "place", "position": pile.value, **known, **fields})
        assert reply["view"]["score"] == 52

    return play, 53


def kilobytes_a_player(players=10):
    """What a worker holds for a player who has won 22 games, the last of them just now.

    That is what is freed with the `Games`. The drawing's caches are shared, and do not grow with
    the number of players.
    """
    with tempfile.TemporaryDirectory() as folder:
        games = web.Games(cs.Rules(winnable=True), store=stores.SQLite(Path(folder, "site")))

        def visit(games, player):
            tab = Tab(games, player=player)
            for _ in range(22):
                with games.open(tab.send("deal", svg=False)["game"]) as playing:
                    while not playing.game.phase.ended:
                        playing.pick(cs.hint(playing.game))
            tab.record()

        gc.collect()  # It empties Python's free lists, whose objects would not be counted.
        tracemalloc.start()
        for number in range(players):
            visit(games, str(number))
        gc.collect()
        with_players, _ = tracemalloc.get_traced_memory()
        del games
        gc.collect()
        without, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return (with_players - without) / players / 1000


def record_a_game(profile, seeds):
    playing = profile.new_game(cs.Rules(), next(seeds))
    playing.pick(cs.hint(playing.game))
    playing.resign()
    profile.save()


@cache
def entries_with(results):
    filling, seeds = Profile.of(memory := stores.Memory(), "player"), itertools.count()
    for _ in range(results):
        record_a_game(filling, seeds)
    with memory.open("player") as entries:
        return dict(entries)


def store_with(folder, results):
    store = stores.SQLite(Path(tempfile.mkdtemp(dir=folder), "store"))
    with store.open("player") as entries:
        entries.update(entries_with(results))
    return store


def recording(folder, results):
    """Dealing, placing a card and giving up, beside so many results."""
    profile = Profile.of(store_with(folder, results), "player")
    return partial(record_a_game, profile, itertools.count(results)), 1


def simulation():
    return partial(analysis.simulate, range(10_000), cs.Rules()), 10_000


def served_beside(folder, results):
    """A move on a server, for a player with so many results."""
    tab = Tab(
        web.Games(cs.Rules(winnable=True), store=store_with(folder, results)), player="player"
    )

    def play():
        if "pick" not in tab.state.get("actions", ()):
            tab.send("deal", options={"winnable": True})
        tab.play(5, svg=False)

    play()
    return play, 5
