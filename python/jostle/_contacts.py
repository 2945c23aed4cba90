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
    """A row for each unbroken meeting of two ids: a table of src, dst, start, end, duration and least_gap.

    A meeting is a run of the table's successive times at which the two are a pair, as `pairs` finds them.
    src is the lower id, and the duration is end - start. The table is in order of end, group, src and dst.

    Args:
        xy: Where each row is, as in `pairs`. Rows may come in any order. A Dask DataFrame is searched on its
            cluster, if the other arrays are its columns.
        radius: As in `pairs`, and so are `within`, `wrap`, `lon_lat`, `index` and `threads`.
        ids: Whose position each row is.
        time: When: numbers, dates or durations. Dates with a time zone come back in UTC.
        tolerance: Two who have parted go on with their meeting if they are together again at most this long
            after they last were. With dates it is a timedelta, or seconds.
        min_duration: Shorter meetings are dropped.
        by: A value for each row, such as a floor or a trial. Only rows with the same value meet. It becomes
            the first column, as in `pair_details`.

    Only rows of the very same time meet, so ids that seldom share their times give a `UserWarning`.

    Raises:
        Error: As `pairs` does, for a missing id or time, or if an id is there twice at one time in one group.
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
