"""Release 1.0.0, loaded from git beside the working code, so that one run can time both."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

COMMIT = "e472201"


def _take_out():
    names = [name for name in sys.modules if name.partition(".")[0] == "clock_solitaire"]
    return {name: sys.modules.pop(name) for name in names}


def load():
    """Give the released package, with its session module imported."""
    command = ["git", "archive", COMMIT, "clock_solitaire"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    working = _take_out()
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        sys.path.insert(0, folder)
        try:
            importlib.import_module("clock_solitaire.session")
        finally:
            sys.path.remove(folder)
            released = _take_out()
            sys.modules.update(working)
    assert released["clock_solitaire"].__file__.startswith(folder)
    return released["clock_solitaire"]
