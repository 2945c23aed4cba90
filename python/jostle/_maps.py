"""Readers of map files. Each raises `Error`, naming the file and the cause, for one that it cannot read."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from . import _convert as convert
from . import _core
from ._definitions import BodyDef, OutlineDef, TileGridDef
from ._values import Aabb, Error, Vec2

Path: TypeAlias = str | os.PathLike[str]
Properties: TypeAlias = dict[str, bool | float | str]


class TiledRole(IntEnum):
    """Nothing collides with DATA. SOLID blocks. A SENSOR reports what touches it."""

    DATA = 0
    SOLID = 1
    SENSOR = 2


@dataclass(frozen=True)
class TiledPart:
    """One piece of collision geometry. Its tag is its object's id; `map_layer` indexes the map's layers."""

    definition: TileGridDef | OutlineDef | BodyDef
    role: TiledRole
    map_layer: int
    gid: int


@dataclass(frozen=True)
class TiledObject:
    """An object of an object layer. `type` is its class, and `bounds.center()` where to put a body for it."""

    class Kind(IntEnum):
        """What the editor drew."""

        RECTANGLE = 0
        ELLIPSE = 1
        CAPSULE = 2
        POINT = 3
        POLYGON = 4
        POLYLINE = 5
        TEXT = 6
        TILE = 7

    id: int
    name: str
    type: str
    kind: Kind
    role: TiledRole
    map_layer: int
    position: Vec2
    size: Vec2
    angle: float
    points: list[Vec2]
    bounds: Aabb
    gid: int
    visible: bool
    properties: Properties


@dataclass(frozen=True)
class TiledLayer:
    """A layer. `path` includes its groups, and `count` is its non-empty cells or its objects."""

    class Kind(IntEnum):
        """What the layer holds."""

        TILES = 0
        OBJECTS = 1
        IMAGE = 2
        GROUP = 3

    name: str
    path: str
    kind: Kind
    count: int
    solid_count: int
    sensor_count: int
    visible: bool
    properties: Properties


@dataclass(frozen=True)
class TiledTile:
    """What a tileset says about one tile. `type` is its class."""

    type: str
    properties: Properties


@dataclass(frozen=True, repr=False)
class TiledMap:
    """What a Tiled map holds, in pixels with y pointing down. `World.add_tiled` adds its `parts`."""

    orientation: str
    infinite: bool
    columns: int
    rows: int
    cell_size: Vec2
    bounds: Aabb
    properties: Properties
    layers: list[TiledLayer]
    parts: list[TiledPart]
    objects: list[TiledObject]
    tiles: dict[int, TiledTile]
    tile_count: int
    warnings: list[str]

    def __repr__(self) -> str:
        return f"<jostle.TiledMap of {len(self.parts)} parts and {len(self.objects)} objects>"

    def object(self, name: str) -> TiledObject:
        """The first object with this name or, failing that, of this class. Raises `Error` if none is."""
        found = [one for one in self.objects if one.name == name] or [
            one for one in self.objects if one.type == name
        ]
        if not found:
            raise Error(convert.complaint("name", name, "be the name or the class of an object of the map"))
        return found[0]

    def find_object(self, id: int) -> TiledObject | None:
        """The object with this id, such as an event's tag."""
        return next((one for one in self.objects if one.id == id), None)


def path_bytes(name: str, path: Path) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(convert.complaint(name, path, "be a path"))
    encoded = os.fsencode(path)
    if not encoded or b"\0" in encoded:
        raise Error(convert.complaint(name, path, "name a file"))
    return encoded


def read_tiled_map(path: Path, solid_layers: str | Iterable[str] = ()) -> TiledMap:
    """Reads a map of the Tiled editor, XML or JSON, with the tilesets and templates that it names.

    `solid_layers` names the layers or groups that are solid. Without it, the solids are tiles with collision
    shapes, whatever has a true `solid`, `collides` or `one_way` property, and layers named for collision or
    walls.
    """
    names = [solid_layers] if isinstance(solid_layers, str) else list(solid_layers)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(convert.complaint("solid_layers", solid_layers, "be names"))
    return _core.read_tiled_map(path_bytes("path", path), names)


def read_moving_ai_map(path: Path) -> TileGridDef:
    """Reads a map of the Moving AI benchmarks, with cells of 1 by 1."""
    return _core.read_moving_ai_map(path_bytes("path", path))


def read_png_map(path: Path) -> TileGridDef:
    """Reads a picture as a map with a cell for each pixel. Pixels darker than middle grey are solid."""
    return _core.read_png_map(path_bytes("path", path))
