"""The part of `World` that holds its joints. A setter raises `Error` if the joint has no such setting."""

from . import _convert as convert
from . import _core
from ._convert import body
from ._joints import (
    JointDef,
    Limits,
    Motor,
    Spring,
    Strength,
    as_joint,
    as_limits,
    as_motor,
    as_spring,
    as_strength,
)
from ._locking import Lockable, locked
from ._results import JointBreak
from ._values import Vec2
from .typing import BodyLike, VectorLike


class JointMethods(Lockable):
    _native: _core.World

    @locked
    def add_joint(self, joint: JointDef, /) -> int:
        """Adds a joint, and returns its id. Joint ids are separate from body ids."""
        return self._native.add_joint(as_joint("joint", joint))

    @locked
    def joints(self) -> list[int]:
        """The id of every joint."""
        return self._native.joints()

    @locked
    def broken_joints(self) -> list[JointBreak]:
        """The joints that broke in the last step, and have been removed."""
        return self._native.broken_joints()

    @locked
    def set_joint_target(self, id: int, target: VectorLike, /, max_force: float | None = None) -> None:
        """Moves the target of a `TargetJoint`, and changes its `max_force` if you give one."""
        most = convert.optional_number("max_force", max_force)
        self._native.set_joint_target(convert.natural("id", id), convert.vector("target", target), most)

    @locked
    def joints_of(self, id: BodyLike, /) -> list[int]:
        """The ids of the joints of a body or of terrain."""
        return self._native.joints_of(body(id))

    @locked
    def joined_bodies(self, id: BodyLike, /) -> list[int]:
        """The body itself, and every moving body joined to it directly or through other moving bodies.

        To teleport a car or a ragdoll, move all of these.
        """
        return self._native.joined_bodies(body(id))

    @locked
    def remove_joint(self, id: int, /) -> bool:
        """Removes a joint. Returns False if `id` names nothing."""
        return self._native.remove_joint(convert.natural("id", id))

    @locked
    def has_joint(self, id: int, /) -> bool:
        """Whether `id` names a joint."""
        return self._native.has_joint(convert.natural("id", id))

    @locked
    def joint(self, id: int, /) -> JointDef:
        """The joint's settings, with its anchors and its axis where they are now."""
        return self._native.joint(convert.natural("id", id))

    @locked
    def joint_anchors(self, id: int, /) -> tuple[Vec2, Vec2]:
        """Where the joint's anchors on `a` and on `b` are now."""
        return self._native.joint_anchors(convert.natural("id", id))

    @locked
    def joint_angle(self, id: int, /) -> float:
        """How far `b` has turned relative to `a`. It starts at the joint's `angle`, and is not wrapped."""
        return self._native.joint_angle(convert.natural("id", id))

    @locked
    def joint_travel(self, id: int, /) -> float:
        """The travel along a prismatic or a wheel joint's axis, or else the distance between the anchors."""
        return self._native.joint_travel(convert.natural("id", id))

    @locked
    def joint_force(self, id: int, /) -> Vec2:
        """The mean force that the joint put on `b` in the last step."""
        return self._native.joint_force(convert.natural("id", id))

    @locked
    def joint_torque(self, id: int, /) -> float:
        """The mean torque that the joint put on `b` in the last step."""
        return self._native.joint_torque(convert.natural("id", id))

    @locked
    def set_joint_limits(self, id: int, limits: Limits | None, /) -> None:
        """Changes the joint's limits. None removes them."""
        self._native.set_joint_limits(convert.natural("id", id), as_limits("limits", limits))

    @locked
    def set_joint_motor(self, id: int, motor: Motor | None, /) -> None:
        """Changes the joint's motor. None removes it."""
        self._native.set_joint_motor(convert.natural("id", id), as_motor("motor", motor))

    @locked
    def set_joint_spring(self, id: int, spring: Spring | None, /) -> None:
        """Changes the joint's spring. None removes it."""
        self._native.set_joint_spring(convert.natural("id", id), as_spring("spring", spring))

    @locked
    def set_joint_strength(self, id: int, strength: Strength, /) -> None:
        """Changes the load at which the joint breaks."""
        self._native.set_joint_strength(convert.natural("id", id), as_strength("strength", strength))

    @locked
    def set_joint_length(self, id: int, length: float, /) -> None:
        """Changes the length of a `DistanceJoint`."""
        self._native.set_joint_length(convert.natural("id", id), convert.number("length", length))
