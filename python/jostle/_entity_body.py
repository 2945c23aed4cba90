"""The part of `Entity` that stands for its body: its properties, its moves and its removal."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any, Generic, Self, TypeVar, overload

from . import _convert as convert
from ._definitions import MoveOptions
from ._enums import PhysicsType, Side
from ._geometry import Shape
from ._locking import locked
from ._public import takes
from ._results import Footing, MoveResult
from ._rules import Material
from ._scene_state import SceneState
from ._values import HasBody, Vec2
from .typing import BodyLike, VectorLike

Read = TypeVar("Read")
Written = TypeVar("Written")


class BodyProperty(Generic[Read, Written]):
    """Reads and writes by the world's calls of its name."""

    def __init__(self, doc: str, getter: str = "") -> None:
        self.__doc__, self._getter = doc, getter

    def __set_name__(self, owner: type, name: str) -> None:
        self._getter, self._setter = self._getter or name, f"set_{name}"

    @overload
    def __get__(self, entity: None, owner: type) -> Self: ...
    @overload
    def __get__(self, entity: EntityBody, owner: type) -> Read: ...
    def __get__(self, entity: EntityBody | None, owner: type) -> Any:
        return self if entity is None else getattr(entity._state.world, self._getter)(entity._id)

    def __set__(self, entity: EntityBody, value: Written) -> None:
        getattr(entity._state.world, self._setter)(entity._id, value)


class EntityBody(HasBody):
    __slots__ = ("_name", "_state")
    _name: str
    _state: SceneState[Any]

    shape = BodyProperty[Shape, Shape]("The body's shape.")
    position = BodyProperty[Vec2, VectorLike]("Where the body is. Setting it teleports.")
    angle = BodyProperty[float, float]("The body's angle, in radians.")
    velocity = BodyProperty[Vec2, VectorLike]("The body's velocity.")
    mass = BodyProperty[float, float]("The body's mass.")
    material = BodyProperty[Material, Material]("The body's material.")
    layer = BodyProperty[int, int]("The body's layer, from 0 to 31.")
    tag = BodyProperty[int, int]("Your own number, which events and hits carry.")
    gravity_scale = BodyProperty[float, float]("Multiplies the world's gravity for this body.")
    damping = BodyProperty[float, float]("Each step divides the velocity by 1 + damping * dt.")
    push_priority = BodyProperty[int, int]("From 0 to 100. Bodies of a lower priority do not push it.")
    bullet = BodyProperty[bool, bool]("Whether it hits moving bodies at any speed.", "is_bullet")
    ignore = BodyProperty[int | None, BodyLike | None]("The id of what it passes through, or None.")
    one_way = BodyProperty[Side | None, Side | str | None]("The only side at which it is solid, or None.")
    rotates = BodyProperty[bool, bool]("Whether contacts, joints and torques turn it.")
    angular_velocity = BodyProperty[float, float]("Its angular velocity, in radians per unit time.")
    angular_damping = BodyProperty[float, float]("Each step divides the spin by 1 + angular_damping * dt.")
    inertia = BodyProperty[float, float | None]("Its moment of inertia. Set None to have it computed.")
    local_center_of_mass = BodyProperty[Vec2 | None, VectorLike | None](
        "Its centre of mass, if that has been set."
    )

    @property
    def id(self) -> int:
        """The id of its body in `scene.world`."""
        return self._id

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the scene's world."""
        return self._state.world.lock

    @property
    def name(self) -> str:
        """The entity's name. It need not be unique, and you may change it."""
        return self._name

    @name.setter
    @locked
    def name(self, name: str) -> None:
        self._state.native.set_name(self._id, convert.text("name", name))
        self._name = name

    @property
    @locked
    def is_active(self) -> bool:
        """Whether it is active. An inactive entity does not move, collide, appear in queries or get updates.

        Activating a removed entity raises `Error`.
        """
        return not self.is_removed and self._state.native.is_active(self._id)

    @is_active.setter
    @locked
    def is_active(self, is_active: bool) -> None:
        self._state.native.set_active(self._id, convert.flag("is_active", is_active))

    @property
    @locked
    def is_removed(self) -> bool:
        """Whether the entity or its scene has been removed."""
        return self._state.entities.get(self._id) is not self or self._state.native.find_id(self._id) is None

    @locked
    def remove(self) -> bool:
        """Deactivates the entity permanently. Returns False if it was already removed."""
        return not self.is_removed and self._state.world.remove(self._id)

    @property
    def type(self) -> PhysicsType:
        """The physics type. For an inactive entity, it is the type that it will have when it is activated."""
        with self.lock:
            return self._state.native.type(self._id)

    @type.setter
    def type(self, type: PhysicsType | str) -> None:
        self._state.world.set_type(self._id, type)

    def steer(self, desired: VectorLike, max_acceleration: float, dt: float) -> None:
        """Moves the velocity towards `desired`, by at most `max_acceleration * dt`."""
        self._state.world.steer(self._id, desired, max_acceleration, dt)

    @takes(MoveOptions)
    def move_and_slide(
        self, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """Moves the entity as `World.move_and_slide` does. It must be kinematic and active."""
        return self._state.world.move_and_slide(self._id, displacement, options, **fields)

    @takes(MoveOptions)
    def preview_move(
        self, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """What `move_and_slide` would return or raise. Nothing moves."""
        return self._state.world.preview_move(self._id, displacement, options, **fields)

    def footing(self) -> Footing:
        """Whether the entity touches a floor, a wall or a ceiling now."""
        return self._state.world.footing(self._id)

    def try_resize(self, shape: Shape, anchor: Side | str = Side.BOTTOM) -> bool:
        """Changes the shape, and keeps its `anchor` side in place, as for crouching.

        Returns False, and changes nothing, if something solid is in the way.
        """
        return self._state.world.try_resize(self._id, shape, anchor)
