"""Shapes, and tests between two of them. A pose is a `Pose`, or a position alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _convert as convert
from . import _core
from ._results import Contact, Distance, Hit
from ._values import Aabb, Floats, PoseLike, Vec2, VectorLike


def convert_fields(frozen: object, **converters: Callable[[str, Any], object]) -> None:
    for name, converter in converters.items():
        object.__setattr__(frozen, name, converter(name, getattr(frozen, name)))


def corners(name: str, value: Any) -> tuple[Vec2, ...]:
    return tuple(Vec2(x, y) for x, y in convert.rows(name, value).tolist())


@dataclass(frozen=True, slots=True)
class Circle:
    """Centred on the origin. Radius 0 is a point."""

    radius: float

    def __post_init__(self) -> None:
        convert_fields(self, radius=convert.number)
        _core.check_shape(self)


@dataclass(frozen=True, slots=True)
class Box:
    """Centred on the origin."""

    width: float
    height: float

    def __post_init__(self) -> None:
        convert_fields(self, width=convert.number, height=convert.number)
        _core.check_shape(self)


@dataclass(frozen=True, slots=True)
class Capsule:
    """All points within `radius` of the segment from `a` to `b`."""

    a: VectorLike
    b: VectorLike
    radius: float

    def __post_init__(self) -> None:
        convert_fields(self, a=convert.vector, b=convert.vector, radius=convert.number)
        _core.check_shape(self)


@dataclass(frozen=True, slots=True)
class ConvexPolygon:
    """Up to 64 corners, in either winding. Raises `Error` if they are concave or have no area."""

    points: Sequence[VectorLike] | Floats

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", tuple(_core.convex_corners(convert.rows("points", self.points))))


Shape: TypeAlias = Circle | Box | Capsule | ConvexPolygon


def as_shape(name: str, value: Any) -> Shape:
    if isinstance(value, Circle | Box | Capsule | ConvexPolygon):
        return value
    raise TypeError(convert.complaint(name, value, "be a Circle, Box, Capsule or ConvexPolygon"))


def bounding_box(shape: Shape, pose: PoseLike) -> Aabb:
    """The smallest box that holds `shape` at `pose`."""
    return _core.bounding_box(as_shape("shape", shape), convert.pose("pose", pose))


def collide(a: Shape, pose_a: PoseLike, b: Shape, pose_b: PoseLike) -> Contact | None:
    """The contact if the shapes overlap. Exact touching is not overlap."""
    return _core.collide(
        as_shape("a", a), convert.pose("pose_a", pose_a), as_shape("b", b), convert.pose("pose_b", pose_b)
    )


def distance(a: Shape, pose_a: PoseLike, b: Shape, pose_b: PoseLike) -> Distance:
    """The gap between the shapes, and their nearest points."""
    return _core.distance(
        as_shape("a", a), convert.pose("pose_a", pose_a), as_shape("b", b), convert.pose("pose_b", pose_b)
    )


def raycast(start: VectorLike, end: VectorLike, target: Shape, target_pose: PoseLike) -> Hit | None:
    """Where the ray from `start` to `end` first meets `target`."""
    return _core.raycast(
        convert.checked_vector("start", start),
        convert.checked_vector("end", end),
        as_shape("target", target),
        convert.pose("target_pose", target_pose),
    )


def shape_cast(
    shape: Shape, pose: PoseLike, displacement: VectorLike, target: Shape, target_pose: PoseLike
) -> Hit | None:
    """Where `shape`, moving by `displacement`, first runs into `target`. In C++ this is `sweep`."""
    return _core.shape_cast(
        as_shape("shape", shape),
        convert.pose("pose", pose),
        convert.vector("displacement", displacement),
        as_shape("target", target),
        convert.pose("target_pose", target_pose),
    )
