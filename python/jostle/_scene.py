"""Scenes, their entities, the entities' behaviours, and the collisions that those are told of.

The four classes name each other in their signatures, so they share a module. What they are built on names
none of them: `_scene_state`, `_scene_time` and `_entity_body`.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from . import _convert as convert
from . import _core
from ._contents import Undo, save_contents
from ._definitions import BODY_KEYWORDS, BodyDef, WorldConfig, amended, body_def
from ._entity_body import EntityBody
from ._enums import Phase, Side
from ._locking import locked
from ._navigation_values import NavigatorConfig
from ._navigator import Navigator
from ._public import public, record, suggestion, takes
from ._results import CollisionEvent
from ._saves import SceneSave
from ._scene_state import SceneState
from ._scene_time import TimeMethods
from ._values import Error, Vec2
from ._world import World
from .typing import BodyLike

HOOKS = ("on_update", "on_collision_begin", "on_collision", "on_collision_end")


@record
class Collision:
    """A contact from the point of view of the entity `src`.

    `dst` is the other entity. It is None for terrain, and for a body that was added straight to the world.
    """

    src: Entity
    dst: Entity | None
    normal: Vec2
    depth: float
    side: Side
    phase: Phase
    point: Vec2
    event: CollisionEvent

    def is_with(self, name: str, /) -> bool:
        """Whether `dst` is an entity of that name."""
        return self.dst is not None and self.dst.name == name


@public
class Behavior:
    """A set of callbacks, called hooks, that an entity runs. Derive from it, and override those you need.

    A hook may add and remove anything. If it raises, the step is completed, and `Scene.step` or
    `Scene.update` then raises that exception.
    """

    def on_update(self, entity: Entity, dt: float, /) -> None:
        """Called before each step of the world."""

    def on_collision_begin(self, collision: Collision, /) -> None:
        """Called after the first step of a contact, before `on_collision`."""

    def on_collision(self, collision: Collision, /) -> None:
        """Called after each step of a contact, or only after the first if the layers' rule has `stay` off."""

    def on_collision_end(self, collision: Collision, /) -> None:
        """Called once for each contact that began, even if either entity has been deactivated or removed."""

    def save_for_rollback(self) -> object:
        """Returns any further state for `Scene.save` to keep.

        The behaviour's attributes are saved anyway. Override this for state inside an object of your own
        class.
        """

    def roll_back_to(self, state: Any, /) -> None:
        """Restores a state that `save_for_rollback` returned.

        It is called after everything else has been rolled back, and is not called if the state was None.
        """


Kind = TypeVar("Kind", bound=Behavior)


