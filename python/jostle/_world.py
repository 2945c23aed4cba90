"""Bodies and terrain, stepped together."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._definitions import BodyDef, OutlineDef, TileGridDef, WorldConfig, amended, body_def, tile_grid_def
from ._locking import locked
from ._maps import TiledMap
from ._results import StepStats
from ._values import SENSOR_LAYER, TERRAIN_LAYER, BodyId, Error, Integers, Material, Rule, Table, VectorLike
from ._world_body import BodyMethods, body
from ._world_bulk import BulkMethods
from ._world_queries import QueryMethods


class World(BodyMethods, BulkMethods, QueryMethods):
    """Bodies and terrain, stepped together. The keywords are the fields of `WorldConfig`.

    A stale id or a bad value raises `Error`, and changes nothing. Every array that comes back is a copy.
    Threads take turns at a world. It can be pickled and copied, and then goes on bit for bit.
    """

    def __init__(self, config: WorldConfig | None = None, **fields: Any) -> None:
        super().__init__()
        self._native = _core.World(amended(WorldConfig, config, fields))
        self._is_of_scene = False

    @classmethod
    def _of_scene(cls, scene: _core.Scene) -> Self:
        world = cls(threads=1)
        world._native, world._is_of_scene = scene.world(), True
        return world

    def _refuse_in_scene(self, action: str) -> None:
        if self._is_of_scene:
            raise Error(f"a scene's world cannot be {action}, as its entities would not know of it")

    def __repr__(self) -> str:
        return f"<jostle.World of {len(self)} bodies>"

    @locked
    def __reduce__(self) -> tuple[Any, ...]:
        config = self.config()
        return (
            _unpickle,
            (type(self), self.snapshot(), int(config.index), config.threads),
            self._attributes_but("_native", "_is_of_scene"),
        )

    # Stepping

    @locked
    def step(self, dt: float) -> None:
        """Moves the bodies by `dt` of time, keeps them apart and out of walls, and replaces `events()`."""
        self._refuse_in_scene("stepped directly")
        self._native.step(convert.number("dt", dt))

    @locked
    def events(self) -> Table:
        """The last step's events, whatever has been added, moved or removed since.

        The columns are src, dst, src_tag, dst_tag, normal_x, normal_y, point_x, point_y, depth, time,
        approach_speed, impulse, column, row (-1 but for a tile), side, phase, src_layer, dst_layer,
        src_crushed and dst_crushed. Compare side with `Side`, and phase with `Phase`.
        """
        return self._native.events()

    @locked
    def events_of(self, id: BodyId) -> Table:
        """The last step's events that involve `id`, with it as src, in time order. `id` may be stale."""
        return self._native.events_of(body(id))

    @locked
    def contacts_of(self, id: BodyId) -> Table:
        """The last step's begins and stays of `id`, even where the rule has no `stay`."""
        return self._native.contacts_of(body(id))

    @locked
    def events_between(self, src_layer: int, dst_layer: int) -> Table:
        """The last step's events between two layers, each with its src on `src_layer`."""
        layers = convert.integer("src_layer", src_layer), convert.integer("dst_layer", dst_layer)
        return self._native.events_between(*layers)

    @locked
    def stats(self) -> StepStats:
        """The work of the last step."""
        return self._native.stats()

    @locked
    def hash(self) -> int:
        """A digest of the bodies, terrain and rules. The same calls give the same digest everywhere."""
        return self._native.hash()

    @locked
    def snapshot(self) -> bytes:
        """The whole world as bytes, which C++ and every later release can restore."""
        return self._native.snapshot()

    @locked
    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Becomes the world of `snapshot`, ids and events included. Only the index and the threads stay."""
        self._refuse_in_scene("restored")
        if not isinstance(snapshot, bytes | bytearray | memoryview):
            raise TypeError(convert.complaint("snapshot", snapshot, "be bytes"))
        self._native.restore(bytes(snapshot))

    # Settings

    @locked
    def config(self) -> WorldConfig:
        """The current settings."""
        return self._native.config()

    @locked
    def set_gravity(self, gravity: VectorLike) -> None:
        """Changes the acceleration of every dynamic body. y points down by default."""
        self._native.set_gravity(convert.vector("gravity", gravity))

    @locked
    def rule(self, layer_a: int, layer_b: int) -> Rule:
        """The rule between two layers."""
        return self._native.rule(convert.integer("layer_a", layer_a), convert.integer("layer_b", layer_b))

    @locked
    def set_rule(self, layer_a: int, layer_b: int, rule: Rule = Rule(), **fields: bool) -> None:
        """Replaces the rule between two layers. `solid`, `report` and `stay` are on unless turned off.

        `report` without `solid` is a sensor. With neither, the pair costs nothing.
        """
        if not isinstance(rule, Rule):
            raise TypeError(convert.complaint("rule", rule, "be a Rule"))
        flags = {name: convert.flag(name, value) for name, value in (rule._asdict() | fields).items()}
        self._native.set_rule(
            convert.integer("layer_a", layer_a), convert.integer("layer_b", layer_b), Rule(**flags)
        )

    # Adding and removing

    @locked
    def add(self, definition: BodyDef | None = None, **fields: Any) -> int:
        """Adds a body, and returns its id. The keywords are `BodyDef`'s fields, and `radius` for a circle."""
        return self._native.add(body_def(definition, fields))

    @locked
    def remove(self, id: BodyId) -> bool:
        """Removes a body, a tile grid or an outline. False if `id` names nothing."""
        return self._native.remove(body(id))

    @locked
    def __contains__(self, id: object) -> bool:
        """Whether `id` names a body or terrain."""
        return isinstance(id, int | np.integer) and 0 < int(id) < 2**63 and self._native.contains(int(id))

    @locked
    def __len__(self) -> int:
        """The number of bodies, terrain aside."""
        return self._native.size()

    def __bool__(self) -> bool:
        """An empty world is true too."""
        return True

    # Terrain

    @locked
    def add_tiles(self, grid: TileGridDef | ArrayLike, **fields: Any) -> int:
        """Adds a `TileGridDef`, or a 2D array with that class's fields as keywords, and returns its id."""
        return self._native.add_tiles(tile_grid_def(grid, fields))

    @locked
    def add_outline(self, outline: OutlineDef | ArrayLike, **fields: Any) -> int:
        """Adds an `OutlineDef`, or points with that class's fields as keywords, and returns its id."""
        if not isinstance(outline, OutlineDef):
            outline = OutlineDef(convert.rows("points", outline))
        return self._native.add_outline(amended(OutlineDef, outline, fields))

    @locked
    def add_tiled(
        self,
        map: TiledMap,
        *,
        terrain_layer: int = TERRAIN_LAYER,
        sensor_layer: int = SENSOR_LAYER,
        material: Material = Material(),
    ) -> Integers:
        """Adds `map.parts`, and returns their ids. If there are sensors, their layer stops being solid."""
        if not isinstance(map, TiledMap):
            raise TypeError(convert.complaint("map", map, "be a TiledMap, as read_tiled_map returns"))
        layers = (
            convert.integer("terrain_layer", terrain_layer),
            convert.integer("sensor_layer", sensor_layer),
        )
        return _core.add_to_world(
            self._native, list(map.parts), *layers, convert.material("material", material)
        )

    @locked
    def edges(self) -> int:
        """The id of the world's solid edges, or 0 if it has none."""
        return self._native.edges()

    @locked
    def is_terrain(self, id: BodyId) -> bool:
        """Whether `id` names the edges, a tile grid or an outline."""
        return self._native.is_terrain(body(id))

    @locked
    def tile(self, grid: BodyId, cell: Sequence[int]) -> bool:
        """Whether the tile at (column, row) is solid. Cells outside the grid are not."""
        return self._native.tile(convert.natural("grid", grid), convert.cell("cell", cell))

    @locked
    def set_tile(self, grid: BodyId, cell: Sequence[int], solid: bool) -> None:
        """Changes the tile at (column, row). Bodies that it buries leave it in the next step."""
        self._native.set_tile(
            convert.natural("grid", grid), convert.cell("cell", cell), convert.flag("solid", solid)
        )


def _unpickle(kind: type[World], snapshot: bytes, index: int, threads: int) -> World:
    # Pickles name this function, so it must keep its name and its place.
    world = kind.__new__(kind)
    World.__init__(world, index=index, threads=threads)
    world.restore(snapshot)
    return world
