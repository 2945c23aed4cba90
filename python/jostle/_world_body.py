"""The part of `World` that reads, changes and moves one body."""

import dataclasses
from typing import Any

from . import _convert as convert
from . import _core
from ._definitions import BodyDef, MoveOptions, amended
from ._geometry import Shape, as_shape
from ._locking import Lockable, locked
from ._results import Footing, MoveResult
from ._values import BodyId, Material, PhysicsType, Response, Side, Vec2, VectorLike


def body(id: BodyId) -> int:
    return convert.natural("id", id)


def _move_options(given: MoveOptions | None, fields: dict[str, Any]) -> MoveOptions:
    options = amended(MoveOptions, given, fields)
    choose = options.filter
    if choose is None:
        return options
    return dataclasses.replace(
        options, filter=lambda hit: convert.choice("the filter's result", choose(hit), Response)
    )


class BodyMethods(Lockable):
    _native: _core.World

    @locked
    def position(self, id: BodyId) -> Vec2:
        """Where the body is."""
        return self._native.position(body(id))

    @locked
    def velocity(self, id: BodyId) -> Vec2:
        """The body's velocity."""
        return self._native.velocity(body(id))

    @locked
    def angle(self, id: BodyId) -> float:
        """The body's angle, in radians. Contacts never change it."""
        return self._native.angle(body(id))

    @locked
    def shape(self, id: BodyId) -> Shape:
        """The body's shape."""
        return self._native.shape(body(id))

    @locked
    def type(self, id: BodyId) -> PhysicsType:
        """The physics type of a body or of terrain."""
        return self._native.type(body(id))

    @locked
    def mass(self, id: BodyId) -> float:
        """The body's mass."""
        return self._native.mass(body(id))

    @locked
    def material(self, id: BodyId) -> Material:
        """The material of a body or of terrain."""
        return self._native.material(body(id))

    @locked
    def layer(self, id: BodyId) -> int:
        """The layer of a body or of terrain."""
        return self._native.layer(body(id))

    @locked
    def tag(self, id: BodyId) -> int:
        """The tag of a body or of terrain."""
        return self._native.tag(body(id))

    @locked
    def definition(self, id: BodyId) -> BodyDef:
        """All of a body's current properties. Adding the result makes a copy of the body."""
        return self._native.definition(body(id))

    @locked
    def set_position(self, id: BodyId, position: VectorLike) -> None:
        """Teleports the body. If that buries it in a wall, the next step frees it by the shortest way."""
        self._native.set_position(body(id), convert.vector("position", position))

    @locked
    def set_velocity(self, id: BodyId, velocity: VectorLike) -> None:
        """Replaces the body's velocity."""
        self._native.set_velocity(body(id), convert.vector("velocity", velocity))

    @locked
    def set_angle(self, id: BodyId, angle: float) -> None:
        """Turns the body to `angle` radians, from +x towards +y."""
        self._native.set_angle(body(id), convert.number("angle", angle))

    @locked
    def set_shape(self, id: BodyId, shape: Shape) -> None:
        """Replaces the body's shape. It keeps its id and its contacts."""
        self._native.set_shape(body(id), as_shape("shape", shape))

    @locked
    def set_type(self, id: BodyId, type: PhysicsType | str) -> None:
        """Changes the body's physics type."""
        self._native.set_type(body(id), convert.choice("type", type, PhysicsType))

    @locked
    def set_mass(self, id: BodyId, mass: float) -> None:
        """Changes the body's mass."""
        self._native.set_mass(body(id), convert.number("mass", mass))

    @locked
    def set_material(self, id: BodyId, material: Material) -> None:
        """Changes the material of a body or of terrain."""
        self._native.set_material(body(id), convert.material("material", material))

    @locked
    def set_layer(self, id: BodyId, layer: int) -> None:
        """Moves a body or terrain to a layer from 0 to 31."""
        self._native.set_layer(body(id), convert.integer("layer", layer))

    @locked
    def set_tag(self, id: BodyId, tag: int) -> None:
        """Changes the tag of a body or of terrain."""
        self._native.set_tag(body(id), convert.tag("tag", tag))

    @locked
    def set_gravity_scale(self, id: BodyId, scale: float) -> None:
        """Scales the gravity that the body feels."""
        self._native.set_gravity_scale(body(id), convert.number("scale", scale))

    @locked
    def set_damping(self, id: BodyId, damping: float) -> None:
        """Makes each step divide the body's velocity by 1 + damping * dt."""
        self._native.set_damping(body(id), convert.number("damping", damping))

    @locked
    def set_push_priority(self, id: BodyId, priority: int) -> None:
        """From 0 to 100. A body is not pushed by those of a lower priority."""
        self._native.set_push_priority(body(id), convert.integer("priority", priority))

    @locked
    def set_bullet(self, id: BodyId, bullet: bool) -> None:
        """Makes the body hit moving bodies at any speed."""
        self._native.set_bullet(body(id), convert.flag("bullet", bullet))

    @locked
    def set_ignore(self, id: BodyId, other: BodyId | None) -> None:
        """Makes `id` and `other` pass through each other unreported. None ends that."""
        self._native.set_ignore(body(id), convert.optional_id("other", other))

    @locked
    def set_one_way(self, id: BodyId, open_side: Side | str | None) -> None:
        """Makes a body, tile grid or chain solid only to what comes at that side. None ends that."""
        self._native.set_one_way(body(id), convert.optional_side("open_side", open_side))

    @locked
    def apply_impulse(self, id: BodyId, impulse: VectorLike) -> None:
        """Adds `impulse / mass` to a dynamic body's velocity."""
        self._native.apply_impulse(body(id), convert.vector("impulse", impulse))

    @locked
    def follow(self, id: BodyId, leader: BodyId, offset: VectorLike = (0, 0)) -> None:
        """Keeps `id` at `offset` from `leader`. It passes through everything, and only reports."""
        self._native.follow(body(id), convert.natural("leader", leader), convert.vector("offset", offset))

    @locked
    def unfollow(self, id: BodyId) -> None:
        """Lets a follower go."""
        self._native.unfollow(body(id))

    @locked
    def move_and_slide(
        self, id: BodyId, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """Moves a kinematic body at once, as far as what is solid allows, and pushes dynamic bodies.

        The keywords are the fields of `MoveOptions`. If the filter raises, nothing has moved.
        """
        way = convert.vector("displacement", displacement)
        return self._native.move_and_slide(body(id), way, _move_options(options, fields))

    @locked
    def preview_move(
        self, id: BodyId, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """What `move_and_slide` would return."""
        way = convert.vector("displacement", displacement)
        return self._native.preview_move(body(id), way, _move_options(options, fields))

    @locked
    def footing(self, id: BodyId) -> Footing:
        """What the body touches now, judged by the options of its last move."""
        return self._native.footing(body(id))

    @locked
    def try_resize(self, id: BodyId, shape: Shape, anchor: Side | str = Side.BOTTOM) -> bool:
        """Changes the shape and keeps its `anchor` side in place. False if something solid is in the way."""
        return self._native.try_resize(
            body(id), as_shape("shape", shape), convert.choice("anchor", anchor, Side)
        )
