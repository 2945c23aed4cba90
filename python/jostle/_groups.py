"""Splits rows by their values of `by`, so that the groups of two sets can be matched."""

import datetime
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._values import Error
from .typing import Integers

_SECOND = 10**18
_ATTOSECONDS = {
    "W": 7 * 86400 * _SECOND,
    "D": 86400 * _SECOND,
    "h": 3600 * _SECOND,
    "m": 60 * _SECOND,
    "s": _SECOND,
    "ms": 10**15,
    "us": 10**12,
    "ns": 10**9,
    "ps": 10**6,
    "fs": 10**3,
    "as": 1,
}
"""The length of each of NumPy's units of time that has a fixed one."""


def as_numpy_time(value: Any) -> Any:
    """A date, a time or a duration of Python or pandas as NumPy has it. Anything else is left as it is."""
    if not isinstance(value, datetime.date | datetime.timedelta) or getattr(value, "tzinfo", None):
        return value  # NumPy has no time zones.
    if hasattr(value, "to_numpy"):  # NumPy's own conversion would drop the nanoseconds that pandas keeps.
        return value.to_numpy()
    return np.datetime64(value) if isinstance(value, datetime.date) else np.timedelta64(value)


def _key(value: Any) -> Hashable:
    """A key that is the same for equal values.

    Equal times in different units can have different hashes, and casting to a common unit can overflow. So
    the key of a time is its exact count of attoseconds, which a Python integer always holds.
    """
    time = as_numpy_time(value)
    if not isinstance(time, np.datetime64 | np.timedelta64):
        return value  # type: ignore[no-any-return]
    if np.datetime_data(time.dtype)[0] in ("Y", "M"):
        # These vary in length. A date in them is its first day, but a duration has no number of days.
        time = time.astype("datetime64[D]" if isinstance(time, np.datetime64) else "timedelta64[M]")
    unit, multiple = np.datetime_data(time.dtype)
    count = int(time.astype(np.int64)) * multiple
    kind = time.dtype.kind  # It tells a date from a duration.
    return (kind, count * _ATTOSECONDS[unit]) if unit in _ATTOSECONDS else (kind, count, unit)


def _ranked_objects(labels: NDArray[Any]) -> tuple[NDArray[Any], Integers]:
    """Hashing them and sorting the few that differ is far quicker than sorting them all."""
    items = labels.tolist()
    ranks = {label: rank for rank, label in enumerate(sorted(set(items)))}
    return np.fromiter(ranks, object, len(ranks)), np.fromiter(map(ranks.get, items), np.int64, len(items))


def ranked(name: str, labels: NDArray[Any]) -> tuple[NDArray[Any], Integers]:
    """Sorted labels, and the place of each row's among them. Some of the labels may be in no row."""
    if labels.dtype.kind in "iu" and len(labels) > 0:
        low, high = int(labels.min()), int(labels.max())
        if low >= 0 and high <= len(labels):  # Small whole numbers serve as their own places.
            return np.arange(high + 1).astype(labels.dtype), labels.astype(np.int64, copy=False)
    try:
        if (missing := labels != labels).any():
            raise Error(f"{name}[{missing.argmax()}] is missing, but each row needs one")
        if labels.dtype.kind == "O":
            return _ranked_objects(labels)
    except TypeError:
        raise Error(f"{name} has missing values, or ones that cannot be sorted together") from None
    distinct, places = np.unique(labels, return_inverse=True)
    return distinct, places.astype(np.int64, copy=False)


def group_title(by: Any, others: Collection[str]) -> str:
    """The name of a table's column of groups: that of the pandas column, unless another column has it."""
    title = getattr(by, "name", None)
    return title if isinstance(title, str) and title not in ("", *others) else "by"


def rows_by_group(name: str, groups: NDArray[Any]) -> dict[Hashable, Integers]:
    """The rows of each group, in sorted order of the groups."""
    try:
        if (missing := groups != groups).any():
            raise Error(f"{name}[{missing.argmax()}] is missing, but each row needs a group")
        order = np.argsort(groups, kind="stable")
    except TypeError:
        raise Error(f"{name} has missing values, or ones that cannot be sorted together") from None
    ordered = groups[order]
    parts = np.split(order, np.flatnonzero(ordered[1:] != ordered[:-1]) + 1)
    return {_key(groups[rows[0]]): rows for rows in parts if len(rows) > 0}
