"""Checks the arguments of a search for pairs, and runs it group by group."""

import dataclasses
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert as convert
from . import _core
from ._enums import Index
from ._groups import rows_by_group
from ._public import record
from ._space import check_places, is_sphere, wrapping
from ._values import Aabb, Error
from .typing import Floats, Integers, PairOptions

Result = TypeVar("Result")

_ROWS_WORTH_THREADS = 4096


@record
class Boxes:
    """An array of boxes, which `pairs` and the other searches take in place of `xy` and `radius`.

    `sides` has a row for each box: either (left, top, right, bottom) or two corners. An array of any other
    shape raises `Error`.
    """

    sides: ArrayLike

    def __post_init__(self) -> None:
        convert.fields(self, sides=convert.boxes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Boxes) and np.array_equal(self.sides, other.sides)


class Shapes(NamedTuple):
    """One set: circles or, without radii, boxes. `prefix` leads the names of its arguments."""

    places: Floats
    radii: Floats | None
    groups: NDArray[Any] | None
    prefix: str

    def part(self, rows: Integers) -> "Shapes":
        places = self.places.take(rows, axis=0)
        return Shapes(places, None if self.radii is None else self.radii[rows], None, self.prefix)

    def rows_by_group(self) -> dict[Hashable, Integers]:
        return rows_by_group(f"{self.prefix}by", np.asarray(self.groups))

    def check(self, lon_lat: bool) -> None:
        if self.radii is None:
            convert.check_boxes(f"{self.prefix}xy.sides", self.places)
        else:
            check_places(f"{self.prefix}xy", self.places, lon_lat)
            convert.check_sizes(f"{self.prefix}radius", self.radii)


def column(name: str, value: Any, count: int) -> NDArray[Any]:
    """A label for each row: its group, or its id."""
    values = convert.exact_array(name, value)
    if values.shape != (count,):
        raise Error(f"{name} has shape {values.shape}, but must have shape ({count},)")
    # A table cannot hold NumPy's StringDType. Python's strings keep all of its text, and its missing values.
    return values.astype(object) if values.dtype.kind == "T" else values


def _rows_or_columns(xy: Any) -> Floats:
    """A DataFrame keeps all of x and then all of y. Leaving it so saves a copy of a large table."""
    given = convert.array("xy", xy)
    is_columns = given.shape[1:] == (2,) and given.flags.f_contiguous and given.flags.aligned
    return given if is_columns and given.dtype == np.float64 else convert.rows("xy", given)


def _shapes(xy: Any, radius: Any, by: Any, prefix: str = "", may_be_columns: bool = False) -> Shapes:
    radii = None
    if isinstance(xy, Boxes):
        if radius is not None:
            raise Error(f"{prefix}radius is given, but {prefix}xy is Boxes")
        places = np.asarray(xy.sides)
    else:
        places = _rows_or_columns(xy) if may_be_columns else convert.rows(f"{prefix}xy", xy)
        radii = convert.floats(f"{prefix}radius", 0 if radius is None else radius)
        if radii.ndim == 0:
            convert.check_sizes(f"{prefix}radius", radii)
        if radius is None:
            radii = np.zeros(len(places))  # The system gives zeros no memory until they are written.
        radii = convert.each(f"{prefix}radius", radii, (len(places),))
    return Shapes(places, radii, None if by is None else column(f"{prefix}by", by, len(places)), prefix)


@dataclass
class Search:
    """What the extension reads."""

    first: Shapes
    second: Shapes | None
    within: float | None
    wrap: Aabb | None
    index: Index
    threads: int
    wrap_x: bool
    wrap_y: bool
    lon_lat: bool

    def find(self) -> Integers:
        try:
            return self.run(_core.find_pairs) if self.first.groups is None else self._find_by_group()
        except MemoryError:
            raise Error(
                "the pairs are too many to hold in memory; count them, or search fewer shapes"
            ) from None

    def _find_by_group(self) -> Integers:
        parts, total = [], 0
        for part, rows, other_rows in self._groups():
            found = _core.find_pairs(part)
            if (total := total + len(found)) > _core.max_pairs:
                raise Error(f"there are more than {_core.max_pairs} pairs, too many to hold")
            found[:, 0], found[:, 1] = rows[found[:, 0]], other_rows[found[:, 1]]
            parts.append(found)
        return np.concatenate(parts) if parts else np.empty((0, 2), np.int64)

    def count(self) -> int:
        if self.first.groups is None:
            return self.run(_core.count_pairs)
        return sum(_core.count_pairs(part) for part, _, _ in self._groups())

    def run(self, search: Callable[["Search"], Result]) -> Result:
        try:
            return search(self)
        except Error:
            self.check()  # The library checks the values as it reads them, but under its own names.
            raise

    def check(self) -> None:
        self.first.check(self.lon_lat)
        if self.second is not None:
            self.second.check(self.lon_lat)

    def _groups(self) -> Iterator[tuple["Search", Integers, Integers]]:
        """A search for each group, and the rows that its two sets came from."""
        self.check()
        groups = self.first.rows_by_group()
        others = groups if self.second is None else self.second.rows_by_group()
        for group, rows in groups.items():
            if (other_rows := others.get(group)) is not None:
                second = None if self.second is None else self.second.part(other_rows)
                is_small = len(rows) + len(other_rows) < _ROWS_WORTH_THREADS
                threads = 1 if is_small and self.threads >= 0 else self.threads
                part = dataclasses.replace(self, first=self.first.part(rows), second=second, threads=threads)
                yield part, rows, other_rows


def _search(xy: Any, first: Shapes, second: Shapes | None, has_radius: bool, options: PairOptions) -> Search:
    within = convert.optional_number("within", options.get("within"))
    if first.radii is not None and not has_radius and within is None:
        raise Error("give radius or within: points with neither never overlap")
    wrap = wrapping(options.get("wrap"))
    lon_lat = is_sphere(xy, options.get("lon_lat"), wrap)
    if lon_lat and first.radii is None:
        raise Error("lon_lat is set, but xy is Boxes; give places, with radii in metres")
    return Search(
        first,
        second,
        within,
        wrap.domain,
        convert.choice("index", options.get("index", Index.GRID), Index),
        convert.integer("threads", options.get("threads", 0)),
        wrap.x,
        wrap.y,
        lon_lat,
    )


def one_set(xy: Any, radius: Any, by: Any, options: PairOptions, may_be_columns: bool = False) -> Search:
    """Only the search for meetings can read centres that lie in columns."""
    return _search(xy, _shapes(xy, radius, by, "", may_be_columns), None, radius is not None, options)


def two_sets(first: tuple[Any, Any, Any], second: tuple[Any, Any, Any], options: PairOptions) -> Search:
    """Each set is its xy, radius and by."""
    if isinstance(first[0], Boxes) != isinstance(second[0], Boxes):
        raise TypeError("xy and other_xy must both be Boxes, or neither")
    sets = _shapes(*first), _shapes(*second, "other_")
    if (first[1] is None) != (second[1] is None):
        raise Error("give both radius and other_radius, or neither; 0 makes a set points")
    if (first[2] is None) != (second[2] is None):
        raise Error("give both by and other_by, or neither")
    return _search(first[0], *sets, first[1] is not None, options)
