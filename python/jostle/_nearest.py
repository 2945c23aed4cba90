"""The nearest neighbours among points, straight from arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from ._values import AabbLike, Edge, Error, Floats, Integers
from ._world import World


def _indexed(centers: Floats, wrap: AabbLike | None, threads: int) -> World:
    """A world of points that ignore each other, each tagged with its row."""
    domain = convert.optional_aabb("wrap", wrap)
    if domain is not None and not all(0 < side < math.inf for side in domain.size()):
        raise Error(convert.complaint("wrap", wrap, "have a width and a height"))
    edge = Edge.OPEN if domain is None else Edge.WRAP
    world = World(bounds=domain, edges_x=edge, edges_y=edge, threads=threads)
    world.set_rule(0, 0, solid=False, report=False)
    world.add_all(centers, radius=0, tag=np.arange(len(centers)))
    world.step(1)  # Nothing moves, but the step sorts the points, and the searches are faster.
    return world


def nearest(
    xy: ArrayLike,
    count: int = 1,
    *,
    points: ArrayLike | None = None,
    max_distance: float = math.inf,
    wrap: AabbLike | None = None,
    threads: int = 0,
) -> tuple[Floats, Integers]:
    """The `count` rows of `xy` that are nearest to each of `points`; without those, to each other row.

    Returns the distances and the rows, each of shape (queries, count), nearest first and ties in order of
    row. Where there are too few within `max_distance`, the distance is infinite and the row is `len(xy)`,
    as in SciPy. `wrap` and `threads` are as in `pairs`.
    """
    centers = convert.points("xy", xy)
    count = convert.natural("count", count)
    queries = centers if points is None else convert.points("points", points)
    world = _indexed(centers, wrap, threads)
    found = world.nearest_batch(
        queries, min(count + (points is None), len(centers)), max_distance=max_distance
    )
    query, distance, row = found["query"], found["distance"], found["tag"]
    if points is None:
        others = row != query
        query, distance, row = query[others], distance[others], row[others]

    rank = np.arange(len(query)) - np.searchsorted(query, np.arange(len(queries)))[query]
    kept = rank < count
    distances = np.full((len(queries), count), math.inf)
    rows = np.full((len(queries), count), len(centers), np.int64)
    distances[query[kept], rank[kept]] = distance[kept]
    rows[query[kept], rank[kept]] = row[kept]
    return distances, rows
