"""The part of `World` that pushes, leads and walks one body."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

from . import _convert as convert
from . import _core
from ._convert import body
from ._definitions import MoveOptions, amended
from ._enums import MoveResponse, Side
from ._geometry import Shape, as_shape
from ._locking import Lockable, locked
from ._public import takes
from ._results import Footing, MoveHit, MoveResult
from .typing import BodyLike, VectorLike


class MotionMethods(Lockable):
    _native: _core.World
    _is_filtering = False

    @locked
    def apply_impulse(self, id: BodyLike, impulse: VectorLike, /, point: VectorLike | None = None) -> None:
        """Adds `impulse / mass` to a dynamic body's velocity.

        If you give a `point` in world coordinates, the impulse also turns a body that `rotates`.
        """
        at = convert.optional_vector("point", point)
        self._native.apply_impulse(body(id), convert.vector("impulse", impulse), at)

    @locked
    def follow(self, id: BodyLike, /, leader: BodyLike, offset: VectorLike = (0, 0)) -> None:
        """Attaches `id` to `leader` at `offset`, as for a hit box.

        A follower reports contacts, but is never solid.
        """
        self._native.follow(body(id), body(leader, "leader"), convert.vector("offset", offset))

    @locked
    def unfollow(self, id: BodyLike, /) -> None:
        """Detaches a follower, which carries on by itself."""
        self._native.unfollow(body(id))

    @locked
    def leader(self, id: BodyLike, /) -> int | None:
        """The id that the body follows, or None."""
        return self._native.leader(body(id))

    @takes(MoveOptions)
    @locked
    def move_and_slide(
        self, id: BodyLike, /, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """Moves a kinematic body at once. It slides along walls, and pushes the dynamic bodies in its way.

        The keywords are the fields of `MoveOptions`. Raises `Error` for a body that is not kinematic. If the
        filter raises, nothing has moved.
        """
        return self._move(self._native.move_and_slide, id, displacement, options, fields)

    @takes(MoveOptions)
    @locked
    def preview_move(
        self, id: BodyLike, /, displacement: VectorLike, options: MoveOptions | None = None, **fields: Any
    ) -> MoveResult:
        """What `move_and_slide` would return or raise. Nothing moves."""
        return self._move(self._native.preview_move, id, displacement, options, fields)

    def _move(
        self,
        move: Callable[..., MoveResult],
        id: BodyLike,
        way: VectorLike,
        given: Any,
        fields: dict[str, Any],
    ) -> MoveResult:
        options = amended(MoveOptions, "options", given, fields)
        if options.filter is not None:
            options = dataclasses.replace(options, filter=partial(self._ask, options.filter))
        return move(body(id), convert.vector("displacement", way), options)

    def _ask(self, filter: Callable[[MoveHit], object], hit: MoveHit) -> MoveResponse:
        was_filtering, self._is_filtering = self._is_filtering, True
        try:
            return convert.choice("the filter's result", filter(hit), MoveResponse)
        finally:
            self._is_filtering = was_filtering

    @locked
    def footing(self, id: BodyLike, /) -> Footing:
        """Whether the body touches a floor, a wall or a ceiling now. It uses the options of its last move."""
        return self._native.footing(body(id))

    @locked
    def try_resize(self, id: BodyLike, /, shape: Shape, anchor: Side | str = Side.BOTTOM) -> bool:
        """Changes the shape, and keeps its `anchor` side in place, as for crouching.

        Returns False, and changes nothing, if something solid is in the way.
        """
        return self._native.try_resize(
            body(id), as_shape("shape", shape), convert.choice("anchor", anchor, Side)
        )
