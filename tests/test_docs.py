"""Every example in the README, the manual and the docstrings runs."""

import doctest
import importlib
import pkgutil
import re
import runpy

import pytest

import clock_solitaire as cs
from clock_solitaire import ui

from .helpers import ROOT, SECOND, converse, pile_for, steps

MODULES = [each.name for each in pkgutil.walk_packages(cs.__path__, "clock_solitaire.")]
PAGES = [path for path in sorted((ROOT / "docs").glob("*.rst")) if ">>>" in path.read_text("utf-8")]


@pytest.mark.parametrize("name", ["clock_solitaire", *MODULES])
def test_docstrings(name):
    if "notebook" in name:
        pytest.importorskip("anywidget")
    names = {}
    exec(runpy.run_path(str(ROOT / "docs" / "conf.py"))["doctest_global_setup"], names)
    module = importlib.import_module(name)
    result = doctest.testmod(module, globs=names, optionflags=doctest.ELLIPSIS)
    assert result.failed == 0


@pytest.mark.parametrize("path", [ROOT / "README.md", *PAGES], ids=lambda path: path.name)
def test_pages_run_with_only_their_own_imports(path):
    if "import Board" in path.read_text("utf-8"):
        pytest.importorskip("anywidget")
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_the_readmes_front_end_plays_a_game():
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    assert len(code.splitlines()) <= 11
    twelve = cs.view(cs.deal(61, cs.Rules.level(2))).twelve.value
    slips = [0]

    def answer(screen):
        return slips.pop() if slips else pile_for(re.findall(r"(\w+) of \w+", screen)[-1], twelve)

    fixed_seed = "import clock_solitaire; clock_solitaire.new_seed = lambda: '61'\n"
    assert converse(["-c", fixed_seed + code], answer).endswith("You win round 1! Score 47.\n")


def test_the_picture_is_what_svg_draws():
    game = cs.tick(steps(cs.deal(61, cs.Rules.level(3, practice=True)), 31), 47 * SECOND)
    assert (ROOT / "docs/images/board.svg").read_text("utf-8") == ui.svg(cs.view(game)) + "\n"
