"""Fuzz a reader with atheris: ``python -m tests.fuzz READER [libFuzzer options]``."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["clock_solitaire"]):
    import clock_solitaire as cs
    from clock_solitaire import web
    from clock_solitaire._rules import typed  # noqa: F401  (It would load too late.)
    from clock_solitaire.session import Session

    cs.read_decks, cs.read_level, cs.loads, cs.from_data  # noqa: B018  (These load when first used.)


def loads(data):
    for text in (data, data.decode(errors="surrogateescape")):
        try:
            game = cs.loads(text)
        except cs.LoadError:
            continue
        assert cs.loads(cs.dumps(game)) == game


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
    """One message a line, to a game that is near its second chance."""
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


LATE = cs.history(cs.finish(cs.deal(0, cs.Rules(variant="relaxed"))))[83]
SAMPLES = {
    "loads": ["tests/data/saves/*"],
    "read_level": ["examples/*.toml"],
    "read_decks": ["tests/data/decks/*", "tests/data/kept-decks/*"],
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for pattern in SAMPLES.get(sys.argv[1], []):
            for path in Path(__file__).parents[1].glob(pattern):
                shutil.copy(path, corpus)
        for number, sample in enumerate(json_samples()):
            Path(corpus, f"sample-{number}").write_text(json.dumps(sample))
        atheris.Setup([sys.argv[0], *sys.argv[2:], corpus], globals()[sys.argv[1]])
        atheris.Fuzz()
