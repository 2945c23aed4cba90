"""Bodies and terrain, stepped together."""

from contextlib import AbstractContextManager
from typing import Any, Self

import numpy as np

from . import _convert as convert
from . import _core
from ._convert import body
from ._definitions import BODY_KEYWORDS, BodyDef, WorldConfig, amended, body_def
from ._locking import Lockable, locked
from ._public import public, takes
from ._results import StepStats
from ._rules import Rule
from ._saves import WorldSave
from ._values import HasBody, Vec2
from ._world_body import BodyMethods
from ._world_bulk import BulkMethods
from ._world_drawing import DrawingMethods
from ._world_joints import JointMethods
from ._world_motion import MotionMethods
from ._world_queries import QueryMethods
from ._world_rotation import RotationMethods
from ._world_scatter import ScatterMethods
from ._world_terrain import TerrainMethods
from .typing import BodyLike, LayersLike, Table, VectorLike


@public
class World(
    BodyMethods,
    BulkMethods,
    DrawingMethods,
    JointMethods,
    MotionMethods,
    QueryMethods,
    RotationMethods,
    ScatterMethods,
    TerrainMethods,
):
    """A world holds bodies, terrain and joints. Add them, call `step`, and read the positions and events.

    The keywords are the fields of `WorldConfig`. Every array that a call returns is a copy.

    Unless it says otherwise, a call raises `Error` and changes nothing for a stale id, or for a value that is
    out of range or not finite. A call whose description mentions only a body also raises `Error` if you give
    it the id of terrain.

    Only one thread uses a world at a time. A pickled or copied world continues bit for bit as the original
    would, and every later release opens the pickle.
    """

    @takes(WorldConfig)
    def __init__(self, config: WorldConfig | None = None, **fields: Any) -> None:
        super().__init__()
        self._native = _core.World(amended(WorldConfig, "config", config, fields))

    @classmethod
    def _of_scene(cls, scene: _core.Scene, lock: AbstractContextManager[Any] | None) -> Self:
        world = cls.__new__(cls)
        Lockable.__init__(world, lock)
        world._native = scene.world()
        return world

    def __repr__(self) -> str:
        return f"<jostle.World of {len(self)} bodies>"

    # A pickle names only the class. These keys are its format, which every later release must read.

    @locked
    def __getstate__(self) -> dict[str, Any]:
        config = self._native.config()
        return {
            "snapshot": self._native.snapshot(),
            "index": str(config.index),
            "threads": config.threads,
            "attributes": self._attributes_but("_native", "_is_filtering"),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        World.__init__(self, index=state["index"], threads=state["threads"])
        self._native.restore(state["snapshot"])
        vars(self).update(state["attributes"])

    # Stepping

    @locked
    def step(self, dt: float) -> None:
        """Advances the world by the time `dt`.

        It moves the bodies, keeps them apart and out of walls, and replaces `events()`. Raises `Error` if
        this is a scene's world, or if too many bodies are in one place.
        """
        self._native.step(convert.number("dt", dt))

    @locked
    def events(self) -> Table:
        """The last step's events, as a table. Adding, moving or removing bodies does not change them.

        The columns are src, dst, src_tag, dst_tag, normal_x, normal_y, point_x, point_y, depth, time,
        approach_speed, impulse, column, row, side, phase, src_layer, dst_layer, src_crushed, dst_crushed,
        src_part and dst_part. `CollisionEvent` says what they mean.

        column and row are -1 unless a tile was hit. side and phase are text, equal to the members of `Side`
        and `Phase`.
        """
        return self._native.events()

    @locked
    def events_of(self, id: BodyLike, /) -> Table:
        """The last step's events that involve `id`, with it as src, in time order. `id` may be stale."""
        return self._native.events_of(body(id))

    @locked
    def contacts_of(self, id: BodyLike, /) -> Table:
        """The begin and stay events of `id` in the last step, which tell what it touched.

        Stay events are included even if the rule's `stay` is off. Pairs whose rule has `report` off are left
        out.
        """
        return self._native.contacts_of(body(id))

    @locked
    def events_between(self, src_layer: int, dst_layer: int) -> Table:
        """The last step's events between two layers, each pair once, with its src on `src_layer`."""
        layers = convert.integer("src_layer", src_layer), convert.integer("dst_layer", dst_layer)
        return self._native.events_between(*layers)

    @property
    @locked
    def stats(self) -> StepStats:
        """How much work the last step did."""
        return self._native.stats()

    @locked
    def hash(self) -> int:
        """A hash of the bodies, joints, terrain and rules.

        Within a release, the same calls give the same hash.
        """
        return self._native.hash()

    @locked
    def snapshot(self) -> bytes:
        """The whole world as bytes, which C++ and every later release can restore."""
        return self._native.snapshot()

    @locked
    def restore(self, snapshot: bytes | bytearray | memoryview, /) -> None:
        """Replaces the world by the one in `snapshot`, including its ids and events.

        This world keeps only its own `index` and `threads`. Raises `Error` for damaged bytes, or if this is a
        scene's world.
        """
        self._native.restore(convert.snapshot(snapshot))

    @locked
    def save(self) -> WorldSave:
        """Saves the same state as a snapshot, but in memory, for `rollback`.

        Saves share unchanged terrain.
        """
        return WorldSave(self._native.save(), [])

    @locked
    def rollback(self, save: WorldSave, /) -> None:
        """Returns to a save, which can be used many times. Raises `Error` if this is a scene's world."""
        if not isinstance(save, WorldSave):
            raise TypeError(convert.complaint("save", save, "come from World.save"))
        self._native.rollback(save._native)

    # Settings

    @property
    @locked
    def config(self) -> WorldConfig:
        """The current settings."""
        return self._native.config()

    @property
    @locked
    def gravity(self) -> Vec2:
        """The acceleration of every dynamic body, which may be set. y points down by default."""
        return self._native.gravity()

    @gravity.setter
    @locked
    def gravity(self, gravity: VectorLike) -> None:
        self._native.set_gravity(convert.vector("gravity", gravity))

    @locked
    def rule(self, layer_a: int, layer_b: int, /) -> Rule:
        """The rule between two layers."""
        return self._native.rule(convert.integer("layer_a", layer_a), convert.integer("layer_b", layer_b))

    @takes(Rule)
    @locked
    def set_rule(self, layer_a: int, layer_b: int, /, rule: Rule | None = None, **fields: bool) -> None:
        """Changes the rule between two layers.

        Pass a `Rule` to replace it, or keywords such as `solid=False` to change only those flags.
        `report=True` with `solid=False` makes a sensor. If both are False, the two layers ignore each other,
        and take no time in a step.
        """
        layers = convert.integer("layer_a", layer_a), convert.integer("layer_b", layer_b)
        start = self._native.rule(*layers) if rule is None else rule
        self._native.set_rule(*layers, amended(Rule, "rule", start, fields))

    @takes(Rule)
    @locked
    def set_rules(self, layer: int, layers: LayersLike, /, rule: Rule | None = None, **fields: bool) -> None:
        """Calls `set_rule` between `layer` and each of `layers`. None stands for all the layers."""
        layer = convert.integer("layer", layer, 0, convert.LAYERS[-1])
        for other in convert.layers("layers", layers):
            self.set_rule(layer, other, rule, **fields)

    # Adding and removing

    @takes(*BODY_KEYWORDS)
    @locked
    def add(self, definition: BodyDef | None = None, **fields: Any) -> int:
        """Adds a body, and returns its id.

        The keywords are the fields of `BodyDef` and of `Material`, and `radius` for a circle.
        """
        return self._native.add(body_def(definition, fields))

    @locked
    def remove(self, id: BodyLike, /) -> bool:
        """Removes a body, a tile grid or an outline, with its joints. Returns False if `id` names nothing.

        Removing an entity's body is the same as `Entity.remove`. Removing `edges` raises `Error`.
        """
        return self._native.remove(body(id))

    @locked
    def __contains__(self, id: object) -> bool:
        """Whether `id` names a body or terrain. It never raises."""
        is_id = isinstance(id, HasBody) or (isinstance(id, int | np.integer) and 0 < int(id) < 2**63)
        return is_id and self._native.contains(body(id))

    @locked
    def __len__(self) -> int:
        """The number of bodies, not counting terrain."""
        return self._native.size()

    def __bool__(self) -> bool:
        """A world is always true, even if it is empty."""
        return True
