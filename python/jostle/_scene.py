"""Entities and their world, run in fixed steps."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from . import _convert as convert
from . import _core
from ._definitions import BodyDef, WorldConfig, amended, body_def
from ._entity import Entity
from ._locking import locked
from ._results import StepStats
from ._values import BodyId, Error
from ._world import World


class Scene:
    """Entities and their world, run in steps of `step`, at most `max_steps` to an `update`.

    The other keywords are the fields of `WorldConfig`. Rules, terrain and queries are on `world`.
    """

    def __init__(
        self, config: WorldConfig | None = None, *, step: float = 1 / 60, max_steps: int = 8, **fields: Any
    ) -> None:
        timing = convert.number("step", step), convert.integer("max_steps", max_steps)
        self._native = _core.Scene(amended(WorldConfig, config, fields), *timing)
        self.world = World._of_scene(self._native)
        self._entities: dict[int, Entity] = {}
        self._hooks: dict[int, Callable[[Any], object]] = {}
        self._keys = itertools.count()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Scene cannot be pickled or copied, but its world can")

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the world, which a step holds while its hooks run."""
        return self.world.lock

    @locked
    def add(self, name: str, definition: BodyDef | None = None, **fields: Any) -> Entity:
        """Adds an entity. Names need not be unique. The other arguments are those of `World.add`."""
        if not isinstance(name, str):
            raise TypeError(convert.complaint("name", name, "be text"))
        id = self._native.add(name, body_def(definition, fields))
        entity = self._entities[id] = Entity(self, id, name)
        return entity

    @locked
    def find(self, key: str | BodyId) -> Entity | None:
        """The entity with that id, or the first of `entities()` with that name. None once it is removed."""
        if isinstance(key, str):
            named = (
                entity for entity in self._entities.values() if entity.name == key and not entity.removed
            )
            return min(named, key=lambda entity: entity.id, default=None)
        entity = self._entities.get(convert.natural("key", key))
        return None if entity is None or entity.removed else entity

    @locked
    def entities(self) -> list[Entity]:
        """Those not removed, in order of id."""
        return [self._entities[id] for id in sorted(self._entities) if not self._native.removed(id)]

    @locked
    def __len__(self) -> int:
        return self._native.size()

    def __bool__(self) -> bool:
        """An empty scene is true too."""
        return True

    @locked
    def update(self, elapsed: float) -> float:
        """Runs the steps that `elapsed` more time makes due, and returns `interpolation()`."""
        self._run(convert.number("elapsed", elapsed))
        return self._native.interpolation()

    @locked
    def step(self) -> None:
        """Runs `on_update`, the world's step, then the collision hooks.

        If hooks raise, the step is completed all the same, and the first exception is then raised. Ctrl-C
        and `sys.exit` go before any other.
        """
        self._run(None)

    @locked
    def interrupt(self) -> None:
        """Makes the running `update` return after this step, and forgets the steps that were still due."""
        self._native.interrupt()

    @locked
    def running(self) -> bool:
        """Whether `update` or `step` is running."""
        return self._native.running()

    @locked
    def interpolation(self) -> float:
        """How far time has gone past the last step, as a fraction of a step."""
        return self._native.interpolation()

    @locked
    def step_duration(self) -> float:
        """The duration of each step."""
        return self._native.step_duration()

    @locked
    def steps(self) -> int:
        """How many times the world has been stepped."""
        return self._native.steps()

    @locked
    def dropped_time(self) -> float:
        """The time that `update` has let go of because of `max_steps`."""
        return self._native.dropped_time()

    def stats(self) -> StepStats:
        """The work of the last step."""
        return self.world.stats()

    def _run(self, elapsed: float | None) -> None:
        # The library drops all but the first exception, perhaps while the GIL is released. Keeping them until
        # it returns means that no finalizer runs in the middle of a step.
        raised: list[BaseException] = []

        def dispatch(key: int, argument: object) -> None:
            try:
                self._hooks[key](argument)
            except BaseException as error:
                raised.append(error)
                raise

        try:
            self._native.run(elapsed, dispatch)
        except Exception:
            for error in raised:
                if not isinstance(error, Exception):  # Ctrl-C or sys.exit, which must not be lost.
                    raise error  # noqa: B904
            raise
        finally:
            raised.clear()
            for id in self._native.take_departed():
                entity = self._entities.pop(id)
                while entity._behaviors:
                    self._detach(id, entity._behaviors.pop()[1])

    def _attach(self, id: int, name: str, hook: Callable[[Any], object]) -> int:
        key = next(self._keys)
        self._native.attach(id, name, key)
        self._hooks[key] = hook
        return key

    def _detach(self, id: int, keys: list[int]) -> None:
        for key in keys:
            self._native.detach(id, key)
            del self._hooks[key]


class SceneManager:
    """Named scenes, of which one at a time is current. A hook may add, remove and switch them.

    Unlike its namesake in C++ it does not own them, so a removed scene stays usable.
    """

    def __init__(self) -> None:
        self._scenes: dict[str, Scene] = {}
        self._current_name = ""
        self._is_updating = False

    def add(self, name: str, config: WorldConfig | None = None, **fields: Any) -> Scene:
        """Makes a `Scene` from the arguments. It becomes current if none is."""
        if not name or name in self._scenes:
            raise Error(convert.complaint("name", name, "not be empty or that of another scene"))
        scene = self._scenes[name] = Scene(config, **fields)
        self._current_name = self._current_name or name
        return scene

    def remove(self, name: str) -> bool:
        """False if there is no such scene. Removing the current one leaves none current."""
        if name == self._current_name:
            self._leave_for("")
        return self._scenes.pop(name, None) is not None

    def switch_to(self, name: str) -> None:
        """The step under way is completed, and that scene starts with the next `update`."""
        if name not in self._scenes:
            raise Error(convert.complaint("name", name, "be that of a scene"))
        if name != self._current_name:
            self._leave_for(name)

    def find(self, name: str) -> Scene | None:
        """The scene of that name."""
        return self._scenes.get(name)

    def current(self) -> Scene | None:
        """The scene that `update` runs."""
        return self.find(self._current_name)

    def current_name(self) -> str:
        """Empty if no scene is current."""
        return self._current_name

    def update(self, elapsed: float) -> float:
        """Updates the current scene, and returns the interpolation of the one that is current afterwards."""
        if self._is_updating:
            raise Error("SceneManager.update was called from a hook")
        if (scene := self.current()) is None:
            raise Error("SceneManager.update was called with no current scene")
        self._is_updating = True
        try:
            scene.update(elapsed)
        finally:
            self._is_updating = False
        return 0.0 if (scene := self.current()) is None else scene.interpolation()

    def _leave_for(self, name: str) -> None:
        if (scene := self.current()) is not None:
            scene.interrupt()
        self._current_name = name
