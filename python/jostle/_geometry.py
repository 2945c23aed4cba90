"""Shapes, and tests between two of them. A pose is a `Pose`, or a position alone."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from . import _convert as convert
from . import _core
from ._public import public, record
from ._results import Contact, Distance, Hit, MassProperties
from ._values import Aabb, Pose, Vec2
from .typing import Floats, PoseLike, VectorLike


def corners(name: str, value: Any) -> tuple[Vec2, ...]:
    return tuple(Vec2(x, y) for x, y in convert.rows(name, value).tolist())


@record
class Circle:
    """A circle centred on the origin. A radius of 0 makes a point.

    Raises `Error` unless the radius is from 0 to 1e15.
    """

    radius: float

    def __post_init__(self) -> None:
        convert.fields(self, radius=convert.number)
        _core.check_shape(self)


@record
class Box:
    """A rectangle centred on the origin. Raises `Error` unless each side is from 0 to 1e15."""

    width: float
    height: float

    def __post_init__(self) -> None:
        convert.fields(self, width=convert.number, height=convert.number)
        _core.check_shape(self)


@record
class Capsule:
    """All points within `radius` of the segment from `a` to `b`. Raises `Error` for a bad number."""

    a: VectorLike
    b: VectorLike
    radius: float

    def __post_init__(self) -> None:
        convert.fields(self, a=convert.vector, b=convert.vector, radius=convert.number)
        _core.check_shape(self)


@record
class ConvexPolygon:
    """A convex polygon of up to 64 corners, which may wind either way.

    Raises `Error` if it is concave or has no area.
    """

    points: Sequence[VectorLike] | Floats

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", tuple(_core.convex_corners(convert.rows("points", self.points))))


def _parts(name: str, value: Any) -> tuple[tuple["Shape", Pose], ...]:
    parts = []
    for row, part in enumerate(value):
        shape, pose = convert.two(f"{name}[{row}]", part, "a shape and its pose")
        parts.append((as_shape(f"{name}[{row}][0]", shape), convert.pose(f"{name}[{row}][1]", pose)))
    return tuple(parts)


@record
class Compound:
    """A shape made of several others. Each part is a pair of a shape and its pose.

    An event or a hit names a part by its index in `parts`. A part that is itself a compound is replaced by
    its own parts. Raises `Error` if there are no parts, or more than 1,024.
    """

    parts: Sequence[tuple["Shape", PoseLike]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "parts", tuple(_core.flat_parts(_parts("parts", self.parts))))

    @staticmethod
    def from_outline(points: Sequence[VectorLike] | Floats, /) -> "Compound":
        """Cuts a closed outline, which may be concave, into convex polygons. It must not cross itself."""
        return _core.compound_from_outline(convert.rows("points", points))


Shape: TypeAlias = Circle | Box | Capsule | ConvexPolygon | Compound


def as_shape(name: str, value: Any) -> Shape:
    if isinstance(value, Circle | Box | Capsule | ConvexPolygon | Compound):
        return value
    raise TypeError(convert.complaint(name, value, "be a Circle, Box, Capsule, ConvexPolygon or Compound"))


@public
def mass_properties(shape: Shape) -> MassProperties:
    """The area, centre of mass and inertia of a shape whose mass is spread evenly over its area."""
    return MassProperties(*_core.mass_properties(as_shape("shape", shape)))


@public
def bounding_box(shape: Shape, pose: PoseLike) -> Aabb:
    """The smallest box that holds `shape` at `pose`. Raises `Error` if the pose is not finite."""
    return _core.bounding_box(as_shape("shape", shape), convert.pose("pose", pose))


@public
def collide(a: Shape, pose_a: PoseLike, b: Shape, pose_b: PoseLike) -> Contact | None:
    """Returns the contact if the shapes overlap, or else None. Shapes that only touch do not overlap.

    Raises `Error` if a pose is not finite.
    """
    return _core.collide(
        as_shape("a", a), convert.pose("pose_a", pose_a), as_shape("b", b), convert.pose("pose_b", pose_b)
    )


@public
def distance(a: Shape, pose_a: PoseLike, b: Shape, pose_b: PoseLike) -> Distance:
    """The gap between the shapes, and their nearest points. Raises `Error` if a pose is not finite."""
    return _core.distance(
        as_shape("a", a), convert.pose("pose_a", pose_a), as_shape("b", b), convert.pose("pose_b", pose_b)
    )


@public
def raycast(start: VectorLike, end: VectorLike, target: Shape, target_pose: PoseLike) -> Hit | None:
    """Where the ray from `start` to `end` first meets `target`. Raises `Error` for NaN or infinity."""
    return _core.raycast(
        convert.checked_vector("start", start),
        convert.checked_vector("end", end),
        as_shape("target", target),
        convert.pose("target_pose", target_pose),
    )


@public
def shape_cast(
    shape: Shape, pose: PoseLike, displacement: VectorLike, target: Shape, target_pose: PoseLike
) -> Hit | None:
    """Where `shape`, moved by `displacement`, first meets `target`. Raises `Error` for NaN or infinity."""
    return _core.shape_cast(
        as_shape("shape", shape),
        convert.pose("pose", pose),
        convert.vector("displacement", displacement),
        as_shape("target", target),
        convert.pose("target_pose", target_pose),
    )
