"""The part of `World` that describes it to a renderer."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Protocol

import numpy as np

from . import _convert as convert
from . import _core
from ._locking import Lockable, locked
from ._public import public
from ._values import Vec2
from .typing import AabbLike

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.typing import ColorType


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


# From the back of the picture to its front.
_COLORS: "dict[DrawKind, ColorType]" = {
    DrawKind.TERRAIN: "#cdc2b4",
    DrawKind.STATIC: "#999999",
    DrawKind.ASLEEP: "#b5d3e7",
    DrawKind.KINEMATIC: "#009e73",
    DrawKind.DYNAMIC: "#2b8cca",
    DrawKind.JOINT: "#e69f00",
    DrawKind.CONTACT: "#e0301e",
}


@public
class DebugDraw(Protocol):
    """A renderer for `World.debug_draw`: any object with these methods.

    Positions are in world coordinates.
    """

    def circle(self, center: Vec2, radius: float, angle: float, kind: DrawKind, /) -> None:
        """Draws a circle. Add a spoke at `angle` to show how it turns."""

    def capsule(self, a: Vec2, b: Vec2, radius: float, kind: DrawKind, /) -> None:
        """Draws everything within `radius` of the segment from `a` to `b`."""

    def polygon(self, corners: Sequence[Vec2], kind: DrawKind, /) -> None:
        """Draws a convex polygon."""

    def line(self, start: Vec2, end: Vec2, kind: DrawKind, /) -> None:
        """Draws a thin line."""

    def point(self, at: Vec2, kind: DrawKind, /) -> None:
        """Draws a dot of a fixed size on the screen."""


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

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        joints: bool = True,
        contacts: bool = False,
        view: AabbLike | None = None,
        colors: "Mapping[str, ColorType] | None" = None,
    ) -> "Axes":
        """Draws the world with Matplotlib, and returns the axes. y points down unless `up` is +y.

        Args:
            ax: Where to draw. By default it is pyplot's current axes.
            joints: Whether to draw each joint, as a line between its anchors.
            contacts: Whether to draw each contact, as a dot and its normal.
            view: The box to show. By default it is the whole world.
            colors: Colours for some members of `DrawKind`, such as `{"dynamic": "red"}`.

        Raises:
            ImportError: If Matplotlib is not installed.
        """
        try:
            from . import _plot
        except ModuleNotFoundError as error:
            raise ImportError("World.plot needs Matplotlib; run: pip install matplotlib") from error
        chosen = {
            convert.choice("a key of colors", kind, DrawKind): one for kind, one in (colors or {}).items()
        }
        box = None if view is None else convert.aabb("view", view)
        with self.lock:
            config = self._native.config()
            sketch = self._native.sketch(
                convert.flag("joints", joints), convert.flag("contacts", contacts), box
            )
        layers = {list(DrawKind)[number]: _plot.Figures(*arrays) for number, arrays in sketch.items()}
        ax = _plot.current_axes() if ax is None else ax
        for depth, (kind, color) in enumerate((_COLORS | chosen).items()):
            if kind in layers:
                # Borders would show the seams between rows of tiles. All stays below the user's own artists.
                width = 1.5 if kind is DrawKind.JOINT else 0.7
                style = _plot.Style(color, kind is not DrawKind.TERRAIN, width, zorder=0.9 + depth / 100)
                _plot.draw(ax, layers[kind], style)
        bounds = np.array([] if config.bounds is None else config.bounds).reshape(-1, 2)
        extremes = (
            np.array(box) if box else np.concatenate([bounds, *(one.extremes() for one in layers.values())])
        )
        _plot.frame(ax, extremes, is_exact=box is not None, is_y_down=config.up[1] <= 0)
        return ax

    @locked
    def _figures(
        self, shapes: bool, joints: bool, contacts: bool, view: AabbLike | None
    ) -> list[tuple[str, int, tuple[object, ...]]]:
        return self._native.figures(
            shapes, joints, contacts, None if view is None else convert.aabb("view", view)
        )
