"""All the pairs among many circles or boxes, straight from arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, TypeVar, Unpack, overload

from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._geometry import convert_fields
from ._values import AabbLike, Error, Floats, Index, Integers, Table

Result = TypeVar("Result")


class PairOptions(TypedDict, total=False):
    """The keywords that every search for pairs takes."""

    within: float | None
    wrap: AabbLike | None
    index: Index | str
    threads: int


@dataclass
class Search:
    """What the extension reads. Without radii, the items are boxes."""

    first: Floats
    first_radii: Floats | None
    second: Floats | None
    second_radii: Floats | None
    within: float | None = None
    wrap: AabbLike | None = None
    index: Index | str = Index.GRID
    threads: int = 0

    def __post_init__(self) -> None:
        convert_fields(
            self, within=convert.optional_number, wrap=convert.optional_aabb, threads=convert.integer
        )
        self.index = convert.choice("index", self.index, Index)


def _radii(name: str, radius: Any, centers: Floats) -> Floats:
    given = convert.floats(name, 0 if radius is None else radius)
    if given.ndim == 0:
        convert.check_sizes(name, given)
    return convert.each(name, given, (len(centers),))


def _search_circles(
    run: Callable[[Search], Result], xy: Any, radius: Any, other: tuple[Any, Any] | None, options: PairOptions
) -> Result:
    if radius is None and options.get("within") is None and (other is None or other[1] is None):
        raise Error("give radius or within: points with neither never overlap")
    centers = convert.rows("xy", xy)
    radii = _radii("radius", radius, centers)
    other_centers = other_radii = None
    if other is not None:
        other_centers = convert.points("other_xy", other[0])
        other_radii = convert.check_sizes("other_radius", _radii("other_radius", other[1], other_centers))
    try:
        return run(Search(centers, radii, other_centers, other_radii, **options))
    except Error:
        # The library checks the values as it reads them, but under its own names.
        convert.check_coordinates("xy", centers)
        convert.check_sizes("radius", radii)
        raise


@overload
def pairs(
    xy: ArrayLike,
    radius: ArrayLike | None = None,
    *,
    details: Literal[False] = False,
    **options: Unpack[PairOptions],
) -> Integers: ...
@overload
def pairs(
    xy: ArrayLike, radius: ArrayLike | None = None, *, details: Literal[True], **options: Unpack[PairOptions]
) -> Table: ...
def pairs(
    xy: ArrayLike,
    radius: ArrayLike | None = None,
    *,
    within: float | None = None,
    wrap: AabbLike | None = None,
    details: bool = False,
    index: Index | str = Index.GRID,
    threads: int = 0,
) -> Integers | Table:
    """The pairs of circles that overlap, as an (m, 2) array of rows of `xy` with i < j.

    The order is the same in every run, whatever the threads, but is not sorted.

    Args:
        xy: The centres, with shape (n, 2).
        radius: One for all, or one for each. Without it they are points, and `within` is needed.
        within: Find the pairs whose gap is at most this instead. For points, that is SciPy's `query_pairs`.
        wrap: A domain whose opposite edges are joined: two corners, or `(width, height)`.
        details: Return a table of a, b, depth, normal_x, normal_y, point_x and point_y. The normal leads from
            a to b, and a gap is a negative depth.
        index: "grid" or "quadtree". Both find the same pairs.
        threads: 0 means one for each core.
    """
    options = PairOptions(within=within, wrap=wrap, index=index, threads=threads)
    return _search_circles(_finder(details), xy, radius, None, options)


def _finder(details: bool) -> Callable[[Search], Integers | Table]:
    return _core.find_pairs_with_details if details else _core.find_pairs


def pairs_between(
    xy: ArrayLike,
    other_xy: ArrayLike,
    radius: ArrayLike | None = None,
    other_radius: ArrayLike | None = None,
    *,
    details: bool = False,
    **options: Unpack[PairOptions],
) -> Any:
    """As `pairs`, with i a row of `xy` and j one of `other_xy`. A set without a radius is points."""
    return _search_circles(_finder(details), xy, radius, (other_xy, other_radius), options)


def count_pairs(xy: ArrayLike, radius: ArrayLike | None = None, **options: Unpack[PairOptions]) -> int:
    """How many pairs `pairs` would find, without storing them."""
    return _search_circles(_core.count_pairs, xy, radius, None, options)


def box_pairs(
    boxes: ArrayLike, other_boxes: ArrayLike | None = None, **options: Unpack[PairOptions]
) -> Integers:
    """As `pairs`, or with `other_boxes` as `pairs_between`, for rows of (left, top, right, bottom)."""
    second = None
    if other_boxes is not None:
        second = convert.check_boxes("other_boxes", convert.boxes("other_boxes", other_boxes))
    return _core.find_pairs(Search(convert.boxes("boxes", boxes), None, second, None, **options))
