"""All the pairs among many circles or boxes, straight from arrays."""

from typing import Unpack

from numpy.typing import ArrayLike

from . import _cluster_pairs
from ._cluster import is_spread
from ._enums import Index
from ._pair_details import details
from ._pair_search import Boxes, one_set, two_sets
from ._public import public
from .typing import Integers, PairOptions, Table, VectorLike, WrapLike


@public
def pairs(
    xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    *,
    within: float | None = None,
    wrap: WrapLike | None = None,
    by: ArrayLike | None = None,
    index: Index | str = Index.GRID,
    threads: int = 0,
    lon_lat: bool | None = None,
) -> Integers:
    """Finds the circles that overlap. Returns an (m, 2) array of pairs (i, j) of rows of `xy`, with i < j.

    The pairs are not sorted, but their order is repeatable and does not depend on the threads.

    Args:
        xy: The centres, with shape (n, 2), or `Boxes`. A Dask DataFrame is searched on its cluster.
        radius: One radius for all the rows, or one for each. Without it the rows are points, and you must
            give `within`.
        within: Find the pairs whose gap is at most this instead. For points, that is SciPy's `query_pairs`.
        wrap: A box whose opposite edges are joined, as two corners or `(width, height)`. To wrap only one
            axis, give None for the other, as in `(width, None)`.
        by: A value for each row, such as its frame. Only rows with the same value are paired, and the pairs
            come in the order of those values.
        index: "grid" or "quadtree". Both find the same pairs.
        threads: 0 means one for each core.
        lon_lat: `xy` is longitude and latitude in degrees, and `radius` and `within` are metres on the Earth.
            If you leave it out and the columns are named like longitude and latitude, you get a warning.

    Raises:
        Error: For an array of the wrong shape, a value that is missing or not finite, a negative size, points
            without `within`, or more pairs than can be held.
    """
    options = PairOptions(within=within, wrap=wrap, index=index, threads=threads, lon_lat=lon_lat)
    if is_spread(xy, radius, by):
        return _cluster_pairs.find(xy, radius, by, options)
    return one_set(xy, radius, by, options).find()


@public
def pairs_between(
    xy: ArrayLike | Boxes,
    other_xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    other_radius: ArrayLike | None = None,
    *,
    by: ArrayLike | None = None,
    other_by: ArrayLike | None = None,
    **options: Unpack[PairOptions],
) -> Integers:
    """Finds the overlapping pairs (i, j) in which i is a row of `xy` and j is a row of `other_xy`.

    It works as `pairs` does. It also raises `Error` if only one of the sets has a radius, or only one has a
    `by`.
    """
    return two_sets((xy, radius, by), (other_xy, other_radius, other_by), options).find()


@public
def count_pairs(
    xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    *,
    by: ArrayLike | None = None,
    **options: Unpack[PairOptions],
) -> int:
    """Counts the pairs that `pairs` would find.

    It does not store them, so there is no limit on their number.
    """
    if is_spread(xy, radius, by):
        return _cluster_pairs.count(xy, radius, by, options)
    return one_set(xy, radius, by, options).count()


@public
def count_pairs_between(
    xy: ArrayLike | Boxes,
    other_xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    other_radius: ArrayLike | None = None,
    *,
    by: ArrayLike | None = None,
    other_by: ArrayLike | None = None,
    **options: Unpack[PairOptions],
) -> int:
    """Counts the pairs that `pairs_between` would find, without storing them."""
    return two_sets((xy, radius, by), (other_xy, other_radius, other_by), options).count()


@public
def pair_details(
    xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    *,
    by: ArrayLike | None = None,
    ids: ArrayLike | None = None,
    up: VectorLike = (0, -1),
    **options: Unpack[PairOptions],
) -> Table:
    """Finds the same pairs as `pairs`, and returns a table with the columns of the command `jostle pairs`.

    The columns are src, dst, normal_x, normal_y, depth and side. src and dst are row numbers, counted from 0,
    or those rows' `ids` if you give them. The table is not sorted.

    The normal points from src to dst, and a gap is a negative depth. side is the face of src that is hit, and
    "top" faces `up`. With `lon_lat`, the normal is (east, north) and "top" faces north.

    With `by`, the first column holds each pair's group. It takes the name of the pandas column that you gave,
    or else is called "by".
    """
    if is_spread(xy, radius, by, ids):
        return _cluster_pairs.details(xy, radius, by, ids, up, options)
    return details(one_set(xy, radius, by, options), up, by, ids, ids)


@public
def pair_details_between(
    xy: ArrayLike | Boxes,
    other_xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    other_radius: ArrayLike | None = None,
    *,
    by: ArrayLike | None = None,
    other_by: ArrayLike | None = None,
    ids: ArrayLike | None = None,
    other_ids: ArrayLike | None = None,
    up: VectorLike = (0, -1),
    **options: Unpack[PairOptions],
) -> Table:
    """Finds the same pairs as `pairs_between`, and returns a table as `pair_details` does.

    src is a row of `xy`, and dst is a row of `other_xy`.
    """
    search = two_sets((xy, radius, by), (other_xy, other_radius, other_by), options)
    return details(search, up, by, ids, other_ids)
