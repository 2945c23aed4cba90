import numpy as np
import pytest
from scipy.spatial import cKDTree

import jostle
from jostle import Box, Pose


def test_single_queries():
    world = jostle.World()
    near, far = world.add_many([(5, 0), (10, 0)], radius=1, layer=[0, 1], tag=[7, 8])
    grid = world.add_tiles([[0, 1]], origin=(14, -0.5))
    assert world.query_point((5.5, 0)).tolist() == [near]
    assert world.query_box((0, -1, 20, 1), layers=[1, jostle.TERRAIN_LAYER]).tolist() == [far, grid]
    assert world.query_shape(Box(0.1, 8), Pose((7.5, 0), np.pi / 2), ignore=far).tolist() == [near]
    assert world.raycast((0, 0), (16, 0)) == jostle.CastHit(0.25, (4, 0), (-1, 0), False, near, 7, None)
    assert world.raycast_all((0, 0), (16, 0))[["body", "column"]].tolist() == [
        (near, -1),
        (far, -1),
        (grid, 1),
    ]
    assert world.shape_cast(Box(2, 2), (0, 0), (16, 0), layers=1).t == pytest.approx(0.5)
    assert world.nearest((9, 0), 5).tolist() == [(far, 8, 0), (near, 7, 3)]


def test_points_agree_with_scipy(crowd):
    points = np.random.default_rng(2).uniform(1, 149, (3000, 2))
    ids, tree = crowd.bodies(), cKDTree(crowd.positions())
    expected = [
        (query, ids[row]) for query, rows in enumerate(tree.query_ball_point(points, 0.5)) for row in rows
    ]
    assert crowd.query_point_batch(points).tolist() == sorted(expected)
    distances = np.maximum(tree.query(points, 3)[0] - 0.5, 0)
    np.testing.assert_allclose(crowd.nearest_batch(points, 3)["distance"], distances.ravel(), atol=1e-12)


def test_batches_agree_with_single_queries(crowd):
    random = np.random.default_rng(2)
    starts, ways, angles = (
        random.uniform(5, 145, (600, 2)),
        random.uniform(0, 3, (600, 2)),
        random.random(600),
    )
    ends, poses, shape = starts + ways, list(map(Pose, starts, angles)), Box(2, 0.5)

    def check_ids(table, answers):
        assert table.tolist() == [(query, id) for query, ids in enumerate(answers) for id in ids]

    def check_hits(table, hits):
        hits = list(hits)
        assert table[table["hit"]].tolist() == [
            (
                query,
                True,
                hit.body,
                hit.tag,
                hit.t,
                *hit.point,
                *hit.normal,
                -1,
                -1,
                hit.started_inside,
                hit.part,
            )
            for query, hit in enumerate(hits)
            if hit is not None
        ]
        misses = table[~table["hit"]]
        assert misses[["query", "body", "t"]].tolist() == [
            (query, 0, np.inf) for query, hit in enumerate(hits) if hit is None
        ]
        assert np.isnan(misses["point_x"]).all()

    boxes = np.hstack([starts, ends])
    check_ids(crowd.query_box_batch(boxes), map(crowd.query_box, boxes))
    check_ids(
        crowd.query_shape_batch(shape, starts, angles=angles), (crowd.query_shape(shape, at) for at in poses)
    )
    check_hits(crowd.raycast_batch(starts, ends), map(crowd.raycast, starts, ends))
    check_hits(crowd.raycast_batch(starts[0], ends), (crowd.raycast(starts[0], end) for end in ends))
    assert crowd.raycast_all_batch(starts, ends).tolist() == [
        (query, *hit)
        for query, hits in enumerate(map(crowd.raycast_all, starts, ends))
        for hit in hits.tolist()
    ]
    casts = (crowd.shape_cast(shape, pose, (1, 2)) for pose in poses)
    check_hits(crowd.shape_cast_batch(shape, starts, (1, 2), angles=angles), casts)


def test_a_bad_query_is_named_by_its_row(crowd):
    points = np.ones((3000, 2))
    points[2999] = np.nan
    with pytest.raises(jostle.Error, match=r"ends\[2999\]"):
        crowd.raycast_batch((0, 0), points)
    with pytest.raises(jostle.Error, match=r"layers\[0\] is 32"):
        crowd.query_point((0, 0), layers=[32])


def test_two_numbers_are_not_a_box(crowd):
    with pytest.raises(jostle.Error, match=r"box is \(6, 6\)"):
        crowd.query_box((6, 6))
