"""Definitions of worlds, bodies, terrain and moves. Calls that take one also take its fields as keywords."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _convert as convert
from ._geometry import Circle, Shape, as_shape, convert_fields, corners
from ._results import MoveHit
from ._values import (
    TERRAIN_LAYER,
    AabbLike,
    BodyId,
    Edge,
    Error,
    Floats,
    Index,
    Material,
    PhysicsType,
    Response,
    Side,
    Vec2,
    VectorLike,
)

_SURFACE: dict[str, Callable[[str, Any], object]] = {
    "material": convert.material,
    "layer": convert.integer,
    "tag": convert.tag,
    "one_way": convert.optional_side,
}


@dataclass(frozen=True, slots=True)
class WorldConfig:
    """A world's settings. Without `bounds` it is endless. `index` and `threads` change only the speed."""

    gravity: VectorLike = Vec2()
    up: VectorLike = Vec2(0, -1)
    bounds: AabbLike | None = None
    index: Index | str = Index.GRID
    threads: int = 0
    edges_x: Edge | str = Edge.SOLID
    edges_y: Edge | str = Edge.SOLID

    def __post_init__(self) -> None:
        convert_fields(
            self,
            gravity=convert.vector,
            up=convert.vector,
            bounds=convert.optional_aabb,
            index=partial(convert.choice, kind=Index),
            threads=convert.integer,
            edges_x=partial(convert.choice, kind=Edge),
            edges_y=partial(convert.choice, kind=Edge),
        )


@dataclass(frozen=True, slots=True)
class BodyDef:
    """A body's properties.

    `layer` (0 to 31) picks the rules. `tag` is yours, and comes back in events and hits. Each step divides
    the velocity by 1 + damping * dt. A body is not pushed by those of a lower `push_priority` (0 to 100). A
    `bullet` hits moving bodies at any speed. It passes through the body `ignore` unreported, and is solid
    only to what comes at its `one_way` side.
    """

    type: PhysicsType | str = PhysicsType.DYNAMIC
    shape: Shape = field(default_factory=lambda: Circle(0.5))
    position: VectorLike = Vec2()
    angle: float = 0.0
    velocity: VectorLike = Vec2()
    mass: float = 1.0
    material: Material = Material()
    layer: int = 0
    tag: int = 0
    gravity_scale: float = 1.0
    damping: float = 0.0
    push_priority: int = 0
    bullet: bool = False
    ignore: BodyId | None = None
    one_way: Side | str | None = None

    def __post_init__(self) -> None:
        convert_fields(
            self,
            type=partial(convert.choice, kind=PhysicsType),
            shape=as_shape,
            position=convert.vector,
            angle=convert.number,
            velocity=convert.vector,
            mass=convert.number,
            gravity_scale=convert.number,
            damping=convert.number,
            push_priority=convert.integer,
            bullet=convert.flag,
            ignore=convert.optional_id,
            **_SURFACE,
        )


def _tiles(name: str, value: Any) -> NDArray[np.bool_]:
    given = convert.array(name, value)
    if given.dtype.kind not in "fiub":
        raise TypeError(f"{name} holds {given.dtype}, but must hold booleans or numbers")
    if given.ndim != 2:
        raise Error(f"{name} has shape {given.shape}, but must have shape (rows, columns)")
    if given.dtype.kind == "f":
        convert.check_coordinates(name, given)
    return np.ascontiguousarray(given != 0)


def _cell_size(name: str, value: Any) -> Vec2:
    return Vec2(*convert.each(name, value, (2,)).tolist())


@dataclass(frozen=True, slots=True, eq=False)
class TileGridDef:
    """A grid of tiles, solid where `solid[row, column]` is nonzero. Cell (0, 0) starts at `origin`."""

    solid: NDArray[Any]
    cell_size: VectorLike | float = Vec2(1, 1)
    origin: VectorLike = Vec2()
    material: Material = Material()
    layer: int = TERRAIN_LAYER
    tag: int = 0
    one_way: Side | str | None = None

    def __post_init__(self) -> None:
        convert_fields(self, solid=_tiles, cell_size=_cell_size, origin=convert.vector, **_SURFACE)

    @property
    def rows(self) -> int:
        """The height, in cells."""
        return int(self.solid.shape[0])

    @property
    def columns(self) -> int:
        """The width, in cells."""
        return int(self.solid.shape[1])


@dataclass(frozen=True, slots=True)
class OutlineDef:
    """Terrain along a line, which may be concave: solid inside if `closed`, and otherwise a thin wall."""

    points: Sequence[VectorLike] | Floats
    closed: bool = True
    material: Material = Material()
    layer: int = TERRAIN_LAYER
    tag: int = 0
    one_way: Side | str | None = None

    def __post_init__(self) -> None:
        convert_fields(self, points=corners, closed=convert.flag, **_SURFACE)


@dataclass(frozen=True, slots=True)
class MoveOptions:
    """How a character moves.

    Anything steeper than `max_slope` radians is a wall. It walks up ledges of `step_height`, and follows the
    ground down by `snap_distance`. `drop_through` lets go of a one-way platform. With `top_down` all is wall.
    It pushes dynamic bodies of up to `max_push_mass` in a row. `filter` chooses the response to each solid
    thing; it may be asked more than once, and may read the world but not change it.
    """

    max_slope: float = 50 * math.pi / 180
    step_height: float = 0.0
    snap_distance: float | None = None
    drop_through: bool = False
    top_down: bool = False
    max_push_mass: float = math.inf
    filter: Callable[[MoveHit], Response | str] | None = None

    def __post_init__(self) -> None:
        convert_fields(
            self,
            max_slope=convert.number,
            step_height=convert.number,
            snap_distance=convert.optional_number,
            drop_through=convert.flag,
            top_down=convert.flag,
            max_push_mass=convert.number,
        )
        if self.filter is not None and not callable(self.filter):
            raise TypeError(convert.complaint("filter", self.filter, "be a function"))


Definition = TypeVar("Definition", WorldConfig, BodyDef, TileGridDef, OutlineDef, MoveOptions)


def amended(kind: type[Definition], given: object, fields: dict[str, Any]) -> Definition:
    """`given`, or the default if it is None, with `fields` changed."""
    if given is None:
        return kind(**fields)
    if not isinstance(given, kind):
        raise TypeError(f"expected a {kind.__name__} or its fields as keywords, but got {given!r}")
    return dataclasses.replace(given, **fields) if fields else given


def body_def(given: BodyDef | None, fields: dict[str, Any]) -> BodyDef:
    """The same, with `radius` as short for a circle's shape."""
    if "radius" in fields:
        if "shape" in fields:
            raise Error("give radius or shape, not both")
        fields["shape"] = Circle(fields.pop("radius"))
    return amended(BodyDef, given, fields)


def tile_grid_def(grid: Any, fields: dict[str, Any]) -> TileGridDef:
    return (
        amended(TileGridDef, grid, fields) if isinstance(grid, TileGridDef) else TileGridDef(grid, **fields)
    )
