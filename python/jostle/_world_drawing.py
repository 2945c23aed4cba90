"""The part of `World` that describes it to a renderer."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Protocol

from . import _convert as convert
from . import _core
from ._locking import Lockable, locked
from ._public import public
from ._values import Vec2
from .typing import AabbLike


@public
class DrawKind(StrEnum):
    """What a figure stands for, so that a renderer can choose its colour. Later releases may add kinds."""

    TERRAIN = auto()
    STATIC = auto()
    KINEMATIC = auto()
    DYNAMIC = auto()
    ASLEEP = auto()
    JOINT = auto()
    CONTACT = auto()


@public
class DebugDraw(Protocol):
    """A renderer for `World.debug_draw`. All is in the world's coordinates."""

    def circle(self, center: Vec2, radius: float, angle: float, kind: DrawKind, /) -> None:
        """Draw a spoke at `angle`, to show how it turns."""

    def capsule(self, a: Vec2, b: Vec2, radius: float, kind: DrawKind, /) -> None:
        """All that is within `radius` of the segment from `a` to `b`."""

    def polygon(self, corners: Sequence[Vec2], kind: DrawKind, /) -> None:
        """It is convex."""

    def line(self, start: Vec2, end: Vec2, kind: DrawKind, /) -> None:
        """A thin line."""

    def point(self, at: Vec2, kind: DrawKind, /) -> None:
        """A dot of a fixed size on the screen."""


class DrawingMethods(Lockable):
    _native: _core.World

    def debug_draw(
        self,
        renderer: DebugDraw,
        /,
        *,
        shapes: bool = True,
        joints: bool = True,
        contacts: bool = False,
        view: AabbLike | None = None,
    ) -> None:
        """Describes the world as it is now to `renderer`. It leaves out most of what lies outside `view`."""
        kinds = list(DrawKind)
        for method, kind, arguments in self._figures(bool(shapes), bool(joints), bool(contacts), view):
            getattr(renderer, method)(*arguments, kinds[kind])

    @locked
    def _figures(
        self, shapes: bool, joints: bool, contacts: bool, view: AabbLike | None
    ) -> list[tuple[str, int, tuple[object, ...]]]:
        return self._native.figures(
            shapes, joints, contacts, None if view is None else convert.aabb("view", view)
        )
