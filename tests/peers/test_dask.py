import pytest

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
