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


@record
class Distance:
    """The gap between two surfaces (minus the depth if they overlap), and their nearest points."""

    gap: float
    normal: Vec2
    point_a: Vec2
    point_b: Vec2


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
    """The pairs that the last step tested exactly, and the reporting pairs that were in contact."""

    candidates: int
    collisions: int
