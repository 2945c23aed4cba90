"""Small values, named as in C++."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._public import public

VectorLike: TypeAlias = Sequence[float] | NDArray[Any]

TERRAIN_LAYER = 31
"""The layer of the edges, and by default of tile grids and outlines."""
SENSOR_LAYER = 30
"""The layer on which `World.add_tiled_map` puts a map's sensors by default."""


@public
class Error(ValueError):
    """Raised for bad input. The message names the argument and its value, and nothing has changed.

    An argument of the wrong type, or an unknown keyword, raises `TypeError` instead.
    """


class HasBody:
    """What may stand for its body's id."""

    __slots__ = ("_id",)
    _id: int


@public
class Vec2(NamedTuple):
    """A point or a direction.

    You can add, subtract and scale it. Beside a NumPy array, it acts as one row.
    """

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

    @property
    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.dot(self))

    def normalized(self) -> "Vec2":
        """This direction with length 1. The zero vector stays zero."""
        return self / length if (length := self.length) > 0 else Vec2()

    def dot(self, other: VectorLike, /) -> float:
        """The scalar product."""
        x, y = other
        return self.x * float(x) + self.y * float(y)

    def cross(self, other: VectorLike, /) -> float:
        """The cross product. It is positive if `other` lies less than half a turn on, from +x towards +y."""
        x, y = other
        return self.x * float(y) - self.y * float(x)


@public
class Aabb(NamedTuple):
    """An axis-aligned bounding box, given by two corners."""

    min: Vec2
    max: Vec2

    @property
    def size(self) -> Vec2:
        """The width and the height."""
        return Vec2(*self.max) - self.min

    @property
    def center(self) -> Vec2:
        """The point half way between the corners."""
        return self.size * 0.5 + self.min


@public
class Pose(NamedTuple):
    """A position and an angle.

    A shape is first turned by `angle` radians, from +x towards +y, and then moved.
    """

    position: VectorLike
    angle: float = 0.0


@public
class Cell(NamedTuple):
    """A place in a tile grid: `solid[row, column]`."""

    column: int
    row: int
