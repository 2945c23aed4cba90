"""The part of `World` that searches it."""

import math
import time
from collections.abc import Callable
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._geometry import Shape, as_shape
from ._locking import Lockable, locked
from ._results import CastHit
from .typing import AabbLike, BodyLike, Floats, Integers, LayersLike, PoseLike, QueryFilter, Table, VectorLike


def _filter(layers: LayersLike = None, ignore: BodyLike | None = None) -> tuple[int, int | None]:
    mask = 2**32 - 1 if layers is None else convert.layer_mask("layers", layers)
    return mask, convert.optional_body("ignore", ignore)


def _in_parts(queries: Floats, run: Callable[[Floats], Table]) -> Table:
    """Runs a batch in parts that each take a moment, so that Ctrl-C is seen between them."""
    parts: list[Table] = []
    start, size = 0, 512
    while start < len(queries) or not parts:
        began = time.monotonic()
        parts.append(run(queries[start : start + size]))
        parts[-1]["query"] += start
        start += size
        if time.monotonic() - began < 0.02:
            size *= 4
    return np.concatenate(parts)


def _beside(name: str, first: Any, **others: tuple[Any, tuple[int, ...]]) -> Floats:
    """Rows of a point and then the others, each of which is one value of its shape or one for each row."""
    columns = [convert.points(name, first)]
    for other, (value, shape) in others.items():
        columns.append(
            convert.check_coordinates(other, convert.each(other, value, (len(columns[0]), *shape)))
        )
    return np.column_stack(columns)


def _rays(starts: ArrayLike, ends: ArrayLike) -> Floats:
    if convert.array("starts", starts).shape == (2,):
        starts = convert.each("starts", starts, convert.rows("ends", ends).shape)
    return _beside("starts", starts, ends=(ends, (2,)))


