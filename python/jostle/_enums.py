"""The enumerations. Each member is its own name in lower case: `Phase.BEGIN == "begin"`."""

from enum import StrEnum, auto

from ._public import public


@public
class PhysicsType(StrEnum):
    """NONE takes no part. STATIC never moves. KINEMATIC pushes and is not pushed. DYNAMIC is pushed."""

    NONE = auto()
    STATIC = auto()
    KINEMATIC = auto()
    DYNAMIC = auto()


@public
class Phase(StrEnum):
    """A reporting pair gets BEGIN, then STAY each step, then exactly one END."""

    BEGIN = auto()
    STAY = auto()
    END = auto()


@public
class Side(StrEnum):
    """A face of a shape. TOP faces the world's `up`, which is -y by default."""

    TOP = auto()
    BOTTOM = auto()
    LEFT = auto()
    RIGHT = auto()


@public
class EdgeMode(StrEnum):
    """Whether a world's bounds are walls, let bodies out, or are joined to their opposites."""

    SOLID = auto()
    OPEN = auto()
    WRAP = auto()


@public
class Index(StrEnum):
    """The kind of spatial index. Both find the same; the grid is faster."""

    GRID = auto()
    QUADTREE = auto()


@public
class MoveResponse(StrEnum):
    """What a character does at a hit."""

    SLIDE = auto()
    STOP = auto()
    BOUNCE = auto()
    PASS = auto()


@public
class NavigationStatus(StrEnum):
    """How a body's order stands. It has NONE without one, and is IDLE if told to stand.

    An UNREACHABLE body goes as near to its goal as it can, and goes on if a way opens.
    """

    NONE = auto()
    MOVING = auto()
    ARRIVED = auto()
    UNREACHABLE = auto()
    IDLE = auto()