@public
class Entity(EntityBody):
    """A named body with behaviours, made by `Scene.add` or `Scene.adopt`.

    Each field of `BodyDef` is an attribute that you can read and set, with the same errors as the world's
    calls of that name. Keep your own values in `data`, because setting any other attribute raises
    `AttributeError`. Any call that takes an id also takes an entity.

    After `remove`, it can still be read until the next step has delivered its end events. From then on, its
    body's attributes raise `Error`.
    """

    __slots__ = ("__weakref__", "_scene", "data")

    def __init__(self, scene: Scene, id: int, name: str, data: Any, /) -> None:
        self._scene, self._state, self._id, self._name = scene, scene._state, id, name
        self.data = data

    def __repr__(self) -> str:
        return f"<jostle.Entity {self.name!r}>"

    if not TYPE_CHECKING:  # A type checker would take it to allow any attribute.

        def __setattr__(self, name, value):
            try:
                object.__setattr__(self, name, value)
            except AttributeError:
                if hasattr(type(self), name):
                    raise
                known = [one for one in dir(self) if not one.startswith("_")]
                advice = suggestion(name, known) or "; keep your own values in its `data`"
                raise AttributeError(f"Entity has no attribute {name!r}{advice}") from None

    @property
    def scene(self) -> Scene:
        """The scene that it is in."""
        return self._scene

    @locked
    def collisions(self) -> list[Collision]:
        """Its contacts in the last step. Those with inactive entities are left out."""
        return [self._collision(event) for event in self._state.native.collisions(self._id)]

    @locked
    def add_behavior(self, behavior: Kind, /) -> Kind:
        """Adds a behaviour, and returns it. Behaviours are called in the order in which they were added.

        Raises `Error` if the entity is gone.
        """
        if not isinstance(behavior, Behavior):
            raise TypeError(convert.complaint("behavior", behavior, "be an instance of a Behavior"))
        hooks = []
        for name in HOOKS:
            hook = getattr(behavior, name)
            if getattr(hook, "__func__", None) is not getattr(Behavior, name):
                call = partial(hook, self) if name == "on_update" else partial(self._tell, hook)
                hooks.append((name, call))
        self._state.attach(self._id, behavior, hooks)
        return behavior

    @locked
    def behavior(self, kind: type[Kind], /) -> Kind | None:
        """The first behaviour of that class, or None."""
        return next((one for one in self._state.behaviors(self._id) if isinstance(one, kind)), None)

    @locked
    def remove_behavior(self, behavior: Behavior, /) -> bool:
        """Removes a behaviour. Returns False if the entity does not have it."""
        return self._state.detach(self._id, behavior)

    def on_update(self, hook: Callable[[Entity, float], object], /) -> Behavior:
        """Calls `hook(entity, dt)` before each step. Returns the new behaviour, and works as a decorator."""
        return self._add_hook("on_update", hook)

    def on_collision_begin(self, hook: Callable[[Collision], object], /) -> Behavior:
        """Calls `hook(collision)` when a contact begins.

        Returns the new behaviour, and works as a decorator.
        """
        return self._add_hook("on_collision_begin", hook)

    def on_collision(self, hook: Callable[[Collision], object], /) -> Behavior:
        """Calls `hook(collision)` during a contact. Returns the new behaviour, and works as a decorator."""
        return self._add_hook("on_collision", hook)

    def on_collision_end(self, hook: Callable[[Collision], object], /) -> Behavior:
        """Calls `hook(collision)` when a contact ends.

        Returns the new behaviour, and works as a decorator.
        """
        return self._add_hook("on_collision_end", hook)

    def _add_hook(self, name: str, hook: object) -> Behavior:
        convert.function("hook", hook)
        behavior = Behavior()
        setattr(behavior, name, hook)
        return self.add_behavior(behavior)

    def _become(self, name: str, data: Any) -> None:
        self._name, self.data = name, data

    def _collision(self, event: CollisionEvent) -> Collision:
        other = self._state.entities.get(event.dst)
        return Collision(self, other, event.normal, event.depth, event.side, event.phase, event.point, event)

    def _tell(self, hook: Callable[[Collision], object], event: CollisionEvent) -> None:
        hook(self._collision(event))


def scene_settings(
    world: WorldConfig | None,
    fields: dict[str, Any],
    time_step: float,
    max_steps_per_update: int,
    navigation: NavigatorConfig | None,
    snapshot: Any,
) -> tuple[WorldConfig, float, int, NavigatorConfig, bytes | None]:
    if snapshot is not None and (held := fields.keys() - {"index", "threads"}):
        raise Error(f"{min(held)} cannot be given beside snapshot, which has its own")
    return (
        amended(WorldConfig, "world", world, fields),
        convert.number("time_step", time_step),
        convert.integer("max_steps_per_update", max_steps_per_update),
        amended(NavigatorConfig, "navigation", navigation, {}),
        None if snapshot is None else convert.snapshot(snapshot),
    )


