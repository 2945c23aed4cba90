"""The part of `World` that finds room for a crowd."""

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core, limits
from ._enums import EdgeMode
from ._locking import Lockable, locked
from ._random import seed_of
from ._values import Aabb, Error
from .typing import DomainLike, Floats


class ScatterMethods(Lockable):
    _native: _core.World

    @locked
    def scatter(
        self, count: int, radius: ArrayLike, *, area: DomainLike | None = None, seed: int = 1, layer: int = 0
    ) -> Floats:
        """Returns random positions for `add_many`, at which circles overlap no wall, body or other circle.

        It adds nothing to the world. The same world and arguments give the same bits.

        Random placement can fill only about half of the free ground. A denser crowd is put on random sites of
        a hexagonal lattice, spaced for its largest circle.

        Args:
            count: The number of circles.
            radius: One radius for all, or one for each. To leave a gap between the circles, add half of the
                gap to the radius.
            area: The box that each circle must lie inside. By default it is the world's bounds.
            seed: Decides the positions.
            layer: The crowd's layer. The circles avoid only what is solid to it, so they may land on sensors.

        Raises:
            Error: If they do not fit. The message says how many did.
        """
        count = convert.integer("count", count, 0, limits.MAX_ITEMS)
        radii = convert.check_sizes("radius", convert.each("radius", radius, (count,)))
        layer = convert.integer("layer", layer, 0, convert.LAYERS[-1])
        box = self._area_to_fill(area)
        positions, room = self._native.scatter(radii, box, layer, seed_of("seed", seed))
        if room < count:
            raise Error(
                f"{count} circles do not fit in {(*box.min, *box.max)} clear of walls and bodies; there was "
                f"room for {room}. Give fewer, a smaller radius or a larger area"
            )
        return positions

    def _area_to_fill(self, area: DomainLike | None) -> Aabb:
        """It stops at solid edges, and at those that wrap, across which two circles could overlap."""
        config = self._native.config()
        bounds = convert.optional_domain("bounds", config.bounds)
        if (asked := convert.optional_domain("area", area) or bounds) is None:
            raise Error("the world has no bounds, so scatter needs an area")
        corners = np.array(asked)
        if not (np.abs(corners) <= limits.MAX_COORDINATE).all() or (corners[0] > corners[1]).any():
            raise Error(convert.complaint("area", corners.ravel().tolist(), "be finite, and have min <= max"))
        for axis, edges in enumerate((config.edges_x, config.edges_y)):
            if bounds is not None and edges != EdgeMode.OPEN:
                corners[:, axis] = corners[:, axis].clip(bounds.min[axis], bounds.max[axis])
        return convert.aabb("area", corners)
