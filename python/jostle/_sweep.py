"""Runs a function over a grid of parameters and seeds."""

import copy
import itertools
import pickle
import queue
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import CancelledError, Executor, Future
from dataclasses import field
from typing import Any

import numpy as np

from . import _convert as convert
from ._public import public, record
from ._sweep_summary import estimates, is_same
from ._values import Error
from ._workers import UNFINISHED, Finish, Outcome, attempt, core_count, failure, run_locally
from .typing import PathLike


@record
class SweepRun:
    """One call of a sweep's function. If it failed, `error` says why and `result` is None."""

    parameters: dict[str, Any]
    seed: int
    result: Any
    error: str | None
    traceback: str | None = field(compare=False, repr=False)


def _columns(run: SweepRun, taken: set[str]) -> dict[str, Any]:
    results = run.result if isinstance(run.result, Mapping) else {"result": run.result}
    return {f"result_{key}" if key in taken else key: value for key, value in results.items()}


@record
class Sweep:
    """The runs of a sweep, in the order of the grid and then of the seeds."""

    runs: list[SweepRun]

    def failures(self) -> list[SweepRun]:
        """The runs that have an error."""
        return [run for run in self.runs if run.error is not None]

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each run, for `pandas.DataFrame`. It has the parameters, seed, the results and error.

        If the function returns a dict, each key becomes a column. A key whose name is already taken gets the
        prefix "result_". Any other result becomes the column "result".
        """
        taken = {"seed", "error"}.union(*(run.parameters for run in self.runs))
        rows = []
        for run in self.runs:
            row = {**run.parameters, "seed": run.seed}
            if run.error is None:
                row |= _columns(run, taken)
            rows.append(row | {"error": run.error})
        return rows

    def summary(self) -> list[dict[str, Any]]:
        """A dict for each point of the grid, for `pandas.DataFrame`, like the summary.csv of `jostle sweep`.

        Each has the parameters, and `runs`, the number of runs that did not fail. For a numeric result such
        as "survivors", the mean is in "survivors", and its 95% interval is in "survivors_low" and
        "survivors_high". For a result that is True or False, those columns describe the share that is true.

        None and NaN are left out, and results of other types give no columns. A figure that is not known is
        NaN, such as the interval of a single run's mean.

        The interval is Student's for a mean, and Wilson's for a share. The interval of a mean does not go
        below 0 unless some value is negative.
        """
        taken = {"seed", "error", "runs"}.union(*(run.parameters for run in self.runs))
        points: list[dict[str, Any]] = []
        groups: list[list[dict[str, Any]]] = []
        for run in self.runs:
            if not points or not is_same(run.parameters, points[-1]):
                points.append(run.parameters)
                groups.append([])
            if run.error is None:
                groups[-1].append(_columns(run, taken))
        count = "finished_runs" if any("runs" in point for point in points) else "runs"
        rows = zip(points, groups, estimates(groups), strict=True)
        return [{**point, count: len(results), **figures} for point, results, figures in rows]


@public
class SweepInterrupted(KeyboardInterrupt):
    """Raised by Ctrl-C during a sweep.

    Its `sweep` has every run. Those that had not finished have the error "interrupted".
    """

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
    executor: Executor, function: Callable[..., Any], calls: list[dict[str, Any]], finish: Finish
) -> None:
    pending: dict[Future[Outcome], int] = {}
    # Unlike `as_completed`, this also hears of a future that is cancelled when its executor shuts down.
    ended: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()
    try:
        for call, arguments in enumerate(calls):
            future = _submit(executor, function, arguments)
            pending[future] = call
            future.add_done_callback(ended.put)
        while pending:
            future = ended.get()
            finish(pending[future], _outcome(future))
            del pending[future]
    finally:
        # After Ctrl-C, which a pool's processes get too, more runs may have finished.
        for future in pending:
            future.cancel()
        for future, call in pending.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                finish(call, future.result())


class _Outcomes:
    """What became of each call. Given `out`, it starts from the runs in that file, and adds to them."""

    def __init__(
        self, function: Callable[..., Any], calls: list[dict[str, Any]], out: PathLike | None
    ) -> None:
        self.all = [UNFINISHED] * len(calls)
        self._ledger = None
        if out is not None:
            from ._sweep_ledger import Ledger, key_of  # Some builds of Python lack SQLite.

            self._keys = [key_of(arguments) for arguments in calls]
            self._ledger = Ledger(out, function)
            kept = self._ledger.results(self._keys)
            self.all = [Outcome(kept[key]) if key in kept else UNFINISHED for key in self._keys]

    def finish(self, call: int, outcome: Outcome) -> None:
        self.all[call] = outcome
        if self._ledger is None or outcome.error is not None:
            return
        try:
            pickled = pickle.dumps(outcome.result)
        except Exception as error:
            self.all[call] = failure(error)
        else:
            self._ledger.add(self._keys[call], pickled)


@public
def sweep(
    function: Callable[..., Any],
    grid: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]],
    seeds: int | Iterable[int],
    executor: Executor | None = None,
    *,
    processes: int = 0,
    out: PathLike | None = None,
) -> Sweep:
    """Calls `function(**parameters, seed=seed)` for every point of `grid` and every seed.

    If a run raises or its local process dies, the failure is recorded, you get a warning, and the other runs
    continue. If the function's result depends only on its arguments, every executor gives the same sweep.

    Args:
        function: With local processes it may be any function, even a lambda or one from a notebook. Some
            executors need one that is defined at the top of a module.
        grid: A dict of lists, for all their combinations, or a list of dicts.
        seeds: The seeds, or a number n for 1 to n.
        executor: Any `concurrent.futures` executor, such as Dask's `client.get_executor()`. It is left
            running. Without one, the runs go to local processes.
        processes: The number of local processes. 0 means one for each core.
        out: A file that stores each result as its run ends. Repeat the call to resume a sweep that was
            stopped or killed, or to add seeds or values. Finished runs are skipped, and failed ones are tried
            again. The file records the function's name but not its code, so delete it when you change the
            code. It holds pickles, so use only a file that you trust.

    Raises:
        SweepInterrupted: On Ctrl-C. It is a `KeyboardInterrupt` that holds the runs that had finished.
        Error: If a parameter is named "seed" or "error", if a seed is negative, or if `out` cannot be
            written or holds something other than this sweep.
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
    outcomes = _Outcomes(function, calls, out)
    # Seed by seed, so that a sweep that is stopped has covered every point alike.
    unfinished = [call for call, outcome in enumerate(outcomes.all) if outcome is UNFINISHED]
    unfinished.sort(key=lambda call: call % len(whole_seeds))
    to_run = [calls[call] for call in unfinished]

    def finish(row: int, outcome: Outcome) -> None:
        outcomes.finish(unfinished[row], outcome)

    def so_far() -> Sweep:
        ended = zip(plan, outcomes.all, strict=True)
        return Sweep([SweepRun(dict(point), seed, *outcome) for (point, seed), outcome in ended])

    try:
        if executor is None:
            run_locally(function, to_run, finish, convert.natural("processes", processes) or core_count())
        else:
            _run_on(executor, function, to_run, finish)
    except KeyboardInterrupt:
        raise SweepInterrupted(so_far()) from None

    done = so_far()
    if failures := done.failures():
        first = failures[0]
        summary = f"{len(failures)} of {len(plan)} runs failed; the first, {first.parameters}"
        warnings.warn(f"{summary} with seed {first.seed}: {first.error}", RuntimeWarning, stacklevel=3)
    return done
