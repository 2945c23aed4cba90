import numpy as np
import pytest
import shapely
from scipy.spatial.distance import pdist

import jostle

CORNER = [(2, 2), (12, 2), (12, 5), (5, 5), (5, 12), (2, 12)]


def yard():
    world = jostle.World(bounds=(20, 20))
    world.add_outline(CORNER)
    world.add_outline([(0, 18), (20, 15)], closed=False)
    world.add_tiles([[1, 0], [0, 1]], cell_size=3, origin=(13, 1))
    world.add(shape=jostle.Box(4, 2), position=(10, 10))
    walls = [
        shapely.Polygon(CORNER),
        shapely.LineString([(0, 18), (20, 15)]),
        shapely.box(0, 0, 20, 20).boundary,
    ]
    boxes = [shapely.box(13, 1, 16, 4), shapely.box(16, 4, 19, 7), shapely.box(8, 9, 12, 11)]
    return world, shapely.union_all(walls + boxes)


@pytest.mark.parametrize(
    "radii",
    [np.full(400, 0.25), np.linspace(0.05, 0.6, 300), np.full(1050, 0.25)],
    ids=["even", "mixed", "dense"],
)
def test_a_crowd_is_clear_of_everything(radii):
    world, obstacles = yard()
    xy = world.scatter(len(radii), radii, seed=3)
    assert ((xy > 0) & (xy < 20)).all()
    assert (shapely.distance(obstacles, shapely.points(xy)) >= radii - 1e-9).all()
    i, j = np.triu_indices(len(radii), 1)
    assert (pdist(xy) >= radii[i] + radii[j] - 1e-9).all()
    assert np.array_equal(xy, yard()[0].scatter(len(radii), radii, seed=3))
    assert not np.array_equal(xy, world.scatter(len(radii), radii, seed=4))
    assert len(world) == 1


def test_a_thin_crowd_is_spread_evenly():
    xy = jostle.World().scatter(4000, 0.01, area=(-10, 0, 10, 40))
    counts, *_ = np.histogram2d(*xy.T, bins=2, range=[(-10, 10), (0, 40)])
    assert counts == pytest.approx(np.full((2, 2), 1000), abs=100)


def test_circles_do_not_overlap_across_a_seam():
    world = jostle.World(bounds=(10, 10), edges_x="wrap", edges_y="wrap")
    world.add(position=(0, 0), radius=0.5)
    world.add_many(world.scatter(55, 0.5, area=(-5, -5, 15, 15)), radius=0.5)
    assert jostle.count_pairs(world.positions(), 0.5, wrap=(10, 10)) == 0


def test_only_what_is_solid_to_the_layer_is_in_the_way():
    world = jostle.World(bounds=(5, 5))
    world.add(type="static", shape=jostle.Box(9, 9), position=(2, 2), layer=4)
    world.set_rule(1, 4, jostle.Rule.sensor())
    assert world.scatter(5, 0.3, layer=1).shape == (5, 2)
    assert world.scatter(0, 0.3).shape == (0, 2)
    with pytest.raises(jostle.Error, match="room for 0"):
        world.scatter(1, 0)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"count": 200, "radius": 0.5, "area": (10, 10)}, r"200 circles do not fit .* room for \d\d"),
        ({"count": 1, "radius": 6, "area": (10, 100)}, "room for 0"),
        ({"count": 1, "radius": 1}, "needs an area"),
        ({"count": 1, "radius": 1, "area": (5, 5, 0, 0)}, "min <= max"),
        ({"count": 1, "radius": 1, "area": (np.nan, 5)}, "finite"),
        ({"count": 2, "radius": [1, -1], "area": (9, 9)}, r"radius\[1\]"),
        ({"count": 2**40, "radius": 1, "area": (9, 9)}, "count is"),
    ],
)
def test_errors(arguments, words):
    with pytest.raises(jostle.Error, match=words):
        jostle.World().scatter(**arguments)
