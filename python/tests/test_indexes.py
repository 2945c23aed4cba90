import copy

import numpy as np
import pytest
import shapely
from scipy.spatial import cKDTree

import jostle


@pytest.fixture(params=[jostle.HashGrid, jostle.Quadtree])
def index(request):
    return request.param()


def test_pairs_follow_moves_and_removals(index):
    random = np.random.default_rng(1)
    ids = index.insert_many(random.uniform(0, 30, (600, 2)), radius=0.5, tag=np.arange(600))
    xy = random.uniform(0, 30, (600, 2))
    index.move_many(ids, xy)
    assert index.remove_many(ids[500:]) == 100
    assert np.array_equal(index.positions(), xy[:500])
    expected = sorted(cKDTree(xy[:500]).query_pairs(1.25))
    assert list(map(tuple, index.tags(index.pairs(within=0.25)).tolist())) == expected
    a, b = expected[0]
    assert ids[b] in index.colliding_with(ids[a], within=0.25)


def test_batches_test_the_exact_shapes(index):
    random = np.random.default_rng(2)
    xy, angles, asked = (
        random.uniform(0, 20, (100, 2)),
        random.uniform(0, 3, 100),
        random.uniform(0, 20, (50, 2)),
    )
    ids = index.insert_many(xy, jostle.Box(3, 0.2), angle=angles)
    bars = [
        shapely.affinity.rotate(shapely.box(x - 1.5, y - 0.1, x + 1.5, y + 0.1), angle, use_radians=True)
        for (x, y), angle in zip(xy, angles, strict=True)
    ]
    queries, rows = np.nonzero(shapely.distance(shapely.points(asked)[:, None], bars) < 1)
    found = index.overlapping_batch(jostle.Circle(1), asked)
    assert found.tolist() == list(zip(queries, ids[rows], strict=True))
    assert np.array_equal(index.overlapping(jostle.Circle(1), asked[7]), found["item"][found["query"] == 7])


def test_one_item(index):
    id = index.insert(jostle.Box(1, 2), (0, 0), tag=-5)
    index.move(id, jostle.Pose((1, 1), 0.5))
    index.move_many([id], (3, 4))
    assert index.item(id) == jostle.IndexItem(id, jostle.Box(1, 2), jostle.Pose((3, 4), 0.5), -5)
    assert (id in index, len(index), index.remove(id), index.remove(id), id in index) == (
        True,
        1,
        True,
        False,
        False,
    )
    index.insert(jostle.Circle(1), (0, 0))
    index.clear()
    assert (index.pairs().shape, index.tags(index.pairs()).shape, len(index)) == ((0, 2), (0, 2), 0)


def test_a_refused_call_changes_nothing(index):
    kept, gone = index.insert_many([(0, 0), (1, 1)], radius=1)
    index.remove(gone)
    for call, words in [
        (lambda: index.move_many([kept, gone], (5, 5)), str(gone)),
        (lambda: index.insert_many([(0, 0), (0, np.nan)], radius=1), r"positions\[1\]"),
        (lambda: index.insert_many([(0, 0)], radius=1, tag=[1, 2]), "tag has 2"),
        (lambda: index.insert_many([(0, 0)]), "shape or radius"),
        (lambda: index.pairs(within=-1), "within"),
    ]:
        with pytest.raises(jostle.Error, match=words):
            call()
    assert index.positions().tolist() == [[0, 0]]
    with pytest.raises(TypeError, match="cannot be pickled"):
        copy.copy(index)


def test_the_cells_of_a_quadtree():
    tree = jostle.Quadtree(max_items=2, max_depth=3)
    tree.insert_many(np.random.default_rng(3).uniform(0, 9, (300, 2)), radius=0)
    assert (tree.cells()["item_count"].sum(), tree.cells()["depth"].max()) == (300, 3)
    with pytest.raises(jostle.Error, match="max_depth"):
        jostle.Quadtree(max_depth=jostle.limits.MAX_QUADTREE_DEPTH + 1)
