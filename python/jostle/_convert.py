"""Turns arguments into what the extension reads. Each error names its argument.

A wrong type raises TypeError, and a wrong shape or value raises Error. Ranges are the library's to check.
"""

import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Sequence, Set, ValuesView
from enum import StrEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._enums import Side
from ._public import suggestion
from ._values import Aabb, Cell, Error, HasBody, Pose, Vec2
from .typing import Floats, Integers

Choice = TypeVar("Choice", bound=StrEnum)
Instance = TypeVar("Instance")
LAYERS = range(32)


def fields(frozen: object, **converters: Callable[[str, Any], object]) -> None:
    for name, converter in converters.items():
        object.__setattr__(frozen, name, converter(name, getattr(frozen, name)))


def complaint(name: str, value: object, requirement: str) -> str:
    return f"{name} is {reprlib.repr(value)}, but must {requirement}"


def number(name: str, value: Any) -> float:
    try:
        if not isinstance(value, str | bytes):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise TypeError(complaint(name, value, "be a number"))


def optional_number(name: str, value: Any) -> float | None:
    return None if value is None else number(name, value)


def integer(name: str, value: Any, low: int = -(2**31), high: int = 2**31 - 1) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise TypeError(complaint(name, value, "be an integer")) from None
    if not low <= whole <= high:
        raise Error(complaint(name, whole, f"be at least {low}" if whole < low else f"be at most {high}"))
    return whole


def natural(name: str, value: Any) -> int:
    return integer(name, value, 0, 2**63 - 1)


def body(value: Any, name: str = "id") -> int:
    if type(value) is int and 0 <= value < 2**63:  # Nearly every call comes this way.
        return value
    return value._id if isinstance(value, HasBody) else natural(name, value)


def optional_body(name: str, value: Any) -> int | None:
    return None if value is None else body(value, name) or None


def layers(name: str, value: Any) -> list[int]:
    """One layer, several, or all for None."""
    if value is None:
        return list(LAYERS)
    if not isinstance(value, Iterable):
        return [integer(name, value, 0, LAYERS[-1])]
    return [integer(f"{name}[{row}]", one, 0, LAYERS[-1]) for row, one in enumerate(value)]


def layer_mask(name: str, value: Any) -> int:
    """One bit for each of the layers that `layers` reads from `value`."""
    return sum({1 << layer for layer in layers(name, value)})


def instance(name: str, value: Any, kind: type[Instance]) -> Instance:
    if isinstance(value, kind):
        return value
    raise TypeError(complaint(name, value, f"be a {kind.__name__}"))


def text(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    raise TypeError(complaint(name, value, "be text"))


def function(name: str, value: Any) -> None:
    if not callable(value):
        raise TypeError(complaint(name, value, "be a function"))


def path(name: str, value: Any) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise TypeError(complaint(name, value, "be a path"))
    encoded = os.fsencode(value)
    if not encoded or b"\0" in encoded:
        raise Error(complaint(name, value, "name a file"))
    return encoded


def snapshot(value: Any) -> bytes:
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value)
    raise TypeError(complaint("snapshot", value, "be bytes"))


def tag(name: str, value: Any) -> int:
    return integer(name, value, -(2**63), 2**63 - 1)


def flag(name: str, value: Any) -> bool:
    if isinstance(value, int | np.bool_ | np.integer):
        return bool(value)
    raise TypeError(complaint(name, value, "be True or False"))


def choice(name: str, value: Any, kind: type[Choice]) -> Choice:
    """A member of `kind`, which may be given by its name."""
    try:
        return kind(value if isinstance(value, str) else "")
    except ValueError:
        problem = complaint(name, value, f"be one of {', '.join(kind)}")
    if not isinstance(value, str):
        raise TypeError(problem)
    raise Error(problem + suggestion(value, [member.value for member in kind]))


def optional_side(name: str, value: Any) -> Side | None:
    return None if value is None else choice(name, value, Side)


def two(name: str, value: Any, meaning: str) -> tuple[Any, Any]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise Error(complaint(name, value, f"be {meaning}")) from None
    return first, second


def vector(name: str, value: Any) -> Vec2:
    x, y = two(name, value, "two numbers, (x, y)")
    return Vec2(number(f"{name}[0]", x), number(f"{name}[1]", y))


def optional_vector(name: str, value: Any) -> Vec2 | None:
    return None if value is None else vector(name, value)


def cell(name: str, value: Any) -> Cell:
    column, row = two(name, value, "(column, row)")
    return Cell(integer(f"{name}[0]", column), integer(f"{name}[1]", row))


def pose(name: str, value: Any) -> Pose:
    if isinstance(value, Pose):
        return Pose(vector(f"{name}.position", value.position), number(f"{name}.angle", value.angle))
    return Pose(vector(name, value))


def aabb(name: str, value: Any) -> Aabb:
    sides = floats(name, value)
    if sides.shape not in ((4,), (2, 2)):
        raise Error(complaint(name, value, "be two corners, or (left, top, right, bottom)"))
    left, top, right, bottom = sides.ravel().tolist()
    return Aabb(Vec2(left, top), Vec2(right, bottom))


