"""Tables that are put together in Python."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .typing import Table


def table_of(columns: Mapping[str, NDArray[Any]]) -> Table:
    count = len(next(iter(columns.values())))
    table: Table = np.empty(count, [(name, values.dtype) for name, values in columns.items()])
    for name, values in columns.items():
        table[name] = values
    return table
