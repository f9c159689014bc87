"""The command line."""

import argparse
import contextlib
import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import clock_solitaire as cs
from clock_solitaire import analysis

from .._cards.shuffle import seed_text
from .play import play
from .playtest import playtest
from .screen import complain, printable

_INTERRUPTED = 130


def run() -> NoReturn:
    """Run the command line, and exit."""
    status = main()
    if status == _INTERRUPTED and os.name == "posix":
        # A shell stops its loop only if the signal itself has ended the program.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _GENERAL):
        arguments.insert(0, "play")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            options = _parser().parse_args(arguments)
            options.run(options)
        finally:
            _flush()
    except KeyboardInterrupt:
        with contextlib.suppress(OSError):
            print(file=sys.stderr)
        return _INTERRUPTED
    except (cs.ClockError, OSError) as error:
        if _is_closed_pipe(error):
            return 141
        complain(_explain(error))
        return 1
    return 0


def _solve(options: argparse.Namespace) -> None:
    """Print the cards exposed and the last of them, one line a deck, as UVa problem 170 asks."""
    if options.file is None and sys.stdin is None:
        raise cs.DeckError("standard input is closed: name a file")
    with sys.stdin.buffer if options.file is None else options.file.open("rb") as file:
        for deck in cs.read_decks(file, order=options.order):
            solution = analysis.solve(deck)
            print(f"{solution.exposed:02},{solution.last}", flush=True)


def _flush() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Python flushes again on exit, and would fail again and change the exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _is_closed_pipe(error: Exception) -> bool:
    # Windows calls it an invalid argument, and names no file.
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (invalid and os.name == "nt")


_GENERAL = ("-h", "--help", "--version")


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _seed(text: str) -> str:
    try:
        return seed_text(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _path(text: str) -> Path:
    """A shell leaves the ``~`` in ``--data=~/clock`` as it is, and some leave every one."""
    try:
        return Path(text).expanduser()
    except RuntimeError:  # There is no such user, so it is an ordinary name.
        return Path(text)


def _input(text: str) -> Path | None:
    """None is standard input."""
    return None if text == "-" else _path(text)


def _games(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"write a whole number from 1 up, not {text!r}")
    return int(text)


def _learner_number(name: str) -> Callable[[str], float]:
    """A reader for one of a Learner's numbers, which refuses what a Learner would."""

    def number(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            raise argparse.ArgumentTypeError(
                f"write a plain number, such as {getattr(analysis.Learner(), name)}, not {text!r}"
            ) from None
        try:
            analysis.Learner(**{name: value})
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return value

    return number


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote a file's name.


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="clock-solitaire",
        description="Clock Solitaire. With no command, it plays.",
        epilog="'play --help', 'playtest --help' and 'solve --help' list the options.",
    )
    parser.add_argument("--version", action="version", version=cs.__version__)
    commands = parser.add_subparsers(required=True, dest="command")

    # Abbreviations are off, since a new option could make one ambiguous.
    command = commands.add_parser(
        "play",
        help="play in the terminal",
        description="With no option, it goes on with your last game, or deals under its rules.",
        allow_abbrev=False,
    )
    command.set_defaults(run=play)
    add = command.add_argument
    add("--level", type=int, choices=(1, 2, 3), help="1 upright, 2 turned, 3 turning")
    add("--practice", action="store_true", help="also mark 3, 6 and 9 o'clock")
    add("--variant", choices=[each.value for each in cs.Variant], help="the second chance, if any")
    add("--winnable", action="store_true", help="deal only rounds that can be won")
    add(
        "--rules",
        type=_path,
        metavar="FILE",
        help="play a TOML file's level, or a .py file's RULES",
    )
    add("--seed", type=_seed, help="any text: the same seed deals the same game")
    add("--auto", action="store_true", help="play one round by itself, outside your profile")
    add("--save", type=_path, metavar="FILE", help="resume from FILE, and write each move to it")
    add("--data", type=_path, metavar="FOLDER", help="use FOLDER in place of your data folder")
    add("--plain", action="store_true", help="sentences and no drawing, for a screen reader")

    command = commands.add_parser(
        "playtest",
        help="see how hard a level is",
        description="A model of a learner plays your level many times, and a table says how it "
        "did. The model was not measured on people.",
        allow_abbrev=False,
    )
    command.set_defaults(run=playtest)
    add = command.add_argument
    add("file", type=_path, metavar="FILE", help="the level: a TOML file, or a .py file with RULES")
    add("--games", type=_games, default=500, metavar="N", help="how many to play (default: 500)")
    for name, meaning in {
        "seconds": "the mean time of a try",
        "slips": "the chance that a try is wrong, from 0 to 1",
        "turned": "multiplies both for an unmarked hour on a turned dial, and again after a turn",
    }.items():
        add(
            f"--{name}",
            type=_learner_number(name),
            default=getattr(analysis.Learner(), name),
            metavar="X",
            help=f"{meaning} (default: %(default)s)",
        )

    command = commands.add_parser("solve", help="give each deck's result", allow_abbrev=False)
    command.set_defaults(run=_solve)
    add = command.add_argument
    add(
        "file",
        nargs="?",
        default="-",
        type=_input,
        metavar="FILE",
        help="decks (default: standard input)",
    )
    add(
        "--order",
        choices=("bottom-first", "top-first"),
        default="bottom-first",
        help="how each deck is listed (default: bottom-first)",
    )
    return parser
