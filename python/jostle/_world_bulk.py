"""The part of `World` that works on arrays of bodies. A call that raises has changed nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert as convert
from . import _core
from ._definitions import BODY_KEYWORDS, BodyDef, body_def
from ._locking import Lockable, locked
from ._public import takes
from ._values import Error, HasBody
from .typing import BodyLike, Floats, IdsLike, Integers

_NUMBERS = (
    "radius",
    "angle",
    "mass",
    "restitution",
    "friction",
    "gravity_scale",
    "damping",
    "angular_velocity",
)
_SMALL_INTEGERS = ("layer", "push_priority")


def _column(name: str, value: Any, count: int) -> NDArray[Any] | None:
    """A property's value for each body, or None if it is the same for all."""
    if name == "velocity":
        return None if convert.array(name, value).shape == (2,) else convert.each(name, value, (count, 2))
    if name not in (*_NUMBERS, *_SMALL_INTEGERS, "tag") or convert.array(name, value).ndim == 0:
        return None
    if name in _NUMBERS:
        numbers = convert.each(name, value, (count,))
        return convert.check_sizes(name, numbers) if name == "radius" else numbers
    integers = convert.integers(name, value)
    if len(integers) != count:
        raise Error(f"{name} has {len(integers)} elements, but positions has {count}")
    if name in _SMALL_INTEGERS and count > 0:
        for row in (integers.argmin(), integers.argmax()):
            convert.integer(f"{name}[{row}]", integers[row])
    return integers


class BulkMethods(Lockable):
    _native: _core.World

    @takes(*BODY_KEYWORDS)
    @locked
    def add_many(
        self, positions: ArrayLike | Sequence[BodyDef], /, definition: BodyDef | None = None, **fields: Any
    ) -> Integers:
        """Adds a body at each position, and returns their ids. A list of `BodyDef`s may be given instead.

        The keywords are those of `add`. Each of radius, velocity, angle, mass, restitution, friction, layer,
        tag, gravity_scale, damping, push_priority and angular_velocity may be an array, with a value for each
        body. If one body is refused, `Error` names its row and none is added.
        """
        if isinstance(positions, Sequence) and positions and isinstance(positions[0], BodyDef):
            if definition is not None or fields:
                raise Error("a list of definitions cannot be given beside definition or its fields")
            listed = [
                convert.instance(f"definitions[{row}]", one, BodyDef) for row, one in enumerate(positions)
            ]
            return self._native.add_definitions(listed)
        places = convert.points("positions", positions)
        if "position" in fields:
            raise Error("position cannot be given beside positions")
        columns = {}
        for name, value in list(fields.items()):
            if (column := _column(name, value, len(places))) is not None:
                columns[name] = column
                del fields[name]
        if "radius" in columns:
            fields["radius"] = 0
        try:
            return self._native.add_many(body_def(definition, fields), places, columns)
        except Error as error:
            raise Error(str(error).replace("defs[", "the body at positions[")) from None

    @locked
    def remove_many(self, ids: IdsLike, /) -> int:
        """Removes these bodies or pieces of terrain, and returns how many there were.

        Stale ids are ignored.
        """
        return self._native.remove_many(convert.ids(ids))

    @locked
    def bodies(self) -> Integers:
        """The ids of all the bodies, in ascending order. Terrain is left out."""
        return self._native.bodies()

    def _ids(self, ids: IdsLike | None) -> Integers:
        return self._native.bodies() if ids is None else convert.ids(ids)

    @locked
    def positions(self, ids: IdsLike | None = None, /) -> Floats:
        """A copy of the positions of `ids`, with shape (n, 2). By default it reads all of `bodies()`."""
        return self._native.positions(self._ids(ids))

    @locked
    def velocities(self, ids: IdsLike | None = None, /) -> Floats:
        """A copy of the velocities of `ids`, with shape (n, 2). By default it reads all of `bodies()`."""
        return self._native.velocities(self._ids(ids))

    @locked
    def tags(self, ids: IdsLike | None = None, /) -> Integers:
        """A copy of the tags of `ids`. By default it reads all of `bodies()`."""
        return self._native.tags(self._ids(ids))

    @locked
    def set_positions(self, ids: IdsLike, positions: ArrayLike, /) -> None:
        """Teleports each body, as `set_position` does."""
        ids = convert.ids(ids)
        places = convert.each("positions", positions, (len(ids), 2))
        self._native.set_positions(ids, convert.check_coordinates("positions", places))

    @locked
    def set_velocities(self, ids: IdsLike, velocities: ArrayLike, /) -> None:
        """Gives the bodies one velocity each, or one for all. In a crowd, prefer `steer`."""
        ids = convert.ids(ids)
        self._native.set_velocities(ids, convert.each("velocities", velocities, (len(ids), 2)))

    @locked
    def steer(
        self, ids: IdsLike | BodyLike, /, desired: ArrayLike, max_acceleration: ArrayLike, dt: float
    ) -> None:
        """Moves the velocity of each body towards `desired`, by at most `max_acceleration * dt`.

        `ids` may be a single id. `desired` and `max_acceleration` may each be one value for all the bodies,
        or an array with one for each.
        """
        dt = convert.number("dt", dt)
        if isinstance(ids, int | np.integer | HasBody):
            limit = convert.number("max_acceleration", max_acceleration)
            self._native.steer_one(convert.body(ids), convert.vector("desired", desired), limit, dt)
            return
        ids = convert.ids(ids)
        desired = convert.each("desired", desired, (len(ids), 2))
        if convert.array("max_acceleration", max_acceleration).ndim == 0:
            self._native.steer(ids, desired, convert.number("max_acceleration", max_acceleration), dt)
        else:
            limits = convert.each("max_acceleration", max_acceleration, (len(ids),))
            convert.check_coordinates("desired", desired)
            self._native.steer_each(ids, desired, convert.check_sizes("max_acceleration", limits), dt)