@public
class Scene(TimeMethods):
    """A world with entities and callbacks, run in fixed steps. Add entities, and call `update` once a frame.

    Args:
        world: The world's settings. You can also give the fields of `WorldConfig` as keywords.
        time_step: The duration of each step.
        max_steps_per_update: The most steps that one `update` runs to catch up.
        navigation: The settings of `navigator`.
        snapshot: Restores the world from these bytes. Use `adopt` to make entities of its bodies. Of the
            world's settings, you can then give only `index` and `threads`.

    Raises:
        Error: For a bad setting or a damaged snapshot.
    """

    _state: SceneState[Entity]

    @takes(WorldConfig)
    def __init__(
        self,
        world: WorldConfig | None = None,
        *,
        time_step: float = 1 / 60,
        max_steps_per_update: int = 8,
        navigation: NavigatorConfig | None = None,
        snapshot: bytes | None = None,
        **fields: Any,
    ) -> None:
        settings = scene_settings(world, fields, time_step, max_steps_per_update, navigation, snapshot)
        self._start(_core.Scene(*settings), None)

    def _start(self, native: _core.Scene, lock: AbstractContextManager[Any] | None) -> None:
        self._state = SceneState(native, lock)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Scene cannot be pickled or copied; save world.snapshot() for Scene(snapshot=...)")

    @property
    def world(self) -> World:
        """The scene's world, for rules, terrain, queries and bulk calls.

        Stepping or restoring it raises `Error`.
        """
        return self._state.world

    @property
    @locked
    def navigator(self) -> Navigator:
        """The scene's navigator, which is made on first use.

        Each step steers it after the `on_update` hooks, and `save` includes it.
        """
        return self._state.navigator()

    @takes(*BODY_KEYWORDS)
    @locked
    def add(self, name: str, definition: BodyDef | None = None, *, data: Any = None, **fields: Any) -> Entity:
        """Adds a body, and returns it as an entity with that `data`.

        The other arguments are those of `World.add`.
        """
        convert.text("name", name)
        entity = Entity(self, 0, name, data)
        entity._id = self._state.native.add(name, body_def(definition, fields))
        try:
            self._state.entities[entity._id] = entity
        except MemoryError:  # The id was not known sooner, so no room could be made for it.
            self.world.remove(entity._id)
            raise
        return entity

    @locked
    def adopt(self, name: str, id: BodyLike, /, *, data: Any = None) -> Entity:
        """Makes an entity of a body that is already in the world.

        Its existing contacts continue, with no new begin event. Raises `Error` if `id` is stale, is terrain,
        or already has an entity.
        """
        convert.text("name", name)
        entity = Entity(self, convert.body(id), name, data)
        listed = self._state.entities.setdefault(entity._id, entity)
        try:
            self._state.native.adopt(name, entity._id)
        except Exception:
            if listed is entity:
                del self._state.entities[entity._id]
            raise
        return entity

    @locked
    def find(self, key: str | BodyLike, /) -> Entity | None:
        """The entity with that id, or the first with that name.

        Returns None if there is none, or it was removed.
        """
        native = self._state.native
        id = native.find_name(key) if isinstance(key, str) else native.find_id(convert.body(key))
        return None if id is None else self._state.entities[id]

    @locked
    def entities(self) -> list[Entity]:
        """The entities that have not been removed, in order of id."""
        return [self._state.entities[id] for id in self._state.native.entities()]

    @locked
    def save(self) -> SceneSave:
        """Saves the scene in memory, for `rollback`.

        That covers the world, the navigator, `steps`, the entities, their `data` and their behaviours'
        attributes. It includes the contents of lists, tuples, dicts, sets, deques, arrays, dataclasses,
        namespaces and random generators. For an object of any other class, override
        `Behavior.save_for_rollback`.

        Raises `Error` if it is called from a hook.
        """
        native = self._state.native.save()
        entities, behaviors = self._state.entities.values(), self._state.all_behaviors()
        undos: list[Undo] = [
            self._state.save(),
            *(partial(one._become, one._name, one.data) for one in entities),
        ]
        undos += save_contents([*(one.data for one in entities), *behaviors], Behavior)
        for behavior in behaviors:
            if isinstance(behavior, Behavior) and (state := behavior.save_for_rollback()) is not None:
                undos.append(partial(behavior.roll_back_to, state))
        return SceneSave(native, undos)

    @locked
    def rollback(self, save: SceneSave, /) -> None:
        """Goes back or forward to a save. Its entities, behaviours and containers return as the same objects.

        Do not keep an entity that was added since the save, because its id will be given out again. Raises
        `Error` if it is called from a hook, or for a save of another scene.
        """
        if not isinstance(save, SceneSave):
            raise TypeError(convert.complaint("save", save, "come from Scene.save"))
        self._state.native.rollback(save._native)
        for undo in save._undos:
            undo()

    @locked
    def __len__(self) -> int:
        """The number of `entities()`."""
        return self._state.native.size()

    def __bool__(self) -> bool:
        """A scene is always true, even if it is empty."""
        return True
