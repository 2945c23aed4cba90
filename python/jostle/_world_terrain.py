"""The part of `World` that holds its edges, tile grids and outlines."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._convert import body
from ._locking import Lockable, locked
from ._public import takes
from ._rules import Material, as_material, with_material
from ._terrain import OutlineDef, TileGridDef, terrain_def
from ._values import SENSOR_LAYER, TERRAIN_LAYER
from .formats import TiledMap, Town
from .typing import BodyLike, Integers


class TerrainMethods(Lockable):
    _native: _core.World

    @takes(TileGridDef, Material)
    @locked
    def add_tiles(self, grid: TileGridDef | ArrayLike, /, **fields: Any) -> int:
        """Adds a tile grid from a 2D array or a `TileGridDef`, and returns its id.

        The keywords are the fields of `TileGridDef` and of `Material`. Raises `Error` for a grid with no
        cells.
        """
        return self._native.add_tiles(terrain_def(TileGridDef, grid, fields))

    @takes(OutlineDef, Material)
    @locked
    def add_outline(self, outline: OutlineDef | ArrayLike, /, **fields: Any) -> int:
        """Adds an outline from a list of points or an `OutlineDef`, and returns its id.

        The keywords are the fields of `OutlineDef` and of `Material`. Raises `Error` for too few points, and
        for a closed outline that is one-way or crosses itself.
        """
        return self._native.add_outline(terrain_def(OutlineDef, outline, fields))

    @takes("material", Material)
    @locked
    def add_tiled_map(
        self,
        map: TiledMap,
        /,
        *,
        terrain_layer: int = TERRAIN_LAYER,
        sensor_layer: int = SENSOR_LAYER,
        **fields: Any,
    ) -> Integers:
        """Adds `map.parts`, and returns their ids. If there are sensors, their layer stops being solid.

        The other keywords are `material`, and the fields of `Material`.
        """
        parts = list(convert.instance("map", map, TiledMap).parts)
        terrain_layer = convert.integer("terrain_layer", terrain_layer)
        sensor_layer = convert.integer("sensor_layer", sensor_layer)
        material = as_material("material", with_material(fields, Material()).get("material", Material()))
        return self._native.add_tiled_parts(parts, terrain_layer, sensor_layer, material)

    @takes("material", Material)
    @locked
    def add_town(self, town: Town, /, *, layer: int = TERRAIN_LAYER, **fields: Any) -> Integers:
        """Adds `town.outlines`, and returns their ids.

        The other keywords are `material`, and the fields of `Material`.
        """
        town = convert.instance("town", town, Town)
        material = as_material("material", with_material(fields, Material()).get("material", Material()))
        return _core.add_town(self._native, town, convert.integer("layer", layer), material)

    @property
    @locked
    def edges(self) -> int | None:
        """The id of the world's solid edges, or None if it has none."""
        return self._native.edges()

    @locked
    def terrain(self) -> Integers:
        """The ids of the edges, the tile grids and the outlines, in ascending order."""
        return self._native.terrain()

    @locked
    def is_terrain(self, id: BodyLike, /) -> bool:
        """Whether `id` names the edges, a tile grid or an outline. A static body is not terrain."""
        return self._native.is_terrain(body(id))

    @locked
    def tile_grid(self, id: BodyLike, /) -> TileGridDef | None:
        """A copy of the tile grid as it is now, or None if `id` names something else."""
        return self._native.tile_grid(body(id))

    @locked
    def outline(self, id: BodyLike, /) -> OutlineDef | None:
        """A copy of the outline as it is now, or None if `id` names something else."""
        return self._native.outline(body(id))

    @locked
    def tile(self, grid: BodyLike, cell: Sequence[int], /) -> bool:
        """Whether the tile at (column, row) is solid. Cells outside the grid are not.

        Raises `Error` unless `grid` is a tile grid.
        """
        return self._native.tile(body(grid, "grid"), convert.cell("cell", cell))

    @locked
    def set_tile(self, grid: BodyLike, cell: Sequence[int], /, solid: bool) -> None:
        """Makes the tile at (column, row) solid or empty. The next step moves out any body that is inside it.

        Raises `Error` for a cell outside the grid.
        """
        self._native.set_tile(body(grid, "grid"), convert.cell("cell", cell), convert.flag("solid", solid))

    @locked
    def tile_material(self, grid: BodyLike, cell: Sequence[int], /) -> Material:
        """The tile's own material, or else the grid's. Raises `Error` for a cell outside the grid."""
        return self._native.tile_material(body(grid, "grid"), convert.cell("cell", cell))

    @locked
    def set_tile_material(self, grid: BodyLike, cell: Sequence[int], /, material: Material | None) -> None:
        """Gives a tile a material of its own, or returns it to the grid's if you pass None."""
        own = None if material is None else as_material("material", material)
        self._native.set_tile_material(body(grid, "grid"), convert.cell("cell", cell), own)
