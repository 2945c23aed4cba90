"""The means and intervals of a sweep. The arithmetic is the program's."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from . import _core


def is_same(a: Any, b: Any) -> bool:
    """`==` for parameters, which may be or hold arrays."""
    if a is b:
        return True
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(is_same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(is_same, a, b))
    equal = np.array_equal(a, b) if hasattr(a, "__array__") or hasattr(b, "__array__") else a == b
    return bool(equal)


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float | np.floating) and math.isnan(value))


def estimates(groups: Sequence[Sequence[Mapping[str, Any]]]) -> list[dict[str, float]]:
    """For each group of results, the figure and the interval of each number or flag in them."""
    rows: list[dict[str, float]] = [{} for _ in groups]
    for name in dict.fromkeys(name for results in groups for result in results for name in result):
        columns = [[one[name] for one in results if not _is_missing(one.get(name))] for results in groups]
        kinds = {type(value) for column in columns for value in column}
        if not all(issubclass(kind, Real | np.bool_) for kind in kinds):
            continue
        is_share = all(issubclass(kind, bool | np.bool_) for kind in kinds)
        for row, column in zip(rows, columns, strict=True):
            if is_share:
                figures = _core.estimate_share(sum(map(bool, column)), len(column))
            else:
                figures = _core.estimate_mean(np.array(column, np.float64))
            row.update(zip((name, f"{name}_low", f"{name}_high"), figures, strict=True))
    return rows
