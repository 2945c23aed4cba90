"""Ways round the walls of a tile grid."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._locking import Lockable, locked
from ._public import public, takes
from ._terrain import TileGridDef, terrain_def
from ._values import Cell, Vec2
from .typing import Floats, VectorLike


@public
class FlowField(Lockable):
    """Gives each cell of a tile grid its distance and direction to the nearest of many goals.

    `grid` is a `TileGridDef` or a 2D array, and the keywords are the fields of `TileGridDef`. Paths run
    between cell centres in 8 directions, and never cut a corner.

    A point outside the grid counts as being in the nearest cell, and one that is not finite raises `Error`. A
    field can be pickled, and every later release opens the pickle.
    """

    @takes(TileGridDef)
    def __init__(self, grid: TileGridDef | ArrayLike, /, **fields: Any) -> None:
        super().__init__()
        # These three are what a pickle needs to make the field again.
        self._grid = dataclasses.replace(terrain_def(TileGridDef, grid, fields))
        self._goals: tuple[Floats, float] = np.empty((0, 2)), math.inf
        self._edits: dict[Cell, bool] = {}
        self._native = _core.FlowField(self._grid)

    @locked
    def __getstate__(self) -> dict[str, Any]:
        return {
            "grid": dataclasses.replace(self._grid),
            "goals": self._goals[0],
            "max_distance": self._goals[1],
            "edits": dict(self._edits),
            "attributes": self._attributes_but("_native", "_grid", "_goals", "_edits"),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        FlowField.__init__(self, state["grid"])
        FlowField.set_goals(self, state["goals"], max_distance=state["max_distance"])
        for cell, solid in state["edits"].items():
            FlowField.set_tile(self, cell, solid)
        vars(self).update(state["attributes"])

    @locked
    def set_goals(self, goals: ArrayLike, *, max_distance: float = math.inf) -> None:
        """Replaces the goals, and finds the paths to them from every cell within `max_distance` of one.

        Raises `Error` unless `goals` has shape (n, 2).
        """
        asked = convert.rows("goals", goals).copy(), convert.number("max_distance", max_distance)
        self._native.set_goals(*asked)
        self._goals = asked
        while self._edits:
            (column, row), solid = self._edits.popitem()
            self._grid.solid[row, column] = solid

    @locked
    def tile(self, cell: Sequence[int], /) -> bool:
        """Whether the tile at (column, row) is solid, as last set. Cells outside the grid are not."""
        return self._native.tile(convert.cell("cell", cell))

    @locked
    def set_tile(self, cell: Sequence[int], /, solid: bool) -> None:
        """Makes the tile at (column, row) solid or free. No path changes until the next `set_goals`.

        Raises `Error` for a cell outside the grid.
        """
        cell, solid = convert.cell("cell", cell), convert.flag("solid", solid)
        self._native.set_tile(cell, solid)
        self._edits[cell] = solid

    @locked
    def distance(self, point: VectorLike) -> float:
        """The length of the shortest path from the cell of `point`; infinity if there is none."""
        return self._native.distance(convert.vector("point", point))

    @locked
    def direction(self, point: VectorLike) -> Vec2:
        """The unit vector from `point` to the next cell on the shortest path.

        It is zero at the end of the path, and where there is no path.
        """
        return self._native.direction(convert.vector("point", point))

    @locked
    def distances(self, points: ArrayLike) -> Floats:
        """`distance` for each point."""
        return self._native.distances(convert.rows("points", points))

    @locked
    def directions(self, points: ArrayLike) -> Floats:
        """`direction` for each point, with shape (n, 2)."""
        return self._native.directions(convert.rows("points", points))
