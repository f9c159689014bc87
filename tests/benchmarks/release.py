"""Today's costs over those of another commit, which is taken from the repository's history.

Each has a process of its own. The two do the same work in turn, so that a machine whose speed
drifts slows both alike.
"""

import contextlib
import io
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
REPEATS = 9  # Some of the work can be done only so often.


def pairs(expressions, commit):
    """For each expression, its pairs of costs: today's, and that commit's."""
    with contextlib.ExitStack() as stack:
        old = stack.enter_context(tempfile.TemporaryDirectory())
        archive = subprocess.check_output(["git", "archive", commit, "clock_solitaire"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(old, filter="data")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
        workers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-m", __name__, place], **pipes))
            for place in (ROOT, old)
        ]
        for expression in expressions:
            yield [tuple(_ask(each, expression) for each in workers) for _ in range(REPEATS)]


def _ask(worker, expression):
    print(expression, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def _answer(place):
    """Read expressions in the names of `work`. For each, print a size, or the CPU time an item."""
    sys.path.insert(0, place)
    from . import work

    assert Path(work.cs.__file__).is_relative_to(place)
    prepared = {}
    with tempfile.TemporaryDirectory() as folder:
        for line in sys.stdin:
            if line not in prepared:
                prepared = {line: eval(line, vars(work) | {"folder": folder})}
            if isinstance(prepared[line], float):
                print(prepared[line], flush=True)
                continue
            (function, items), start = prepared[line], time.process_time()
            function()
            print((time.process_time() - start) / items, flush=True)


if __name__ == "__main__":
    _answer(sys.argv[1])
