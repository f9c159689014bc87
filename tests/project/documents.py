"""Running the examples in docstrings and pages."""

import doctest
import importlib
import runpy

from ..helpers import ROOT


def check_docstrings(name):
    names = {}
    exec(runpy.run_path(str(ROOT / "docs" / "conf.py"))["doctest_global_setup"], names)
    result = doctest.testmod(
        importlib.import_module(name), globs=names, optionflags=doctest.ELLIPSIS
    )
    assert result.failed == 0


def check_page(path):
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def names_on_page(path):
    """What a page's examples import, and the functions that they define."""
    names = {}
    for example in doctest.DocTestParser().get_examples(path.read_text("utf-8")):
        if example.source.startswith(("import ", "from ", "def ")):
            exec(example.source, names)
    return names
