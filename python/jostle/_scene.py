"""Entities and their world, run in fixed steps."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NoReturn, TypeVar

from . import _convert as convert
from . import _core
from ._definitions import BODY_KEYWORDS, BodyDef, WorldConfig, amended, body_def
from ._entity import Entity
from ._locking import locked
from ._public import public, takes
from ._results import StepStats
from ._values import Error
from ._world import World
from .typing import BodyLike

Result = TypeVar("Result")
Dispatch = Callable[[int, Any], object]


class _Destroyed:
    """Takes the place of a scene or a world that the library has destroyed."""

    def __getattr__(self, name: str) -> NoReturn:
        raise Error("this scene has been removed from its SceneManager")


def scene_settings(
    world: WorldConfig | None,
    fields: dict[str, Any],
    time_step: float,
    max_steps_per_update: int,
    snapshot: Any,
) -> tuple[WorldConfig, float, int, bytes | None]:
    if snapshot is not None and (held := fields.keys() - {"index", "threads"}):
        raise Error(f"{min(held)} cannot be given beside snapshot, which has its own")
    return (
        amended(WorldConfig, "world", world, fields),
        convert.number("time_step", time_step),
        convert.integer("max_steps_per_update", max_steps_per_update),
        None if snapshot is None else convert.snapshot(snapshot),
    )


@public
class Scene:
    """Entities and their world, run in steps of `time_step`, at most `max_steps_per_update` at a time.

    The other keywords are the fields of `WorldConfig`. With `snapshot`, the world is restored from that, and
    `adopt` makes entities of its bodies; of the world's settings only the index and the threads then count.
    Raises `Error` for a bad setting or a damaged snapshot.
    """

    @takes(WorldConfig)
    def __init__(
        self,
        world: WorldConfig | None = None,
        *,
        time_step: float = 1 / 60,
        max_steps_per_update: int = 8,
        snapshot: bytes | None = None,
        **fields: Any,
    ) -> None:
        self._start(
            _core.Scene(*scene_settings(world, fields, time_step, max_steps_per_update, snapshot)), None
        )

    def _start(self, native: _core.Scene, lock: AbstractContextManager[Any] | None) -> None:
        self._native = native
        self._world = World._of_scene(native, lock)
        self._entities: dict[int, Entity] = {}
        self._hooks: dict[int, Callable[[Any], object]] = {}
        self._keys = itertools.count()
        self._runs = 0  # The calls of `_run` that have not returned.
        self._is_removed = False

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Scene cannot be pickled or copied; save world.snapshot() for Scene(snapshot=...)")

    @property
    def world(self) -> World:
        """For rules, terrain, queries and bulk calls. Stepping or restoring it raises `Error`."""
        return self._world

    @property
    def lock(self) -> AbstractContextManager[Any]:
        """The lock of the world, which a step holds while its hooks run."""
        return self._world.lock

    @takes(*BODY_KEYWORDS)
    @locked
    def add(self, name: str, definition: BodyDef | None = None, *, data: Any = None, **fields: Any) -> Entity:
        """Adds a body, and makes it an entity with that `data`. It takes and raises what `World.add` does."""
        convert.text("name", name)
        return self._enlist(self._native.add(name, body_def(definition, fields)), name, data)

    @locked
    def adopt(self, name: str, id: BodyLike, /, *, data: Any = None) -> Entity:
        """Makes an entity of a body that is in the world. Contacts that have begun go on, with no new begin.

        Raises `Error` if `id` is stale, is terrain, or has an entity.
        """
        return self._enlist(self._native.adopt(convert.text("name", name), convert.body(id)), name, data)

    def _enlist(self, id: int, name: str, data: Any) -> Entity:
        entity = self._entities[id] = Entity(self, id, name, data)
        return entity

    @locked
    def find(self, key: str | BodyLike, /) -> Entity | None:
        """The entity with that id, or the first of `entities()` with that name. None once it is removed."""
        native = self._native
        id = native.find_name(key) if isinstance(key, str) else native.find_id(convert.body(key))
        return None if id is None else self._entities[id]

    @locked
    def entities(self) -> list[Entity]:
        """Those not removed, in order of id."""
        return [self._entities[id] for id in self._native.entities()]

    @locked
    def __len__(self) -> int:
        """The number of `entities()`."""
        return self._native.size()

    def __bool__(self) -> bool:
        """An empty scene is true too."""
        return True

    @locked
    def update(self, elapsed: float) -> float:
        """Runs the steps that `elapsed` more time makes due, and returns `interpolation`.

        It raises as `step` does, and `Error` for a time that is negative or not finite.
        """
        return self._run(partial(self._native.update, convert.number("elapsed", elapsed)))

    @locked
    def step(self) -> None:
        """Runs `on_update`, the world's step, then the collision hooks. Raises `Error` in one of those.

        If hooks raise, the step is completed all the same, and the first exception is then raised. Ctrl-C
        and `sys.exit` go before any other.
        """
        self._run(self._native.step)

    @property
    @locked
    def interpolation(self) -> float:
        """How far time has gone past the last step, as a fraction of a step."""
        return self._native.interpolation()

    @property
    @locked
    def time_step(self) -> float:
        """The duration of each step."""
        return self._native.time_step()

    @property
    @locked
    def steps(self) -> int:
        """How many times this scene has stepped its world."""
        return self._native.steps()

    @property
    @locked
    def dropped_time(self) -> float:
        """The time that `update` has let go of because of `max_steps_per_update`."""
        return self._native.dropped_time()

    @property
    def stats(self) -> StepStats:
        """The work of the last step."""
        return self._world.stats

    def _run(self, work: Callable[[Dispatch], Result]) -> Result:
        # The library drops all but the first exception, perhaps while the GIL is released. Keeping them until
        # it returns means that no finalizer runs in the middle of a step.
        raised: list[BaseException] = []

        def dispatch(key: int, argument: object) -> None:
            try:
                self._hooks[key](argument)
            except BaseException as error:
                raised.append(error)
                raise

        native = self._native
        self._runs += 1
        try:
            return work(dispatch)
        except Exception:
            for error in raised:
                if not isinstance(error, Exception):  # Ctrl-C or sys.exit, which must not be lost.
                    raise error  # noqa: B904
            raise
        finally:
            self._runs -= 1
            if self._is_removed:
                self._retire()
            raised.clear()
            for id in native.take_departed():
                self._forget(id)

    def _retire(self) -> None:
        """For a scene that its manager has removed, and so destroys when it is no longer running."""
        self._is_removed = True
        if self._runs == 0:
            destroyed: Any = _Destroyed()
            self._native = self._world._native = destroyed
            for id in list(self._entities):
                self._forget(id)

    def _forget(self, id: int) -> None:
        if (entity := self._entities.pop(id, None)) is not None:
            while entity._behaviors:
                self._detach(id, entity._behaviors.pop()[1])

    def _attach(self, id: int, name: str, hook: Callable[[Any], object]) -> int:
        key = next(self._keys)
        self._native.attach(id, name, key)
        self._hooks[key] = hook
        return key

    def _detach(self, id: int, keys: list[int]) -> None:
        for key in keys:
            if not isinstance(self._native, _Destroyed):
                self._native.detach(id, key)
            del self._hooks[key]
