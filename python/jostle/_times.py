"""The times of `contacts`: numbers, dates or durations, and how they reach the library as doubles."""

import datetime
import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert as convert
from . import _core
from ._groups import as_numpy_time, ranked
from ._pair_search import column
from ._values import Error
from .typing import Floats

_NANOSECONDS_PER_SECOND = 1e9


def _parsed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return datetime.datetime.fromisoformat(value)
    except ValueError:
        raise Error(f"time holds {value!r}, but text must be a date such as '2024-03-01 12:00:00'") from None


def _from_objects(values: NDArray[Any]) -> NDArray[Any]:
    if len(values) == 0:  # As dates, they take a tolerance of either kind.
        return np.empty(0, "datetime64[us]")
    distinct, places = ranked("time", values)
    times = [_parsed(value) for value in distinct.tolist()]
    zoned = [getattr(time, "tzinfo", None) is not None for time in times]
    if any(zoned):
        if not all(zoned):
            raise Error("time has dates with a time zone and dates without one")
        times = [time.astimezone(datetime.UTC).replace(tzinfo=None) for time in times]
    return np.array([as_numpy_time(time) for time in times])[places]


def times_of(value: Any, count: int) -> NDArray[Any]:
    """Integers of 64 bits, doubles, or NumPy's dates or durations. Dates with a time zone become UTC."""
    if getattr(getattr(value, "dtype", None), "tz", None) is not None:
        value = np.asarray(value, f"datetime64[{value.dtype.unit}]")  # Otherwise pandas makes objects.
    times = column("time", value, count)
    if times.dtype.kind in "OU":
        times = _from_objects(times)
    if times.dtype.kind not in "iufMm":
        raise TypeError(f"time holds {times.dtype}, but must hold numbers, dates or durations")
    if times.dtype.kind in "iu":
        return times if times.itemsize == 8 else times.astype(np.int64)
    if not (is_finite := np.isfinite(times)).all():
        raise Error(f"time[{is_finite.argmin()}] is missing or infinite, but each row needs a time")
    if times.dtype.kind == "f" and times.itemsize < 8:
        distinct, places = ranked("time", times)
        return distinct.astype(str).astype(np.float64)[places]  # So that 0.1 stays 0.1.
    if times.dtype.kind == "M" and np.datetime_data(times.dtype)[0] in ("Y", "M"):
        return times.astype("datetime64[D]")  # Years and months vary in length.
    return times


def ticks(times: NDArray[Any]) -> Floats:
    """Sorted times as doubles. Whole ones count from the first, which keeps those of a date exact."""
    return (times if times.dtype.kind == "f" else times - times[:1]).astype(np.float64)


def durations(starts: NDArray[Any], ends: NDArray[Any]) -> NDArray[Any]:
    if starts.dtype.kind == "f":
        return _core.duration_between(convert.floats("start", starts), convert.floats("end", ends))
    return np.asarray(ends - starts)


def span_in_ticks(name: str, value: Any, kind: np.dtype[Any]) -> float:
    """A length of time in the unit that `ticks` gives to times of this kind."""
    span = as_numpy_time(value)
    if isinstance(span, np.timedelta64) and kind.kind in "Mm":
        nanoseconds = float(span / np.timedelta64(1, "ns"))
    elif isinstance(span, np.timedelta64) or not isinstance(span, numbers.Real):
        advice = "be a number or a timedelta" if kind.kind in "Mm" else "be a number, as the times are"
        raise TypeError(convert.complaint(name, value, advice))
    else:
        nanoseconds = float(np.round(float(span) * _NANOSECONDS_PER_SECOND))
    if not nanoseconds >= 0:
        raise Error(convert.complaint(name, value, "be 0 or more"))
    if kind.kind not in "Mm":
        return float(span)
    unit, multiple = np.datetime_data(kind)
    tick: Any = np.array(multiple, f"timedelta64[{unit}]")
    return nanoseconds / float(tick / np.timedelta64(1, "ns"))
