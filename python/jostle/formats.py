"""Readers of map files, for `World.add_tiled_map`, `World.add_town`, `World.add_tiles` and `FlowField`."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._definitions import BodyDef
from ._geo_interface import geojson_text, is_geo
from ._public import public, record, suggestion
from ._terrain import OutlineDef, TileGridDef
from ._values import Aabb, Error, Vec2
from .typing import Floats, PathLike

__all__ = [
    "TiledLayer",
    "TiledMap",
    "TiledObject",
    "TiledPart",
    "TiledProperties",
    "TiledRole",
    "TiledTile",
    "Town",
    "TownProjection",
    "read_geojson",
    "read_moving_ai_map",
    "read_png_map",
    "read_tiled_map",
]

TiledProperties: TypeAlias = dict[str, bool | float | str]
"""The custom properties of a map, layer, object or tile, by name."""


# The extension takes the members of the enumerations here to be in the order of C++.
class TiledRole(StrEnum):
    """How a part or an object collides. A SOLID blocks, a SENSOR only reports, and DATA does neither."""

    DATA = auto()
    SOLID = auto()
    SENSOR = auto()


@record
class TiledPart:
    """One piece of collision geometry.

    The tag of its `definition` is the id of the object that it comes from. `map_layer` is an index into the
    map's `layers`.
    """

    definition: TileGridDef | OutlineDef | BodyDef
    role: TiledRole
    map_layer: int
    gid: int


@record
class TiledObject:
    """An object of an object layer. `type` is its class. To put a body at it, use `bounds.center`."""

    class Kind(StrEnum):
        """What the editor drew."""

        RECTANGLE = auto()
        ELLIPSE = auto()
        CAPSULE = auto()
        POINT = auto()
        POLYGON = auto()
        POLYLINE = auto()
        TEXT = auto()
        TILE = auto()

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
    properties: TiledProperties


@record
class TiledLayer:
    """A layer or a group of the map.

    `path` is its name after those of its groups. `count` is the number of its non-empty cells or its objects.
    """

    class Kind(StrEnum):
        """What the layer holds."""

        TILES = auto()
        OBJECTS = auto()
        IMAGE = auto()
        GROUP = auto()

    name: str
    path: str
    kind: Kind
    count: int
    solid_count: int
    sensor_count: int
    visible: bool
    properties: TiledProperties


@record
class TiledTile:
    """What a tileset says about one tile. `type` is its class."""

    type: str
    properties: TiledProperties


@record
class TiledMap:
    """What a Tiled map holds, in pixels with y pointing down. `World.add_tiled_map` adds its `parts`."""

    orientation: str
    infinite: bool
    columns: int
    rows: int
    cell_size: Vec2
    bounds: Aabb
    properties: TiledProperties
    layers: list[TiledLayer]
    parts: list[TiledPart]
    objects: list[TiledObject]
    tiles: dict[int, TiledTile]
    tile_count: int
    warnings: list[str]

    def __repr__(self) -> str:
        return f"<jostle.TiledMap of {len(self.parts)} parts and {len(self.objects)} objects>"

    def object(self, name: str, /) -> TiledObject:
        """The first object with this name or, if there is none, the first of this class.

        Raises `Error` if there is neither.
        """
        found = [one for one in self.objects if one.name == name] or [
            one for one in self.objects if one.type == name
        ]
        if not found:
            problem = convert.complaint("name", name, "be the name or the class of an object of the map")
            known = {word for one in self.objects for word in (one.name, one.type)}
            raise Error(problem + suggestion(str(name), known))
        return found[0]

    def find_object(self, id: int, /) -> TiledObject | None:
        """The object with this id, such as an event's tag, or None."""
        return next((one for one in self.objects if one.id == id), None)


