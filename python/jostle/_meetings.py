"""Sorts rows into frames for the library's tracker, and names the meetings that it finds."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._clocks import Returns, count_returns
from ._groups import group_title, ranked
from ._pair_search import Search
from ._tables import table_of
from ._times import durations, ticks
from ._values import Error
from .typing import Integers, Table

Columns = dict[str, NDArray[Any]]
"""Meetings as src, dst, start, end and least_gap, and "by" if there are groups."""


class Things(NamedTuple):
    """What is tracked, numbered in order of group and id. One id in two groups is two things."""

    of_row: Integers
    ids: NDArray[Any]
    groups: NDArray[Any] | None
    group_of_row: Integers | None


def things_of(ids: NDArray[Any], groups: NDArray[Any] | None) -> Things:
    names, name_of_row = ranked("ids", ids)
    if groups is None:
        return Things(name_of_row, names, None, None)
    titles, group_of_row = ranked("by", groups)
    both, of_row = ranked("ids", group_of_row * len(names) + name_of_row)
    group, name = np.divmod(both, max(len(names), 1))
    return Things(of_row, names[name], titles[group], group_of_row)


def _order(times: NDArray[Any], groups: Integers | None) -> Integers | None:
    """The rows by time and group, or None if they are so already."""
    if groups is not None:
        return np.lexsort((groups, times))
    return None if (times[1:] >= times[:-1]).all() else np.argsort(times, kind="stable")


def _changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each value is the first of a run of equal ones."""
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first


def _check_repeats(things: Things, times: NDArray[Any], row_numbers: Integers | None) -> None:
    order = np.lexsort((things.of_row, times))
    repeats = np.flatnonzero(~(_changes(things.of_row[order]) | _changes(times[order])))
    if len(repeats) > 0:
        rows = order[repeats[0] - 1 : repeats[0] + 1]
        first, second = rows if row_numbers is None else row_numbers[rows]
        name = things.ids[things.of_row[rows]].tolist()[0]
        raise Error(
            f"id {name!r} is there twice at time {times[rows[0]]}, in rows {first} and {second}"
        ) from None


def find_meetings(
    search: Search,
    ids: NDArray[Any],
    times: NDArray[Any],
    tolerance: float,
    min_duration: float,
    row_numbers: Integers | None = None,
) -> tuple[Columns, Returns]:
    """The two lengths of time are in ticks. `row_numbers` are what a message calls the rows."""
    things = things_of(ids, search.first.groups)
    order = _order(times, things.group_of_row)
    rows = slice(None) if order is None else order
    ordered = search if order is None else dataclasses.replace(search, first=search.first.part(order))
    starts_frame = _changes(ordered_times := times[rows])
    starts_run = starts_frame
    if things.group_of_row is not None:
        starts_run = starts_frame | _changes(things.group_of_row[rows])
    runs = np.flatnonzero(starts_run)
    frames = np.cumsum(starts_frame[runs]) - 1
    frame_times = ordered_times[runs[starts_frame[runs]]]
    numbers, bounds = things.of_row.astype(np.uint32)[rows], np.append(runs, len(times))
    try:
        found = _core.find_meetings(
            ordered, numbers, bounds, frames, ticks(frame_times), tolerance, min_duration
        )
    except Error:
        search.check()  # The library finds these faults too, but cannot name the rows.
        _check_repeats(things, times, row_numbers)
        raise
    meetings = ({} if things.groups is None else {"by": things.groups[found["src"]]}) | {
        "src": things.ids[found["src"]],
        "dst": things.ids[found["dst"]],
        "start": frame_times[found["first_frame"]],
        "end": frame_times[found["last_frame"]],
        "least_gap": found["least_gap"],
    }
    return meetings, count_returns(numbers, starts_frame)


def meeting_table(meetings: Columns, by: Any) -> Table:
    """`by` gives only its name."""
    columns = {key: meetings[key] for key in ("src", "dst", "start", "end")}
    columns |= {"duration": durations(meetings["start"], meetings["end"]), "least_gap": meetings["least_gap"]}
    return table_of(({group_title(by, columns): meetings["by"]} if "by" in meetings else {}) | columns)
