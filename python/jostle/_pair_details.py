"""Pairs as the table of `pair_details`."""

from typing import Any

import numpy as np

from . import _convert as convert
from . import _core
from ._groups import group_title
from ._pair_search import Search, column
from ._tables import table_of
from ._values import Error, Vec2
from .typing import Integers, Table, VectorLike

_NORTH = Vec2(0, 1)


def details(
    search: Search, up: VectorLike, by: Any, ids: Any, other_ids: Any, found: Integers | None = None
) -> Table:
    """Of the pairs `found`, or else of all that the search finds. `by` gives only its name."""
    names = {}
    for key, given, shapes in ("src", ids, search.first), ("dst", other_ids, search.second or search.first):
        if given is not None:
            names[key] = column(f"{shapes.prefix}ids", given, len(shapes.places))
    if (up := convert.checked_vector("up", up)) == (0, 0):
        raise Error(convert.complaint("up", tuple(up), "be a direction"))
    found = search.find() if found is None else found
    table = _core.pair_details(search, found, _NORTH if search.lon_lat else up)
    if search.first.groups is None and not names:
        return table
    columns = {key: table[key] for key in table.dtype.names or ()}
    if search.first.groups is not None:
        columns = {group_title(by, columns): np.asarray(search.first.groups)[table["src"]], **columns}
    return table_of(columns | {key: values[table[key]] for key, values in names.items()})
