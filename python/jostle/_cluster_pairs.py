"""Pairs in a Dask DataFrame. A block is some whole groups or, without groups, a strip of the plane."""

import dataclasses
import functools
import math
import types
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from . import _core, _pair_details
from ._cluster import Block, SpreadTable
from .typing import Integers, PairOptions, Table, VectorLike

Result = TypeVar("Result")

_ROUNDING_ALLOWANCE = 1e-9
"""A strip's margin is wider by this, and by this share, so that rounding loses no pair."""


def _map_blocks(work: Callable[[Block], Result], table: SpreadTable) -> list[Result]:
    search = table.search
    if search.first.groups is not None:
        return table.map_blocks(work)
    if search.wrap_y:  # The first strip would touch the last, so there is only one.
        return table.map_blocks(work, math.inf)
    reach = (search.within or 0) + 2 * table.largest_radius
    reach = math.degrees(reach / _core.earth_radius) if search.lon_lat else reach
    return table.map_blocks(work, max(reach, 0) * (1 + _ROUNDING_ALLOWANCE) + _ROUNDING_ALLOWANCE)


def _own_pairs(block: Block) -> Integers:
    """A pair that lies wholly in the margin belongs to a later block."""
    found = block.search.find()
    if block.end is None:
        return found
    is_own = block.rows["key"] < block.end
    own: Integers = found[is_own[found].any(axis=1)]
    return own


def _find_in(block: Block) -> Integers:
    return block.rows["row"][_own_pairs(block)]


def _count_in(block: Block) -> int:
    margin = np.flatnonzero(block.rows["key"] >= block.end if block.end is not None else [])
    later = dataclasses.replace(block.search, first=block.search.first.part(margin))
    return block.search.count() - later.count()


def _details_in(up: VectorLike, by: Any, block: Block) -> Table:
    names = block.rows.get("ids", block.rows["row"])
    return _pair_details.details(block.search, up, by, names, names, _own_pairs(block))


def find(xy: Any, radius: Any, by: Any, options: PairOptions) -> Integers:
    return np.concatenate(_map_blocks(_find_in, SpreadTable(xy, radius, options, by=by)))


def count(xy: Any, radius: Any, by: Any, options: PairOptions) -> int:
    return sum(_map_blocks(_count_in, SpreadTable(xy, radius, options, by=by)))


def details(xy: Any, radius: Any, by: Any, ids: Any, up: VectorLike, options: PairOptions) -> Table:
    work = functools.partial(_details_in, up, types.SimpleNamespace(name=getattr(by, "name", None)))
    return np.concatenate(_map_blocks(work, SpreadTable(xy, radius, options, by=by, ids=ids)))
