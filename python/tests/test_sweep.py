import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import pytest

import jostle
import studies


def study(executor=None):
    with pytest.warns(RuntimeWarning, match="3 of 9 runs failed.*kill_rate is"):
        return jostle.sweep(studies.invasion, {"kill_rate": [0.1, -1, 2]}, 3, executor)


def test_a_failed_run_is_reported_and_loses_no_other():
    done = study()
    assert [(run.parameters["kill_rate"], run.seed) for run in done.failures()] == [(-1, 1), (-1, 2), (-1, 3)]
    assert "in invasion" in done.failures()[0].traceback
    assert done.runs[7].result == studies.invasion(2, seed=2)
    table = pd.DataFrame(done.rows())
    assert list(table) == ["kill_rate", "seed", "humans", "hash", "error"]
    assert (
        table["humans"].notna().tolist()
        == table["error"].isna().tolist()
        == [True] * 3 + [False] * 3 + [True] * 3
    )


@pytest.mark.parametrize(
    "make",
    [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))],
    ids=["threads", "spawned processes"],
)
def test_results_do_not_depend_on_the_executor(make):
    expected = study()
    with make() as executor:
        assert study(executor) == expected


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same():
    distributed = pytest.importorskip("distributed")
    expected = study()
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert study(client.get_executor()) == expected
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 9


def test_a_process_that_dies_loses_only_its_run():
    grid = {"kind": ["death", "fine", "unpicklable", threading.Lock(), "fine"]}
    with pytest.warns(RuntimeWarning, match="6 of 10 .* exit code 3"):
        done = jostle.sweep(studies.accident, grid, [5, 6])
    assert [run.result for run in done.runs] == [None, None, 5, 6, None, None, None, None, 5, 6]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("is_local", [True, False])
def test_ctrl_c_keeps_the_finished_runs(is_local):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt, match="2 of 4") as raised:
            jostle.sweep(
                studies.interrupt, {"parent": [os.getpid()]}, 4, None if is_local else pool, processes=1
            )
    finally:
        signal.signal(signal.SIGINT, usual)
    outcomes = [(run.result, run.error) for run in raised.value.sweep.runs]
    assert outcomes == [(1, None), (2, None), (None, "interrupted"), (None, "interrupted")]


def test_runs_do_not_share_arguments():
    with ThreadPoolExecutor(1) as executor:
        done = jostle.sweep(studies.append, [{"items": []}], 2, executor)
    assert done.rows() == [
        {"items": [], "seed": seed, "result_items": [seed], "error": None} for seed in (1, 2)
    ]


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match=r"grid\['kind'\] is 'fine'"):
        jostle.sweep(studies.accident, {"kind": "fine"}, 1)
    with pytest.raises(jostle.Error, match="'seed'"):
        jostle.sweep(studies.accident, {"seed": [1]}, 1)
    with pytest.raises(TypeError, match=r"executor is .* an instance"):
        jostle.sweep(studies.accident, {"kind": ["fine"]}, 1, ThreadPoolExecutor)
