import numpy as np
import pandas as pd
import pytest
import shapely
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

import jostle
from jostle import Boxes

SEEDS = range(12)


def listed(pairs):
    return sorted(map(tuple, np.asarray(pairs).tolist()))


def cloud(random, side=20):
    """Uniform, on a lattice full of ties and duplicates, or in one tight blob."""
    count = random.integers(1, 400)
    return [
        random.uniform(0, side, (count, 2)),
        random.integers(0, side, (count, 2)).astype(float),
        random.normal(0, 0.5, (count, 2)) % side,
    ][random.integers(3)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wrap", [None, (20, 25)])
def test_points_agree_with_scipy(seed, wrap):
    random = np.random.default_rng(seed)
    xy, other, within = cloud(random), cloud(random), random.choice([0, 0.3, 1, 2, 14])
    options = {"within": within, "wrap": wrap, "index": ["grid", "quadtree"][seed % 2], "threads": seed % 3}
    tree = cKDTree(xy, boxsize=wrap)
    expected = sorted(tree.query_pairs(within))
    assert listed(jostle.pairs(xy, **options)) == expected
    assert jostle.count_pairs(xy, **options) == len(expected)
    near = tree.query_ball_tree(cKDTree(other, boxsize=wrap), within)
    assert listed(jostle.pairs_between(xy, other, **options)) == sorted(
        (i, j) for i, partners in enumerate(near) for j in partners
    )
    assert jostle.count_pairs_between(xy, other, **options) == sum(map(len, near))


@pytest.mark.parametrize("seed", SEEDS)
def test_circles_of_many_sizes_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    xy, other = cloud(random), cloud(random)
    radii, other_radii = random.lognormal(-1, 1, len(xy)), random.lognormal(-1, 1, len(other))
    overlap = cdist(xy, xy) < np.add.outer(radii, radii)
    assert listed(jostle.pairs(xy, radii)) == listed(np.argwhere(np.triu(overlap, 1)))
    overlap = cdist(xy, other) < np.add.outer(radii, other_radii)
    assert listed(jostle.pairs_between(xy, other, radii, other_radii)) == listed(np.argwhere(overlap))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wrap", [None, (20, 25)])
def test_nearest_agrees_with_scipy(seed, wrap):
    random = np.random.default_rng(seed)
    xy, points = cloud(random), cloud(random)
    count, reach = int(random.choice([1, 3, 20, 500])), random.choice([np.inf, 1.7])
    tree = cKDTree(xy, boxsize=wrap)
    for queries, skipped in (points, 0), (xy, 1):
        options = {"max_distance": reach, "wrap": wrap}
        found = (
            jostle.nearest(xy, count, **options)
            if skipped
            else jostle.nearest_between(points, xy, count, **options)
        )
        expected, _ = tree.query(queries, np.arange(count) + 1 + skipped, distance_upper_bound=reach)
        assert found["src"].tolist() == np.nonzero(np.isfinite(expected))[0].tolist()
        np.testing.assert_allclose(found["distance"], expected[np.isfinite(expected)], atol=1e-12)
        # Ties may be broken otherwise, so each row is checked by its distance.
        offsets = np.abs(xy[found["dst"]] - queries[found["src"]])
        offsets = np.minimum(offsets, wrap - offsets) if wrap else offsets
        np.testing.assert_allclose(np.hypot(*offsets.T), found["distance"], atol=1e-12)
        assert not skipped or (found["src"] != found["dst"]).all()


@pytest.mark.parametrize("threads", [1, 2])
def test_boxes_agree_with_shapely(threads):
    random = np.random.default_rng(1)
    corners = random.uniform(0, 30, (300, 2))
    boxes = np.hstack([corners, corners + random.uniform(0.1, 3, (300, 2))])
    shapes = shapely.box(*boxes.T)
    overlap = shapely.intersects(shapes[:, np.newaxis], shapes)
    assert listed(jostle.pairs(Boxes(boxes), threads=threads)) == listed(np.argwhere(np.triu(overlap, 1)))
    assert jostle.count_pairs(Boxes(boxes), threads=threads) == np.triu(overlap, 1).sum()
    sets = Boxes(boxes[:100]), Boxes(boxes[100:].reshape(-1, 2, 2))
    assert listed(jostle.pairs_between(*sets, threads=threads)) == listed(np.argwhere(overlap[:100, 100:]))
    assert jostle.count_pairs_between(*sets, threads=threads) == overlap[:100, 100:].sum()
    gaps = jostle.pair_details(Boxes(boxes), within=1, threads=threads)
    apart = shapely.distance(shapes[gaps["src"]], shapes[gaps["dst"]])
    np.testing.assert_allclose(np.maximum(-gaps["depth"], 0), apart, atol=1e-12)


@pytest.mark.parametrize("labels", [[3, 1, 2], [0.5, -1.0, 7.0], ["b", "a", "c"]])
def test_groups_agree_with_scipy(labels):
    random = np.random.default_rng(1)
    xy, other = random.uniform(0, 9, (200, 2)), random.uniform(0, 9, (90, 2))
    by, other_by = random.choice(labels, 200), random.choice(labels[1:], 90)
    expected = np.argwhere(np.triu((cdist(xy, xy) < 1) & (by[:, np.newaxis] == by), 1))
    found = jostle.pairs(xy, 0.5, by=pd.Series(by))
    assert listed(found) == listed(expected)
    assert by[found[:, 0]].tolist() == sorted(by[found[:, 0]])
    assert jostle.count_pairs(xy, 0.5, by=by) == len(expected)
    expected = np.argwhere((cdist(xy, other) <= 1) & (by[:, np.newaxis] == other_by))
    assert listed(jostle.pairs_between(xy, other, within=1, by=by, other_by=other_by)) == listed(expected)


def test_the_order_does_not_depend_on_threads():
    xy = np.random.default_rng(1).uniform(0, 250, (50_000, 2))
    assert np.array_equal(jostle.pairs(xy, 0.5, threads=1), jostle.pairs(xy, 0.5, threads=2))


def test_touching_is_not_overlap():
    assert jostle.pairs([(0, 0), (1, 0)], 0.5).shape == (0, 2)
    assert jostle.pairs([(0, 0), (1, 0)], 0.5, within=0).tolist() == [[0, 1]]


def test_details_lead_from_src_to_dst_by_the_nearest_image():
    table = pd.DataFrame(jostle.pair_details([(0.5, 5), (9.5, 5)], [1, 0.5], wrap=(10, 10)))
    assert table.to_csv(index=False).split() == [
        "src,dst,normal_x,normal_y,depth,side",
        "0,1,-1.0,0.0,0.5,left",
    ]
    (gap,) = jostle.pair_details_between(
        [(0, 0)], [(9, 9), (0, 3)], 1, 0, within=5, up=(0, 1), other_ids=[7, 8]
    )
    assert gap.tolist() == (0, 8, 0, 1, -2, "top")


def test_details_carry_groups_and_ids():
    tracks = pd.DataFrame({"frame": [1, 2, 2], "id": ["007", "007", "008"], "x": [0, 0, 1], "y": 0})
    found = jostle.pair_details(tracks[["x", "y"]], 1, by=tracks["frame"], ids=tracks["id"])
    expected = ["frame,src,dst,normal_x,normal_y,depth,side", "2,007,008,1.0,0.0,1.0,right"]
    assert pd.DataFrame(found).to_csv(index=False).split() == expected
    assert jostle.pair_details(tracks[["x", "y"]], 1, by=[5, 5, 6])["by"].tolist() == [5]


def test_a_large_result_outgrows_its_first_array():
    found = jostle.pairs(np.zeros((700, 2)), 1, threads=1)
    assert np.array_equal(np.sort(found @ [700, 1]), np.flatnonzero(np.triu(np.ones((700, 700)), 1)))
    assert found.flags.owndata


XY = np.array([[0.0, 0], [1, 0], [5, 5], [5, 6]])
FORMS = {
    "list": lambda values: values.tolist(),
    "float32": lambda values: values.astype(np.float32),
    "int16": lambda values: values.astype(np.int16),
    "big-endian": lambda values: values.astype(">f8"),
    "strided": lambda values: np.repeat(values, 3, axis=0)[::3],
    "reversed": lambda values: values[::-1].copy()[::-1],
    "column-major": np.asfortranarray,
    "read-only": lambda values: np.frombuffer(values.tobytes()).reshape(values.shape),
    "unaligned": lambda values: np.frombuffer(b"x" + values.tobytes(), offset=1).reshape(values.shape),
    "pandas": lambda values: pd.DataFrame(values) if values.ndim == 2 else pd.Series(values, [7, 5, 3, 1]),
    "nullable": lambda values: (pd.DataFrame if values.ndim == 2 else pd.Series)(values).astype("Float64"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_array_works(form):
    found = jostle.pairs(form(XY), form(np.ones(4)))
    assert found.dtype == np.int64
    assert listed(found) == [(0, 1), (2, 3)]
    world = jostle.World()
    ids = world.add_many(form(XY), mass=form(np.arange(1.0, 5)))
    world.set_velocities(pd.Series(ids), form(XY))
    assert world.positions(ids[::2]).tolist() == XY[::2].tolist()
    assert world.velocities(ids.tolist()).tolist() == XY.tolist()
    assert world.mass(ids[2]) == 3


@pytest.mark.parametrize("empty", [[], np.empty((0, 2)), pd.DataFrame(columns=["x", "y"])])
def test_empty_arrays_work(empty):
    assert jostle.pairs(empty, 1).shape == jostle.pairs(empty, []).shape == (0, 2)
    assert (
        jostle.pairs_between(XY, empty, 1, 1).shape == jostle.pairs_between(empty, XY, 1, 1).shape == (0, 2)
    )
    assert len(jostle.pair_details(empty, 1)) == len(jostle.pair_details(empty, 1, by=[], ids=[])) == 0
    assert len(jostle.nearest(empty, 2)) == len(jostle.nearest_between(XY, empty, 2)) == 0
    world = jostle.World()
    ids = world.add_many(empty, radius=[], velocity=empty, tag=[])
    world.steer([], empty, 1, 1)
    assert world.positions(ids).shape == (0, 2)
    assert len(world.raycast_batch(empty, empty)) == 0


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: jostle.pairs(XY), jostle.Error, "give radius or within"),
        (lambda: jostle.pairs(XY.T, 1), jostle.Error, r"xy has shape \(2, 4\), but must have shape \(n, 2\)"),
        (lambda: jostle.pairs([[0, 0], [1]], 1), jostle.Error, "xy is not an array"),
        (lambda: jostle.pairs([[0, 0], [np.nan, 1]], 1), jostle.Error, r"xy\[1\] is \[NaN, 1.0\]"),
        (lambda: jostle.pairs(np.ma.masked_equal(XY, 5), 1), jostle.Error, "xy has masked"),
        (lambda: jostle.pairs(XY + 1j, 1), TypeError, "xy is .* real numbers"),
        (lambda: jostle.pairs([["1", "2"]], 1), TypeError, "xy is .* real numbers"),
        (lambda: jostle.pairs(XY, [1, 2]), jostle.Error, r"radius has shape \(2,\)"),
        (lambda: jostle.pairs(XY, -1), jostle.Error, "radius is -1"),
        (lambda: jostle.pairs(XY, [1, 1, np.inf, 1]), jostle.Error, r"radius\[2\] is inf"),
        (lambda: jostle.pairs(XY, within=np.nan), jostle.Error, "within is NaN"),
        (lambda: jostle.pairs(XY, 1, threads=-1), jostle.Error, "threads is -1"),
        (lambda: jostle.pairs(XY, 1, wrap=(0, 5)), jostle.Error, "wrap is"),
        (lambda: jostle.pairs(XY, 1, index="tree"), jostle.Error, "index is 'tree'.* grid, quadtree"),
        (lambda: jostle.pairs_between(XY, [[np.nan, 0]], 1, 1), jostle.Error, r"other_xy\[0\]"),
        (lambda: jostle.pairs_between(XY, XY, 1), jostle.Error, "both radius and other_radius"),
        (lambda: jostle.pairs_between(XY, XY, 1, 1, by=range(4)), jostle.Error, "both by and other_by"),
        (lambda: jostle.pairs_between(XY, Boxes([]), within=1), TypeError, "both be Boxes"),
        (lambda: jostle.pairs(Boxes([[0, 0, -1, 1]])), jostle.Error, r"xy.sides\[0\].* min <= max"),
        (lambda: jostle.pairs(Boxes([]), 1), jostle.Error, "radius is given"),
        (lambda: jostle.pairs(XY, 1, by=[1, 2]), jostle.Error, r"by has shape \(2,\)"),
        (lambda: jostle.pairs(XY, 1, by=[1, np.nan, 1, 1]), jostle.Error, r"by\[1\] is missing"),
        (lambda: jostle.pairs(XY, 1, by=["a", None, "a", "a"]), jostle.Error, "by has missing"),
        (lambda: jostle.pairs(XY, [1, 1, 1, -1], by=[0, 0, 1, 1]), jostle.Error, r"radius\[3\] is -1"),
        (lambda: jostle.pair_details(XY, 1, ids=[1]), jostle.Error, r"ids has shape \(1,\)"),
        (lambda: jostle.nearest(XY, -1), jostle.Error, "count is -1"),
        (lambda: jostle.nearest(XY, wrap=(0, 5)), jostle.Error, "wrap is"),
    ],
)
def test_bad_input_is_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_zip_codes(data):
    places = pd.read_csv(data / "tables" / "us_zipcodes.csv")[["longitude", "latitude"]]
    assert len(jostle.pairs(places, within=0.05)) == 333454
    assert jostle.count_pairs(places, within=0) == 263769
