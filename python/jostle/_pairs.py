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
    """The pairs of circles that overlap, as an (m, 2) array of rows of `xy` with i < j.

    The order is the same in every run, whatever the threads, but is not sorted.

    Args:
        xy: The centres, with shape (n, 2), or `Boxes`. A Dask DataFrame is searched on its cluster.
        radius: One for all, or one for each. Without it they are points, and `within` is needed.
        within: Find the pairs whose gap is at most this instead. For points, that is SciPy's `query_pairs`.
        wrap: A domain whose opposite edges are joined: two corners, or `(width, height)`. An axis with
            None, as in `(width, None)`, does not wrap.
        by: A value for each row, such as its frame. Only rows with the same value are paired, and the pairs
            come in the order of those values.
        index: "grid" or "quadtree". Both find the same pairs.
        threads: 0 means one for each core.
        lon_lat: `xy` is longitude and latitude in degrees, and `radius` and `within` are metres on the Earth.
            If it is not given, columns that are named like those get a warning.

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
    """As `pairs`, with i a row of `xy` and j one of `other_xy`.

    It also raises `Error` if only one of the sets has a radius, or a `by`.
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
    """How many pairs `pairs` would find. It raises alike, but stores none, so there cannot be too many."""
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
    """How many pairs `pairs_between` would find. It raises alike, but stores none."""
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
    """The pairs of `pairs`, as a table with the columns of the command `jostle pairs`. It raises alike.

    Those are src, dst, normal_x, normal_y, depth and side. The normal leads from src to dst, a gap is a
    negative depth, and side is the face of src that is hit, of which "top" faces `up`. src and dst are rows,
    from 0 and not sorted, or those rows' `ids`. With `by`, its values are the first column, named as that
    pandas column is, or "by". With `lon_lat`, the normal is (east, north) and "top" faces north.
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
    """The pairs of `pairs_between`, as a table of `pair_details` with src in `xy`. It raises alike."""
    search = two_sets((xy, radius, by), (other_xy, other_radius, other_by), options)
    return details(search, up, by, ids, other_ids)