def optional_domain(name: str, value: Any) -> Aabb | None:
    """A box, or the size of one that starts at the origin."""
    if value is None:
        return None
    return Aabb(Vec2(), vector(name, value)) if floats(name, value).shape == (2,) else aabb(name, value)


def array(name: str, value: Any) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise Error(f"{name} has masked elements")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise Error(f"{name} is not an array: {error}") from None


def exact_array(name: str, value: Any) -> NDArray[Any]:
    """The same, but a list of integers stays exact. NumPy makes floats of signed and unsigned ones."""
    given = array(name, value)
    is_list_of_floats = given.dtype.kind == "f" and given.size > 0 and isinstance(value, Sequence)
    if is_list_of_floats and all(isinstance(one, int | np.integer) for one in value):
        return np.array([int(one) for one in value], object)
    return given


def floats(name: str, value: Any) -> Floats:
    """Contiguous doubles, copied only if they are not so already."""
    given = array(name, value)
    try:
        if given.dtype.kind in "fiubO" and value is not None:
            return np.require(given, np.float64, ["C", "A"])
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must hold real numbers: {error}") from None
    raise TypeError(complaint(name, value, "hold real numbers"))


def integers(name: str, value: Any) -> Integers:
    given = exact_array(name, value)
    if given.dtype.kind == "O" and given.ndim == 1:  # As in a DataFrame that was filled row by row.
        given = np.array([tag(f"{name}[{row}]", one) for row, one in enumerate(given)], np.int64)
    if given.size > 0 and given.dtype.kind not in "iu":
        raise TypeError(f"{name} holds {given.dtype}, but must hold integers")
    if given.ndim != 1:
        raise Error(f"{name} has shape {given.shape}, but must have shape (n,)")
    if given.dtype.kind == "u" and given.size > 0:  # The cast would wrap the upper half of uint64 around.
        tag(f"{name}[{given.argmax()}]", given.max())
    return np.require(given, np.int64, ["C", "A"])


def ids(value: Any, name: str = "ids") -> Integers:
    """Ids that were cut to fit a narrow type would all name one body, or none."""
    given = exact_array(name, list(value) if isinstance(value, Set | ValuesView) else value)
    if hasattr(value, "dtype") and given.size > 0 and given.dtype.kind in "iu" and given.itemsize < 8:
        raise TypeError(f"{name} holds {given.dtype}, but an id needs 64 bits")
    if given.dtype.kind == "O" and given.ndim == 1:
        return np.array([body(one, f"{name}[{row}]") for row, one in enumerate(given)], np.int64)
    return integers(name, given)


def rows(name: str, value: Any, width: int = 2) -> Floats:
    table = floats(name, value)
    if table.shape == (0,):
        return table.reshape(0, width)
    if table.ndim != 2 or table.shape[1] != width:
        raise Error(f"{name} has shape {table.shape}, but must have shape (n, {width})")
    return table


def boxes(name: str, value: Any) -> Floats:
    corners = floats(name, value)
    return rows(name, corners.reshape(-1, 4) if corners.shape[1:] == (2, 2) else corners, 4)


def each(name: str, value: Any, shape: tuple[int, ...]) -> Floats:
    """One value for each of `shape[0]` items, from that many or from one for all."""
    given = floats(name, value)
    if given.shape == shape:
        return given
    if given.shape == shape[1:]:
        return np.full(shape, given)
    if given.shape == (0,) and shape[0] == 0:
        return given.reshape(shape)
    single = f"{shape[1:]}" if shape[1:] else "be one number"
    raise Error(f"{name} has shape {given.shape}, but must have shape {shape} or {single}")


def _require(name: str, values: Floats, good: NDArray[np.bool_], requirement: str) -> Floats:
    if good.all():
        return values
    row = np.argwhere(~good)[0, 0] if values.ndim > 0 else ...
    label = f"{name}[{row}]" if values.ndim > 0 else name
    raise Error(f"{label} is {values[row].tolist()}, but must {requirement}".replace("nan", "NaN")) from None


def check_coordinates(name: str, values: Floats) -> Floats:
    """For where the library would call the argument by another name, or count from another row."""
    limit = _core.max_coordinate
    return _require(name, values, np.abs(values) <= limit, f"be finite and within {limit:g} of 0")


def check_lon_lat(name: str, values: Floats) -> Floats:
    requirement = "be a longitude from -360 to 360 and a latitude from -90 to 90"
    return _require(name, values, np.abs(values) <= (360, 90), requirement)


def check_sizes(name: str, values: Floats) -> Floats:
    limit = _core.max_coordinate
    return _require(name, values, (values >= 0) & (values <= limit), f"be from 0 to {limit:g}")


def check_boxes(name: str, values: Floats) -> Floats:
    check_coordinates(name, values)
    return _require(name, values, values[:, :2] <= values[:, 2:], "have min <= max")


def points(name: str, value: Any) -> Floats:
    return check_coordinates(name, rows(name, value))


def checked_vector(name: str, value: Any) -> Vec2:
    point = vector(name, value)
    if not (abs(point.x) <= _core.max_coordinate and abs(point.y) <= _core.max_coordinate):
        check_coordinates(name, np.array(point))
    return point
