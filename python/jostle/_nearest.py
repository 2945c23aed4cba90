"""The nearest neighbours among points, straight from arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from ._enums import EdgeMode
from ._public import public
from ._tables import table_of
from ._values import Error
from ._world import World
from .typing import DomainLike, Floats, Table


def _indexed(points: Floats, wrap: DomainLike | None, threads: int) -> World:
    """A world of points that ignore each other, each tagged with its row."""
    domain = convert.optional_domain("wrap", wrap)
    if domain is not None and not all(0 < side < math.inf for side in domain.size):
        raise Error(convert.complaint("wrap", wrap, "have a width and a height"))
    edge = EdgeMode.OPEN if domain is None else EdgeMode.WRAP
    world = World(bounds=domain, edges_x=edge, edges_y=edge, threads=threads)
    world.set_rule(0, 0, solid=False, report=False)
    world.add_many(points, radius=0, tag=np.arange(len(points)))
    world.step(1)  # Nothing moves, but the step sorts the points, and the searches are faster.
    return world


def _neighbors(world: World, queries: Floats, count: int, max_distance: float) -> Table:
    found = world.nearest_batch(queries, min(count, len(world)), max_distance=max_distance)
    return table_of({"src": found["query"], "dst": found["tag"], "distance": found["distance"]})


@public
def nearest(
    xy: ArrayLike,
    count: int = 1,
    *,
    max_distance: float = math.inf,
    wrap: DomainLike | None = None,
    threads: int = 0,
) -> Table:
    """The `count` other points that are nearest to each of `xy`: a table of src, dst and distance.

    src and dst are rows of `xy`. The table is in order of src, then of distance, then of dst. A point with
    too few others within `max_distance` has fewer rows; if none has, `table.reshape(len(xy), count)` lines
    them up. `wrap` and `threads` are as in `pairs`.

    Raises `Error` for an array of the wrong shape, a point that is not finite, or a negative argument.
    """
    points, count = convert.points("xy", xy), convert.natural("count", count)
    found = _neighbors(_indexed(points, wrap, threads), points, count + 1, max_distance)
    is_other = found["src"] != found["dst"]
    # Among many points at one place, a point may not have found itself, and so has found one too many.
    src = found["src"][is_other]
    rank = np.arange(len(src)) - np.searchsorted(src, np.arange(len(points)))[src]
    is_other[is_other] = rank < count
    kept: Table = found[is_other]
    return kept


@public
def nearest_between(
    xy: ArrayLike,
    other_xy: ArrayLike,
    count: int = 1,
    *,
    max_distance: float = math.inf,
    wrap: DomainLike | None = None,
    threads: int = 0,
) -> Table:
    """As `nearest`, with the `count` rows of `other_xy` (dst) that are nearest to each of `xy` (src).

    It raises alike.
    """
    points, others = convert.points("xy", xy), convert.points("other_xy", other_xy)
    return _neighbors(_indexed(others, wrap, threads), points, convert.natural("count", count), max_distance)
