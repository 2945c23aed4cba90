import pickle

import numpy as np
import pytest
import shapely
from shapely import affinity

import jostle
from jostle import Box, Capsule, Circle, ConvexPolygon, Pose, Vec2


def random_shape(random):
    """A shape and its pose; and for Shapely, which has no curves, its core and the radius around that."""
    radius, (width, height) = random.uniform(0.1, 1), random.uniform(0.2, 3, 2)
    points = random.normal(0, 1, (7, 2))
    hull = shapely.MultiPoint(points).convex_hull
    shape, core, radius = [
        (Circle(radius), shapely.Point(0, 0), radius),
        (Box(width, height), shapely.box(-width / 2, -height / 2, width / 2, height / 2), 0),
        (Capsule(points[0], points[1], radius), shapely.LineString(points[:2]), radius),
        (ConvexPolygon(hull.exterior.coords), hull, 0),
    ][random.integers(4)]
    pose = Pose(random.uniform(-2.5, 2.5, 2), random.uniform(-7, 7))
    core = affinity.translate(affinity.rotate(core, pose.angle, (0, 0), use_radians=True), *pose.position)
    return shape, pose, core, radius


def test_overlap_and_distance_agree_with_shapely():
    random = np.random.default_rng(1)
    overlaps = 0
    for _ in range(600):
        (a, pose_a, core_a, radius_a), (b, pose_b, core_b, radius_b) = (
            random_shape(random),
            random_shape(random),
        )
        gap = core_a.distance(core_b) - radius_a - radius_b
        contact, found = jostle.collide(a, pose_a, b, pose_b), jostle.distance(a, pose_a, b, pose_b)
        assert (contact is not None) == (gap <= 0)
        if contact is None:
            assert found.gap == pytest.approx(gap, abs=1e-9)
            assert core_a.distance(shapely.Point(found.point_a)) == pytest.approx(radius_a, abs=1e-9)
            assert core_b.distance(shapely.Point(found.point_b)) == pytest.approx(radius_b, abs=1e-9)
        else:
            overlaps += 1
            parted = affinity.translate(core_b, *contact.normal * (contact.depth + 1e-6))
            assert core_a.distance(parted) - radius_a - radius_b == pytest.approx(1e-6, abs=1e-9)
            assert found.gap == pytest.approx(-contact.depth)
        bounds = np.add(core_a.bounds, [-radius_a, -radius_a, radius_a, radius_a])
        np.testing.assert_allclose(np.ravel(jostle.bounding_box(a, pose_a)), bounds, atol=1e-9)
    assert 100 < overlaps < 500


def test_casts():
    assert jostle.raycast((0, 0), (8, 0), Box(2, 2), (5, 0)) == jostle.Hit(0.5, (4, 0), (-1, 0), False)
    assert jostle.raycast((0, 0), (0, 8), Box(2, 2), (5, 0)) is None
    assert jostle.shape_cast(Circle(2), (0, 0), (8, 0), Box(2, 2), (5, 0)).t == pytest.approx(0.25)


def test_shapes_are_values():
    for shape in Circle(1), Box(1, 2), Capsule((0, 0), [1, 1], 2), ConvexPolygon([(0, 0), (0, 1), (1, 0)]):
        assert {shape, pickle.loads(pickle.dumps(shape))} == {shape}
        world = jostle.World()
        assert world.shape(world.add(shape=shape)) == shape


def test_vectors_do_arithmetic():
    assert (Vec2(1, 2) + Vec2(2, 2)).length == 5
    assert (1, 1) - 2 * Vec2(1, 2) / 4 == -Vec2(-0.5, 0)
    assert (Vec2(3, 4).normalized(), Vec2().normalized()) == ((0.6, 0.8), (0, 0))
    assert (Vec2(1, 2).dot((3, 4)), Vec2(1, 2).cross((3, 4))) == (11, -2)
    rows = np.array([(1, 2), (4, 8)])
    assert (Vec2(1, 2) - rows).tolist() == [[0, 0], [-3, -6]]
    assert (Vec2(1, 2) + rows).tolist() == [[2, 4], [5, 10]]
    assert (Vec2(1, 2) * rows).tolist() == [[1, 4], [4, 16]]


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: Circle(-1), jostle.Error, "radius is -1"),
        (lambda: Box(1, "2"), TypeError, "height is '2'"),
        (lambda: ConvexPolygon([(0, 0), (4, 0), (1, 1), (0, 4)]), jostle.Error, "conv|concave"),
        (lambda: jostle.collide(1, (0, 0), Circle(1), (0, 0)), TypeError, "a is 1"),
        (lambda: jostle.collide(Circle(1), (0, 0, 0), Circle(1), (0, 0)), jostle.Error, "pose_a is"),
        (lambda: jostle.distance(Circle(1), (0, 0), Circle(1), (np.nan, 0)), jostle.Error, "pose_b.*NaN"),
        (lambda: jostle.raycast((0, 0), (0, np.inf), Circle(1), (0, 0)), jostle.Error, r"end\[1\] is inf"),
    ],
)
def test_bad_input_is_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
