"""What single queries, moves and collisions give back. The fields are those of C++."""

from ._enums import MoveResponse, Phase, Side
from ._public import record
from ._values import Cell, Vec2


@record
class Contact:
    """An overlap. The second shape must move by `depth` along the unit vector `normal` to end it."""

    normal: Vec2
    depth: float
    point: Vec2
    part_a: int = 0
    part_b: int = 0


@record
class Distance:
    """The gap between two surfaces (minus the depth if they overlap), and their nearest points."""

    gap: float
    normal: Vec2
    point_a: Vec2
    point_b: Vec2
    part_a: int = 0
    part_b: int = 0


@record
class MassProperties:
    """A shape's area, its centre of mass from its origin, and its inertia about that for a mass of 1."""

    area: float
    center: Vec2
    inertia_per_mass: float


@record
class Hit:
    """Where a ray or a moving shape meets a target, at the fraction `t` of its way. `normal` leads out."""

    t: float
    point: Vec2
    normal: Vec2
    started_inside: bool


@record
class CastHit(Hit):
    """A `Hit` on a body or on terrain. `cell` is the tile, if that is a tile grid."""

    body: int
    tag: int
    cell: Cell | None
    part: int = 0


@record
class CollisionEvent:
    """One pair's contact in one step. `normal` leads from `src` to `dst`, and `side` is a face of `src`."""

    src: int
    dst: int
    src_tag: int
    dst_tag: int
    normal: Vec2
    point: Vec2
    depth: float
    time: float
    approach_speed: float
    impulse: float
    cell: Cell | None
    side: Side
    phase: Phase
    src_layer: int
    dst_layer: int
    src_crushed: bool
    dst_crushed: bool
    src_part: int = 0
    dst_part: int = 0


@record
class MoveHit:
    """Something that a character met. `side` is one of its faces.

    `normal` leads from the character, as in an event; that of a cast is reversed.
    """

    body: int
    tag: int
    layer: int
    cell: Cell | None
    normal: Vec2
    side: Side
    point: Vec2
    t: float
    response: MoveResponse
    part: int = 0


@record
class Footing:
    """What solid things a body touches. `floor` is the id of what it stands on, or None."""

    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    crushed: bool
    floor: int | None
    floor_normal: Vec2
    floor_velocity: Vec2
    wall_normal: Vec2


@record
class MoveResult(Footing):
    """A move, and the footing at its end. `onward / dt` is the velocity to go on with."""

    position: Vec2
    onward: Vec2
    hits: list[MoveHit]


@record
class StepStats:
    """The pairs that the last step tested exactly, the reporting pairs in contact, and the sleepers."""

    candidates: int
    collisions: int
    asleep: int = 0


@record
class JointBreak:
    """A joint that broke in the last step, and is gone. `a` and `b` are None for the world."""

    joint: int
    a: int | None
    b: int | None
    tag: int
    point: Vec2
    force: Vec2
    torque: float
