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
    """Bodies and terrain, stepped together. The keywords are the fields of `WorldConfig`.

    Every call raises `Error`, and changes nothing, for a value that is out of range or not finite, for a
    stale id unless it says otherwise, and for the id of terrain where it speaks only of a body. Every array
    that comes back is a copy. Threads take turns at a world. It can be pickled and copied, and then goes on
    bit for bit; every later release opens the pickle.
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
        """Moves the bodies by `dt` of time, keeps them apart and out of walls, and replaces `events()`.

        Raises `Error` in a scene's world, and if too many bodies are in one place.
        """
        self._native.step(convert.number("dt", dt))

    @locked
    def events(self) -> Table:
        """The last step's events, whatever has been added, moved or removed since.

        The columns are src, dst, src_tag, dst_tag, normal_x, normal_y, point_x, point_y, depth, time,
        approach_speed, impulse, column, row (-1 but for a tile), side, phase, src_layer, dst_layer,
        src_crushed, dst_crushed, src_part and dst_part. side and phase are text, equal to the members of
        `Side` and `Phase`.
        """
        return self._native.events()

    @locked
    def events_of(self, id: BodyLike, /) -> Table:
        """The last step's events that involve `id`, with it as src, in time order. `id` may be stale."""
        return self._native.events_of(body(id))

    @locked
    def contacts_of(self, id: BodyLike, /) -> Table:
        """The last step's begins and stays of `id`. The rule needs `report` for them, but not `stay`."""
        return self._native.contacts_of(body(id))

    @locked
    def events_between(self, src_layer: int, dst_layer: int) -> Table:
        """The last step's events between two layers, each pair once, with its src on `src_layer`."""
        layers = convert.integer("src_layer", src_layer), convert.integer("dst_layer", dst_layer)
        return self._native.events_between(*layers)

    @property
    @locked
    def stats(self) -> StepStats:
        """The work of the last step."""
        return self._native.stats()

    @locked
    def hash(self) -> int:
        """A digest of the bodies, terrain and rules. The same calls give the same digest within a release."""
        return self._native.hash()

    @locked
    def snapshot(self) -> bytes:
        """The whole world as bytes, which C++ and every later release can restore."""
        return self._native.snapshot()

    @locked
    def restore(self, snapshot: bytes | bytearray | memoryview, /) -> None:
        """Becomes the world of `snapshot`, ids and events included. Only the index and the threads stay.

        Raises `Error` for damaged bytes, and in a scene's world.
        """
        self._native.restore(convert.snapshot(snapshot))

    @locked
    def save(self) -> WorldSave:
        """What a snapshot holds, kept in memory for `rollback`. Saves share unchanged terrain."""
        return WorldSave(self._native.save(), [])

    @locked
    def rollback(self, save: WorldSave, /) -> None:
        """`restore` for a save, which may be used again. Raises `Error` in a scene's world."""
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
        """Changes the rule between two layers: all of it by `rule`, or only the flags given as keywords.

        `report` without `solid` is a sensor. With neither, the pair costs nothing.
        """
        layers = convert.integer("layer_a", layer_a), convert.integer("layer_b", layer_b)
        start = self._native.rule(*layers) if rule is None else rule
        self._native.set_rule(*layers, amended(Rule, "rule", start, fields))

    @takes(Rule)
    @locked
    def set_rules(self, layer: int, layers: LayersLike, /, rule: Rule | None = None, **fields: bool) -> None:
        """`set_rule` between `layer` and each of `layers`, of which None means all."""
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
        """Removes a body, a tile grid or an outline. False if `id` names nothing.

        For an entity's body this is `Entity.remove`. Raises `Error` for `edges`.
        """
        return self._native.remove(body(id))

    @locked
    def __contains__(self, id: object) -> bool:
        """Whether `id` names a body or terrain. It raises nothing."""
        is_id = isinstance(id, HasBody) or (isinstance(id, int | np.integer) and 0 < int(id) < 2**63)
        return is_id and self._native.contains(body(id))

    @locked
    def __len__(self) -> int:
        """The number of bodies, terrain aside."""
        return self._native.size()

    def __bool__(self) -> bool:
        """An empty world is true too."""
        return True
