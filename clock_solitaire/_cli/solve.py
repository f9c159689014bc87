"""The ``solve`` command, which answers as UVa problem 170 asks."""

import argparse
import sys

import clock_solitaire as cs
from clock_solitaire import analysis


def solve(options: argparse.Namespace) -> None:
    """Print the cards exposed and the last of them, one line a deck."""
    if options.file is None and sys.stdin is None:
        raise cs.DeckError("standard input is closed: name a file")
    with sys.stdin.buffer if options.file is None else options.file.open("rb") as file:
        for deck in cs.read_decks(file, order=options.order):
            solution = analysis.solve(deck)
            print(f"{solution.exposed:02},{solution.last}", flush=True)
