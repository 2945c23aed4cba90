"""Definitions of worlds, bodies and moves. Calls that take one also take its fields as keywords."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import KW_ONLY, field
from functools import partial
from typing import Any, TypeVar

from . import _convert as convert
from ._enums import EdgeMode, Index, MoveResponse, PhysicsType, Side
from ._geometry import Circle, Shape, as_shape
from ._navigation_values import NavigatorConfig
from ._public import record
from ._results import MoveHit
from ._rules import SURFACE, Material, Rule, with_material
from ._values import Error, Vec2
from .typing import BodyLike, DomainLike, VectorLike


@record
class WorldConfig:
    """A world's settings.

    A value of the wrong shape raises `Error` at once. One that is out of range raises it when you make the
    world.

    Attributes:
        gravity: The acceleration of dynamic bodies. y points down by default.
        up: The direction that the side "top" faces.
        bounds: Two corners, or a width and a height. Without bounds the world is endless.
        edges_x: Whether the left and right edges of the bounds are "solid", "open" or "wrap".
        edges_y: The same for the top and bottom edges.
        index: "grid" or "quadtree". It changes only the speed.
        threads: 0 means one for each core. It changes only the speed.
        sleep: Lets bodies that have come to rest sleep, so that steps spend no time on them.
    """

    _: KW_ONLY
    gravity: VectorLike = Vec2()
    up: VectorLike = Vec2(0, -1)
    bounds: DomainLike | None = None
    edges_x: EdgeMode | str = EdgeMode.SOLID
    edges_y: EdgeMode | str = EdgeMode.SOLID
    index: Index | str = Index.GRID
    threads: int = 0
    sleep: bool = False

    def __post_init__(self) -> None:
        convert.fields(
            self,
            gravity=convert.vector,
            up=convert.vector,
            bounds=convert.optional_domain,
            edges_x=partial(convert.choice, kind=EdgeMode),
            edges_y=partial(convert.choice, kind=EdgeMode),
            index=partial(convert.choice, kind=Index),
            threads=convert.integer,
            sleep=convert.flag,
        )


@record
class BodyDef:
    """A body's properties. `World.add` also takes them as keywords.

    A value of the wrong shape raises `Error` at once. One that is out of range raises it when you add the
    body.

    Attributes:
        layer: From 0 to 31. It decides which rules apply.
        tag: A number of your own. Events and hits carry it.
        gravity_scale: Multiplies the world's gravity.
        damping: Each step divides the velocity by 1 + damping * dt.
        push_priority: From 0 to 100. A body is not pushed by those of a lower priority.
        bullet: Detects hits on moving bodies at any speed.
        ignore: One body that it passes through with no event, such as its shooter.
        one_way: Makes it solid only to what approaches this side.
        rotates: Whether contacts, joints and torques turn it.
        angular_velocity: In radians per unit time. It turns any moving body, whether or not it `rotates`.
        angular_damping: Slows the angular velocity, as `damping` slows the velocity.
        inertia: The moment of inertia. By default it is computed from the shape and the mass.
        local_center_of_mass: The centre of mass, relative to the shape's origin. By default it is the shape's
            centroid, except that a kinematic body turns about its origin.
    """

    _: KW_ONLY
    type: PhysicsType | str = PhysicsType.DYNAMIC
    shape: Shape = field(default_factory=lambda: Circle(0.5))
    position: VectorLike = Vec2()
    angle: float = 0.0
    velocity: VectorLike = Vec2()
    mass: float = 1.0
    material: Material = Material()
    layer: int = 0
    tag: int = 0
    gravity_scale: float = 1.0
    damping: float = 0.0
    push_priority: int = 0
    bullet: bool = False
    ignore: BodyLike | None = None
    one_way: Side | str | None = None
    rotates: bool = False
    angular_velocity: float = 0.0
    angular_damping: float = 0.0
    inertia: float | None = None
    local_center_of_mass: VectorLike | None = None

    def __post_init__(self) -> None:
        convert.fields(
            self,
            type=partial(convert.choice, kind=PhysicsType),
            shape=as_shape,
            position=convert.vector,
            angle=convert.number,
            velocity=convert.vector,
            mass=convert.number,
            gravity_scale=convert.number,
            damping=convert.number,
            push_priority=convert.integer,
            bullet=convert.flag,
            ignore=convert.optional_body,
            rotates=convert.flag,
            angular_velocity=convert.number,
            angular_damping=convert.number,
            inertia=convert.optional_number,
            local_center_of_mass=convert.optional_vector,
            **SURFACE,
        )


@record
class MoveOptions:
    """The settings of one move of a character. They do not carry over to the next.

    Attributes:
        max_slope: The steepest slope that counts as a floor, in radians. Anything steeper is a wall.
        step_height: The highest ledge that it walks up.
        snap_distance: How far down it snaps to stay on the ground. By default it snaps as far as walkable
            slopes and steps require.
        drop_through: Drops through the one-way platform that it stands on.
        top_down: For a top-down game, with no floors or ceilings.
        max_push_mass: The largest total mass of a row of dynamic bodies that it can push.
        filter: Chooses the response to each solid thing that is hit. It may be called more than once for one
            thing. It may read the world, but not change it.
        bears_weight: Makes its weight press on a dynamic body that it stands on.
    """

    _: KW_ONLY
    max_slope: float = 50 * math.pi / 180
    step_height: float = 0.0
    snap_distance: float | None = None
    drop_through: bool = False
    top_down: bool = False
    max_push_mass: float = math.inf
    filter: Callable[[MoveHit], MoveResponse | str] | None = None
    bears_weight: bool = False

    def __post_init__(self) -> None:
        convert.fields(
            self,
            max_slope=convert.number,
            step_height=convert.number,
            snap_distance=convert.optional_number,
            drop_through=convert.flag,
            top_down=convert.flag,
            max_push_mass=convert.number,
            bears_weight=convert.flag,
        )
        if self.filter is not None:
            convert.function("filter", self.filter)


Definition = TypeVar("Definition", WorldConfig, BodyDef, MoveOptions, NavigatorConfig, Rule)

BODY_KEYWORDS = BodyDef, Material, "radius"


def amended(kind: type[Definition], name: str, given: object, fields: dict[str, Any]) -> Definition:
    """The argument `given`, or the default if it is None, with `fields` changed."""
    if given is None:
        return kind(**fields)
    definition = convert.instance(name, given, kind)
    return dataclasses.replace(definition, **fields) if fields else definition


_PLAIN = Material()


def body_def(given: BodyDef | None, fields: dict[str, Any]) -> BodyDef:
    """The same, for the `BODY_KEYWORDS`."""
    if "radius" in fields:
        if "shape" in fields:
            raise Error("give radius or shape, not both")
        fields["shape"] = Circle(fields.pop("radius"))
    return amended(BodyDef, "definition", given, with_material(fields, getattr(given, "material", _PLAIN)))
