"""2D collision detection and response for a million moving things, with NumPy in and out.

`pairs` and `nearest` work straight on arrays. A `World` moves bodies and keeps them apart and out of walls,
and a `Scene` adds entities with behaviours. `zombies` runs an invasion, and `sweep` runs a study.
"""

from . import _core
from ._definitions import BodyDef, MoveOptions, OutlineDef, TileGridDef, WorldConfig
from ._entity import Behavior, Collision, Entity
from ._flow_field import FlowField
from ._geometry import (
    Box,
    Capsule,
    Circle,
    ConvexPolygon,
    Shape,
    bounding_box,
    collide,
    distance,
    raycast,
    shape_cast,
)
from ._maps import (
    TiledLayer,
    TiledMap,
    TiledObject,
    TiledPart,
    TiledRole,
    TiledTile,
    read_moving_ai_map,
    read_png_map,
    read_tiled_map,
)
from ._nearest import nearest
from ._pairs import box_pairs, count_pairs, pairs, pairs_between
from ._results import CastHit, CollisionEvent, Contact, Distance, Footing, Hit, MoveHit, MoveResult, StepStats
from ._scene import Scene, SceneManager
from ._sweep import Run, Sweep, sweep
from ._values import (
    SENSOR_LAYER,
    TERRAIN_LAYER,
    Aabb,
    BodyId,
    Cell,
    Edge,
    Error,
    Index,
    Material,
    Phase,
    PhysicsType,
    Pose,
    Response,
    Rule,
    Side,
    Table,
    Vec2,
)
from ._world import World
from ._zombies import Outbreak, zombies

__version__ = _core.version

__all__ = [
    "SENSOR_LAYER",
    "TERRAIN_LAYER",
    "Aabb",
    "Behavior",
    "BodyDef",
    "BodyId",
    "Box",
    "Capsule",
    "CastHit",
    "Cell",
    "Circle",
    "Collision",
    "CollisionEvent",
    "Contact",
    "ConvexPolygon",
    "Distance",
    "Edge",
    "Entity",
    "Error",
    "FlowField",
    "Footing",
    "Hit",
    "Index",
    "Material",
    "MoveHit",
    "MoveOptions",
    "MoveResult",
    "Outbreak",
    "OutlineDef",
    "Phase",
    "PhysicsType",
    "Pose",
    "Response",
    "Rule",
    "Run",
    "Scene",
    "SceneManager",
    "Shape",
    "Side",
    "StepStats",
    "Sweep",
    "Table",
    "TileGridDef",
    "TiledLayer",
    "TiledMap",
    "TiledObject",
    "TiledPart",
    "TiledRole",
    "TiledTile",
    "Vec2",
    "World",
    "WorldConfig",
    "bounding_box",
    "box_pairs",
    "collide",
    "count_pairs",
    "distance",
    "nearest",
    "pairs",
    "pairs_between",
    "raycast",
    "read_moving_ai_map",
    "read_png_map",
    "read_tiled_map",
    "shape_cast",
    "sweep",
    "zombies",
]

# Tracebacks and pickles then show the names that users write.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
