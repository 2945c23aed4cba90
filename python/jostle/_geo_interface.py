"""Turns what other libraries give for shapes into the text of a GeoJSON file."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np


def is_geo(source: Any) -> bool:
    """Whether it has `__geo_interface__`, is such a dict itself, or is a list of either."""
    if isinstance(source, list | tuple):
        return all(map(is_geo, source))
    # Asking the class first spares a large table the making of all its features.
    return (
        isinstance(source, Mapping)
        or hasattr(type(source), "__geo_interface__")
        or hasattr(source, "__geo_interface__")
    )


def _plain(value: Any) -> Any:
    """What JSON can hold, for a value that it cannot. Dates and the like are only ever properties."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    return None if type(value).__name__ in ("NAType", "NaTType") else str(value)


def geojson_text(source: Any) -> bytes:
    """GeoPandas leaves its coordinate system out of the interface, so that is taken from `source.crs`."""
    document = getattr(source, "__geo_interface__", source)
    crs = getattr(source, "crs", None)
    if crs and isinstance(document, Mapping) and "crs" not in document:
        code = crs.to_epsg() if hasattr(crs, "to_epsg") else None
        document = {**document, "crs": f"EPSG:{code}" if code else str(crs)}
    try:
        text = json.dumps(document, default=_plain, skipkeys=True, allow_nan=False)
    except ValueError:
        # A table's missing values are NaN, which JSON spells null.
        text = json.dumps(document, default=_plain, skipkeys=True)
        text = json.dumps(json.loads(text, parse_constant=lambda _: None))
    return text.encode()
