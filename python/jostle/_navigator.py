"""Leads bodies through a world."""

from contextlib import AbstractContextManager
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert as convert
from . import _core
from ._definitions import amended
from ._enums import NavigationStatus
from ._locking import locked
from ._navigation_values import Goal, NavigatorConfig, Path, as_goal
from ._public import public, takes
from ._saves import NavigatorSave
from ._values import Error, HasBody
from ._world import World
from .typing import BodyLike, IdsLike, Integers, VectorLike

# Both are in the order of the library's numbers.
_STATUSES = list(NavigationStatus)
_STATUS_NAMES = np.array([status.value for status in _STATUSES])


def _is_one(ids: object) -> bool:
    return isinstance(ids, int | np.integer | HasBody)


def _one_or_many(ids: object) -> Integers:
    return np.array([convert.body(ids)], np.int64) if _is_one(ids) else convert.ids(ids)


@public
class Navigator:
    """Leads bodies round a world's walls, past each other and to their goals.

    The keywords are the fields of `NavigatorConfig`. It reads the walls from the world, and follows every
    change to them. Wherever it takes `ids`, one id will do. Every call raises `Error`, and changes nothing,
    for a value that is out of range or not finite, and for a stale id unless it says otherwise. A pickle or
    a deep copy takes the world along, and the pair goes on bit for bit; every later release opens the pickle.
    """

    _world: World
    _source: _core.Navigator | bytes  # It is a snapshot from unpickling until the first use.

    @takes(NavigatorConfig)
    def __init__(self, world: World, config: NavigatorConfig | None = None, **fields: Any) -> None:
        self._world = convert.instance("world", world, World)
        settings = amended(NavigatorConfig, "config", config, fields)
        with self.lock:
            self._source = _core.Navigator(self._native_world(), settings)

    @classmethod
    def _of_scene(cls, scene: _core.Scene, world: World) -> Self:
        navigator = cls.__new__(cls)
        navigator._world, navigator._source = world, scene.navigator()
        return navigator

    @property
    def world(self) -> World:
        """The world whose bodies it leads, which it keeps alive."""
        return self._world

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the world, which each method holds."""
        return self._world.lock

    # A pickle names only the class. These keys are its format, which every later release must read.

    @locked
    def __getstate__(self) -> dict[str, Any]:
        snapshot = self._native.snapshot()
        attributes = {name: one for name, one in vars(self).items() if name not in ("_source", "_world")}
        return {"world": self._world, "snapshot": snapshot, "attributes": attributes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state["attributes"], _world=state["world"], _source=state["snapshot"])

    def _native_world(self) -> _core.World:
        self._world._native.size()  # It raises `Error` if the world has gone with its scene.
        return self._world._native

    @property
    def _native(self) -> _core.Navigator:
        world = self._native_world()
        # A pickle is opened only now, since a world that holds its navigator is unpickled after it.
        if isinstance(self._source, bytes):
            opened = _core.Navigator(world, NavigatorConfig())
            opened.restore(self._source)
            self._source = opened
        return self._source

    @locked
    def steer(self, dt: float) -> None:
        """Sets the velocity of every body that has an order. Call it once before each step, with its `dt`.

        A scene does this for its own navigator.
        """
        self._native.steer(convert.number("dt", dt))

    # Orders. Each replaces the orders of those bodies alone.

    @locked
    def send(self, ids: IdsLike | BodyLike, /, goal: Goal | VectorLike, speed: ArrayLike) -> None:
        """Sends dynamic or kinematic bodies to a goal or a point, at one speed above 0 or at one for each.

        A body that has that goal already carries on.
        """
        ids, goal = _one_or_many(ids), as_goal("goal", goal)
        if convert.array("speed", speed).ndim == 0:
            self._native.send(ids, goal, convert.number("speed", speed))
            return
        try:
            self._native.send_each(ids, goal, convert.each("speed", speed, (len(ids),)))
        except Error as error:
            raise Error(str(error).replace("speeds[", "speed[")) from None

    @locked
    def walk(self, ids: IdsLike | BodyLike, /, velocities: ArrayLike) -> None:
        """Has bodies keep to one velocity, or to one for each, as far as walls and other bodies allow."""
        ids = _one_or_many(ids)
        self._native.walk(ids, convert.each("velocities", velocities, (len(ids), 2)))

    @locked
    def stop(self, ids: IdsLike | BodyLike, /) -> None:
        """Has bodies stand. They still make room for those that pass."""
        self._native.stop(_one_or_many(ids))

    @locked
    def release(self, ids: IdsLike | BodyLike, /) -> None:
        """Leaves bodies alone from now on. The ids may be stale."""
        self._native.release(_one_or_many(ids))

    @locked
    def set_priority(self, ids: IdsLike | BodyLike, /, priority: int) -> None:
        """A body gives way to those of a higher priority, which is from 0, the default, to 255.

        It lasts until the body is released. Raises `Error` if a body has no order.
        """
        self._native.set_priority(_one_or_many(ids), convert.integer("priority", priority))

    # Ground

    @locked
    def set_cost(self, layer: int, cost: float) -> None:
        """Makes routes count each length over a layer's static bodies and terrain `cost` times, 1 to 1,000.

        It matters to the bodies that the layer is not solid to, and does not slow them.
        """
        self._native.set_cost(convert.integer("layer", layer), convert.number("cost", cost))

    @locked
    def cost(self, layer: int) -> float:
        """What `set_cost` gave the layer, or 1."""
        return self._native.cost(convert.integer("layer", layer))

    # Questions

    @locked
    def status(self, id: BodyLike, /) -> NavigationStatus:
        """How a body's order stands, as of the last `steer`. `id` may be stale."""
        return _STATUSES[self._native.status(convert.body(id))]

    @locked
    def statuses(self, ids: IdsLike | BodyLike, /) -> NDArray[np.str_]:
        """`status` for each id, as an array of text that is equal to the members of `NavigationStatus`."""
        return _STATUS_NAMES[self._native.statuses(_one_or_many(ids))]

    @overload
    def has_arrived(self, ids: BodyLike, /) -> bool: ...
    @overload
    def has_arrived(self, ids: IdsLike, /) -> NDArray[np.bool_]: ...
    @locked
    def has_arrived(self, ids: IdsLike | BodyLike, /) -> bool | NDArray[np.bool_]:
        """Whether a body's status is ARRIVED, or an array of that for many. The ids may be stale."""
        numbers = self._native.statuses(_one_or_many(ids))
        arrived: NDArray[np.bool_] = numbers == _STATUSES.index(NavigationStatus.ARRIVED)
        return bool(arrived[0]) if _is_one(ids) else arrived

    @locked
    def goal(self, id: BodyLike, /) -> Goal | None:
        """The goal that a body has been sent to, or None. `id` may be stale."""
        return self._native.goal(convert.body(id))

    @property
    @locked
    def config(self) -> NavigatorConfig:
        """The settings."""
        return self._native.config()

    @locked
    def find_path(self, start: VectorLike, goal: Goal | VectorLike, radius: float, layer: int = 0) -> Path:
        """The way that a circle on `layer` would take through the walls as they are now. It ignores crowds.

        Raises `Error` for a goal to flee.
        """
        ends = convert.checked_vector("start", start), as_goal("goal", goal)
        return self._native.find_path(
            *ends, convert.number("radius", radius), convert.integer("layer", layer)
        )

    # Saving. Save and restore a navigator together with its world, and both go on bit for bit.

    @locked
    def snapshot(self) -> bytes:
        """The settings and orders as bytes, which C++ and every later release can restore."""
        return self._native.snapshot()

    @locked
    def restore(self, snapshot: bytes | bytearray | memoryview, /) -> None:
        """Takes the settings and orders of `snapshot`. Raises `Error` for damaged bytes."""
        self._native.restore(convert.snapshot(snapshot))

    @locked
    def save(self) -> NavigatorSave:
        """What a snapshot holds, kept in memory for `rollback`."""
        return NavigatorSave(self._native.save(), [])

    @locked
    def rollback(self, save: NavigatorSave, /) -> None:
        """`restore` for a save, which may be used again."""
        if not isinstance(save, NavigatorSave):
            raise TypeError(convert.complaint("save", save, "come from Navigator.save"))
        self._native.rollback(save._native)
