"""Cuts a Dask DataFrame into blocks by the range of a key, so that each can be searched on its own.

One pass checks each partition and samples its keys. A second gathers each block from the partitions that
reach into its range, which are few if the table is sorted by the key. Every task is a pure function of the
table, so Dask can run it again when a worker dies.
"""

import dataclasses
import functools
import importlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._groups import ranked
from ._pair_search import Search, Shapes, column, one_set
from ._times import times_of
from ._values import Error
from .typing import PairOptions

Result = TypeVar("Result")
Rows = dict[str, NDArray[Any]]
"""Some rows: "places", "radii", "key", "row" (the number in the table), and perhaps "by" and "ids"."""

_SAMPLES_PER_PARTITION = 33


def _is_dask(value: Any, dimensions: int) -> bool:
    is_frame = type(value).__module__.startswith("dask") and hasattr(value, "map_partitions")
    return is_frame and value.ndim == dimensions


def is_spread(xy: Any, radius: Any, *labels: Any) -> bool:
    """Whether all that has a value for each row is in Dask. Anything less is brought to this machine."""
    has_spread_radius = radius is None or np.isscalar(radius) or _is_dask(radius, 1)
    return _is_dask(xy, 2) and has_spread_radius and all(one is None or _is_dask(one, 1) for one in labels)


@dataclass
class _Reader:
    """Turns a partition into arrays. The names of its columns other than xy start with "jostle "."""

    radius: Any
    options: PairOptions

    def search(self, part: Any) -> Search:
        xy = part[[name for name in part.columns if not str(name).startswith("jostle ")]]
        return one_set(xy, part.get("jostle radius", self.radius), part.get("jostle by"), self.options)

    def rows(self, part: Any, first_row: int) -> Rows:
        shapes = self.search(part).first
        rows: Rows = {"places": shapes.places, "radii": np.asarray(shapes.radii), "key": shapes.places[:, 1]}
        rows["row"] = first_row + np.arange(len(part))
        if shapes.groups is not None:
            rows["key"] = rows["by"] = shapes.groups
        if "jostle ids" in part:
            rows["ids"] = column("ids", part["jostle ids"], len(part))
        if "jostle time" in part:
            rows["key"] = times_of(part["jostle time"], len(part))
        return rows


class _Survey(NamedTuple):
    size: int
    samples: NDArray[Any]
    """Sorted keys, from the least to the greatest."""
    largest_radius: float


def _survey(reader: _Reader, part: Any, number: int) -> _Survey:
    try:
        reader.search(part).check()
        rows = reader.rows(part, 0)
        for name in ("by", "ids") if "jostle time" in part else ("by",):
            ranked(name, rows.get(name, np.empty(0)))
    except Error as error:
        raise Error(f"in partition {number}, {error}") from None
    places = np.linspace(0, len(part) - 1, _SAMPLES_PER_PARTITION if len(part) > 0 else 0).astype(int)
    return _Survey(len(part), np.sort(rows["key"])[places], rows["radii"].max(initial=0))


def _within(rows: Rows, low: Any, high: Any) -> Rows:
    kept = rows["key"] >= low
    if high is not None:
        kept &= rows["key"] < high
    return {name: values[kept] for name, values in rows.items()}


def joined(parts: list[Rows]) -> Rows:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


class Block(NamedTuple):
    """The rows of one range of keys, in the table's order, and a search of them."""

    search: Search
    rows: Rows
    end: Any
    """Where the next block's keys start, or None. Rows from there on are only this block's margin."""


def _work_on(work: Callable[[Block], Result], search: Search, end: Any, parts: list[Rows]) -> Result:
    rows = joined(parts)
    shapes = Shapes(rows["places"], rows["radii"], rows.get("by"), "")
    return work(Block(dataclasses.replace(search, first=shapes), rows, end))


class SpreadTable:
    """A Dask table, checked. Its key is `time` if that is among the columns, else `by`, else y."""

    def __init__(self, xy: Any, radius: Any, options: PairOptions, **columns: Any) -> None:
        self._dask: Any = importlib.import_module("dask")
        if _is_dask(radius, 1):
            columns["radius"], radius = radius, None
        table = xy.assign(**{f"jostle {name}": one for name, one in columns.items() if one is not None})
        # Dask gives each task a core. Any warning about the options comes here, and not on each worker.
        options = options | {"threads": options.get("threads") or 1}
        self.search = _Reader(radius, options).search(table._meta)
        self._reader = _Reader(radius, options | {"lon_lat": self.search.lon_lat})
        self._no_rows = self._reader.rows(table._meta, 0)
        self._parts = table.to_delayed()
        tasks = [self._task(_survey, self._reader, part, number) for number, part in enumerate(self._parts)]
        self._surveys: tuple[_Survey, ...] = self._dask.compute(*tasks)
        self.largest_radius = max(survey.largest_radius for survey in self._surveys)
        samples = [survey.samples for survey in self._surveys if survey.size > 0]
        self._samples = np.sort(np.concatenate(samples)) if samples else self._no_rows["key"]
        self.key_type = self._samples.dtype

    def _task(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._dask.delayed(function)(*arguments)

    def map_blocks(self, work: Callable[[Block], Result], margin: float = 0) -> list[Result]:
        """The results, in order of key. A block also has the rows that lie within `margin` past its end."""
        if len(self._samples) == 0:
            return [_work_on(work, self.search, None, [self._no_rows])]
        starts = list(
            np.unique(self._samples[::_SAMPLES_PER_PARTITION] if margin < np.inf else self._samples[:1])
        )
        first_rows = itertools.accumulate((survey.size for survey in self._surveys), initial=0)
        loaded = [self._task(self._reader.rows, *both) for both in zip(self._parts, first_rows, strict=False)]
        tasks = []
        for start, end in itertools.zip_longest(starts, starts[1:]):
            high = np.nextafter(end + margin, np.inf) if margin > 0 and end is not None else end
            parts = [
                self._task(_within, rows, start, high)
                for rows, (size, samples, _) in zip(loaded, self._surveys, strict=True)
                if size > 0 and samples[-1] >= start and (high is None or samples[0] < high)
            ]
            tasks.append(self._task(functools.partial(_work_on, work, self.search, end), parts))
        return list(self._dask.compute(*tasks))