class QueryMethods(Lockable):
    _native: _core.World

    @locked
    def query_point(self, point: VectorLike, **filter: Unpack[QueryFilter]) -> Integers:
        """The ids of the bodies and terrain that hold `point`, inside or on their surface."""
        return self._native.query_point(convert.vector("point", point), _filter(**filter))

    @locked
    def query_box(self, box: AabbLike, **filter: Unpack[QueryFilter]) -> Integers:
        """The ids of the bodies and terrain that overlap `box`. Raises `Error` if it is inverted."""
        return self._native.query_box(convert.aabb("box", box), _filter(**filter))

    @locked
    def query_shape(self, shape: Shape, pose: PoseLike, **filter: Unpack[QueryFilter]) -> Integers:
        """The ids of the bodies and terrain that overlap `shape` at `pose`."""
        return self._native.query_shape(
            as_shape("shape", shape), convert.pose("pose", pose), _filter(**filter)
        )

    @locked
    def raycast(self, start: VectorLike, end: VectorLike, **filter: Unpack[QueryFilter]) -> CastHit | None:
        """The first thing that the ray meets, or None."""
        ray = convert.checked_vector("start", start), convert.checked_vector("end", end)
        return self._native.raycast(*ray, _filter(**filter))

    @locked
    def raycast_all(self, start: VectorLike, end: VectorLike, **filter: Unpack[QueryFilter]) -> Table:
        """The first hit on each body and piece of terrain that the ray meets, nearest first.

        The columns are body, tag, t, point_x, point_y, normal_x, normal_y, column, row, started_inside and
        part. column and row are -1 unless a tile was hit.
        """
        ray = convert.checked_vector("start", start), convert.checked_vector("end", end)
        return self._native.raycast_all(*ray, _filter(**filter))

    @locked
    def shape_cast(
        self, shape: Shape, pose: PoseLike, displacement: VectorLike, **filter: Unpack[QueryFilter]
    ) -> CastHit | None:
        """The first thing that `shape` runs into as it moves from `pose` by `displacement`."""
        cast = convert.pose("pose", pose), convert.vector("displacement", displacement)
        return self._native.shape_cast(as_shape("shape", shape), *cast, _filter(**filter))

    @locked
    def nearest(
        self,
        point: VectorLike,
        count: int = 1,
        *,
        max_distance: float = math.inf,
        **filter: Unpack[QueryFilter],
    ) -> Table:
        """A table of body, tag and distance for the `count` bodies with the nearest surfaces, in order."""
        count, reach = convert.natural("count", count), convert.number("max_distance", max_distance)
        return self._native.nearest(convert.vector("point", point), count, _filter(**filter), reach)

    @locked
    def nearest_visible(
        self,
        point: VectorLike,
        blockers: LayersLike,
        count: int = 1,
        *,
        max_distance: float = math.inf,
        **filter: Unpack[QueryFilter],
    ) -> Table:
        """Runs `nearest` among the bodies that can be seen from `point`.

        A body is hidden if a ray from `point` to its position hits something else on the layers `blockers`.
        """
        count, reach = convert.natural("count", count), convert.number("max_distance", max_distance)
        eye = convert.vector("point", point)
        return self._native.nearest_visible(eye, _filter(blockers), count, _filter(**filter), reach)

    @locked
    def moving_poses(self, layers: LayersLike = None) -> Table:
        """A table of the dynamic and kinematic bodies, for drawing. Their order changes from step to step.

        The columns are body, x, y, angle, radius and layer. radius is that of the body's bounding circle.
        """
        return self._native.moving_poses(_filter(layers))

    @locked
    def query_point_batch(self, points: ArrayLike, **filter: Unpack[QueryFilter]) -> Table:
        """`query_point` for each point: a table of query (the point's row) and body."""
        allowed = _filter(**filter)
        return _in_parts(
            convert.points("points", points), lambda part: self._native.query_point_batch(part, allowed)
        )

    @locked
    def query_box_batch(self, boxes: ArrayLike, **filter: Unpack[QueryFilter]) -> Table:
        """`query_box` for each row of (left, top, right, bottom): a table of query and body."""
        boxes, allowed = convert.check_boxes("boxes", convert.boxes("boxes", boxes)), _filter(**filter)
        return _in_parts(boxes, lambda part: self._native.query_box_batch(part, allowed))

    @locked
    def query_shape_batch(
        self, shape: Shape, positions: ArrayLike, *, angles: ArrayLike = 0, **filter: Unpack[QueryFilter]
    ) -> Table:
        """`query_shape` at each position: a table of query and body."""
        shape, allowed = as_shape("shape", shape), _filter(**filter)
        poses = _beside("positions", positions, angles=(angles, ()))
        return _in_parts(poses, lambda part: self._native.query_shape_batch(shape, part, allowed))

    @locked
    def raycast_batch(self, starts: ArrayLike, ends: ArrayLike, **filter: Unpack[QueryFilter]) -> Table:
        """Runs `raycast` for each ray, and returns a table with one row for each, in order.

        Either `starts` or `ends` may be a single point that all the rays share. The columns are query, hit
        and those of `raycast_all`. For a miss, hit is False, body is 0, t is infinite, and the point and the
        normal are NaN.
        """
        allowed = _filter(**filter)
        return _in_parts(_rays(starts, ends), lambda part: self._native.raycast_batch(part, allowed))

    @locked
    def raycast_all_batch(self, starts: ArrayLike, ends: ArrayLike, **filter: Unpack[QueryFilter]) -> Table:
        """Runs `raycast_all` for each ray, and returns its columns after the column query, the ray's row.

        Either `starts` or `ends` may be a single point that all the rays share.
        """
        allowed = _filter(**filter)
        return _in_parts(_rays(starts, ends), lambda part: self._native.raycast_all_batch(part, allowed))

    @locked
    def shape_cast_batch(
        self,
        shape: Shape,
        positions: ArrayLike,
        displacements: ArrayLike,
        *,
        angles: ArrayLike = 0,
        **filter: Unpack[QueryFilter],
    ) -> Table:
        """`shape_cast` from each position: a row for each, as in `raycast_batch`."""
        shape, allowed = as_shape("shape", shape), _filter(**filter)
        casts = _beside("positions", positions, angles=(angles, ()), displacements=(displacements, (2,)))
        return _in_parts(casts, lambda part: self._native.shape_cast_batch(shape, part, allowed))

    @locked
    def nearest_batch(
        self,
        points: ArrayLike,
        count: int = 1,
        *,
        max_distance: float = math.inf,
        **filter: Unpack[QueryFilter],
    ) -> Table:
        """`nearest` for each point: a table of query, body, tag and distance."""
        count, reach = convert.natural("count", count), convert.number("max_distance", max_distance)
        points, allowed = convert.points("points", points), _filter(**filter)
        return _in_parts(points, lambda part: self._native.nearest_batch(part, count, allowed, reach))
