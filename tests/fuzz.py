"""Fuzz a reader with atheris: ``python -m tests.fuzz READER [libFuzzer options]``."""

import json
import logging
import shutil
import sys
import tempfile
from pathlib import Path

import atheris

from clock_solitaire import ui

with atheris.instrument_imports(include=["clock_solitaire"]):
    import clock_solitaire as cs
    from clock_solitaire import analysis, stores, ui, web
    from clock_solitaire._rules import typed  # noqa: F401  (It would load too late.)
    from clock_solitaire.profile import Profile
    from clock_solitaire.session import Session
    from clock_solitaire.stats import Stats

    cs.read_decks, cs.read_level, cs.loads, cs.from_data  # noqa: B018  (These load when first used.)


def loads(data):
    for text in (data, data.decode(errors="surrogateescape")):
        try:
            game = cs.loads(text)
            session = Session.loads(text, clock=lambda: NOW)
        except cs.LoadError:
            continue
        assert cs.loads(cs.dumps(game)) == game
        assert Session.loads(session.dumps()).game == session.game
        ui.before_and_after(session)


def statistics(data):
    try:
        stats = Stats.loads(data)
    except cs.LoadError:
        return
    assert Stats.loads(stats.dumps()) == stats
    ui.describe(stats)


def profile(data):
    """A player's entries, with a NUL after each key and value. Damage must not stop play."""
    store, parts = stores.Memory(), data.decode(errors="replace").split("\0")
    with store.open("player") as entries:
        entries.update(zip(parts[::2], parts[1::2], strict=False))
    games = web.Games(store=store, clock=lambda: NOW)
    try:
        for kind in ("open", "hint", "record", "deal"):
            reply = games.handle({"type": kind, "svg": False}, player="player")
            json.dumps(reply, allow_nan=False)
    except OSError as error:
        refusals = (ui.ENGLISH["storage.cannot_read"], "from a later release")
        assert any(refusal in str(error) for refusal in refusals)  # noqa: PT017


def read_level(data):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        try:
            rules = cs.read_level(file.name)
        except cs.LoadError:
            return
    assert cs.Rules.from_data(rules.to_data()) == rules
    game = cs.reveal(cs.deal(61, rules))
    assert cs.loads(cs.dumps(game)) == game


def read_decks(data):
    for source in (data, data.decode(errors="surrogateescape")):
        try:
            decks = list(cs.read_decks(source, order="top-first"))
        except cs.DeckError as error:
            assert len(str(error).encode().splitlines()) == 1  # noqa: PT017
            continue
        assert decks
        assert all(len(deck) == len(set(deck)) == 52 for deck in decks)


def parsed(data):
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return data


def from_data(data):
    try:
        item = cs.from_data(parsed(data))
    except cs.LoadError:
        return
    assert cs.from_data(cs.to_data(item)) == item


def handle(data):
    """One message a line, to a game that has a weak hour and is near its second chance."""
    games = web.Games()
    reply = games.handle({"type": "look", "game": games.add(Session(LATE))})
    game_id = reply["game"]
    for message in map(parsed, data.splitlines()[:6]):
        known = {"game": game_id, "seen": reply.get("seen")}
        reply = games.handle(known | message if isinstance(message, dict) else message)
        json.dumps(reply, allow_nan=False)


def json_samples():
    moves = [*LATE.moves[-2:], cs.NextRound(cs.shuffled(0)), cs.Choose(cs.Position(9), 1)]
    yield from map(cs.to_data, [cs.view(LATE), *cs.finish(LATE).events[-30:], *moves])
    for kind in ("open", "pick", "hint", "undo", "redo", "restart", "give_up", "why", "record"):
        yield {"type": kind, "position": 0, "if_right": True, "away": False}
    yield {"type": "deal", "seed": "a", "daily": False, "options": {"level": 2, "variant": "watch"}}
    yield {"type": "deal", "daily": True, "ask": True, "svg": False, "touch": True}
    yield {"type": "resume", "stay": True}


def samples_of_a_drill():
    """A profile in mid-drill, with the drill's save and the statistics. All have today's format."""
    with Profile.of(store := stores.Memory(), "player", clock=lambda: NOW) as player:
        for seed in (61, 0):
            own = player.new_game(cs.Rules.level(2, cards=13), seed)
            while not own.game.phase.ended:
                own.pick(cs.Position(3))
                own.pick(cs.hint(own.game))
        own = player.resume(Session(cs.finish(LATE)))
        drill = player.new_game(analysis.drill(analysis.review(own), own.game.rules))
        drill.pick(cs.hint(drill.game))
        yield drill.dumps(running=True)
    yield player.stats.dumps()
    with store.open("player") as entries:
        yield "".join(f"{key}\0{value}\0" for key, value in entries.items())
    yield '{"type":"give_up"}\n{"type":"review"}\n{"type":"drill"}\n{"type":"pick","position":7}'


def late_game():
    game = cs.deal(0, cs.Rules(variant="relaxed"))
    for move in cs.finish(game).moves[:83]:
        if isinstance(move, cs.Place) and move.position.value == 7:
            game = cs.place(game, cs.Position(5))
        game = cs.apply(game, move)
    return game


NOW = 1_800_000_000
LATE = late_game()
SAMPLES = {
    "loads": ["tests/data/saves/*", "tests/data/session-format-*"],
    "statistics": ["tests/data/stats-format-*"],
    "read_level": ["examples/*.toml"],
    "read_decks": ["tests/data/decks/*", "tests/data/kept-decks/*"],
}

if __name__ == "__main__":
    logging.disable()  # The server logs each damaged entry.
    with tempfile.TemporaryDirectory() as corpus:
        for pattern in SAMPLES.get(sys.argv[1], []):
            for path in Path(__file__).parents[1].glob(pattern):
                shutil.copy(path, corpus)
        for number, text in enumerate([*map(json.dumps, json_samples()), *samples_of_a_drill()]):
            Path(corpus, f"sample-{number}").write_text(text)
        Path(corpus, "drill.toml").write_text(
            "level = 2\nrounds = 3\ncards = 10\ndrill = [7, 12]\n"
        )
        atheris.Setup([sys.argv[0], *sys.argv[2:], corpus], globals()[sys.argv[1]])
        atheris.Fuzz()
