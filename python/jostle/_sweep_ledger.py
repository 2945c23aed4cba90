"""The finished runs of a sweep, in an SQLite file, so that each is whole or absent after a crash."""

import dataclasses
import functools
import json
import os
import pickle
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np

from . import _convert as convert
from ._values import Error
from .typing import PathLike

# "JOST", in the header of the file. It keeps a sweep from writing into some other database.
_APPLICATION_ID = 0x4A4F5354
_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {_APPLICATION_ID};
CREATE TABLE IF NOT EXISTS sweep (function TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS runs (arguments TEXT PRIMARY KEY, result BLOB NOT NULL);
COMMIT;
"""


def _plain(value: Any) -> Any:
    """A value as JSON holds it, and the same in every process. Equal numbers are one, whatever their type."""
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Enum):
        return _plain(value.value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, list | tuple | range):
        return [_plain(one) for one in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(one) for key, one in value.items()}
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {type(value).__name__: _plain(fields)}
    requirement = "be made of numbers, text, paths, lists, dicts, arrays and dataclasses for a sweep with out"
    raise TypeError(convert.complaint("a parameter", value, f"{requirement}; pass a name for it instead"))


def key_of(arguments: Mapping[str, Any]) -> str:
    return json.dumps(_plain(arguments), sort_keys=True)


def _name_of(function: Callable[..., Any]) -> str:
    if isinstance(function, functools.partial):
        bound = key_of({"args": function.args, "keywords": function.keywords})
        return f"{_name_of(function.func)} with {bound}"
    return str(getattr(function, "__name__", type(function).__name__))


class Ledger:
    """Its methods raise `Error` if the file cannot be read or written."""

    def __init__(self, path: PathLike, function: Callable[..., Any]) -> None:
        self._path = Path(os.fsdecode(convert.path("out", path))).absolute()
        name = _name_of(function)
        with self._opened() as file:
            (owner,) = file.execute("PRAGMA application_id").fetchone()
            if owner != _APPLICATION_ID:
                if file.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise Error(f"{self._path}: is a database of something else; choose another out")
                file.executescript(_SCHEMA)
            file.execute("INSERT INTO sweep SELECT ? WHERE NOT EXISTS (SELECT 1 FROM sweep)", [name])
            (stored,) = file.execute("SELECT function FROM sweep").fetchone()
        if stored != name:
            raise Error(
                f"{self._path}: holds a sweep of {stored}, not {name}; choose another out, or delete it"
            )

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """For one transaction. A connection must not be open when a worker is forked."""
        try:
            file = sqlite3.connect(self._path)
            try:
                with file:
                    yield file
            finally:
                file.close()
        except sqlite3.Error as error:
            raise Error(f"{self._path}: cannot keep the runs of a sweep: {error}") from None

    def results(self, keys: list[str]) -> dict[str, Any]:
        """Those of `keys` that are finished."""
        wanted = set(keys)
        with self._opened() as file:
            rows = file.execute("SELECT arguments, result FROM runs")
            return {key: pickle.loads(result) for key, result in rows if key in wanted}

    def add(self, key: str, pickled_result: bytes) -> None:
        with self._opened() as file:
            file.execute("INSERT OR REPLACE INTO runs VALUES (?, ?)", [key, pickled_result])
