"""Definitions of joints. A joint ties body `b` to body `a`, and None for either stands for the world.

Anchors and axes are given in the world as it is when the joint is added.
"""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from . import _convert as convert
from ._public import field_names, record
from ._values import Vec2
from .typing import BodyLike, VectorLike


class _Numbers:
    __slots__ = ()

    def __post_init__(self) -> None:
        convert.fields(self, **dict.fromkeys(field_names(self), convert.number))


@record
class Limits(_Numbers):
    """The range of a joint's angle, travel or length. Either end may be infinite."""

    lower: float
    upper: float


@record
class Motor(_Numbers):
    """Drives a joint at a speed, using at most `max_force`. That is a torque if the motor turns a body."""

    speed: float
    max_force: float


@record
class Spring(_Numbers):
    """Pulls a joint towards its `rest` position.

    It oscillates `frequency` times per unit time, whatever the masses. With a `damping_ratio` of 0 it
    oscillates for ever. With 1 or more it comes to rest without overshooting.
    """

    frequency: float
    damping_ratio: float = 0.0
    rest: float = 0.0


@record
class Strength(_Numbers):
    """The load at which a joint breaks: its force or its torque over a step must be more than this."""

    force: float = math.inf
    torque: float = math.inf


def as_limits(name: str, value: Any) -> Limits | None:
    return None if value is None else convert.instance(name, value, Limits)


def as_motor(name: str, value: Any) -> Motor | None:
    return None if value is None else convert.instance(name, value, Motor)


def as_spring(name: str, value: Any) -> Spring | None:
    return None if value is None else convert.instance(name, value, Spring)


def as_strength(name: str, value: Any) -> Strength:
    return convert.instance(name, value, Strength)


_CONVERTERS: dict[str, Callable[[str, Any], object]] = {
    **dict.fromkeys(("a", "b", "body"), convert.optional_body),
    **dict.fromkeys(("anchor", "anchor_a", "anchor_b", "axis"), convert.vector),
    "target": convert.optional_vector,
    "length": convert.optional_number,
    **dict.fromkeys(("max_force", "angle", "travel"), convert.number),
    "limits": as_limits,
    "motor": as_motor,
    "spring": as_spring,
    "strength": as_strength,
    "collide": convert.flag,
    "tag": convert.tag,
}


@dataclass(frozen=True, slots=True)
class _AnyJoint:
    _: KW_ONLY
    strength: Strength = Strength()
    tag: int = 0

    def __post_init__(self) -> None:
        convert.fields(self, **{name: _CONVERTERS[name] for name in field_names(self)})


@dataclass(frozen=True, slots=True)
class _Between(_AnyJoint):
    _: KW_ONLY
    a: BodyLike | None = None
    b: BodyLike | None = None
    spring: Spring | None = None
    collide: bool = False


@dataclass(frozen=True, slots=True)
class _Driven(_Between):
    _: KW_ONLY
    limits: Limits | None = None
    motor: Motor | None = None


@record
class RevoluteJoint(_Driven):
    """A hinge between bodies `a` and `b`. The limits, the motor and the spring act on its angle.

    Leave either body as None to tie the other to the world. Give `anchor` in world coordinates, for the
    bodies' present poses. `angle` is the joint's angle in those poses. Joined bodies do not collide unless
    you set `collide`. The other kinds of joint follow the same rules.
    """

    _: KW_ONLY
    anchor: VectorLike = Vec2()
    angle: float = 0.0


@record
class DistanceJoint(_Driven):
    """A rod between a point of each body. It is rigid unless it has limits, a motor or a spring.

    `Limits(0, 3)` makes a rope of length 3. By default, `length` is the distance between the anchors.
    """

    _: KW_ONLY
    anchor_a: VectorLike = Vec2()
    anchor_b: VectorLike = Vec2()
    length: float | None = None


@record
class PrismaticJoint(_Driven):
    """A slider: `b` moves along an axis of `a`. The limits, the motor and the spring act on that travel."""

    _: KW_ONLY
    anchor: VectorLike = Vec2()
    axis: VectorLike = Vec2(1, 0)
    travel: float = 0.0


@record
class WeldJoint(_Between):
    """Glues two bodies together. With a spring they can bend at the anchor."""

    _: KW_ONLY
    anchor: VectorLike = Vec2()
    angle: float = 0.0


@record
class WheelJoint(_Driven):
    """A wheel `b` on a suspension. The limits and the spring act on its travel, and the motor turns it."""

    _: KW_ONLY
    anchor: VectorLike = Vec2()
    axis: VectorLike = Vec2(0, 1)
    travel: float = 0.0
    spring: Spring | None = Spring(4, 0.7)


@record
class TargetJoint(_AnyJoint):
    """A mouse joint, which pulls the point `anchor` of a body towards a target.

    The target starts at the anchor by default. Move it with `World.set_joint_target`.
    """

    _: KW_ONLY
    body: BodyLike
    anchor: VectorLike = Vec2()
    target: VectorLike | None = None
    max_force: float = math.inf
    spring: Spring = Spring(5, 0.7)


JointDef: TypeAlias = RevoluteJoint | DistanceJoint | PrismaticJoint | WeldJoint | WheelJoint | TargetJoint


def as_joint(name: str, value: Any) -> JointDef:
    if isinstance(
        value, RevoluteJoint | DistanceJoint | PrismaticJoint | WeldJoint | WheelJoint | TargetJoint
    ):
        return value
    raise TypeError(convert.complaint(name, value, "be a joint, such as a RevoluteJoint"))
