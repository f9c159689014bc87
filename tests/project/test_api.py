"""The public names and signatures, and what importing the package loads."""

import re
import subprocess
import sys

import clock_solitaire as cs

from ..helpers import DATA, ROOT
from ..surface import EXTRAS, MODULES, NOT_INSTALLED, surface


def test_the_api_is_as_its_snapshot_says():
    lines = (DATA / "api.txt").read_text().splitlines()
    snapshot = [line for line in lines if not line.startswith(NOT_INSTALLED)]
    assert sorted(surface()) == snapshot, (
        "The public API has changed. If you meant that, run: "
        "python -m tests.surface > tests/data/api.txt"
    )


def test_what_the_benchmark_runs_on_an_older_commit_imports_no_private_module():
    for name in ("benchmarks/work.py", "helpers.py", "web/client.py"):
        text = (ROOT / "tests" / name).read_text("utf-8")
        assert not re.findall(r"clock_solitaire[.\w]*\._\w+", text), name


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
