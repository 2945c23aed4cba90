"""Local processes for a sweep. Unlike those of a `ProcessPoolExecutor`, one may die and leave the rest."""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

Pack = Callable[[Any], Any]


class Outcome(NamedTuple):
    result: Any = None
    error: str | None = None
    traceback: str | None = None


UNFINISHED = Outcome(error="interrupted")
Finish = Callable[[int, Outcome], None]


def failure(error: BaseException) -> Outcome:
    """As text, since not every exception survives pickling."""
    return Outcome(None, f"{type(error).__name__}: {error}", "".join(traceback.format_exception(error)))


def attempt(function: Callable[..., Any], arguments: dict[str, Any]) -> Outcome:
    try:
        return Outcome(function(**arguments))
    except (Exception, SystemExit) as error:
        return failure(error)


def _start_method() -> str | None:
    """The one that the program has chosen, if any. None stands for Python's default.

    On Linux that default changed from fork to forkserver in Python 3.14. A fork needs no pickle of the
    function and does not run the main script again, so a sweep goes on forking there, on every version.
    """
    return multiprocessing.get_start_method(allow_none=True) or ("fork" if sys.platform == "linux" else None)


class _Pickled:
    """Becomes the value that it holds when it is unpickled."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self._data,)


def _by_value(value: Any) -> Any:
    """Packs a value for a process that was not forked, and so has no lambdas and nothing of a notebook."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return _Pickled(cloudpickle.dumps(value))
    except Exception:
        # A script's function may use a global that has no pickle, such as a lock. It still travels by name.
        return value


def _by_name(value: Any) -> Any:
    """A forked process knows every class that its parent did, so the usual pickles serve."""
    return value


def _serve(function: Callable[..., Any], pack: Pack, pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()  # Or the pipe would stay open after the parent's death.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C, and ends its workers.
    with suppress(EOFError, ConnectionError):
        while (arguments := pipe.recv()) is not None:
            outcome = attempt(function, arguments)
            try:
                pipe.send(pack(outcome))
            except Exception as error:  # The result cannot be pickled.
                pipe.send(failure(error))


class _Worker:
    def __init__(self, function: Callable[..., Any]) -> None:
        context: Any = multiprocessing.get_context(_start_method())
        self._pack = _by_name if context.get_start_method() == "fork" else _by_value
        self.pipe, childs_end = context.Pipe()
        arguments = self._pack(function), self._pack, childs_end, self.pipe
        self.process = context.Process(target=_serve, args=arguments)
        self.process.start()
        childs_end.close()

    def send(self, arguments: dict[str, Any]) -> None:
        self.pipe.send(self._pack(arguments))

    def receive(self) -> Outcome:
        try:
            outcome: Outcome = self.pipe.recv()
        except (EOFError, ConnectionError):
            self.process.join()
            return Outcome(error=f"the worker process died with exit code {self.process.exitcode}")
        except Exception as error:  # The result cannot be unpickled.
            return failure(error)
        return outcome

    def stop(self) -> None:
        """Lets an idle worker flush what it has printed."""
        with suppress(OSError):
            self.pipe.send(None)
        self.process.join(5)
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_locally(
    function: Callable[..., Any], calls: Sequence[dict[str, Any]], finish: Finish, processes: int
) -> None:
    """Gives each run to `finish` as it ends, so that an exception loses none."""
    waiting = deque(range(len(calls)))
    idle: list[_Worker] = []
    busy: dict[Any, tuple[_Worker, int]] = {}
    try:
        while waiting or busy:
            if waiting and len(busy) < processes:
                worker, call = idle.pop() if idle else _Worker(function), waiting.popleft()
                busy[worker.pipe] = worker, call
                try:
                    worker.send(calls[call])
                    continue
                except Exception as error:  # An argument cannot be pickled.
                    finish(call, failure(error))
            else:
                worker, call = busy[wait(list(busy))[0]]
                finish(call, worker.receive())
            del busy[worker.pipe]
            if worker.process.is_alive():
                idle.append(worker)
    finally:
        for worker, _ in busy.values():
            worker.kill()
        for worker in idle:
            worker.stop()
