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
    """A world's settings. Without `bounds` it is endless. `index` and `threads` change only the speed.

    With `sleep`, steps spend no time on bodies that have come to rest.

    A value of the wrong shape raises `Error` here, and one that is out of range when a world is made.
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
    """A body's properties.

    `layer` (0 to 31) picks the rules. `tag` is yours, and comes back in events and hits. Each step divides
    the velocity by 1 + damping * dt. A body is not pushed by those of a lower `push_priority` (0 to 100). A
    `bullet` hits moving bodies at any speed. It passes through the body `ignore` unreported, and is solid
    only to what comes at its `one_way` side. Contacts and joints turn it only if it `rotates`. Its `inertia`
    and its `local_center_of_mass` follow from the shape unless they are given.

    A value of the wrong shape raises `Error` here, and one that is out of range when the body is added.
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
    """How a character moves.

    Anything steeper than `max_slope` radians is a wall. It walks up ledges of `step_height`, and follows the
    ground down by `snap_distance`. `drop_through` lets go of a one-way platform. With `top_down` all is wall.
    It pushes dynamic bodies of up to `max_push_mass` in a row. `filter` chooses the response to each solid
    thing; it may be asked more than once, and may read the world but not change it. With `bears_weight` its
    mass bears down on a dynamic body that it stands on.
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
