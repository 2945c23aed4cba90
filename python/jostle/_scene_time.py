"""The part of `Scene` that runs its steps and keeps its time."""

from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from . import _convert as convert
from ._locking import locked
from ._results import StepStats
from ._scene_state import SceneState


class TimeMethods:
    _state: SceneState[Any]

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the world, which a step holds while its hooks run."""
        return self._state.world.lock

    @locked
    def update(self, elapsed: float) -> float:
        """Runs the fixed steps that are due, and returns `interpolation`.

        Call it once a frame, with the time since the last frame. It raises as `step` does, and raises `Error`
        if `elapsed` is negative or not finite.
        """
        return self._state.run(partial(self._state.native.update, convert.number("elapsed", elapsed)))

    @locked
    def step(self) -> None:
        """Runs one step: the `on_update` hooks, the navigator, the world's step, and the collision hooks.

        If hooks raise, the step is completed and the first exception is then raised, except that Ctrl-C and
        `sys.exit` take priority. Calling this from a hook raises `Error`.
        """
        self._state.run(self._state.native.step)

    @property
    @locked
    def interpolation(self) -> float:
        """How far time has gone past the last step, as a fraction of a step."""
        return self._state.native.interpolation()

    @property
    @locked
    def time_step(self) -> float:
        """The duration of each step."""
        return self._state.native.time_step()

    @property
    @locked
    def steps(self) -> int:
        """How many times this scene has stepped its world."""
        return self._state.native.steps()

    @property
    @locked
    def dropped_time(self) -> float:
        """The total time that `update` has skipped because of `max_steps_per_update`."""
        return self._state.native.dropped_time()

    @property
    def stats(self) -> StepStats:
        """How much work the last step did."""
        return self._state.world.stats
