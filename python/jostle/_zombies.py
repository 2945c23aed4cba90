"""The zombie invasion."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Any

import numpy as np

from . import _convert as convert
from . import _core
from ._enums import Index
from ._geo_interface import geojson_text, is_geo
from ._public import public, record
from ._starts import starts_text
from ._tables import table_of
from ._terrain import TileGridDef
from .formats import Town
from .typing import PathLike, Table


@record
class Outbreak:
    """A run's results. The tables match the CSV files of `jostle zombies`, and `pandas.DataFrame` takes them.

    Attributes:
        counts: step, time, humans, zombies, destroyed and bitten, at the start and after each step.
        agents: id (from 1), x, y, radius and state of everyone, at the end.
        infections: time, human, zombie, x and y of each bite.
        city: The map. For a town, it is one empty tile that covers the bounds.
        scenario: Every setting, as the text of a TOML file that repeats the run.
        hash: A digest of the final state. The command prints it as `f"{hash:016x}"`.
        town: The map, if it is a town. `agents` and `infections` then have lon and lat too, where known.
        trajectories: id, frame, x, y and state, at each `trajectory_every` steps. None if there are none.
        outcome: What `jostle sweep` reports of a run: died_out, humans, zombies, zombies_if_won, duration,
            peak_zombies, peak_time and escaped. zombies_if_won is None unless the zombies won. You can return
            this dict from the function of a `sweep`.
    """

    counts: Table = field(compare=False)
    agents: Table = field(compare=False)
    infections: Table = field(compare=False)
    city: TileGridDef
    scenario: str
    hash: int
    town: Town | None = None
    trajectories: Table | None = field(default=None, compare=False)
    outcome: dict[str, Any] = field(default_factory=dict, compare=False)

    def __repr__(self) -> str:
        last = self.counts[-1]
        return f"<jostle.Outbreak: {last['humans']} humans and {last['zombies']} zombies at {last['time']} s>"


def _spelt(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, bytes]]:
    """Each setting's key, and its value as in TOML."""
    for name, value in settings.items():
        key = f"{prefix}{name}"
        if isinstance(value, Mapping):
            yield from _spelt(value, f"{key}.")
        elif isinstance(value, str | os.PathLike):
            yield key, b"'" + os.fsencode(value) + b"'"
        elif key == "solid_layers":
            yield key, json.dumps(list(value), ensure_ascii=False).encode()
        elif key == "exits":  # Only some may have a capacity, so they need not make an array.
            yield key, str([convert.array(key, one).tolist() for one in value]).encode()
        else:
            yield key, str(convert.array(key, value).tolist()).encode()


def _take_town(settings: dict[str, Any]) -> Town | bytes | None:
    """A map that is no file. Its name in the scenario keeps that from being run on another map."""
    given = settings.get("map")
    if not isinstance(given, Town) and not is_geo(given):
        return None
    settings["map"] = f"a {type(given).__name__} from Python"
    return given if isinstance(given, Town) else geojson_text(given)


def _take_starts(settings: dict[str, Any]) -> bytes | None:
    """A table of starts that is no file. Its name in the scenario keeps that from being run without it."""
    given = settings.get("starts", "")
    if isinstance(given, str | os.PathLike):
        return None
    settings["starts"] = "a table from Python"
    return starts_text(given)


def _table(columns: dict[str, Any]) -> Table:
    return table_of(
        {name: np.asarray(one, str if isinstance(one, list) else None) for name, one in columns.items()}
    )


def execution(threads: int, index: Index | str) -> tuple[int, Index]:
    return convert.integer("threads", threads), convert.choice("index", index, Index)


def start(
    scenario: PathLike | None, settings: dict[str, Any], threads: int, index: Index | str
) -> tuple[_core.Simulation, Town | None]:
    """Its warnings are blamed on the caller of its caller."""
    town, starts = _take_town(settings), _take_starts(settings)
    name = b"" if scenario is None else convert.path("scenario", scenario)
    return _core.start_outbreak(name, dict(_spelt(settings)), *execution(threads, index), town, starts)


def results_of(run: _core.Simulation, town: Town | None) -> Outbreak:
    counts, agents, infections, samples, city, text, outcome = run.results()
    trajectories = _table(samples) if len(samples["id"]) else None
    return Outbreak(
        _table(counts),
        _table(agents),
        _table(infections),
        city,
        text,
        run.hash(),
        town,
        trajectories,
        outcome,
    )


@public
def zombies(
    scenario: PathLike | None = None, *, threads: int = 0, index: Index | str = Index.GRID, **settings: Any
) -> Outbreak:
    """Runs an invasion until one side is gone, or for its `steps`. The same settings give the same bits.

    Args:
        scenario: "city", "siege", "field", or a TOML file. Without it the run starts from the defaults.
        threads: 0 means one for each core. Like `index`, it changes only the speed.
        index: "grid" or "quadtree".
        **settings: Changes to the scenario, by the keys of its file: `humans=500, kill_rate=1.5, seed=2`.
            Give one side's settings as a dict, `human={"sight": 3}`, or under keys such as "human.sight".
            `map` may also be a `Town`, or whatever `formats.read_geojson` takes. `starts` may also be a
            DataFrame, a structured array, a dict of columns, or points of shape (n, 2).

    A scenario file with no setting, or a map that has warnings, gives a `UserWarning`.

    Raises:
        Error: For a scenario or a map that cannot be read, an unknown setting, or a value out of range.
    """
    run, town = start(scenario, settings, threads, index)
    run.run(None)
    return results_of(run, town)
