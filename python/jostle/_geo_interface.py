"""Turns what other libraries give for shapes into the text of a GeoJSON file."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np


def _is_list(source: Any) -> bool:
    """Shapely's functions return arrays of objects, and so does a GeoSeries' `values`."""
    is_array = getattr(getattr(source, "dtype", None), "kind", None) == "O" and source.ndim == 1
    return isinstance(source, list | tuple) or (is_array and not hasattr(type(source), "__geo_interface__"))


def is_geo(source: Any) -> bool:
    """Whether it has `__geo_interface__`, is such a dict itself, or is a list or an array of either."""
    if _is_list(source):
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


def _in_degrees(source: Any) -> Any:
    """GeoPandas knows the unit and the datum of every coordinate system, and the library only of a few."""
    crs = getattr(source, "crs", None)
    is_on_earth = getattr(crs, "is_projected", False) or getattr(crs, "is_geographic", False)
    return source.to_crs("EPSG:4326") if is_on_earth and hasattr(source, "to_crs") else source


def geojson_text(source: Any) -> bytes:
    """GeoPandas leaves its coordinate system out of the interface, so that is taken from `source.crs`."""
    source = _in_degrees(source)
    document = list(source) if _is_list(source) else getattr(source, "__geo_interface__", source)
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
