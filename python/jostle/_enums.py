"""The enumerations. Each member is its own name in lower case: `Phase.BEGIN == "begin"`."""

from enum import StrEnum, auto

from ._public import public


@public
class PhysicsType(StrEnum):
    """How a body takes part in a step.

    A DYNAMIC body moves at its velocity, and is pushed. A KINEMATIC one moves and pushes, but is not pushed.
    A STATIC one never moves. A body of type NONE takes no part in collisions or queries.
    """

    NONE = auto()
    STATIC = auto()
    KINEMATIC = auto()
    DYNAMIC = auto()


@public
class Phase(StrEnum):
    """The stage of a contact. A pair gets one BEGIN, a STAY in each later step, and then exactly one END."""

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
    """Whether the edges of a world are walls, let bodies out, or are joined to the opposite edge."""

    SOLID = auto()
    OPEN = auto()
    WRAP = auto()


@public
class Index(StrEnum):
    """The kind of spatial index. Both give the same results, and the grid is faster."""

    GRID = auto()
    QUADTREE = auto()


@public
class MoveResponse(StrEnum):
    """What a character does when it hits something."""

    SLIDE = auto()
    STOP = auto()
    BOUNCE = auto()
    PASS = auto()


@public
class NavigationStatus(StrEnum):
    """The state of a body's order, as of the last `Navigator.steer`.

    A body is MOVING until it has ARRIVED. If its goal is UNREACHABLE, it goes as near as it can, and
    continues if a way opens. It is IDLE after `stop`, and its status is NONE if it has no order.
    """

    NONE = auto()
    MOVING = auto()
    ARRIVED = auto()
    UNREACHABLE = auto()
    IDLE = auto()
