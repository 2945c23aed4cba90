"""Contacts against brute force, and a Dask table against the same rows on one machine."""

import datetime
import itertools
import math
import os
import re
import warnings

import numpy as np
import pandas as pd
import pytest

import jostle


def tracks(seed=1, people=22, frames=30):
    """Random walks at uneven times, with rows missing and shuffled."""
    random = np.random.default_rng(seed)
    xy = random.uniform(0, 6, (people, 2)) + random.normal(0, 0.3, (frames, people, 2)).cumsum(axis=0)
    table = pd.DataFrame(xy.reshape(-1, 2), columns=["x", "y"])
    table["id"] = np.tile(random.permutation(people) * 1000 - 7, frames)
    table["t"] = np.repeat(random.integers(1, 4, frames).cumsum(), people)
    table["r"] = random.uniform(0.1, 0.5, len(table))
    table["floor"] = np.where(random.random(len(table)) < 0.85, "ground", "attic")
    return table.sample(frac=0.9, random_state=seed).reset_index(drop=True)


def brute_force(table, within, tolerance, min_duration, by):
    meetings, latest, before = [], {}, None
    for time, frame in table.sort_values("id").groupby("t"):
        for a, b in itertools.combinations(frame.itertuples(), 2):
            gap = math.hypot(a.x - b.x, a.y - b.y) - a.r - b.r
            if gap > within or (by and a.floor != b.floor):
                continue
            key = (a.floor if by else "", a.id, b.id)
            last = latest.get(key)
            if last and (last["end"] == before or time - last["end"] <= tolerance):
                last.update(end=time, gap=min(gap, last["gap"]))
            else:
                latest[key] = {"key": key, "start": time, "end": time, "gap": gap}
                meetings.append(latest[key])
        before = time
    kept = [one for one in meetings if one["end"] - one["start"] >= min_duration]
    return sorted(kept, key=lambda one: (one["end"], one["key"]))


def contacts(table, by=False, **options):
    groups = table["floor"] if by else None
    return jostle.contacts(
        table[["x", "y"]], table["r"], ids=table["id"], time=table["t"], by=groups, **options
    )


@pytest.mark.parametrize(("tolerance", "min_duration", "by"), [(0, 0, False), (4, 0, True), (6, 5, False)])
def test_contacts_match_brute_force(tolerance, min_duration, by):
    found = contacts(tracks(), by, within=0.5, tolerance=tolerance, min_duration=min_duration)
    expected = brute_force(tracks(), 0.5, tolerance, min_duration, by)
    assert len(expected) > 20
    assert found.dtype.names == ("floor",) * by + ("src", "dst", "start", "end", "duration", "least_gap")
    assert [row[:-1] for row in found.tolist()] == [
        (*one["key"][not by :], one["start"], one["end"], one["end"] - one["start"]) for one in expected
    ]
    assert found["least_gap"] == pytest.approx([one["gap"] for one in expected])


def test_the_order_of_the_rows_changes_nothing():
    table = tracks()
    assert contacts(table.sort_values("t")).tolist() == contacts(table).tolist()


def dates(seconds):
    return pd.Timestamp("2024-03-31 00:59") + pd.to_timedelta(seconds, "s")


@pytest.mark.parametrize(
    ("spell", "unit"),
    [
        (lambda t: t / 10, 0.1),
        (lambda t: (t / 10).astype(np.float32), 0.1),
        (lambda t: t + 2**62, 1),
        (dates, datetime.timedelta(seconds=1)),
        (lambda t: dates(t).dt.tz_localize("UTC").dt.tz_convert("Europe/Berlin"), pd.Timedelta(1, "s")),
        (lambda t: dates(t).astype(str), np.timedelta64(1000, "ms")),
    ],
)
def test_the_spelling_of_times_changes_no_meeting(spell, unit):
    table = tracks()
    expected = contacts(table, tolerance=4, min_duration=2)
    found = contacts(table.assign(t=spell(table["t"])), tolerance=4 * unit, min_duration=2 * unit)
    assert found[["src", "dst", "least_gap"]].tolist() == expected[["src", "dst", "least_gap"]].tolist()
    assert list(found["duration"] / np.array(unit, found["duration"].dtype)) == pytest.approx(
        expected["duration"]
    )


