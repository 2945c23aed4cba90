"""Small values and enumerations, named as in C++."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

VectorLike: TypeAlias = Sequence[float] | NDArray[Any]
"""Any two numbers."""
AabbLike: TypeAlias = Sequence[VectorLike] | VectorLike
"""Two corners, `(left, top, right, bottom)`, or the `(width, height)` of a box that starts at the origin."""
BodyId: TypeAlias = int | np.integer[Any]
"""Names a body or terrain. A removed body's id never names another, and 0 names nothing."""
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Table: TypeAlias = NDArray[np.void]
"""A structured array: `table["name"]` is a column, and `pandas.DataFrame(table)` takes it whole."""

TERRAIN_LAYER = 31
SENSOR_LAYER = 30


class Error(ValueError):
    """Bad input. The message names the argument and its value, and nothing has changed."""


class Vec2(NamedTuple):
    """A point or a direction. It adds, subtracts and scales as a vector does; with an array it is a row."""

    x: float = 0.0
    y: float = 0.0

    def __add__(self, other: Sequence[float]) -> "Vec2":  # type: ignore[override]
        if not isinstance(other, Sequence):
            return NotImplemented
        x, y = other
        return Vec2(self.x + float(x), self.y + float(y))

    def __radd__(self, other: Sequence[float]) -> "Vec2":
        return self.__add__(other)

    def __sub__(self, other: Sequence[float]) -> "Vec2":
        if not isinstance(other, Sequence):
            return NotImplemented
        x, y = other
        return Vec2(self.x - float(x), self.y - float(y))

    def __rsub__(self, other: Sequence[float]) -> "Vec2":
        return (-self).__add__(other)

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        if not isinstance(factor, int | float | np.number):
            return NotImplemented
        return Vec2(self.x * float(factor), self.y * float(factor))

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> "Vec2":
        if not isinstance(divisor, int | float | np.number):
            return NotImplemented
        return Vec2(self.x / float(divisor), self.y / float(divisor))

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.x * self.x + self.y * self.y)


class Aabb(NamedTuple):
    """A box with sides along the axes."""

    min: Vec2
    max: Vec2

    def size(self) -> Vec2:
        """The width and the height."""
        return self.max - self.min

    def center(self) -> Vec2:
        """The point half way between the corners."""
        return self.min + self.size() * 0.5


class Pose(NamedTuple):
    """Where a shape is: it is turned by `angle` radians, from +x towards +y, then moved."""

    position: VectorLike
    angle: float = 0.0


PoseLike: TypeAlias = Pose | VectorLike


class Cell(NamedTuple):
    """A place in a tile grid: `solid[row, column]`."""

    column: int
    row: int


class Material(NamedTuple):
    """A pair takes the larger restitution (0 to 1), and the geometric mean of the frictions."""

    restitution: float = 0.0
    friction: float = 0.0


class Rule(NamedTuple):
    """Whether two layers push each other apart, make events, and include `Phase.STAY` events."""

    solid: bool = True
    report: bool = True
    stay: bool = True


class PhysicsType(IntEnum):
    """NONE takes no part. STATIC never moves. KINEMATIC pushes and is not pushed. DYNAMIC is pushed."""

    NONE = 0
    STATIC = 1
    KINEMATIC = 2
    DYNAMIC = 3


class Phase(IntEnum):
    """A reporting pair gets BEGIN, then STAY each step, then exactly one END."""

    BEGIN = 0
    STAY = 1
    END = 2


class Side(IntEnum):
    """A face of a shape. TOP faces the world's `up`, which is -y by default."""

    TOP = 0
    BOTTOM = 1
    LEFT = 2
    RIGHT = 3


class Edge(IntEnum):
    """Whether a world's bounds are walls, let bodies out, or are joined to their opposites."""

    SOLID = 0
    OPEN = 1
    WRAP = 2


class Index(IntEnum):
    """The kind of spatial index. Both find the same; the grid is faster."""

    GRID = 0
    QUADTREE = 1


class Response(IntEnum):
    """What a character does at a hit."""

    SLIDE = 0
    STOP = 1
    BOUNCE = 2
    PASS = 3
