"""The library's random numbers."""

from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _convert as convert
from . import _core
from ._public import public
from ._values import Vec2
from .typing import AabbLike, Floats, Integers


def seed_of(name: str, value: Any) -> int:
    return convert.integer(name, value, 0, 2**64 - 1)


def _how_many(size: int | None) -> int:
    return 1 if size is None else convert.natural("size", size)


@public
class Random:
    """A random number generator that gives the same bits on every platform, and as `jostle::Random` in C++.

    Each `stream` of a seed is a separate sequence. With `size=n`, a method returns an array of the values
    that n calls would give. A copy or a pickle continues with the same numbers.
    """

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._native = _core.Random(seed_of("seed", seed), seed_of("stream", stream))

    def __getstate__(self) -> dict[str, int]:
        return {"state": self._native.state()}

    def __setstate__(self, state: dict[str, int]) -> None:
        self._native = _core.Random(0, 0)
        self._native.set_state(state["state"])

    @overload
    def next(self, *, size: None = None) -> int: ...
    @overload
    def next(self, *, size: int) -> NDArray[np.uint64]: ...
    def next(self, *, size: int | None = None) -> int | NDArray[np.uint64]:
        """64 random bits."""
        drawn = self._native.next(_how_many(size))
        return int(drawn[0]) if size is None else drawn

    @overload
    def uniform(self, low: float = 0, high: float = 1, *, size: None = None) -> float: ...
    @overload
    def uniform(self, low: float = 0, high: float = 1, *, size: int) -> Floats: ...
    def uniform(self, low: float = 0, high: float = 1, *, size: int | None = None) -> float | Floats:
        """A number between `low` and `high`."""
        drawn = self._native.uniform(
            convert.number("low", low), convert.number("high", high), _how_many(size)
        )
        return float(drawn[0]) if size is None else drawn

    @overload
    def below(self, count: int, *, size: None = None) -> int: ...
    @overload
    def below(self, count: int, *, size: int) -> Integers: ...
    def below(self, count: int, *, size: int | None = None) -> int | Integers:
        """A whole number from 0 to `count - 1`, or 0 if `count` is 0. `count` must fit in 32 bits."""
        drawn = self._native.below(convert.integer("count", count, 0, 2**32 - 1), _how_many(size))
        return int(drawn[0]) if size is None else drawn

    @overload
    def point_in(self, box: AabbLike, *, size: None = None) -> Vec2: ...
    @overload
    def point_in(self, box: AabbLike, *, size: int) -> Floats: ...
    def point_in(self, box: AabbLike, *, size: int | None = None) -> Vec2 | Floats:
        """A uniform point of `box`."""
        drawn = self._native.point_in(convert.aabb("box", box), _how_many(size))
        return Vec2(*drawn[0].tolist()) if size is None else drawn

    @overload
    def direction(self, *, size: None = None) -> Vec2: ...
    @overload
    def direction(self, *, size: int) -> Floats: ...
    def direction(self, *, size: int | None = None) -> Vec2 | Floats:
        """A unit vector at a uniform angle."""
        drawn = self._native.direction(_how_many(size))
        return Vec2(*drawn[0].tolist()) if size is None else drawn
