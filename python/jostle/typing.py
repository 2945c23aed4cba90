"""The aliases in the package's signatures, for your own annotations."""

import datetime
import os
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._enums import Index
from ._values import HasBody, Pose, VectorLike

__all__ = [
    "AabbLike",
    "BodyLike",
    "DomainLike",
    "DurationLike",
    "Floats",
    "IdsLike",
    "Integers",
    "LayersLike",
    "PairOptions",
    "PathLike",
    "PoseLike",
    "QueryFilter",
    "Table",
    "VectorLike",
    "WrapLike",
]

AabbLike: TypeAlias = Sequence[VectorLike] | Sequence[float] | NDArray[Any]
"""Two corners, or `(left, top, right, bottom)`."""
DomainLike: TypeAlias = AabbLike
"""An `AabbLike`, or the `(width, height)` of a box that starts at the origin."""
WrapLike: TypeAlias = DomainLike | Sequence[float | None] | Sequence[Sequence[float | None]]
"""A `DomainLike` in which an axis that does not wrap has None, as in `(width, None)`."""
DurationLike: TypeAlias = float | datetime.timedelta | np.timedelta64
"""A length of time. A number is in the unit of the times, or in seconds if they are dates."""
PoseLike: TypeAlias = Pose | VectorLike
"""A `Pose`, or a position alone."""
BodyLike: TypeAlias = int | np.integer[Any] | HasBody
"""The id of a body or of terrain, or an `Entity`. A removed body's id never names another."""
IdsLike: TypeAlias = ArrayLike | Collection[BodyLike]
"""An array, a list or a set of ids or entities."""
LayersLike: TypeAlias = int | Iterable[int] | None
"""One layer, several, or None for all."""
PathLike: TypeAlias = str | os.PathLike[str]
"""The name of a file."""

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Table: TypeAlias = NDArray[np.void]
"""A structured array: `table["name"]` is a column, and `pandas.DataFrame(table)` takes it whole."""


class QueryFilter(TypedDict, total=False):
    """The keywords of every query: the `layers` to search, and one body to `ignore`."""

    layers: LayersLike
    ignore: BodyLike | None


class PairOptions(TypedDict, total=False):
    """The keywords of every search for pairs. `jostle.pairs` describes them."""

    within: float | None
    wrap: WrapLike | None
    lon_lat: bool | None
    index: Index | str
    threads: int
