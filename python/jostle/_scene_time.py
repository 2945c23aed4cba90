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
        """Runs the steps that `elapsed` more time makes due, and returns `interpolation`.

        It raises as `step` does, and `Error` for a time that is negative or not finite.
        """
        return self._state.run(partial(self._state.native.update, convert.number("elapsed", elapsed)))

    @locked
    def step(self) -> None:
        """Runs `on_update`, the navigator, the world's step, then the collision hooks.

        Raises `Error` in a hook. If hooks raise, the step is completed all the same, and the first exception
        is then raised. Ctrl-C and `sys.exit` go before any other.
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
        """The time that `update` has let go of because of `max_steps_per_update`."""
        return self._state.native.dropped_time()

    @property
    def stats(self) -> StepStats:
        """The work of the last step."""
        return self._state.world.stats
