"""Labels, tags and ids keep their values, whatever type NumPy has given them."""

import datetime

import numpy as np
import pandas as pd
import pytest

import jostle

XY = np.zeros((3, 2))
needs_string_dtype = pytest.mark.skipif(not hasattr(np.dtypes, "StringDType"), reason="NumPy 2 added it")


def matches(by, other_by):
    """All the points coincide, so the pairs are the rows whose groups are equal."""
    xy, other_xy = np.zeros((len(by), 2)), np.zeros((len(other_by), 2))
    return jostle.pairs_between(xy, other_xy, within=1, by=by, other_by=other_by).tolist()


@needs_string_dtype
def test_strings_of_any_length_are_labels():
    by, ids = np.array(["día 2", "día 1", "día 2"], "T"), np.array(["ann\0", "bo", "c" * 99], "T")
    (row,) = jostle.pair_details(XY, 1, by=by, ids=ids)
    assert row[["by", "src", "dst"]].tolist() == ("día 2", "ann\0", "c" * 99)
    (row,) = jostle.pair_details_between(XY, XY, 1, 1, by=by, other_by=["", "", "día 1"], other_ids=ids)
    assert row[["by", "src", "dst"]].tolist() == ("día 1", 1, "c" * 99)


@needs_string_dtype
@pytest.mark.parametrize("missing", [None, np.nan, pd.NA], ids=repr)
def test_a_missing_string_is_no_group(missing):
    by = np.array(["a", missing, "a"], np.dtypes.StringDType(na_object=missing))
    with pytest.raises(jostle.Error, match="missing"):
        jostle.pairs(XY, 1, by=by)


def forms_of(values, dtypes):
    return [np.array(values, dtypes[0]).astype(dtype) for dtype in dtypes]


def test_equal_times_match_in_every_unit_and_type():
    years = ["2020", "1969", "2024"]
    forms = forms_of(
        years, [f"datetime64[{unit}]" for unit in ("Y", "M", "D", "6h", "m", "s", "ms", "us", "ns")]
    )
    forms += [[kind(int(year), 1, 1) for year in years] for kind in (datetime.date, datetime.datetime)]
    forms += [[pd.Timestamp(year) for year in years], pd.Series(forms[5])]
    for by in forms:
        for other_by in forms:
            assert matches(by, other_by[::-1]) == [[1, 1], [0, 2], [2, 0]]


def test_equal_durations_match_in_every_unit_and_type():
    forms = forms_of([-1, 2], [f"timedelta64[{unit}]" for unit in ("W", "D", "s", "25ms", "ns")])
    forms += [[kind(weeks=-1), kind(weeks=2)] for kind in (datetime.timedelta, pd.Timedelta)]
    for by in forms:
        for other_by in forms:
            assert matches(by, other_by) == [[0, 0], [1, 1]]
    assert matches(*forms_of([1, 2], ["timedelta64[Y]", "timedelta64[M]"])) == [[0, 0], [1, 1]]
    assert matches(*forms_of([1, 2], ["timedelta64[ps]", "timedelta64[as]"])) == [[0, 0], [1, 1]]


def test_different_times_never_match():
    far = np.array(["3000-01-01"], "datetime64[s]")
    wrapped = np.array([(int(far.astype(np.int64)[0]) * 10**9) % 2**64], np.uint64).view("datetime64[ns]")
    assert matches(far, wrapped) == []
    assert matches(np.array([5], "datetime64[s]"), np.array([5], "datetime64[ms]")) == []
    assert matches(np.array([5], "datetime64[s]"), np.array([5], "timedelta64[s]")) == []
    assert matches([pd.Timestamp(1, unit="ns")], np.array([0, 1], "datetime64[ns]")) == [[0, 1]]


def test_times_with_zones_match_by_their_instant():
    noon = pd.Series([pd.Timestamp("2020-01-01 12:00", tz="UTC")])
    assert matches(noon, noon.dt.tz_convert(datetime.timezone(datetime.timedelta(hours=9)))) == [[0, 0]]


def test_large_integer_labels_stay_exact():
    labels = [2**63 + 1, 2**63 + 2, -1]
    assert len(jostle.pairs(XY, 1, by=labels)) == 0
    assert sorted(jostle.pair_details(XY, 1, ids=labels)["src"]) == [labels[0], labels[0], labels[1]]
    assert matches(np.array([2**62, 2**62 + 1], np.uint64), np.array([2**62 + 1], np.int64)) == [[1, 0]]


@pytest.mark.parametrize(
    "form",
    [list, lambda values: np.array(values, np.uint64), lambda values: pd.Series(values, dtype="UInt64")],
    ids=["list", "NumPy", "pandas"],
)
@pytest.mark.parametrize("large", [2**63, 2**64 - 1])
def test_an_unsigned_integer_never_wraps(form, large):
    world, values = jostle.World(), form([1, large, 2])
    for name in "tag", "layer", "push_priority":
        with pytest.raises(jostle.Error, match=rf"{name}\[1\] is {large}, but must be at most"):
            world.add_many(XY, **{name: values})
    with pytest.raises(jostle.Error, match=rf"ids\[1\] is {large}, but must be at most"):
        world.remove_many(values)
    assert len(world) == 0
    assert world.tags(world.add_many(XY, tag=form([0, 2**63 - 1, 5]))).tolist() == [0, 2**63 - 1, 5]


def test_signed_and_unsigned_integers_may_share_a_list():
    world = jostle.World()
    first, _, last = world.add_many(XY, tag=[np.uint64(2**62 + 1), -1, 3])
    assert world.tags([np.uint64(first), last]).tolist() == [2**62 + 1, 3]
