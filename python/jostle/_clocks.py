"""Warns of tracks whose ids each have their own times, as GPS loggers do, and so seldom share a frame."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._space import warn_the_caller

_ROWS_LOOKED_AT = 1 << 16
"""The earliest rows stand for the rest, since sorting them all by id would take as long as the search."""
_LEAST_RETURNS = 10
"""Fewer rows than this show no pattern."""


class Returns(NamedTuple):
    total: int
    """The rows whose thing has been seen before."""
    late: int
    """Those whose thing was not in the frame before."""


def count_returns(things: NDArray[Any], starts_frame: NDArray[np.bool_]) -> Returns:
    """The rows must be in order of time."""
    order = np.argsort(things[:_ROWS_LOOKED_AT], kind="stable")
    frames = np.cumsum(starts_frame[:_ROWS_LOOKED_AT])[order]
    steps = np.diff(frames)[np.diff(things[order]) == 0]
    return Returns(len(steps), int((steps > 1).sum()))


def warn_of_unshared_times(counts: Iterable[Returns], tolerance: float) -> None:
    """Whoever gives a tolerance knows that frames are missing."""
    total, late = map(sum, zip(*counts, strict=True))
    if tolerance == 0 and total >= _LEAST_RETURNS and 2 * late > total:
        warn_the_caller(
            "the ids seldom share their times, so meetings are missed or cut short; resample the tracks to "
            "common times, or give a tolerance if rows are only missing"
        )
