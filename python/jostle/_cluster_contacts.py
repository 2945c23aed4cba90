"""Contacts in a Dask DataFrame. A block is a stretch of time, and meetings that span blocks are joined."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._clocks import Returns, warn_of_unshared_times
from ._cluster import Block, SpreadTable, joined
from ._meetings import Columns, find_meetings, things_of
from ._times import durations, span_in_ticks
from .typing import Floats, Integers, PairOptions


class _Stretch(NamedTuple):
    pieces: Columns
    edges: NDArray[Any]
    """The block's first and last time, or nothing if it has no rows."""
    returns: Returns


def _ticks_between(starts: NDArray[Any], ends: NDArray[Any]) -> Floats:
    return durations(*np.broadcast_arrays(starts, ends)).astype(np.float64)


def _some(meetings: Columns, rows: NDArray[Any]) -> Columns:
    return {name: values[rows] for name, values in meetings.items()}


def _search_block(tolerance: float, min_duration: float, block: Block) -> _Stretch:
    """A short meeting is kept only if it is so near an edge that it may be a piece of a longer one."""
    times = block.rows["key"]
    pieces, returns = find_meetings(block.search, block.rows["ids"], times, tolerance, 0, block.rows["row"])
    edges = times[[times.argmin(), times.argmax()]] if len(times) > 0 else times
    kept = _ticks_between(pieces["start"], pieces["end"]) >= min_duration
    kept |= _ticks_between(edges[:1], pieces["start"]) <= tolerance
    kept |= _ticks_between(pieces["end"], edges[1:]) <= tolerance
    return _Stretch(_some(pieces, kept), edges, returns)


def _pair_numbers(meetings: Columns) -> tuple[Integers, Integers]:
    """The two things of each meeting, as numbers in order of group and id."""
    groups = np.tile(meetings["by"], 2) if "by" in meetings else None
    numbers = things_of(np.concatenate([meetings["src"], meetings["dst"]]), groups).of_row
    return numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]


def _join(stretches: list[_Stretch], tolerance: float) -> Columns:
    pieces = joined([stretch.pieces for stretch in stretches])
    if len(pieces["src"]) == 0:
        return pieces
    src, dst = _pair_numbers(pieces)
    order = np.lexsort((dst, src))  # It is stable, so a pair's pieces stay in order of time.
    block = np.repeat(np.arange(len(stretches)), [len(one.pieces["src"]) for one in stretches])[order]
    pieces, src, dst = _some(pieces, order), src[order], dst[order]
    edges = np.array([stretch.edges for stretch in stretches])
    ends, starts = pieces["end"][:-1], pieces["start"][1:]
    is_next_frame = (np.diff(block) == 1) & (ends == edges[block[:-1], 1]) & (starts == edges[block[1:], 0])
    is_same_pair = (np.diff(src) == 0) & (np.diff(dst) == 0)
    goes_on = is_same_pair & (is_next_frame | (_ticks_between(ends, starts) <= tolerance))
    firsts = np.flatnonzero(np.append(True, ~goes_on))
    meetings = _some(pieces, firsts)
    meetings["end"] = pieces["end"][np.append(~goes_on, True)]
    meetings["least_gap"] = np.minimum.reduceat(pieces["least_gap"], firsts)
    return _some(meetings, np.argsort(meetings["end"], kind="stable"))


def find(
    xy: Any,
    radius: Any,
    by: Any,
    ids: Any,
    time: Any,
    tolerance: Any,
    min_duration: Any,
    options: PairOptions,
) -> Columns:
    table = SpreadTable(xy, radius, options, by=by, ids=ids, time=time)
    longest_break = span_in_ticks("tolerance", tolerance, table.key_type)
    shortest = span_in_ticks("min_duration", min_duration, table.key_type)
    stretches = table.map_blocks(functools.partial(_search_block, longest_break, shortest))
    warn_of_unshared_times([stretch.returns for stretch in stretches], longest_break)
    meetings = _join(stretches, longest_break)
    return _some(meetings, _ticks_between(meetings["start"], meetings["end"]) >= shortest)
