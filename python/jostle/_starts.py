"""Turns a table of start positions into the text of a CSV file, which the library reads and checks."""

import csv
import io
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _convert as convert
from ._values import Error


def _columns(table: Any) -> dict[str, list[Any]]:
    if isinstance(table, Mapping) or hasattr(table, "columns"):
        names = getattr(table, "columns", table)
    else:
        names = getattr(getattr(table, "dtype", None), "names", None)
    if names is None:
        x, y = convert.points("starts", table).T.tolist()
        return {"x": x, "y": y}
    return {str(name): np.atleast_1d(table[name]).tolist() for name in names}


def starts_text(table: Any) -> bytes:
    """`table` is a DataFrame, a structured array, a dict of columns, or points of shape (n, 2)."""
    columns = _columns(table)
    if len({len(values) for values in columns.values()}) > 1:
        raise Error("the columns of starts differ in length")
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue().encode()
