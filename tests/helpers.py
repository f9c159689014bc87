"""Shared helpers. They use only public names, since the benchmark runs them on old commits."""

import contextlib
import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest

import clock_solitaire as cs
from clock_solitaire import stores, ui

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SECOND = timedelta(seconds=1)
NOON = datetime(2026, 12, 29, 12, tzinfo=UTC).timestamp()
LADDER = cs.read_level(ROOT / "examples" / "ladder.toml")
# What moves the folders that platformdirs gives: on Linux and macOS, and on Windows.
DATA_HOME_VARIABLES = ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
PACK = tuple(cs.Card(rank, suit) for suit in cs.Suit for rank in cs.Rank)


@contextlib.contextmanager
def refused(kind, *facts):
    """Expect an error of this type whose message names each of these facts.

    Its other words may change. In a table of cases, the facts are joined with "|".
    """
    with pytest.raises(kind) as caught:
        yield caught
    for fact in facts:
        assert fact in str(caught.value)


class Clock:
    """A clock that moves only when it is told to."""

    def __init__(self, now=100):
        self.now = now

    def __call__(self):
        return self.now


def english_in(texts):
    """The words of the English wording that occur in *texts*, other than German ones."""
    german_too = {"also", "an", "chance", "hand", "in", "python", "so", *"acdhkpruv"}

    def words(text):
        return set(re.findall(r"[^\W\d_]+", re.sub(r"{.*?}", "", text).lower()))

    return (words(" ".join(texts)) & words(" ".join(ui.ENGLISH.values()))) - german_too


def in_latest_format(saves):
    """Older saves as they are written today: only the number of the format differs."""
    latest = json.loads(cs.dumps(cs.deal(0)))["format"]
    return re.sub(r'^(.*?{\\?"format\\?":)\d(,\\?"seed)', rf"\g<1>{latest}\2", saves, flags=re.M)


def steps(game, count):
    for _ in range(count):
        game = cs.step(game)
    return game


def in_round(number, rules=LADDER, seed=61):
    """A game at the deal of that round."""
    game = cs.deal(seed, rules)
    while game.round < number:
        game = cs.next_round(cs.finish(game))
    return game


def wrong_pile(game):
    return cs.Position((cs.hint(game).value + 1) % 13)


def misplace(game):
    return cs.place(game, wrong_pile(game))


def news(before, after):
    return after.events[len(before.events) :]


def of_kind(kind, game):
    return [event for event in game.events if isinstance(event, kind)]


def pile_for(rank_name, twelve):
    """The number of the pile where a player who can count would put a card."""
    return cs.Position(cs.Rank[rank_name.upper()] % 13).turned(twelve).value


def converse(arguments, answer, prompt_end="? "):
    """Run Python, and type ``answer(text since the last answer)`` at each prompt.

    An answer of None closes the input. Gives all the output.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "-X", "utf8", *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        said = [""]
        while char := process.stdout.read(1):
            said[-1] += char
            if said[-1].endswith(prompt_end) and not process.stdin.closed:
                assert len(said) < 500, "the game never ends"
                line = answer(said[-1])
                said.append("")
                if line is None:
                    process.stdin.close()
                else:
                    print(line, file=process.stdin, flush=True)
    assert process.returncode == 0
    return "".join(said)


class Flaky:
    """A store that can be told to fail before it lends, or before or after it keeps changes."""

    def __init__(self):
        self.store, self.fails = stores.Memory(), None

    @contextlib.contextmanager
    def open(self, player):
        self.fail_if("opening")
        with self.store.open(player) as entries:
            yield entries
            self.fail_if("keeping")
        self.fail_if("answering")

    def fail_if(self, stage):
        if self.fails == stage:
            raise OSError(f"the store failed at {stage}")


def midnight_in(seconds):
    """A time zone whose day changes in so many seconds."""
    then = datetime.now(UTC) + timedelta(seconds=seconds)
    return timezone(then.replace(hour=0, minute=0, second=0, microsecond=0) - then)


def tries_missing_sevens(game):
    """The piles that a player picks in this round, who first tries each seven in the centre."""
    placed = of_kind(cs.Placed, cs.finish(game))[len(of_kind(cs.Placed, game)) :]
    tries = ([0] * (each.card.rank == 7) + [each.position.value] for each in placed)
    return [pile for each in tries for pile in each]


def tries_to_win(game):
    """The right piles, to the end of this round."""
    placed = of_kind(cs.Placed, cs.finish(game))[len(of_kind(cs.Placed, game)) :]
    return [each.position.value for each in placed]


def thorough(*values):
    """Parameters that only the full search tries."""
    return [pytest.param(value, marks=pytest.mark.thorough) for value in values]
