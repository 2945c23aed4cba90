"""Searches on the Earth, on a cylinder and in groups, against the haversine formula and brute force."""

import numpy as np
import pandas as pd
import pytest

import jostle


def places(seed):
    """All over the Earth, and crowded at the poles, the date line and a corner of the search's cube."""
    random = np.random.default_rng(seed)
    spots = [((0, 0), (360, 90)), ((0, 89.9), (180, 0.1)), ((0, -89.9), (180, 0.1))]
    spots += [((180, 10), (0.1, 0.1)), ((-180, 10), (0.1, 0.1)), ((45, 35.26), (0.1, 0.1))]
    return np.concatenate([random.uniform(-1, 1, (60, 2)) * size + middle for middle, size in spots])


def haversine(first, second):
    (lon, lat), (other_lon, other_lat) = np.radians(first).T[:, :, None], np.radians(second).T[:, None, :]
    share = np.sin((lat - other_lat) / 2) ** 2
    share += np.cos(lat) * np.cos(other_lat) * np.sin((lon - other_lon) / 2) ** 2
    return 2 * 6_371_008.8 * np.arcsin(np.sqrt(share))


@pytest.mark.parametrize("within", [0, 3000, 2e6, 1.5e7, 3e7])
@pytest.mark.parametrize("threads", [1, 2])
def test_pairs_on_the_earth(within, threads):
    first, second, radii = places(1), places(2), np.linspace(0, 2000, 360)
    options = {"within": within, "lon_lat": True, "threads": threads}
    gaps = haversine(first, first) - radii - radii[:, None]
    found = jostle.pair_details(first, radii, **options)
    assert (
        sorted(map(list, found[["src", "dst"]].tolist())) == np.argwhere(np.triu(gaps <= within, 1)).tolist()
    )
    assert -found["depth"] == pytest.approx(gaps[found["src"], found["dst"]], abs=1e-3)
    between = jostle.pairs_between(first, second, **options)
    assert sorted(between.tolist()) == np.argwhere(haversine(first, second) <= within).tolist()


def check_nearest(found, distances, count, max_distance=1e99):
    order = np.argsort(distances, axis=1, kind="stable")[:, :count]
    expected = [(i, j) for i, row in enumerate(order) for j in row if distances[i, j] <= max_distance]
    assert found[["src", "dst"]].tolist() == expected
    assert found["distance"] == pytest.approx(distances[found["src"], found["dst"]])


def test_nearest_on_the_earth():
    first, second = places(1), np.concatenate([places(2), [(7, 7)] * 40])
    check_nearest(jostle.nearest_between(first, second, 5, lon_lat=True), haversine(first, second), 5)
    distances = haversine(second, second) + np.diag([np.inf] * len(second))
    check_nearest(jostle.nearest(second, 3, max_distance=4000, lon_lat=True), distances, 3, 4000)


def test_contacts_on_the_earth():
    xy = [(179.9995, 0), (-179.9995, 0), (10, 90), (70, 90)]
    found = jostle.contacts(xy, ids=[1, 2, 1, 2], time=[0, 0, 1, 1], within=111.2, lon_lat=True)
    assert found.tolist() == [(1, 2, 0, 1, 1, 0)]


def test_longitudes_are_checked():
    table = pd.DataFrame({"Longitude": [0, 1], "gps_lat": [0, 1]})
    with pytest.warns(UserWarning, match="give lon_lat=True") as caught:
        jostle.pairs(table, within=1)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="longitude first"):
        jostle.nearest(table.iloc[:, ::-1], lon_lat=True)
    with pytest.raises(jostle.Error, match=r"xy\[1\] is \[0.0, 91.0\]"):
        jostle.pairs([(0, 0), (0, 91)], within=1, lon_lat=True)
    with pytest.raises(jostle.Error, match="no edges"):
        jostle.nearest([(0, 0)], lon_lat=True, wrap=(360, None))


@pytest.mark.filterwarnings("error")
def test_a_plane_that_is_meant_gets_no_warning():
    assert jostle.count_pairs(pd.DataFrame({"lon": [0, 1], "lat": 0}), within=1, lon_lat=False) == 1
    assert jostle.count_pairs(pd.DataFrame({"along": [0, 1], "lateral": 0}), within=1) == 1


@pytest.mark.parametrize(("wrap", "axis"), [((10, None), 0), ((None, 10), 1), (((None, -4), (None, 6)), 1)])
def test_one_axis_wraps(wrap, axis):
    xy = np.random.default_rng(1).uniform(-12, 12, (200, 2))
    offsets = xy - xy[:, None]
    offsets[..., axis] = (offsets[..., axis] + 5) % 10 - 5
    distances = np.hypot(*offsets.T) + np.diag([np.inf] * len(xy))
    found = jostle.pair_details(xy, within=1, wrap=wrap)
    assert sorted(map(list, found[["src", "dst"]].tolist())) == np.argwhere(np.triu(distances <= 1)).tolist()
    assert -found["depth"] == pytest.approx(distances[found["src"], found["dst"]])
    check_nearest(jostle.nearest(xy, 2, wrap=wrap), distances, 2)


def test_nearest_keeps_to_its_group():
    random = np.random.default_rng(1)
    xy, by = random.random((90, 2)), np.append(random.choice(["a", "b", "c"], 89), "alone")
    distances = np.where(by == by[:, None], np.hypot(*(xy - xy[:, None]).T), np.inf)
    check_nearest(jostle.nearest(xy, 2, by=by), distances + np.diag([np.inf] * 90), 2)
    found = jostle.nearest_between(xy[50:], xy[:50], 2, by=by[50:], other_by=by[:50])
    check_nearest(found, distances[50:, :50], 2)
    assert len(jostle.nearest([], by=[])) == 0
