"""Fuzz a reader with atheris: ``python -m tests.fuzz loads|read_decks [libFuzzer options]``."""

import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["clock_solitaire"]):
    import clock_solitaire as cs


def loads(data):
    for text in (data, data.decode(errors="surrogateescape")):
        try:
            game = cs.loads(text)
        except cs.LoadError:
            continue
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


if __name__ == "__main__":
    target, samples = {"loads": (loads, "saves"), "read_decks": (read_decks, "decks")}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        shutil.copytree(Path(__file__).parent / "data" / samples, corpus, dirs_exist_ok=True)
        atheris.Setup([sys.argv[0], *sys.argv[2:], corpus], target)
        atheris.Fuzz()