def test_boxes_meet_across_a_wrapped_edge():
    boxes = jostle.Boxes([(0, 0, 1, 1), (8.5, 0, 9.5, 1)])
    found = jostle.contacts(boxes, ids=["b", "a"], time=[3, 3], within=1, wrap=(10, None))
    assert found.tolist() == [("a", "b", 3, 3, 0, 0.5)]
    assert len(jostle.contacts([], ids=[], time=[], within=1)) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ids": ["a", "b", "a"], "time": [5, 4, 5]}, "id 'a' is there twice at time 5, in rows 0 and 2"),
        ({"ids": [1, np.nan, 2]}, "ids[1] is missing"),
        ({"time": [1, 2, np.nan]}, "time[2] is missing"),
        ({"time": ["01/02/2024"] * 3}, "time holds '01/02/2024'"),
        ({"xy": [(0, 0), (0, 0), (0, np.inf)]}, "xy[2] is [0.0, inf]"),
        ({"tolerance": -1}, "tolerance is -1"),
    ],
)
def test_a_fault_is_named(change, message):
    arguments = {"xy": np.zeros((3, 2)), "ids": [1, 2, 3], "time": [3, 2, 1], "within": 1}
    with pytest.raises(jostle.Error, match=re.escape(message)):
        jostle.contacts(**arguments | change)


@pytest.mark.slow
@pytest.mark.parametrize("order", ["t", "x"])
@pytest.mark.parametrize("partitions", [1, 7, 35])
def test_partitions_change_no_result(order, partitions):
    dd = pytest.importorskip("dask.dataframe")
    table = tracks().sort_values(order, ignore_index=True).assign(t=lambda rows: dates(rows["t"]))
    spread = dd.from_pandas(table, partitions)
    for options in {}, {"tolerance": 6, "min_duration": 5}, {"by": True, "min_duration": 3}:
        assert contacts(spread, **options).tolist() == contacts(table, **options).tolist()
    assert len(contacts(spread[spread["x"] > 99])) == 0
    for by, options in (
        ("t", {}),
        (None, {}),
        (None, {"wrap": (6, 6)}),
        (None, {"lon_lat": True, "within": 3e4}),
    ):

        def search(function, rows, by=by, options=options):
            return function(rows[["x", "y"]], rows["r"], by=by and rows[by], **options)

        for function in jostle.pairs, jostle.pair_details:
            assert sorted(search(function, spread).tolist()) == sorted(search(function, table).tolist())
        assert search(jostle.count_pairs, spread) == len(search(jostle.pairs, table)) > 0


@pytest.mark.slow
def test_a_cluster_gives_the_same_though_a_worker_dies(tmp_path):
    dd, distributed = pytest.importorskip("dask.dataframe"), pytest.importorskip("distributed")
    table = tracks(people=40, frames=200).sort_values("t", ignore_index=True)
    dd.from_pandas(table, 8).to_parquet(tmp_path / "tracks")

    class DieOnce(distributed.WorkerPlugin):
        """Ends the first worker that has searched a block, and so takes that result with it."""

        def transition(self, key, start, finish, **_):
            if finish == "memory" and "work_on" in str(key):
                try:
                    (tmp_path / "died").touch(exist_ok=False)
                except FileExistsError:
                    return
                os._exit(1)

    settings = {"dashboard_address": None, "host": "127.0.0.1", "local_directory": tmp_path}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.register_plugin(DieOnce())
        found = contacts(dd.read_parquet(tmp_path / "tracks"), tolerance=4, min_duration=3)
    assert (tmp_path / "died").exists()
    assert found.tolist() == contacts(table, tolerance=4, min_duration=3).tolist()


@pytest.mark.parametrize("partitions", [None, pytest.param(3, marks=pytest.mark.slow)])
def test_ids_with_clocks_of_their_own_get_a_warning(partitions):
    def meetings(lag, **options):
        rows = pd.DataFrame({"id": [1, 2] * 20, "t": np.arange(40) // 2 + [0, lag] * 20, "x": 0.0, "y": 0.0})
        if partitions:
            rows = pytest.importorskip("dask.dataframe").from_pandas(rows, partitions)
        return jostle.contacts(rows[["x", "y"]], ids=rows["id"], time=rows["t"], within=1, **options)

    with pytest.warns(UserWarning, match="seldom share their times") as caught:
        assert len(meetings(0.3)) == 0
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert (len(meetings(0)), len(meetings(0.3, tolerance=2))) == (1, 0)


@pytest.mark.parametrize("tolerance", [5, datetime.timedelta(seconds=5)])
def test_no_rows_of_text_times_take_any_tolerance(tolerance):
    none = pd.Series([], dtype=str)
    assert len(jostle.contacts(np.empty((0, 2)), ids=none, time=none, within=1, tolerance=tolerance)) == 0


def test_degrees_are_noticed_in_camel_case():
    with pytest.warns(UserWarning, match="as a plane"):
        jostle.pairs(pd.DataFrame({"stopLon": [0], "stopLat": [0]}), within=1)
