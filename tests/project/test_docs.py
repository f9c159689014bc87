"""Every example in the README, the manual and the docstrings runs."""

import os
import pydoc
import re
import subprocess
import sys

import attrs
import pytest

import clock_solitaire as cs

from ..helpers import ROOT, converse, pile_for
from .documents import check_docstrings, check_page

# The notebook's examples need anywidget, so they are run with the peers' tests.
SOURCES = [
    path
    for path in sorted((ROOT / "clock_solitaire").rglob("*.py"))
    if "notebook" not in path.parts
]
PAGES = [path for path in sorted((ROOT / "docs").glob("*.rst")) if path.name != "browser.rst"]


def with_examples(paths):
    return [path.relative_to(ROOT).as_posix() for path in paths if ">>>" in path.read_text("utf-8")]


@pytest.mark.parametrize("path", with_examples(SOURCES))
def test_docstrings(path):
    check_docstrings(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))


@pytest.mark.parametrize("path", with_examples([ROOT / "README.md", *PAGES]))
def test_pages_run_with_only_their_own_imports(path):
    check_page(ROOT / path)


def test_the_readmes_front_end_plays_a_game():
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    twelve = cs.view(cs.deal(61, cs.Rules.level(2))).twelve.value
    slips = [0]

    def answer(screen):
        return slips.pop() if slips else pile_for(re.findall(r"(\w+) of \w+", screen)[-1], twelve)

    fixed_seed = "import clock_solitaire; clock_solitaire.new_seed = lambda: '61'\n"
    assert converse(["-c", fixed_seed + code], answer).endswith("You win round 1! Score 47.\n")


def test_the_readmes_front_end_can_be_piped_in_a_windows_code_page():
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    options = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "cwd": ROOT, "timeout": 60}
    done = subprocess.run(
        [sys.executable, "-c", code], input=b"1\n", capture_output=True, **options
    )
    assert re.search(b"Right|Wrong", done.stdout)


@pytest.mark.parametrize("kind", [cs.Rules, cs.View, cs.Attempt, cs.Turn])
def test_help_describes_each_field(kind):
    section = re.search(r"Attributes:\n( \| {6}.*\n)+", pydoc.render_doc(kind))[0]
    described = re.findall(r"^ \| {6}(\w+): \S", section, re.M)
    assert described == [each.name for each in attrs.fields(kind) if each.name[0] != "_"]
