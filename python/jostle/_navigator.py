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

    Give orders with `send`, and call `steer` before each step. It reads the walls from the world, and adapts
    when they change. The keywords are the fields of `NavigatorConfig`. Any call that takes `ids` also takes a
    single id.

    Unless it says otherwise, a call raises `Error` and changes nothing for a stale id, or for a value that is
    out of range or not finite.

    Pickling or deep-copying a navigator copies its world too, and the pair continues bit for bit as the
    originals would. Every later release opens the pickle.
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
        """Sends dynamic or kinematic bodies to a goal or a point.

        `speed` must be above 0, and may be an array with one for each body. A body that already has that goal
        carries on.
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
        """Makes bodies keep to a velocity, as far as walls and other bodies allow.

        Give one velocity for all the bodies, or one for each.
        """
        ids = _one_or_many(ids)
        self._native.walk(ids, convert.each("velocities", velocities, (len(ids), 2)))

    @locked
    def stop(self, ids: IdsLike | BodyLike, /) -> None:
        """Makes bodies stand still. They still make room for others to pass."""
        self._native.stop(_one_or_many(ids))

    @locked
    def release(self, ids: IdsLike | BodyLike, /) -> None:
        """Stops steering these bodies, which keep their velocities. The ids may be stale."""
        self._native.release(_one_or_many(ids))

    @locked
    def set_priority(self, ids: IdsLike | BodyLike, /, priority: int) -> None:
        """Sets who gives way: a body makes room for those of a higher priority.

        The priority is from 0, the default, to 255, and lasts until the body is released. Raises `Error` if a
        body has no order.
        """
        self._native.set_priority(_one_or_many(ids), convert.integer("priority", priority))

    # Ground

    @locked
    def set_cost(self, layer: int, cost: float) -> None:
        """Makes routes avoid ground such as mud.

        Crossing the static bodies and terrain of `layer` then counts as `cost` times the distance. `cost`
        must be from 1 to 1,000. The cost applies only to bodies that can pass through `layer`, and does not
        slow them.
        """
        self._native.set_cost(convert.integer("layer", layer), convert.number("cost", cost))

    @locked
    def cost(self, layer: int) -> float:
        """The cost of a layer, which is 1 until it is set."""
        return self._native.cost(convert.integer("layer", layer))

    # Questions

    @locked
    def status(self, id: BodyLike, /) -> NavigationStatus:
        """The state of a body's order, as of the last `steer`. `id` may be stale."""
        return _STATUSES[self._native.status(convert.body(id))]

    @locked
    def statuses(self, ids: IdsLike | BodyLike, /) -> NDArray[np.str_]:
        """The `status` of each id, as an array of text.

        For example, `statuses(ids) == "arrived"` is a mask.
        """
        return _STATUS_NAMES[self._native.statuses(_one_or_many(ids))]

    @overload
    def has_arrived(self, ids: BodyLike, /) -> bool: ...
    @overload
    def has_arrived(self, ids: IdsLike, /) -> NDArray[np.bool_]: ...
    @locked
    def has_arrived(self, ids: IdsLike | BodyLike, /) -> bool | NDArray[np.bool_]:
        """Whether a body has arrived. For many ids, it returns an array. The ids may be stale."""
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
        """Finds the route that a circle of `radius` on `layer` would take round the walls as they are now.

        It ignores crowds. Raises `Error` if the goal has a `flee_distance`.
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
        """Replaces the settings and orders by those in `snapshot`. Raises `Error` for damaged bytes."""
        self._native.restore(convert.snapshot(snapshot))

    @locked
    def save(self) -> NavigatorSave:
        """Saves the same state as a snapshot, but in memory, for `rollback`."""
        return NavigatorSave(self._native.save(), [])

    @locked
    def rollback(self, save: NavigatorSave, /) -> None:
        """Returns to a save, which can be used many times."""
        if not isinstance(save, NavigatorSave):
            raise TypeError(convert.complaint("save", save, "come from Navigator.save"))
        self._native.rollback(save._native)
