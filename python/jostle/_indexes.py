"""Shapes that come, move and go, searchable without a world."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._geometry import Shape, as_shape
from ._locking import Lockable, locked
from ._public import public, record
from ._values import Error, Pose
from .typing import Floats, Integers, PoseLike, Table


@record
class IndexItem:
    """One shape in a `SpatialIndex`."""

    id: int
    shape: Shape
    pose: Pose
    tag: int


def _angles(name: str, angles: ArrayLike, count: int) -> Floats:
    return convert.check_coordinates(name, convert.each(name, angles, (count,)))


def _poses(positions: ArrayLike, angles: ArrayLike, name: str) -> Floats:
    places = convert.points("positions", positions)
    return np.column_stack([places, _angles(name, angles, len(places))])


def _tags(tag: Any, count: int) -> Integers:
    if convert.array("tag", tag).ndim == 0:
        return np.full(count, convert.tag("tag", tag), np.int64)
    tags = convert.integers("tag", tag)
    if len(tags) != count:
        raise Error(f"tag has {len(tags)} elements, but positions has {count}")
    return tags


@public
class SpatialIndex(Lockable):
    """A searchable set of shapes that needs no world. This is the interface of `HashGrid` and `Quadtree`.

    Searches test the exact shapes, and find those that overlap. Touching does not count. If you give
    `within`, they find those whose gap is at most that distance instead. Both kinds of index give the same
    answers, in the same order.

    A bad number or a stale id raises `Error`, and changes nothing. Only one thread uses an index at a time.
    It cannot be pickled or copied.
    """

    _native: _core.SpatialIndex

    def __init__(self) -> None:
        if type(self) is SpatialIndex:
            raise TypeError("SpatialIndex is only an interface; make a HashGrid or a Quadtree")
        super().__init__()

    def __repr__(self) -> str:
        return f"<jostle.{type(self).__name__} of {len(self)} items>"

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} cannot be pickled or copied; insert its items into a new one"
        )

    @locked
    def __len__(self) -> int:
        return self._native.size()

    @locked
    def __contains__(self, id: object) -> bool:
        return isinstance(id, int | np.integer) and 0 < int(id) < 2**63 and self._native.contains(int(id))

    @locked
    def insert(self, shape: Shape, pose: PoseLike, tag: int = 0) -> int:
        """Adds a shape, and returns its id. Ids are never used again."""
        return self._native.insert(
            as_shape("shape", shape), convert.pose("pose", pose), convert.tag("tag", tag)
        )

    @locked
    def insert_many(
        self,
        positions: ArrayLike,
        /,
        shape: Shape | None = None,
        *,
        radius: ArrayLike | None = None,
        angle: ArrayLike = 0,
        tag: ArrayLike = 0,
    ) -> Integers:
        """Adds `shape`, or a circle of `radius`, at each position, and returns their ids.

        `radius`, `angle` and `tag` may each be one value for all the items, or an array with one for each.
        """
        if (shape is None) == (radius is None):
            raise Error("give either shape or radius")
        poses = _poses(positions, angle, "angle")
        tags = _tags(tag, len(poses))
        if radius is None:
            return self._native.insert_many(poses, as_shape("shape", shape), np.empty(0), tags)
        radii = convert.check_sizes("radius", convert.each("radius", radius, (len(poses),)))
        return self._native.insert_many(poses, None, radii, tags)

    @locked
    def move(self, id: int, pose: PoseLike, /) -> None:
        """Gives the item a new pose. If you give only a position, the angle becomes 0."""
        self._native.move(convert.natural("id", id), convert.pose("pose", pose))

    @locked
    def move_many(self, ids: ArrayLike, positions: ArrayLike, /, *, angles: ArrayLike | None = None) -> None:
        """Gives each item a new position. Without `angles`, each keeps its own."""
        ids = convert.ids(ids)
        places = convert.check_coordinates("positions", convert.each("positions", positions, (len(ids), 2)))
        turned = np.empty(0) if angles is None else _angles("angles", angles, len(ids))
        self._native.move_many(ids, places, turned)

    def remove(self, id: int, /) -> bool:
        """Removes an item. Returns False if `id` names nothing."""
        return self.remove_many([convert.natural("id", id)]) == 1

    @locked
    def remove_many(self, ids: ArrayLike, /) -> int:
        """Removes these items, and returns how many there were. Stale ids are ignored."""
        return self._native.remove_many(convert.ids(ids))

    @locked
    def clear(self) -> None:
        """Removes every item."""
        self._native.clear()

    @locked
    def item(self, id: int, /) -> IndexItem:
        """The item's shape, pose and tag, as they are now."""
        return self._native.item(convert.natural("id", id))

    @locked
    def ids(self) -> Integers:
        """The id of every item, in ascending order."""
        return self._native.ids()

    @locked
    def positions(self, ids: ArrayLike | None = None, /) -> Floats:
        """A copy of the positions of `ids`, with shape (n, 2). By default it reads all of `ids()`."""
        return self._native.positions(self.ids() if ids is None else convert.ids(ids))

    @locked
    def tags(self, ids: ArrayLike | None = None, /) -> Integers:
        """The tags of `ids`, in an array of the same shape. By default it reads all of `ids()`.

        So `index.tags(index.pairs())` gives pairs of tags.
        """
        given = self.ids() if ids is None else convert.exact_array("ids", ids)
        return self._native.tags(convert.ids(given.ravel())).reshape(given.shape)

    @locked
    def overlapping(self, shape: Shape, pose: PoseLike, *, within: float | None = None) -> Integers:
        """The ids of the items that overlap `shape` at `pose`, in ascending order."""
        gap = convert.optional_number("within", within)
        return self._native.overlapping(as_shape("shape", shape), convert.pose("pose", pose), gap)

    @locked
    def overlapping_batch(
        self, shape: Shape, positions: ArrayLike, *, angles: ArrayLike = 0, within: float | None = None
    ) -> Table:
        """Runs `overlapping` at each position, and returns a table with the columns query and item.

        query is the row of the position.
        """
        gap = convert.optional_number("within", within)
        poses = _poses(positions, angles, "angles")
        return self._native.overlapping_batch(as_shape("shape", shape), poses, gap)

    @locked
    def colliding_with(self, id: int, /, *, within: float | None = None) -> Integers:
        """The ids of the other items that overlap this one, in ascending order."""
        return self._native.colliding_with(
            convert.natural("id", id), convert.optional_number("within", within)
        )

    @locked
    def pairs(self, *, within: float | None = None) -> Integers:
        """The ids of every two items that overlap, sorted, with shape (m, 2).

        Raises `Error` for more than `limits.MAX_PAIRS`.
        """
        return self._native.pairs(convert.optional_number("within", within))


@public
class HashGrid(SpatialIndex):
    """A spatial hash with a level for each size of item. It has no bounds and no cell size to choose."""

    def __init__(self) -> None:
        super().__init__()
        self._native = _core.HashGrid()


@public
class Quadtree(SpatialIndex):
    """A loose quadtree that needs no bounds.

    A leaf splits when it has more than `max_items` items, unless it is `max_depth` levels below the root.
    """

    _native: _core.Quadtree

    def __init__(self, *, max_items: int = 16, max_depth: int = 32) -> None:
        super().__init__()
        self._native = _core.Quadtree(
            convert.integer("max_items", max_items), convert.integer("max_depth", max_depth)
        )

    @locked
    def cells(self) -> Table:
        """Its nodes, parents first, as a table of left, top, right, bottom, depth and item_count."""
        return self._native.cells()
