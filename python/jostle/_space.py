"""The space that a search is in: a plane, one that wraps, or the Earth."""

import inspect
import math
import re
import warnings
from typing import Any, NamedTuple

from . import _convert as convert
from ._values import Aabb, Error, Vec2
from .typing import Floats

_LONGITUDE = re.compile(r"longitude|(?<![a-z])(lon|lng|long)(?![a-z])", re.IGNORECASE)
_LATITUDE = re.compile(r"latitude|(?<![a-z])lat(?![a-z])", re.IGNORECASE)
_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Wrapping(NamedTuple):
    """A domain, and whether each axis wraps. The domain's extent along one that does not means nothing."""

    domain: Aabb | None
    x: bool
    y: bool


def wrapping(value: Any) -> Wrapping:
    if value is None:
        return Wrapping(None, False, False)
    given = convert.array("wrap", value)
    if given.dtype.kind != "O" or given.shape not in ((2,), (4,), (2, 2)):
        return Wrapping(convert.optional_domain("wrap", value), True, True)
    low, high, wraps = [0.0, 0.0], [1.0, 1.0], []
    for axis, sides in enumerate(given.reshape(-1, 2).T.tolist()):
        wraps.append(any(side is not None for side in sides))
        if wraps[axis]:
            low[axis], high[axis] = [0.0, *(convert.number("a side of wrap", side) for side in sides)][-2:]
    if not all(0 < last - first < math.inf for first, last in zip(low, high, strict=True)):
        raise Error(convert.complaint("wrap", value, "have a size along each axis that wraps"))
    return Wrapping(Aabb(Vec2(*low), Vec2(*high)) if any(wraps) else None, *wraps)


def warn_the_caller(message: str) -> None:
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def is_sphere(xy: Any, lon_lat: Any, wrap: Wrapping) -> bool:
    """Reads `lon_lat`, and warns if the names of the columns of `xy` say otherwise."""
    chosen = lon_lat is not None and convert.flag("lon_lat", lon_lat)
    if chosen and wrap.domain is not None:
        raise Error("lon_lat and wrap are both set, but a sphere has no edges to join")
    names = [str(name) for name in getattr(xy, "columns", ())]
    if len(names) == 2:
        x, y = (_CAMEL_CASE_BREAK.sub(" ", name) for name in names)
        are_in_order = _LONGITUDE.search(x) and _LATITUDE.search(y)
        are_swapped = not are_in_order and _LATITUDE.search(x) and _LONGITUDE.search(y)
        if chosen and are_swapped:
            warn_the_caller(f"the columns are {names}, but lon_lat takes the longitude first")
        elif lon_lat is None and (are_in_order or are_swapped):
            warn_the_caller(
                f"the columns {names} are measured as a plane; give lon_lat=True to measure in metres on "
                "the Earth, or lon_lat=False if a plane is meant"
            )
    return chosen


def check_places(name: str, places: Floats, lon_lat: bool) -> Floats:
    return convert.check_lon_lat(name, places) if lon_lat else convert.check_coordinates(name, places)
