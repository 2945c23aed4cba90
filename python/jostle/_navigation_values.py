"""What a navigator takes and gives: its settings, goals and paths."""

import dataclasses
from collections.abc import Sequence, Set, ValuesView
from dataclasses import KW_ONLY
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._public import record
from ._values import Aabb, Vec2
from .typing import AabbLike, BodyLike, Floats, IdsLike, VectorLike


def _curve(name: str, value: Any) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, convert.rows(name, value).tolist()))


def _points(name: str, value: Any) -> tuple[Vec2, ...]:
    return tuple(Vec2(x, y) for x, y in convert.rows(name, value).tolist())


def _areas(name: str, value: Any) -> tuple[Aabb, ...]:
    return tuple(Aabb(Vec2(*box[:2]), Vec2(*box[2:])) for box in convert.boxes(name, value).tolist())


def _bodies(name: str, value: Any) -> tuple[int, ...]:
    ids = convert.ids(value, name).tolist()
    return tuple(convert.body(id, f"{name}[{row}]") for row, id in enumerate(ids))


@record
class NavigatorConfig:
    """A navigator's settings. The defaults suit game units in any scale.

    Without `avoid`, a horde just presses on. A jammed street counts as 1 + `crowding_cost` times its length.
    `headway` is the time that a body keeps behind the one ahead. `route_interval` is the least time between
    two searches for the way to a moving body. It and `max_acceleration` go by each body's size and speed if
    they are None. `speed_by_density` has pairs of bodies in unit area, ascending, and a share of the speed.

    A value of the wrong shape raises `Error` here, and one that is out of range when a navigator is made.
    """

    _: KW_ONLY
    avoid: bool = True
    crowding_cost: float = 4.0
    headway: float = 0.0
    max_acceleration: float | None = None
    route_interval: float | None = None
    speed_by_density: Sequence[VectorLike] | Floats = ()

    def __post_init__(self) -> None:
        convert.fields(
            self,
            avoid=convert.flag,
            crowding_cost=convert.number,
            headway=convert.number,
            max_acceleration=convert.optional_number,
            route_interval=convert.optional_number,
            speed_by_density=_curve,
        )

    @staticmethod
    def pedestrians() -> "NavigatorConfig":
        """People, in metres and seconds. They pass doors at the rates that were measured in laboratories."""
        return _core.pedestrians()

    @staticmethod
    def weidmann() -> "NavigatorConfig":
        """People whose speed follows Weidmann's curve instead. They pass doors more slowly."""
        return _core.weidmann()


@record
class Goal:
    """Where a `Navigator` sends bodies: to the nearest, on foot, of some points, areas and bodies.

    A body has arrived once its centre is in an area, or it is `within` that distance. `bodies` are followed
    as they move. With `flee_distance`, bodies flee instead, until the walk to all of these is that long.
    """

    _: KW_ONLY
    points: Sequence[VectorLike] | Floats = ()
    areas: Sequence[AabbLike] | Floats = ()
    bodies: IdsLike = ()
    within: float = 0.0
    flee_distance: float | None = None

    def __post_init__(self) -> None:
        convert.fields(
            self,
            points=_points,
            areas=_areas,
            bodies=_bodies,
            within=convert.number,
            flee_distance=convert.optional_number,
        )

    @staticmethod
    def point(point: VectorLike, within: float = 0.0) -> "Goal":
        """One point."""
        return Goal(points=[convert.vector("point", point)], within=within)

    @staticmethod
    def area(area: AabbLike) -> "Goal":
        """One box."""
        return Goal(areas=[convert.aabb("area", area)])

    @staticmethod
    def body(body: BodyLike, within: float = 0.0) -> "Goal":
        """One body, wherever it goes."""
        return Goal(bodies=[convert.body(body, "body")], within=within)

    @staticmethod
    def nearest_of(targets: ArrayLike | Sequence[AabbLike] | IdsLike) -> "Goal":
        """The nearest of some ids, of points of shape (n, 2), or of boxes of shape (n, 4) or (n, 2, 2)."""
        given: Any = list(targets) if isinstance(targets, Set | ValuesView) else targets
        table = convert.array("targets", given)
        if table.ndim <= 1:
            return Goal(bodies=_bodies("targets", given))
        if table.shape[1:] == (2,):
            return Goal(points=_points("targets", table))
        return Goal(areas=_areas("targets", table))

    @staticmethod
    def away_from(threat: "Goal | VectorLike", distance: float) -> "Goal":
        """Anywhere that is a walk of `distance` from a goal or a point."""
        flee_distance = convert.number("distance", distance)
        return dataclasses.replace(as_goal("threat", threat), flee_distance=flee_distance)


def as_goal(name: str, value: Any) -> Goal:
    if isinstance(value, Goal):
        return value
    return Goal.point(convert.vector(name, convert.two(name, value, "a Goal or a point, (x, y)")))


@record
class Path:
    """A way for a body's centre, by straight lines between `points`, which has shape (n, 2).

    Unless it `reaches` the goal, it ends as near as a body can get.
    """

    points: Floats
    reaches: bool

    @property
    def length(self) -> float:
        """The sum of its lines."""
        return float(np.linalg.norm(np.diff(self.points, axis=0), axis=1).sum())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        return self.reaches == other.reaches and np.array_equal(self.points, other.points)
