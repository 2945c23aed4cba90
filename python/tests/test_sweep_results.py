"""A sweep's intervals, and its resuming."""

import functools
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import jostle


def here(function, grid, seeds, **keywords):
    with ThreadPoolExecutor(1) as executor:
        return jostle.sweep(function, grid, seeds, executor, **keywords)


def test_the_summary_is_the_programs(program, tmp_path):
    def invasion(kill_rate, seed):
        settings = {"map": "field", "width": 8, "height": 8, "humans": 20, "zombies": 2, "steps": 300}
        return jostle.zombies(**settings, exits=[[0, 0, 1, 1, 0]], kill_rate=kill_rate, seed=seed).outcome

    ours = pd.DataFrame(jostle.sweep(invasion, {"kill_rate": [0.1, 2, 500]}, 6).summary())
    program(
        "sweep --size 8x8 --humans 20 --zombies 2 --steps 300 --set exits=[[0,0,1,1,0]] "
        "--vary kill_rate=0.1,2,500 --seeds 6 --out o"
    )
    theirs = pd.read_csv(tmp_path / "o/summary.csv")
    assert 0 < theirs["died_out"][1] < 1
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-6)


@pytest.mark.parametrize("count", [2, 5, 40])
def test_intervals_agree_with_scipy(count):
    values = np.random.default_rng(count).normal(-1, 2, count)
    (row,) = here(
        lambda seed: {"x": values[seed], "up": values[seed] > 0, "word": "a"}, {}, range(count)
    ).summary()
    assert list(row) == ["runs", "x", "x_low", "x_high", "up", "up_low", "up_high"]
    assert (row["x_low"], row["x_high"]) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval(), abs=5e-3
    )
    wilson = stats.binomtest(int((values > 0).sum()), count).proportion_ci(method="wilson")
    assert (row["up_low"], row["up_high"]) == pytest.approx(wilson, abs=1e-6)


def test_a_summary_leaves_out_failed_runs_and_missing_values():
    def run(values, seed):
        return values[seed]

    grid = {"values": [np.array([1, np.nan, np.nan]), np.array([]), [2, None, 4]]}
    with pytest.warns(RuntimeWarning):
        table = pd.DataFrame(here(run, grid, [0, 1, 2]).summary())
    assert table["runs"].tolist() == [3, 0, 3]
    np.testing.assert_equal(
        table[["result", "result_low"]].to_numpy(), [[1, np.nan], [np.nan, np.nan], [3, 0]]
    )


def test_a_second_sweep_does_only_what_is_new_or_failed(tmp_path):
    calls = []

    def run(size, seed):
        calls.append((size, seed))
        if calls == [(1, 1)]:
            raise RuntimeError("once")
        return size, np.int16(seed)

    with pytest.warns(RuntimeWarning):
        here(run, {"size": [1, 2]}, 2, out=tmp_path / "runs")
    assert calls == [(1, 1), (2, 1), (1, 2), (2, 2)]
    resumed = here(run, {"size": np.array([3.0, 2, 1])}, 2, out=tmp_path / "runs")
    assert calls[4:] == [(3, 1), (1, 1), (3, 2)]
    assert resumed == here(run, {"size": [3, 2, 1]}, 2)


def test_a_sweep_that_is_killed_keeps_its_finished_runs(tmp_path):
    script = """
import os, sys, jostle
parent = os.getpid()
def run(seed):
    if seed == 4:
        os.kill(parent, 9)
    return "first"
jostle.sweep(run, {}, 5, processes=1, out=sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "runs"], check=False).returncode != 0

    def run(seed):
        return "second"

    done = jostle.sweep(run, {}, 5, out=tmp_path / "runs")
    assert [one.result for one in done.runs] == ["first"] * 3 + ["second"] * 2


def scaled(factor, seed):
    return factor * seed


def test_a_file_of_something_else_is_refused_and_kept(tmp_path):
    here(functools.partial(scaled, 2), {}, 1, out=tmp_path / "runs")
    (tmp_path / "notes").write_text("These are my notes, and they are long enough to be taken for a header.")
    with closing(sqlite3.connect(tmp_path / "data")) as data:
        data.execute("CREATE TABLE mine (x)")
    for name, words in [
        ("runs", "holds a sweep of scaled with"),
        ("notes", "not a database"),
        ("data", "something else"),
    ]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(jostle.Error, match=words):
            here(functools.partial(scaled, 3), {}, 1, out=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(jostle.Error, match="cannot keep the runs"):
        here(scaled, {"factor": [1]}, 1, out=tmp_path / "absent/runs")


def test_what_cannot_be_kept_is_named(tmp_path):
    with pytest.raises(TypeError, match="pass a name for it"):
        here(scaled, {"factor": [object()]}, 1, out=tmp_path / "runs")
    with pytest.warns(RuntimeWarning, match="cannot pickle"):
        here(lambda seed: threading.Lock(), {}, 1, out=tmp_path / "runs")
