"""Draws a world's figures with Matplotlib, in a few artists however many figures there are."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.typing import ColorType

from .typing import Floats, Integers

# Figures share paths, since a path for each is slow to make. Matplotlib cannot fill one that is too long.
_FIGURES_PER_PATH = 256
# Among more shapes than this, borders would hide the colour and double the time.
_MOST_BORDERED = 5000
_BORDER_BRIGHTNESS = 0.55


class Figures(NamedTuple):
    """Those of one kind."""

    circles: Floats  # Rows of x, y and the radius.
    corners: Floats  # Of the polygons, each of which ends with its first corner again.
    polygon_ends: Integers
    lines: Floats  # The two ends of each.
    points: Floats

    def extremes(self) -> Floats:
        """Points whose box holds all the figures."""
        centers, radii = self.circles[:, :2], self.circles[:, 2:]
        return np.concatenate([centers - radii, centers + radii, self.corners, self.lines, self.points])


class Style(NamedTuple):
    color: ColorType
    has_borders: bool
    line_width: float
    zorder: float


def current_axes() -> Axes:
    import matplotlib.pyplot as plt  # A program that brings its own axes may not want pyplot.

    return plt.gca()


def _paths(vertices: Floats, ends: Integers, *, closed: bool) -> list[Path]:
    starts = np.r_[0, ends[:-1]]
    codes = np.full(len(vertices), Path.LINETO, Path.code_type)
    codes[starts] = Path.MOVETO
    if closed:
        codes[ends - 1] = Path.CLOSEPOLY
    cuts = np.r_[starts[::_FIGURES_PER_PATH], len(vertices)]
    return [Path(vertices[start:end], codes[start:end]) for start, end in pairwise(cuts)]


def draw(ax: Axes, figures: Figures, style: Style) -> None:
    circles, corners, polygon_ends, lines, points = figures
    *rgb, alpha = to_rgba(style.color)
    red, green, blue = (_BORDER_BRIGHTNESS * part for part in rgb)
    dark = red, green, blue, alpha
    is_bordered = style.has_borders and len(circles) + len(polygon_ends) <= _MOST_BORDERED
    filled = {"facecolors": [style.color], "edgecolors": [dark], "linewidths": 0.5 if is_bordered else 0}
    if len(polygon_ends):
        polygons = PathCollection(_paths(corners, polygon_ends, closed=True), zorder=style.zorder)
        polygons.update(filled)
        ax.add_collection(polygons, autolim=False)
    if len(circles):
        widths = 2 * circles[:, 2]
        discs = EllipseCollection(
            widths,
            widths,
            0,
            units="xy",
            offsets=circles[:, :2],
            offset_transform=ax.transData,
            zorder=style.zorder,
        )
        discs.update(filled)
        ax.add_collection(discs, autolim=False)
    if len(lines):
        paths = _paths(lines, np.arange(2, len(lines) + 1, 2), closed=False)
        strokes = PathCollection(paths, facecolors="none", edgecolors=[dark], zorder=style.zorder)
        strokes.set_linewidth(style.line_width)
        ax.add_collection(strokes, autolim=False)
    if len(points):
        ax.plot(*points.T, "o", markersize=3, color=style.color, zorder=style.zorder)


def frame(ax: Axes, extremes: Floats, *, is_exact: bool, is_y_down: bool) -> None:
    """Shows the box around `extremes`, with a margin unless `is_exact`."""
    ax.set_aspect("equal")
    if is_exact:
        ax.set_xlim(*extremes[:, 0])
        ax.set_ylim(*extremes[:, 1])
    elif len(extremes):
        ax.update_datalim([extremes.min(axis=0), extremes.max(axis=0)])
        ax.autoscale_view()
    ax.yaxis.set_inverted(is_y_down)
