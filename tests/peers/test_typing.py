import doctest
import re
import shutil
import subprocess
import sys

import pytest

from ..helpers import ROOT

SAMPLE = ROOT / "tests" / "peers" / "typing_sample.py"
REJECTED = {
    number
    for number, line in enumerate(SAMPLE.read_text().splitlines(), 1)
    if line.endswith("# rejected")
}


def flagged(*command):
    output = subprocess.run([*command, SAMPLE], cwd=ROOT, capture_output=True, text=True).stdout
    print(output)
    return set(map(int, re.findall(r"typing_sample\.py:(\d+)[: \d-]+error", output)))


def test_mypy_accepts_the_documented_usage_and_rejects_the_rest():
    pytest.importorskip("mypy")
    assert flagged(sys.executable, "-m", "mypy", "--strict") == REJECTED


@pytest.mark.skipif(not shutil.which("pyright"), reason="pyright is not on the PATH")
def test_pyright_accepts_the_documented_usage_and_rejects_the_rest():
    assert flagged(shutil.which("pyright"), "--pythonpath", sys.executable) == REJECTED


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_the_manuals_reducer_is_short_and_passes(checker, tmp_path):
    if not shutil.which("pyright"):
        pytest.skip("pyright is not on the PATH")
    examples = doctest.DocTestParser().get_examples(
        (ROOT / "docs/embedding.rst").read_text("utf-8")
    )
    sources = [each.source for each in examples]
    first = next(at for at, each in enumerate(sources) if "import Play" in each)
    last = next(at for at, each in enumerate(sources) if "def reduce" in each)
    code = "import clock_solitaire as cs\n" + "".join(sources[first : last + 1])
    assert len(code.splitlines()) < 25
    (path := tmp_path / "reducer.py").write_text(code)
    command = {
        "mypy": [sys.executable, "-m", "mypy", "--strict"],
        "pyright": [shutil.which("pyright"), "--pythonpath", sys.executable],
    }
    subprocess.run([*command[checker], path], cwd=ROOT, check=True)
