"""Who met whom, and for how long."""

from typing import Unpack

from numpy.typing import ArrayLike

from . import _cluster_contacts
from ._clocks import warn_of_unshared_times
from ._cluster import is_spread
from ._meetings import find_meetings, meeting_table
from ._pair_search import Boxes, column, one_set
from ._public import public
from ._times import span_in_ticks, times_of
from .typing import DurationLike, PairOptions, Table


@public
def contacts(
    xy: ArrayLike | Boxes,
    radius: ArrayLike | None = None,
    *,
    ids: ArrayLike,
    time: ArrayLike,
    tolerance: DurationLike = 0,
    min_duration: DurationLike = 0,
    by: ArrayLike | None = None,
    **options: Unpack[PairOptions],
) -> Table:
    """Finds who met whom, and for how long, in a table of tracks.

    Each input row says where one id was at one time. A meeting is a run of consecutive times at which two ids
    are a pair, as `pairs` finds them. Rows can meet only if their times are exactly equal, so you get a
    `UserWarning` if the ids seldom share their times.

    Args:
        xy: The position of each row, as in `pairs`. Rows may come in any order. A Dask DataFrame is searched
            on its cluster, provided that the other array arguments are columns of the same table.
        radius: It works as in `pairs`, and so do the keywords `within`, `wrap`, `lon_lat`, `index` and
            `threads`.
        ids: The id of each row.
        time: The time of each row, as numbers, dates or durations. Dates with a time zone come back in UTC.
        tolerance: The longest break, in time, that does not end a meeting. With dates, give a timedelta or a
            number of seconds.
        min_duration: Shorter meetings are dropped.
        by: A group for each row, such as a floor or a trial. Only rows of the same group meet. It becomes the
            first column of the result, as in `pair_details`.

    Returns:
        A table with a row for each meeting, and the columns src, dst, start, end, duration and least_gap. src
            is the lower id, and the duration is end - start. It is sorted by end, group, src and dst.

    Raises:
        Error: For input that `pairs` refuses, for a missing id or time, or if an id appears twice at one time
            in one group.
    """
    if is_spread(xy, radius, by, ids, time):
        found = _cluster_contacts.find(xy, radius, by, ids, time, tolerance, min_duration, options)
        return meeting_table(found, by)
    search = one_set(xy, radius, by, options, may_be_columns=True)
    count = len(search.first.places)
    times = times_of(time, count)
    longest_break = span_in_ticks("tolerance", tolerance, times.dtype)
    shortest = span_in_ticks("min_duration", min_duration, times.dtype)
    found, returns = find_meetings(search, column("ids", ids, count), times, longest_break, shortest)
    warn_of_unshared_times([returns], longest_break)
    return meeting_table(found, by)
