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
    """The gap between two shapes, and their nearest points. If they overlap, `gap` is minus the depth."""

    gap: float
    normal: Vec2
    point_a: Vec2
    point_b: Vec2
    part_a: int = 0
    part_b: int = 0


@record
class MassProperties:
    """A shape's area, its centre of mass relative to its origin, and its inertia for a mass of 1."""

    area: float
    center: Vec2
    inertia_per_mass: float


@record
class Hit:
    """Where a ray or a moving shape hits a target.

    `t` is the fraction of the way travelled, and `normal` points out of the target. If the two overlapped
    from the start, `started_inside` is True and `t` is 0.
    """

    t: float
    point: Vec2
    normal: Vec2
    started_inside: bool


@record
class CastHit(Hit):
    """A `Hit` on a body or on terrain. `cell` is the tile of a grid, and `part` is the part of a compound."""

    body: int
    tag: int
    cell: Cell | None
    part: int = 0


@record
class CollisionEvent:
    """A contact between two bodies, `src` and `dst`, in one step.

    Attributes:
        normal: The unit vector from `src` to `dst`.
        depth: Their overlap before they were pushed apart.
        time: When they met, as a fraction of the step.
        approach_speed: How fast they were approaching before the impact.
        impulse: The impulse along the normal in this step.
        cell: The tile, if the terrain is a tile grid.
        side: The face of `src` that was hit.
        src_crushed: Whether `dst` is pushing `src`, which has nowhere to go. `dst_crushed` is the reverse.
        src_part: If `src` is a compound, the part that touched. `dst_part` is the same for `dst`.
    """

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
    """Something that a character hit or passed through in a move.

    `side` is the face of the character that was hit, and `t` is the fraction of the move that was done by
    then. `normal` points from the character to what it hit, as in an event. A cast's normal points the other
    way.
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
    """Whether a body touches a floor, a wall or a ceiling.

    `floor` is the id of what it stands on, or None.
    """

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
    """The result of a move, with the character's footing at its end.

    `onward` is the displacement that you asked for, with the blocked part removed and any bounce applied. So
    `onward / dt` is the next velocity.
    """

    position: Vec2
    onward: Vec2
    hits: list[MoveHit]


@record
class StepStats:
    """How much work the last step did.

    Attributes:
        candidates: Pairs of moving bodies that were close enough to be tested exactly.
        collisions: Pairs that were in contact, and whose rule has `report`.
        asleep: Bodies that were asleep when it ended.
    """

    candidates: int
    collisions: int
    asleep: int = 0


@record
class JointBreak:
    """A joint that broke in the last step, and has been removed. `a` or `b` is None if it was the world."""

    joint: int
    a: int | None
    b: int | None
    tag: int
    point: Vec2
    force: Vec2
    torque: float
