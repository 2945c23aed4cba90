"""Named bodies with behaviours."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from . import _convert as convert
from ._behavior import HOOKS, Behavior, Collision
from ._entity_body import EntityBody
from ._locking import locked
from ._public import public, suggestion
from ._results import CollisionEvent

if TYPE_CHECKING:
    from ._scene import Scene

Kind = TypeVar("Kind", bound=Behavior)


@public
class Entity(EntityBody):
    """A named body with behaviours, made by `Scene.add` or `Scene.adopt`. It stands for its id in any call.

    Each field of `BodyDef` is an attribute, which raises as the world's calls of that name do. `data` is for
    whatever you keep with it; setting any other attribute raises `AttributeError`. After `remove` it can be
    read until the next step has delivered its end events. From then on its body's attributes raise `Error`.
    """

    __slots__ = ("__weakref__", "_behaviors", "_name", "data")

    def __init__(self, scene: Scene, id: int, name: str, data: Any, /) -> None:
        self._scene, self._id, self._name = scene, id, name
        self._behaviors: list[tuple[Behavior, list[int]]] = []  # Each with the keys of its hooks.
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
    def id(self) -> int:
        """Its body in `scene.world`."""
        return self._id

    @property
    def scene(self) -> Scene:
        """The scene that it is in."""
        return self._scene

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the scene's world."""
        return self._scene.lock

    @property
    def name(self) -> str:
        """Names need not be unique, and may be changed."""
        return self._name

    @name.setter
    @locked
    def name(self, name: str) -> None:
        self._scene._native.set_name(self._id, convert.text("name", name))
        self._name = name

    @property
    @locked
    def is_active(self) -> bool:
        """An inactive entity does not move, collide, appear in queries or get updates.

        Setting it raises `Error` if that would activate a removed entity.
        """
        return not self.is_removed and self._scene._native.is_active(self._id)

    @is_active.setter
    @locked
    def is_active(self, is_active: bool) -> None:
        self._scene._native.set_active(self._id, convert.flag("is_active", is_active))

    @property
    @locked
    def is_removed(self) -> bool:
        """Whether it has been removed, or its scene has."""
        return self._id not in self._scene._entities or self._scene._native.find_id(self._id) is None

    @locked
    def remove(self) -> bool:
        """Deactivates the entity for good. False if it was removed already."""
        return not self.is_removed and self._scene._world.remove(self._id)

    @locked
    def collisions(self) -> list[Collision]:
        """The last step's contacts, less those with inactive entities."""
        return [self._collision(event) for event in self._scene._native.collisions(self._id)]

    @locked
    def add_behavior(self, behavior: Kind, /) -> Kind:
        """Adds a behaviour, and returns it. Behaviours are called in the order of their adding.

        Raises `Error` if the entity is gone.
        """
        if not isinstance(behavior, Behavior):
            raise TypeError(convert.complaint("behavior", behavior, "be an instance of a Behavior"))
        keys = []
        for name in HOOKS:
            hook = getattr(behavior, name)
            if getattr(hook, "__func__", None) is not getattr(Behavior, name):
                call = partial(hook, self) if name == "on_update" else partial(self._tell, hook)
                keys.append(self._scene._attach(self._id, name, call))
        self._behaviors.append((behavior, keys))
        return behavior

    @locked
    def behavior(self, kind: type[Kind], /) -> Kind | None:
        """The first behaviour of that class, or None."""
        return next((behavior for behavior, _ in self._behaviors if isinstance(behavior, kind)), None)

    @locked
    def remove_behavior(self, behavior: Behavior, /) -> bool:
        """Stops calling `behavior`. False if it is not here."""
        for place, (candidate, keys) in enumerate(self._behaviors):
            if candidate is behavior:
                del self._behaviors[place]
                self._scene._detach(self._id, keys)
                return True
        return False

    def on_update(self, hook: Callable[[Entity, float], object], /) -> Behavior:
        """Adds a behaviour with this one hook. Like the next three, it serves as a decorator."""
        return self._add_hook("on_update", hook)

    def on_collision_begin(self, hook: Callable[[Collision], object], /) -> Behavior:
        """Adds a behaviour with this one hook."""
        return self._add_hook("on_collision_begin", hook)

    def on_collision(self, hook: Callable[[Collision], object], /) -> Behavior:
        """Adds a behaviour with this one hook."""
        return self._add_hook("on_collision", hook)

    def on_collision_end(self, hook: Callable[[Collision], object], /) -> Behavior:
        """Adds a behaviour with this one hook."""
        return self._add_hook("on_collision_end", hook)

    def _add_hook(self, name: str, hook: object) -> Behavior:
        convert.function("hook", hook)
        behavior = Behavior()
        setattr(behavior, name, hook)
        return self.add_behavior(behavior)

    def _collision(self, event: CollisionEvent) -> Collision:
        other = self._scene._entities.get(event.dst)
        return Collision(self, other, event.normal, event.depth, event.side, event.phase, event.point, event)

    def _tell(self, hook: Callable[[Collision], object], event: CollisionEvent) -> None:
        hook(self._collision(event))
