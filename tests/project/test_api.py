"""The public names and signatures, which may grow but never break."""

import re
import subprocess
import sys

import pytest

import clock_solitaire as cs

from ..helpers import DATA, ROOT
from ..surface import EXTRAS, MODULES, NOT_INSTALLED, breaks, surface


@pytest.mark.parametrize("path", sorted(DATA.glob("api-*.txt")), ids=lambda path: path.name)
def test_all_that_was_released_is_still_there(path):
    released = [
        line for line in path.read_text().splitlines() if not line.startswith(NOT_INSTALLED)
    ]
    assert breaks(released, set(surface())) == []


RELEASED = "f(a, b=P(x=1, y=2), *, c=None)"


@pytest.mark.parametrize(
    "now",
    [
        "f(a, b=P(x=1, y=2), d=0, *, c=None)",
        "f(a, b=P(x=1, y=2), *, d=0, c=None, **others)",
        "f(a=0, b=P(x=1, y=2), c=None)",
    ],
)
def test_the_pin_allows_growth(now):
    assert breaks([RELEASED], {now, "g()"}) == []


@pytest.mark.parametrize(
    "now",
    [
        "g(a, b=P(x=1, y=2), *, c=None)",
        "f",
        "f(z, b=P(x=1, y=2), *, c=None)",
        "f(a, d=0, b=P(x=1, y=2), *, c=None)",
        "f(a, *, b=P(x=1, y=2), c=None)",
        "f(a, b=P(x=1, y=3), *, c=None)",
        "f(a, b=P(x=1, y=2), *, c)",
        "f(a, b=P(x=1, y=2), *, c=None, d)",
        "f(a, b=P(x=1, y=2))",
    ],
)
def test_the_pin_catches_breakage(now):
    assert breaks([RELEASED], {now}) == [RELEASED]


def test_the_reference_lists_exactly_the_public_names():
    for page, module in MODULES.items():
        text = (ROOT / "docs" / "reference" / f"{page}.rst").read_text("utf-8")
        listed = re.findall(
            r"^\.\. (?:auto(?:function|class|exception)|type|data):: (\w+)", text, re.M
        )
        assert sorted(listed) == sorted(module.__all__)


def test_importing_the_core_loads_no_extra_and_no_library_but_attrs():
    code = (
        "import sys; old = set(sys.modules); import clock_solitaire; print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {f"clock_solitaire.{name}" for name in EXTRAS}.intersection(loaded)
    libraries = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert libraries == {"attr", "attrs", "clock_solitaire"}


def test_names_that_load_later_are_listed_and_others_are_missing():
    code = "import clock_solitaire as cs; print(set(cs.__all__) <= set(dir(cs)))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"True"
    assert set(cs.__all__) <= set(dir(cs))
    assert not hasattr(cs, "load")


def test_no_two_classes_in_the_library_share_a_name():
    sources = [path.read_text("utf-8") for path in (ROOT / "clock_solitaire").rglob("*.py")]
    names = [name for text in sources for name in re.findall(r"^class (\w+)", text, re.M)]
    assert sorted(names) == sorted(set(names))
