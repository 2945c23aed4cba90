"""All the pairs among many circles or boxes, straight from arrays."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._enums import Index
from ._pair_search import Boxes, Search, column, one_set, two_sets
from ._public import public
from ._tables import table_of
from ._values import Error
from .typing import DomainLike, Integers, PairOptions, Table, VectorLike


@public
def pairs(
    xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    *,
    within: float | None = None,
    wrap: DomainLike | None = None,
    by: ArrayLike | None = None,
    index: Index | str = Index.GRID,
    threads: int = 0,
) -> Integers:
    """The pairs of circles that overlap, as an (m, 2) array of rows of `xy` with i < j.

    The order is the same in every run, whatever the threads, but is not sorted.

    Args:
        xy: The centres, with shape (n, 2), or `Boxes`.
        radius: One for all, or one for each. Without it they are points, and `within` is needed.
        within: Find the pairs whose gap is at most this instead. For points, that is SciPy's `query_pairs`.
        wrap: A domain whose opposite edges are joined: two corners, or `(width, height)`.
        by: A value for each row, such as its frame. Only rows with the same value are paired, and the pairs
            come in the order of those values.
        index: "grid" or "quadtree". Both find the same pairs.
        threads: 0 means one for each core.

    Raises:
        Error: For an array of the wrong shape, a value that is missing or not finite, a negative size, points
            without `within`, or more pairs than can be held.
    """
    return one_set(xy, radius, by, PairOptions(within=within, wrap=wrap, index=index, threads=threads)).find()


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


def _details(search: Search, up: VectorLike, by: Any, ids: Any, other_ids: Any) -> Table:
    names = {}
    for key, given, shapes in ("src", ids, search.first), ("dst", other_ids, search.second or search.first):
        if given is not None:
            names[key] = column(f"{shapes.prefix}ids", given, len(shapes.places))
    if (up := convert.checked_vector("up", up)) == (0, 0):
        raise Error(convert.complaint("up", tuple(up), "be a direction"))
    table = _core.pair_details(search, search.find(), up)
    if by is None and not names:
        return table
    columns = {key: table[key] for key in table.dtype.names or ()}
    if by is not None:
        title = getattr(by, "name", None)
        title = title if isinstance(title, str) and title not in ("", *columns) else "by"
        columns = {title: np.asarray(search.first.groups)[table["src"]], **columns}
    return table_of(columns | {key: values[table[key]] for key, values in names.items()})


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
    pandas column is, or "by".
    """
    return _details(one_set(xy, radius, by, options), up, by, ids, ids)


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
    return _details(search, up, by, ids, other_ids)
