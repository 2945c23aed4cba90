"""The part of `World` that reads and changes one body's properties."""

from . import _convert as convert
from . import _core
from ._convert import body
from ._definitions import BodyDef
from ._enums import PhysicsType, Side
from ._geometry import Shape, as_shape
from ._locking import Lockable, locked
from ._rules import Material, as_material
from ._values import Pose, Vec2
from .typing import BodyLike, VectorLike


class BodyMethods(Lockable):
    _native: _core.World

    @locked
    def position(self, id: BodyLike, /) -> Vec2:
        """Where the body is."""
        return self._native.position(body(id))

    @locked
    def velocity(self, id: BodyLike, /) -> Vec2:
        """The body's velocity."""
        return self._native.velocity(body(id))

    @locked
    def angle(self, id: BodyLike, /) -> float:
        """The body's angle, in radians. It is not wrapped, so it counts whole turns."""
        return self._native.angle(body(id))

    @locked
    def shape(self, id: BodyLike, /) -> Shape:
        """The body's shape."""
        return self._native.shape(body(id))

    @locked
    def type(self, id: BodyLike, /) -> PhysicsType:
        """The physics type of a body or of terrain."""
        return self._native.type(body(id))

    @locked
    def mass(self, id: BodyLike, /) -> float:
        """The body's mass."""
        return self._native.mass(body(id))

    @locked
    def material(self, id: BodyLike, /) -> Material:
        """The material of a body or of terrain."""
        return self._native.material(body(id))

    @locked
    def layer(self, id: BodyLike, /) -> int:
        """The layer of a body or of terrain."""
        return self._native.layer(body(id))

    @locked
    def tag(self, id: BodyLike, /) -> int:
        """The tag of a body or of terrain."""
        return self._native.tag(body(id))

    @locked
    def pose(self, id: BodyLike, /) -> Pose:
        """The body's position and angle."""
        return self._native.pose(body(id))

    @locked
    def gravity_scale(self, id: BodyLike, /) -> float:
        """The factor by which the world's gravity is multiplied for this body."""
        return self._native.gravity_scale(body(id))

    @locked
    def damping(self, id: BodyLike, /) -> float:
        """The body's damping."""
        return self._native.damping(body(id))

    @locked
    def push_priority(self, id: BodyLike, /) -> int:
        """The body's push priority."""
        return self._native.push_priority(body(id))

    @locked
    def is_bullet(self, id: BodyLike, /) -> bool:
        """Whether the body hits moving bodies at any speed."""
        return self._native.is_bullet(body(id))

    @locked
    def ignore(self, id: BodyLike, /) -> int | None:
        """The id that the body passes through, or None."""
        return self._native.ignore(body(id))

    @locked
    def one_way(self, id: BodyLike, /) -> Side | None:
        """The only side at which a body or terrain is solid, or None."""
        return self._native.one_way(body(id))

    @locked
    def definition(self, id: BodyLike, /) -> BodyDef:
        """All of a body's current properties. Adding the result makes a copy of the body."""
        return self._native.definition(body(id))

    @locked
    def set_position(self, id: BodyLike, position: VectorLike, /) -> None:
        """Teleports the body. If it lands inside a wall, the next step moves it out by the shortest way."""
        self._native.set_position(body(id), convert.vector("position", position))

    @locked
    def set_velocity(self, id: BodyLike, velocity: VectorLike, /) -> None:
        """Replaces the body's velocity."""
        self._native.set_velocity(body(id), convert.vector("velocity", velocity))

    @locked
    def set_angle(self, id: BodyLike, angle: float, /) -> None:
        """Turns the body to `angle` radians, from +x towards +y."""
        self._native.set_angle(body(id), convert.number("angle", angle))

    @locked
    def set_shape(self, id: BodyLike, shape: Shape, /) -> None:
        """Replaces the body's shape. It keeps its id and its contacts."""
        self._native.set_shape(body(id), as_shape("shape", shape))

    @locked
    def set_type(self, id: BodyLike, type: PhysicsType | str, /) -> None:
        """Changes the body's physics type."""
        self._native.set_type(body(id), convert.choice("type", type, PhysicsType))

    @locked
    def set_mass(self, id: BodyLike, mass: float, /) -> None:
        """Changes the body's mass. Raises `Error` unless it is from 1e-15 to 1e15."""
        self._native.set_mass(body(id), convert.number("mass", mass))

    @locked
    def set_material(self, id: BodyLike, material: Material, /) -> None:
        """Changes the material of a body or of terrain."""
        self._native.set_material(body(id), as_material("material", material))

    @locked
    def set_layer(self, id: BodyLike, layer: int, /) -> None:
        """Moves a body or terrain to a layer. Raises `Error` unless it is from 0 to 31."""
        self._native.set_layer(body(id), convert.integer("layer", layer))

    @locked
    def set_tag(self, id: BodyLike, tag: int, /) -> None:
        """Changes the tag of a body or of terrain."""
        self._native.set_tag(body(id), convert.tag("tag", tag))

    @locked
    def set_gravity_scale(self, id: BodyLike, gravity_scale: float, /) -> None:
        """Scales the gravity that the body feels."""
        self._native.set_gravity_scale(body(id), convert.number("gravity_scale", gravity_scale))

    @locked
    def set_damping(self, id: BodyLike, damping: float, /) -> None:
        """Makes each step divide the body's velocity by 1 + damping * dt."""
        self._native.set_damping(body(id), convert.number("damping", damping))

    @locked
    def set_push_priority(self, id: BodyLike, push_priority: int, /) -> None:
        """Sets the push priority, from 0 to 100. A body is not pushed by those of a lower priority."""
        self._native.set_push_priority(body(id), convert.integer("push_priority", push_priority))

    @locked
    def set_bullet(self, id: BodyLike, bullet: bool, /) -> None:
        """Makes the body hit moving bodies at any speed."""
        self._native.set_bullet(body(id), convert.flag("bullet", bullet))

    @locked
    def set_ignore(self, id: BodyLike, ignore: BodyLike | None, /) -> None:
        """Makes the two bodies pass through each other with no events.

        A body ignores only one other, so this replaces any earlier choice. None clears it.
        """
        self._native.set_ignore(body(id), convert.optional_body("ignore", ignore) or 0)

    @locked
    def set_one_way(self, id: BodyLike, one_way: Side | str | None, /) -> None:
        """Makes a body, a tile grid or an open outline solid only to what approaches that side.

        None makes it solid from every side again. Raises `Error` for the edges and for a closed outline.
        """
        self._native.set_one_way(body(id), convert.optional_side("one_way", one_way))
