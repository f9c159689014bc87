import io
import sys

import pytest

from clock_solitaire._cli import main

from ..helpers import DATA_HOME_VARIABLES


@pytest.fixture(autouse=True)
def data(tmp_path_factory, monkeypatch):
    """Each test is a new user. This gives their data folder, which does not exist yet."""
    home = tmp_path_factory.mktemp("data")
    for name in DATA_HOME_VARIABLES:
        monkeypatch.setenv(name, str(home))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It would hide faults in flushing.
    return home / "clock-solitaire"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, typed="", status=0):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        assert bool(err) == bool(status)
        run.out = out
        return err or out

    return run


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"
