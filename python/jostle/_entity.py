"""Entities, and the behaviours that are told what they hit."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from . import _convert as convert
from ._definitions import MoveOptions
from ._geometry import Shape
from ._locking import locked
from ._results import CollisionEvent, Footing, MoveResult
from ._values import Phase, PhysicsType, Side, Vec2, VectorLike

if TYPE_CHECKING:
    from ._scene import Scene

_HOOKS = ("on_update", "on_collision_begin", "on_collision", "on_collision_end")


@dataclass(frozen=True, slots=True)
class Collision:
    """A contact as `src` sees it. `dst` is None for terrain, and for a body added straight to the world."""

    src: Entity
    dst: Entity | None
    normal: Vec2
    depth: float
    side: Side
    phase: Phase
    event: CollisionEvent

    def is_with(self, name: str) -> bool:
        """Whether `dst` is an entity of that name."""
        return self.dst is not None and self.dst.name == name


class Behavior:
    """Something that an entity does. Override the hooks that you need; they may add and remove anything."""

    def on_update(self, entity: Entity, dt: float) -> None:
        """Before each step of the world."""

    def on_collision_begin(self, collision: Collision) -> None:
        """After the first step of a contact, ahead of `on_collision`."""

    def on_collision(self, collision: Collision) -> None:
        """After every step in contact; after the first alone, if the layers' rule has no `stay`."""

    def on_collision_end(self, collision: Collision) -> None:
        """Once for each begin, even if either entity has since been deactivated or removed."""


Kind = TypeVar("Kind", bound=Behavior)


class Entity:
    """A named body with behaviours, made by `Scene.add`. `id` is its body in `scene.world`.

    After `remove` it can be read until the next step has delivered its end events. From then on its body's
    properties raise `Error`.
    """

    def __init__(self, scene: Scene, id: int, name: str) -> None:
        self.scene = scene
        self.id = id
        self.name = name
        self._behaviors: list[tuple[Behavior, list[int]]] = []  # Each with the keys of its hooks.

    def __repr__(self) -> str:
        return f"<jostle.Entity {self.name!r}>"

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the scene's world."""
        return self.scene.lock

    @property
    def shape(self) -> Shape:
        """The body's shape."""
        return self.scene.world.shape(self.id)

    @shape.setter
    def shape(self, shape: Shape) -> None:
        self.scene.world.set_shape(self.id, shape)

    @property
    def position(self) -> Vec2:
        """Where the body is. Setting it teleports."""
        return self.scene.world.position(self.id)

    @position.setter
    def position(self, position: VectorLike) -> None:
        self.scene.world.set_position(self.id, position)

    @property
    def velocity(self) -> Vec2:
        """The body's velocity."""
        return self.scene.world.velocity(self.id)

    @velocity.setter
    def velocity(self, velocity: VectorLike) -> None:
        self.scene.world.set_velocity(self.id, velocity)

    @property
    @locked
    def active(self) -> bool:
        """An inactive entity does not move, collide, appear in queries or get updates."""
        return self.scene._native.active(self.id)

    @active.setter
    @locked
    def active(self, active: bool) -> None:
        self.scene._native.set_active(self.id, convert.flag("active", active))

    @property
    @locked
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self.scene._native.removed(self.id)

    @locked
    def remove(self) -> bool:
        """Deactivates the entity for good. False if it was removed already."""
        return self.scene._native.remove(self.id)

    @locked
    def collisions(self) -> list[Collision]:
        """The last step's contacts, less those with inactive entities."""
        return [self._collision(event) for event in self.scene._native.collisions(self.id)]

    def move_and_slide(
        self, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """As in `World`, for a kinematic entity."""
        return self.scene.world.move_and_slide(self.id, displacement, options, **fields)

    def preview_move(
        self, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """What `move_and_slide` would return."""
        return self.scene.world.preview_move(self.id, displacement, options, **fields)

    def footing(self) -> Footing:
        """What the entity touches now."""
        return self.scene.world.footing(self.id)

    def try_resize(self, shape: Shape, anchor: Side | str = Side.BOTTOM) -> bool:
        """As in `World`."""
        return self.scene.world.try_resize(self.id, shape, anchor)

    @locked
    def add_behavior(self, behavior: Kind) -> Kind:
        """Adds a behaviour, and returns it. Behaviours are called in the order of their adding."""
        if not isinstance(behavior, Behavior):
            raise TypeError(convert.complaint("behavior", behavior, "be an instance of a Behavior"))
        keys = []
        for name in _HOOKS:
            hook = getattr(behavior, name)
            if getattr(hook, "__func__", None) is not getattr(Behavior, name):
                call = partial(hook, self) if name == "on_update" else partial(self._tell, hook)
                keys.append(self.scene._attach(self.id, name, call))
        self._behaviors.append((behavior, keys))
        return behavior

    @locked
    def behavior(self, kind: type[Kind]) -> Kind | None:
        """The first behaviour of that class."""
        return next((behavior for behavior, _ in self._behaviors if isinstance(behavior, kind)), None)

    @locked
    def remove_behavior(self, behavior: Behavior) -> bool:
        """Stops calling `behavior`. False if it is not here."""
        for place, (candidate, keys) in enumerate(self._behaviors):
            if candidate is behavior:
                del self._behaviors[place]
                self.scene._detach(self.id, keys)
                return True
        return False

    def on_update(self, hook: Callable[[Entity, float], object]) -> Behavior:
        """Adds a behaviour with this one hook. Like the next three, it serves as a decorator."""
        return self._add_hook("on_update", hook)

    def on_collision_begin(self, hook: Callable[[Collision], object]) -> Behavior:
        """Adds a behaviour with this one hook."""
        return self._add_hook("on_collision_begin", hook)

    def on_collision(self, hook: Callable[[Collision], object]) -> Behavior:
        """Adds a behaviour with this one hook."""
        return self._add_hook("on_collision", hook)

    def on_collision_end(self, hook: Callable[[Collision], object]) -> Behavior:
        """Adds a behaviour with this one hook."""
        return self._add_hook("on_collision_end", hook)

    @property
    @locked
    def type(self) -> PhysicsType:
        """The physics type. While the entity is inactive, it is the one that it will have again."""
        return self.scene._native.type(self.id)

    @type.setter
    @locked
    def type(self, type: PhysicsType | str) -> None:
        self.scene._native.set_type(self.id, convert.choice("type", type, PhysicsType))

    def _add_hook(self, name: str, hook: object) -> Behavior:
        if not callable(hook):
            raise TypeError(convert.complaint("hook", hook, "be a function"))
        behavior = Behavior()
        setattr(behavior, name, hook)
        return self.add_behavior(behavior)

    def _collision(self, event: CollisionEvent) -> Collision:
        other = self.scene._entities.get(event.dst)
        return Collision(self, other, event.normal, event.depth, event.side, event.phase, event)

    def _tell(self, hook: Callable[[Collision], object], event: CollisionEvent) -> None:
        hook(self._collision(event))
