"""2D collision detection and response for a million moving things, with NumPy in and out.

`pairs`, `nearest` and `contacts` work straight on arrays. A `World` moves bodies and keeps them apart and out
of walls, a `Navigator` leads them to their goals, and a `Scene` adds entities with behaviours. `zombies` runs
an invasion, a `Simulation` steps and resumes one, and `sweep` runs a study. `jostle.formats` reads maps,
`jostle.limits` has the limits, and `jostle.typing` has the aliases in the signatures.
"""

from . import _core, formats, limits
from . import typing as typing  # Not in __all__, where it would hide the standard module of that name.
from ._contacts import contacts
from ._definitions import BodyDef, MoveOptions, WorldConfig
from ._enums import EdgeMode, Index, MoveResponse, NavigationStatus, Phase, PhysicsType, Side
from ._flow_field import FlowField
from ._geometry import (
    Box,
    Capsule,
    Circle,
    Compound,
    ConvexPolygon,
    Shape,
    bounding_box,
    collide,
    distance,
    mass_properties,
    raycast,
    shape_cast,
)
from ._indexes import HashGrid, IndexItem, Quadtree, SpatialIndex
from ._joints import (
    DistanceJoint,
    JointDef,
    Limits,
    Motor,
    PrismaticJoint,
    RevoluteJoint,
    Spring,
    Strength,
    TargetJoint,
    WeldJoint,
    WheelJoint,
)
from ._navigation_values import Goal, NavigatorConfig, Path
from ._navigator import Navigator
from ._nearest import nearest, nearest_between
from ._pair_search import Boxes
from ._pairs import count_pairs, count_pairs_between, pair_details, pair_details_between, pairs, pairs_between
from ._random import Random
from ._results import (
    CastHit,
    CollisionEvent,
    Contact,
    Distance,
    Footing,
    Hit,
    JointBreak,
    MassProperties,
    MoveHit,
    MoveResult,
    StepStats,
)
from ._rules import Material, Rule
from ._saves import NavigatorSave, SceneSave, WorldSave
from ._scene import Behavior, Collision, Entity, Scene
from ._scene_manager import SceneManager
from ._simulation import Simulation
from ._sweep import Sweep, SweepInterrupted, SweepRun, sweep
from ._terrain import OutlineDef, TileGridDef
from ._values import SENSOR_LAYER, TERRAIN_LAYER, Aabb, Cell, Error, Pose, Vec2
from ._world import World
from ._world_drawing import DebugDraw, DrawKind
from ._zombies import Outbreak, zombies

__version__ = _core.version

__all__ = [
    "SENSOR_LAYER",
    "TERRAIN_LAYER",
    "Aabb",
    "Behavior",
    "BodyDef",
    "Box",
    "Boxes",
    "Capsule",
    "CastHit",
    "Cell",
    "Circle",
    "Collision",
    "CollisionEvent",
    "Compound",
    "Contact",
    "ConvexPolygon",
    "DebugDraw",
    "Distance",
    "DistanceJoint",
    "DrawKind",
    "EdgeMode",
    "Entity",
    "Error",
    "FlowField",
    "Footing",
    "Goal",
    "HashGrid",
    "Hit",
    "Index",
    "IndexItem",
    "JointBreak",
    "JointDef",
    "Limits",
    "MassProperties",
    "Material",
    "Motor",
    "MoveHit",
    "MoveOptions",
    "MoveResponse",
    "MoveResult",
    "NavigationStatus",
    "Navigator",
    "NavigatorConfig",
    "NavigatorSave",
    "Outbreak",
    "OutlineDef",
    "Path",
    "Phase",
    "PhysicsType",
    "Pose",
    "PrismaticJoint",
    "Quadtree",
    "Random",
    "RevoluteJoint",
    "Rule",
    "Scene",
    "SceneManager",
    "SceneSave",
    "Shape",
    "Side",
    "Simulation",
    "SpatialIndex",
    "Spring",
    "StepStats",
    "Strength",
    "Sweep",
    "SweepInterrupted",
    "SweepRun",
    "TargetJoint",
    "TileGridDef",
    "Vec2",
    "WeldJoint",
    "WheelJoint",
    "World",
    "WorldConfig",
    "WorldSave",
    "bounding_box",
    "collide",
    "contacts",
    "count_pairs",
    "count_pairs_between",
    "distance",
    "formats",
    "limits",
    "mass_properties",
    "nearest",
    "nearest_between",
    "pair_details",
    "pair_details_between",
    "pairs",
    "pairs_between",
    "raycast",
    "shape_cast",
    "sweep",
    "zombies",
]
