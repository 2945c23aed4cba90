"""Behaviours, and the collisions that they are told of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._enums import Phase, Side
from ._public import public, record
from ._results import CollisionEvent
from ._values import Vec2

if TYPE_CHECKING:
    from ._entity import Entity

HOOKS = ("on_update", "on_collision_begin", "on_collision", "on_collision_end")


@record
class Collision:
    """A contact as `src` sees it. `dst` is None for terrain, and for a body added straight to the world."""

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
    """Something that an entity does. Override the hooks that you need; they may add and remove anything.

    What a hook raises comes out of `Scene.step` or `Scene.update`, once the step is complete.
    """

    def on_update(self, entity: Entity, dt: float, /) -> None:
        """Before each step of the world."""

    def on_collision_begin(self, collision: Collision, /) -> None:
        """After the first step of a contact, ahead of `on_collision`."""

    def on_collision(self, collision: Collision, /) -> None:
        """After every step in contact; after the first alone, if the layers' rule has no `stay`."""

    def on_collision_end(self, collision: Collision, /) -> None:
        """Once for each begin, even if either entity has since been deactivated or removed."""
