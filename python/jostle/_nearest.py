"""The nearest neighbours among points, straight from arrays."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._enums import EdgeMode
from ._groups import rows_by_group
from ._pair_search import column
from ._public import public
from ._space import Wrapping, check_places, is_sphere, wrapping
from ._tables import table_of
from ._values import Error
from ._world import World
from .typing import Floats, Integers, Table, WrapLike


def _indexed(points: Floats, wrap: Wrapping, threads: int) -> World:
    """A wrapping world of points that ignore each other, each tagged with its row."""
    edges_x, edges_y = (EdgeMode.WRAP if wraps else EdgeMode.OPEN for wraps in (wrap.x, wrap.y))
    world = World(bounds=wrap.domain, edges_x=edges_x, edges_y=edges_y, threads=threads)
    world.set_rule(0, 0, solid=False, report=False)
    world.add_many(points, radius=0, tag=np.arange(len(points)))
    world.step(1)  # Nothing moves, but the step sorts the points, and the searches are faster.
    return world


class _Finder(NamedTuple):
    wanted: int
    max_distance: float
    wrap: Wrapping
    lon_lat: bool
    threads: int

    def points(self, name: str, value: Any) -> Floats:
        return check_places(name, convert.rows(name, value), self.lon_lat)

    def between(self, queries: Floats, points: Floats) -> Table:
        count = min(self.wanted, len(points))
        if self.lon_lat:
            return _core.nearest_on_sphere(queries, points, count, self.max_distance, self.threads)
        if self.wrap.domain is None:
            return _core.nearest_in_plane(queries, points, count, self.max_distance, self.threads)
        world = _indexed(points, self.wrap, self.threads)
        found = world.nearest_batch(queries, count, max_distance=self.max_distance)
        return table_of({"src": found["query"], "dst": found["tag"], "distance": found["distance"]})

    def among(self, points: Floats) -> Table:
        if self.wrap.domain is None and not self.lon_lat:
            count = min(self.wanted, len(points))
            return _core.nearest_in_plane(points, None, count, self.max_distance, self.threads)
        found = self._replace(wanted=self.wanted + 1).between(points, points)
        is_other = found["src"] != found["dst"]
        # Among many points at one place, a point may not have found itself, and so has found one too many.
        src = found["src"][is_other]
        rank = np.arange(len(src)) - np.searchsorted(src, np.arange(len(points)))[src]
        is_other[is_other] = rank < self.wanted
        kept: Table = found[is_other]
        return kept


def _finder(xy: Any, count: Any, max_distance: Any, wrap: Any, lon_lat: Any, threads: Any) -> _Finder:
    space = wrapping(wrap)
    if space.domain is not None and not all(0 < side < math.inf for side in space.domain.size):
        raise Error(convert.complaint("wrap", wrap, "have a width and a height"))
    return _Finder(
        convert.natural("count", count),
        convert.number("max_distance", max_distance),
        space,
        is_sphere(xy, lon_lat, space),
        convert.integer("threads", threads),
    )


def _by_group(find: Callable[[Integers, Integers], Table], groups: list[tuple[Integers, Integers]]) -> Table:
    """Joins what `find` makes of the rows of each group's two sets."""
    no_rows = np.empty(0, np.int64)
    parts = []
    for rows, other_rows in groups or [(no_rows, no_rows)]:
        found = find(rows, other_rows)
        found["src"], found["dst"] = rows[found["src"]], other_rows[found["dst"]]
        parts.append(found)
    table: Table = np.concatenate(parts)
    return table[np.argsort(table["src"], kind="stable")]


@public
def nearest(
    xy: ArrayLike,
    count: int = 1,
    *,
    max_distance: float = math.inf,
    wrap: WrapLike | None = None,
    threads: int = 0,
    by: ArrayLike | None = None,
    lon_lat: bool | None = None,
) -> Table:
    """Finds the `count` nearest neighbours of each point, as a table of src, dst and distance.

    src and dst are rows of `xy`. The table is sorted by src, then by distance, then by dst. So
    `table.reshape(len(xy), count)` gives one row for each point, unless some point has too few neighbours
    within `max_distance`. `wrap`, `threads`, `by` and `lon_lat` are as in `pairs`.

    Raises `Error` for an array of the wrong shape, a point that is not finite, or a negative argument.
    """
    finder = _finder(xy, count, max_distance, wrap, lon_lat, threads)
    points = finder.points("xy", xy)
    if by is None:
        return finder.among(points)
    groups = rows_by_group("by", column("by", by, len(points))).values()
    return _by_group(lambda rows, _: finder.among(points[rows]), [(rows, rows) for rows in groups])


@public
def nearest_between(
    xy: ArrayLike,
    other_xy: ArrayLike,
    count: int = 1,
    *,
    max_distance: float = math.inf,
    wrap: WrapLike | None = None,
    threads: int = 0,
    by: ArrayLike | None = None,
    other_by: ArrayLike | None = None,
    lon_lat: bool | None = None,
) -> Table:
    """Finds the `count` points of `other_xy` that are nearest to each point of `xy`.

    It works as `nearest` does, but src is a row of `xy` and dst is a row of `other_xy`. It also raises
    `Error` if only one of the sets has a `by`.
    """
    finder = _finder(xy, count, max_distance, wrap, lon_lat, threads)
    points, others = finder.points("xy", xy), finder.points("other_xy", other_xy)
    if (by is None) != (other_by is None):
        raise Error("give both by and other_by, or neither")
    if by is None:
        return finder.between(points, others)
    groups = rows_by_group("by", column("by", by, len(points)))
    other_groups = rows_by_group("other_by", column("other_by", other_by, len(others)))
    shared = [(rows, other_groups[key]) for key, rows in groups.items() if key in other_groups]
    return _by_group(lambda rows, other_rows: finder.between(points[rows], others[other_rows]), shared)
