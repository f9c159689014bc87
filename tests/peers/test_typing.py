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
