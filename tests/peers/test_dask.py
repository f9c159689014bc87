from datetime import timedelta

import pytest

import clock_solitaire as cs
from clock_solitaire import analysis


def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    seeds = [*range(2000)] * 2 + [61]
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert analysis.simulate(seeds, executor=client.get_executor()) == analysis.simulate(seeds)


def test_a_playtest_on_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    seeds = [*range(50)] * 2 + [61]
    rules = cs.Rules(winnable=True, lives=4, rounds=2).then(level=3, card_time=timedelta(seconds=5))

    def slow(view, events, dice):
        return view.position_of(view.card.rank), timedelta(seconds=dice.below(5))

    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor = client.get_executor()
        for player in (analysis.Learner(), slow):
            report = analysis.playtest(seeds, rules, player=player, executor=executor)
            assert report == analysis.playtest(seeds, rules, player=player)
        with pytest.raises(cs.PolicyError, match="1,000 wrong piles"):
            analysis.playtest([61], player=analysis.Learner(slips=1), executor=executor)


def test_interrupting_a_run_on_dask_does_not_harm_the_next():
    distributed = pytest.importorskip("distributed")
    expected = analysis.simulate(range(20_000))

    def interrupt(done):
        raise KeyboardInterrupt

    with distributed.Client(processes=False, dashboard_address=None) as client:
        for _ in range(8):
            with pytest.raises(KeyboardInterrupt):
                analysis.simulate(range(20_000), executor=client.get_executor(), progress=interrupt)
            assert analysis.simulate(range(20_000), executor=client.get_executor()) == expected
