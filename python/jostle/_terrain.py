"""Definitions of tile grids and outlines. Calls that take one also take its fields as keywords."""

import dataclasses
from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _convert as convert
from . import _core
from ._enums import Side
from ._geometry import corners
from ._public import field_names, record
from ._rules import SURFACE, Material, as_material, with_material
from ._values import TERRAIN_LAYER, Aabb, Cell, Error, Vec2
from .typing import Floats, VectorLike


def _tiles(name: str, value: Any) -> NDArray[np.bool_]:
    given = convert.array(name, value)
    if given.dtype.kind not in "fiub":
        raise TypeError(f"{name} holds {given.dtype}, but must hold booleans or numbers")
    if given.ndim != 2:
        raise Error(f"{name} has shape {given.shape}, but must have shape (rows, columns)")
    if given.dtype.kind == "f":
        convert.check_coordinates(name, given)
    return np.ascontiguousarray(given != 0)


def _materials(name: str, value: Any) -> tuple[Material, ...]:
    return tuple(as_material(f"{name}[{row}]", one) for row, one in enumerate(value))


def _cell_size(name: str, value: Any) -> Vec2:
    return Vec2(*convert.each(name, value, (2,)).tolist())


@record
class TileGridDef:
    """A grid of solid and empty tiles.

    Attributes:
        solid: A 2D array, which is copied. A tile is solid if `solid[row, column]` is nonzero. An array with
            another number of dimensions raises `Error`.
        origin: Where cell (0, 0) starts.
        one_way: Makes each tile solid only to what approaches this side.
        tile_materials: Materials for some of the tiles.
        material_numbers: Each tile's material, in the same shape as `solid`. 0 stands for the grid's
            `material`, and n for `tile_materials[n - 1]`.
    """

    solid: NDArray[Any]
    _: KW_ONLY
    cell_size: VectorLike | float = Vec2(1, 1)
    origin: VectorLike = Vec2()
    material: Material = Material()
    layer: int = TERRAIN_LAYER
    tag: int = 0
    one_way: Side | str | None = None
    tile_materials: Sequence[Material] = ()
    material_numbers: NDArray[Any] | None = None

    def __post_init__(self) -> None:
        convert.fields(self, solid=_tiles, cell_size=_cell_size, origin=convert.vector, **SURFACE)
        convert.fields(self, tile_materials=_materials, material_numbers=self._numbers)

    def _numbers(self, name: str, value: Any) -> NDArray[np.uint8] | None:
        if value is None:
            return None
        given = convert.array(name, value)
        if given.shape != self.solid.shape:
            raise Error(f"{name} has shape {given.shape}, but must have that of solid, {self.solid.shape}")
        numbers = convert.integers(name, given.ravel())
        for extreme in (numbers.min(initial=0), numbers.max(initial=0)):
            convert.integer(f"a number in {name}", extreme, 0, min(len(self.tile_materials), 255))
        return numbers.astype(np.uint8).reshape(given.shape)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TileGridDef) and all(
            np.array_equal(getattr(self, name), getattr(other, name)) for name in field_names(self)
        )

    @property
    def rows(self) -> int:
        """The height, in cells."""
        return int(self.solid.shape[0])

    @property
    def columns(self) -> int:
        """The width, in cells."""
        return int(self.solid.shape[1])

    @property
    def bounds(self) -> Aabb:
        """The box that the cells fill."""
        return _core.grid_bounds(self)

    def cell_at(self, point: VectorLike, /) -> Cell | None:
        """The cell that holds `point`, or None outside the grid. Raises `Error` if it is not finite."""
        return _core.cell_at(self, convert.checked_vector("point", point))

    def nearest_cell(self, point: VectorLike, /) -> Cell:
        """The cell that holds `point` or, if that is outside the grid, the nearest cell.

        Raises `Error` if the point is not finite.
        """
        return _core.nearest_cell(self, convert.checked_vector("point", point))

    def cell_box(self, cell: Sequence[int], /) -> Aabb:
        """The box of the cell at (column, row), which may lie outside the grid."""
        return _core.cell_box(self, convert.cell("cell", cell))


@record
class OutlineDef:
    """Terrain that is drawn as a line through points. It may be concave.

    A `closed` outline is solid inside, and an open one is a wall of no thickness. Raises `Error` unless
    `points` has shape (n, 2).
    """

    points: Sequence[VectorLike] | Floats
    _: KW_ONLY
    closed: bool = True
    material: Material = Material()
    layer: int = TERRAIN_LAYER
    tag: int = 0
    one_way: Side | str | None = None

    def __post_init__(self) -> None:
        convert.fields(self, points=corners, closed=convert.flag, **SURFACE)


Terrain = TypeVar("Terrain", TileGridDef, OutlineDef)


def terrain_def(kind: type[Terrain], given: Any, fields: dict[str, Any]) -> Terrain:
    """`given`, or a definition that has it as its first field, with `fields` changed."""
    definition = given if isinstance(given, kind) else kind(given)
    return (
        dataclasses.replace(definition, **with_material(fields, definition.material))
        if fields
        else definition
    )