@record
class TownProjection:
    """Converts between a town's metres and longitude and latitude.

    It is a transverse Mercator projection of the WGS 84 ellipsoid. `corner` is the town's (0, 0), in metres
    east of the central `meridian` and north of the equator.
    """

    meridian: float
    scale: float
    corner: Vec2

    def to_lon_lat(self, points: ArrayLike, /) -> Floats:
        """The longitudes and latitudes of points of the town. Both have shape (n, 2)."""
        return _core.project_points(self, convert.points("points", points), True)

    def to_points(self, lon_lat: ArrayLike, /) -> Floats:
        """The points of the town at these longitudes and latitudes. Both have shape (n, 2)."""
        return _core.project_points(self, convert.points("lon_lat", lon_lat), False)


@record
class Town:
    """The walls of a GeoJSON file, in metres east and south of its north-west corner.

    Attributes:
        outlines: A closed outline for each polygon, including its courtyards, and an open one for each line.
            Each one's tag is the number of its feature, counted from 1.
        bounds: The box around the walls, with room for a street on each side.
        projection: None if the coordinates cannot be turned into longitudes and latitudes.
        feature_count: The number of features in the file.
        solid_count: How many of those became walls.
        warnings: What was repaired, skipped or assumed.
    """

    outlines: list[OutlineDef]
    bounds: Aabb
    projection: TownProjection | None
    feature_count: int
    solid_count: int
    warnings: list[str]

    def __repr__(self) -> str:
        return f"<jostle.Town of {len(self.outlines)} outlines>"

    @property
    def solid_area(self) -> float:
        """The square metres that the walls cover. Where they overlap, it counts once."""
        return _core.solid_area(self.outlines)


def _names(argument: str, given: str | Iterable[str]) -> list[str]:
    names = [given] if isinstance(given, str) else list(given)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(convert.complaint(argument, given, "be names"))
    return names


@public
def read_tiled_map(path: PathLike, *, solid_layers: str | Iterable[str] = ()) -> TiledMap:
    """Reads a map of the Tiled editor, XML or JSON, with the tilesets and templates that it names.

    `solid_layers` names the layers or groups that are solid. Without it, three things are solid: tiles with
    collision shapes, anything with a true `solid`, `collides` or `one_way` property, and layers with names
    such as "Collision" or "Walls".

    Raises `Error` if the map cannot be read, or lacks one of `solid_layers`. The message names the file and
    the cause.
    """
    names = _names("solid_layers", solid_layers)
    return _core.read_tiled_map(convert.path("path", path), names)


@public
def read_geojson(source: PathLike | Any, *, solid: str | Iterable[str] = (), unit: float = 1.0) -> Town:
    """Reads the walls of a town, in metres.

    Args:
        source: The path of a GeoJSON file. It may also be a GeoJSON dict, anything with `__geo_interface__`
            such as a GeoDataFrame or a Shapely geometry, or a list of those.
        solid: The properties that make a feature a wall, each as "key" or "key=value". They can choose lines
            too. By default the walls are the buildings, or all the polygons if there are no buildings.
        unit: Metres per unit, if the coordinate system is not known.

    Raises:
        Error: If it cannot be read or has no walls, or if an entry of `solid` matches nothing.
    """
    choices, metres = _names("solid", solid), convert.number("unit", unit)
    if is_geo(source):
        return _core.read_town(geojson_text(source), f"the {type(source).__name__}", choices, metres)
    return _core.read_town(convert.path("source", source), "", choices, metres)


@public
def read_moving_ai_map(path: PathLike) -> TileGridDef:
    """Reads a map of the Moving AI benchmarks, with cells of 1 by 1. Raises `Error` if it cannot."""
    return _core.read_moving_ai_map(convert.path("path", path))


@public
def read_png_map(path: PathLike) -> TileGridDef:
    """Reads a picture as a map with a cell for each pixel. Pixels darker than middle grey are solid.

    Raises `Error`, naming the file and the cause, if it cannot be read.
    """
    return _core.read_png_map(convert.path("path", path))
