"""The batch, the fallback and the engine give the same results."""

import re
import subprocess
import sys
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis

from ..helpers import ROOT, of_kind

seeds = st.lists(st.integers() | st.text(min_size=1, max_size=200), max_size=6)


def without_numpy(*arguments):
    with mock.patch.dict(sys.modules, numpy=None):
        return analysis.simulate(*arguments)


@pytest.mark.parametrize("variant", cs.Variant)
@settings(max_examples=settings().max_examples // 2)
@given(seeds, st.sampled_from([False, False, False, True]))
def test_the_batch_the_fallback_and_the_engine_agree(variant, seeds, winnable):
    pytest.importorskip("numpy")
    rules = cs.Rules.level(3, variant=variant, winnable=winnable, lives=1)
    placed = Counter(len(of_kind(cs.Placed, cs.finish(cs.deal(seed, rules)))) for seed in seeds)
    assert analysis.simulate(seeds, rules) == without_numpy(seeds, rules)
    assert analysis.simulate(seeds, rules).histogram == placed


@pytest.mark.parametrize("variant", cs.Variant)
def test_a_large_batch_agrees_too_and_makes_no_state(variant):
    pytest.importorskip("numpy")
    expected = without_numpy(range(400), cs.Rules(variant=variant))
    with mock.patch.multiple("clock_solitaire.analysis._simulate", deal=None, walk=None):
        assert analysis.simulate(range(400), cs.Rules(variant=variant)) == expected


def test_winnable_rules_need_no_shuffle():
    with mock.patch("clock_solitaire._cards.shuffle.sha512", None):
        assert analysis.simulate(range(5000), cs.Rules(winnable=True)).win_rate == 1


def test_the_win_rate_is_a_share():
    assert (analysis.simulate(range(85)).win_rate, analysis.simulate([]).win_rate) == (3 / 85, 0)


def test_importing_analysis_does_not_import_numpy():
    code = "import sys, clock_solitaire.analysis; print('numpy' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, timeout=60).strip()
        == b"False"
    )


def test_no_two_tasks_have_equal_arguments():
    with (
        ThreadPoolExecutor(1) as pool,
        mock.patch.object(pool, "submit", wraps=pool.submit) as submit,
    ):
        for _ in range(2):
            analysis.simulate(["same"] * 4000, executor=pool)
    assert len({repr(call) for call in submit.call_args_list}) == submit.call_count == 4


def test_the_manuals_process_pool_works_where_workers_are_spawned(tmp_path):
    page = (ROOT / "docs" / "mathematics.rst").read_text("utf-8")
    code = textwrap.dedent(re.search(r"code-block:: python\n(.*?)\n\n(?=\S)", page, re.S)[1])
    spawn = "import multiprocessing\nmultiprocessing.set_start_method('spawn', force=True)\n"
    (tmp_path / "pool.py").write_text(spawn + code)
    printed = subprocess.check_output([sys.executable, tmp_path / "pool.py"], timeout=120)
    assert float(printed) == pytest.approx(1 / 13, abs=0.003)
