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
    """A navigator's settings. The defaults scale with each body's size and speed, so they work in any units.

    A value of the wrong shape raises `Error` at once. One that is out of range raises it when you make the
    navigator.

    Attributes:
        avoid: Whether bodies steer round each other. If False, each body follows its route and pushes against
            any body in its way.
        crowding_cost: When a route is chosen, a jammed stretch counts as (1 + crowding_cost) times its
            length. With 0, jams are ignored.
        headway: The time gap that a body keeps behind the one ahead.
        max_acceleration: The most that a velocity changes in unit time. By default, a body that starts from
            rest reaches full speed after travelling a distance of half its radius.
        route_interval: The least time between two searches for a route to a moving body. By default it is the
            time that the fastest chaser takes to travel four of its radii.
        speed_by_density: A curve that slows bodies in a crowd, as pairs of a density and a fraction of the
            speed. The densities are in bodies per unit area, and must be in rising order.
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
        """Settings for people, in metres and seconds.

        They pass doors at the rates measured in laboratories.
        """
        return _core.pedestrians()

    @staticmethod
    def weidmann() -> "NavigatorConfig":
        """Settings for people who follow Weidmann's curve of speed against density.

        They pass doors more slowly.
        """
        return _core.weidmann()


@record
class Goal:
    """Where a `Navigator` sends bodies. Each goes to the nearest target, by walking distance.

    Attributes:
        points: Points to go to.
        areas: Boxes to go into. A body has arrived once its centre is in one.
        bodies: Bodies to chase. They are followed as they move.
        within: A body has arrived once it is within this distance of its target.
        flee_distance: If this is set, bodies flee instead, until their walking distance from every target is
            at least this.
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
        """Go to a point, or to `within` that distance of it."""
        return Goal(points=[convert.vector("point", point)], within=within)

    @staticmethod
    def area(area: AabbLike) -> "Goal":
        """Go into a box."""
        return Goal(areas=[convert.aabb("area", area)])

    @staticmethod
    def body(body: BodyLike, within: float = 0.0) -> "Goal":
        """Chase a body, or keep `within` that distance of it."""
        return Goal(bodies=[convert.body(body, "body")], within=within)

    @staticmethod
    def nearest_of(targets: ArrayLike | Sequence[AabbLike] | IdsLike) -> "Goal":
        """Go to the nearest of several targets.

        They may be ids, points of shape (n, 2), or boxes of shape (n, 4) or (n, 2, 2).
        """
        given: Any = list(targets) if isinstance(targets, Set | ValuesView) else targets
        table = convert.array("targets", given)
        if table.ndim <= 1:
            return Goal(bodies=_bodies("targets", given))
        if table.shape[1:] == (2,):
            return Goal(points=_points("targets", table))
        return Goal(areas=_areas("targets", table))

    @staticmethod
    def away_from(threat: "Goal | VectorLike", distance: float) -> "Goal":
        """Flee until the walking distance from `threat`, a goal or a point, is at least `distance`."""
        flee_distance = convert.number("distance", distance)
        return dataclasses.replace(as_goal("threat", threat), flee_distance=flee_distance)


def as_goal(name: str, value: Any) -> Goal:
    if isinstance(value, Goal):
        return value
    return Goal.point(convert.vector(name, convert.two(name, value, "a Goal or a point, (x, y)")))


@record
class Path:
    """A route for a body's centre. `points` has shape (n, 2), and straight lines join them.

    If `reaches` is False, the route ends as near to the goal as a body can get.
    """

    points: Floats
    reaches: bool

    @property
    def length(self) -> float:
        """The length of the route."""
        return float(np.linalg.norm(np.diff(self.points, axis=0), axis=1).sum())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        return self.reaches == other.reaches and np.array_equal(self.points, other.points)
