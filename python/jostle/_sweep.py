"""Runs a function over a grid of parameters and seeds."""

import copy
import itertools
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import field
from typing import Any

import numpy as np

from . import _convert as convert
from ._public import public, record
from ._values import Error
from ._workers import UNFINISHED, Outcome, attempt, core_count, failure, run_locally


@record
class SweepRun:
    """One call of a sweep's function. If it failed, `error` says why and `result` is None."""

    parameters: dict[str, Any]
    seed: int
    result: Any
    error: str | None
    traceback: str | None = field(compare=False, repr=False)


@record
class Sweep:
    """The runs of a sweep, in the order of the grid and then of the seeds."""

    runs: list[SweepRun]

    def failures(self) -> list[SweepRun]:
        """The runs that have an error."""
        return [run for run in self.runs if run.error is not None]

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each run, for `pandas.DataFrame`: the parameters, seed, the results and error.

        A result that is a dict gives a column for each key, led by "result_" if that name is taken. Any other
        is the column "result".
        """
        taken = {"seed", "error"}.union(*(run.parameters for run in self.runs))
        rows = []
        for run in self.runs:
            row = {**run.parameters, "seed": run.seed}
            if run.error is None:
                results = run.result if isinstance(run.result, Mapping) else {"result": run.result}
                row |= {f"result_{key}" if key in taken else key: value for key, value in results.items()}
            rows.append(row | {"error": run.error})
        return rows


@public
class SweepInterrupted(KeyboardInterrupt):
    """Ctrl-C in a sweep. `sweep` has every run; those that had not finished have the error "interrupted"."""

    def __init__(self, sweep: Sweep, /) -> None:
        super().__init__(sweep)
        self.sweep = sweep

    def __str__(self) -> str:
        runs = self.sweep.runs
        finished = sum(run.error != UNFINISHED.error for run in runs)
        return (
            f"{finished} of {len(runs)} runs had finished. They are in this exception's `sweep`, which is "
            "sys.last_value.sweep at a prompt or in a notebook"
        )


def _points(grid: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    if isinstance(grid, Mapping):
        for name, values in grid.items():
            if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
                raise TypeError(convert.complaint(f"grid[{name!r}]", values, "be a list of values"))
        points = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    else:
        listed = list(grid) if isinstance(grid, Iterable) else [grid]
        if not all(isinstance(point, Mapping) for point in listed):
            raise TypeError(convert.complaint("grid", grid, "be a dict of lists, or a list of dicts"))
        points = [dict(point) for point in listed]
    for name in ("seed", "error"):
        if any(name in point for point in points):
            raise Error(f"the grid has a parameter {name!r}, but that name is the sweep's own")
    return points


def _submit(executor: Executor, function: Callable[..., Any], arguments: dict[str, Any]) -> "Future[Outcome]":
    future: Future[Outcome]
    try:
        # Threads get a copy, as processes do, so that no run sees what another has done to its arguments.
        future = executor.submit(attempt, function, copy.deepcopy(arguments))
    except Exception as error:
        future = Future()
        future.set_exception(error)
    return future


def _outcome(future: "Future[Outcome]") -> Outcome:
    try:
        return future.result()
    except (Exception, CancelledError) as error:
        return failure(error)


def _run_on(
    executor: Executor, function: Callable[..., Any], calls: list[dict[str, Any]], outcomes: list[Outcome]
) -> None:
    futures: list[Future[Outcome]] = []
    try:
        futures.extend(_submit(executor, function, arguments) for arguments in calls)
        for call, future in enumerate(futures):
            outcomes[call] = _outcome(future)
    finally:
        # After Ctrl-C, which a pool's processes get too, runs may have finished out of turn.
        for future in futures:
            future.cancel()
        for call, future in enumerate(futures):
            if future.done() and not future.cancelled() and future.exception() is None:
                outcomes[call] = future.result()


@public
def sweep(
    function: Callable[..., Any],
    grid: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]],
    seeds: int | Iterable[int],
    executor: Executor | None = None,
    *,
    processes: int = 0,
) -> Sweep:
    """Calls `function(**parameters, seed=seed)` for every point of `grid` and every seed.

    A run that raises, or whose local process dies, is recorded and warned of, and the others go on. If the
    function's result depends only on its arguments, the sweep does not depend on the executor.

    Args:
        function: The local processes take any, also a lambda or one from a notebook. Some executors take
            only one that is defined at the top of a module.
        grid: A dict of lists, for all their combinations, or a list of dicts.
        seeds: The seeds, or a number n for 1 to n.
        executor: Any `concurrent.futures` executor, such as Dask's `client.get_executor()`. It is left
            running. Without one, the runs go to local processes.
        processes: How many of those; 0 means one for each core.

    Raises:
        SweepInterrupted: On Ctrl-C. It is a `KeyboardInterrupt` that holds the runs that had finished.
        Error: If a parameter is named "seed" or "error", or a seed is negative.
    """
    convert.function("function", function)
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise TypeError(
            convert.complaint("executor", executor, "be an instance of a concurrent.futures executor")
        )
    if isinstance(seeds, int | np.integer) or not isinstance(seeds, Iterable):
        seeds = range(1, convert.natural("seeds", seeds) + 1)
    whole_seeds = [convert.integer("a seed", seed, 0, 2**128 - 1) for seed in seeds]
    plan = list(itertools.product(_points(grid), whole_seeds))
    calls = [{**parameters, "seed": seed} for parameters, seed in plan]
    outcomes = [UNFINISHED] * len(calls)

    def so_far() -> Sweep:
        ended = zip(plan, outcomes, strict=True)
        return Sweep([SweepRun(dict(point), seed, *outcome) for (point, seed), outcome in ended])

    try:
        if executor is None:
            run_locally(function, calls, outcomes, convert.natural("processes", processes) or core_count())
        else:
            _run_on(executor, function, calls, outcomes)
    except KeyboardInterrupt:
        raise SweepInterrupted(so_far()) from None

    done = so_far()
    if failures := done.failures():
        first = failures[0]
        summary = f"{len(failures)} of {len(plan)} runs failed; the first, {first.parameters}"
        warnings.warn(f"{summary} with seed {first.seed}: {first.error}", RuntimeWarning, stacklevel=3)
    return done
