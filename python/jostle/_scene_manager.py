"""Named scenes, of which one at a time is current."""

from functools import partial
from typing import Any

from . import _convert as convert
from . import _core
from ._definitions import WorldConfig
from ._locking import Lockable, locked
from ._navigation_values import NavigatorConfig
from ._public import public, takes
from ._scene import Scene, scene_settings
from ._values import Error


@public
class SceneManager(Lockable):
    """A set of named scenes. Only the current one runs, and the others wait unchanged.

    A hook may add, remove and switch scenes. The step under way is then completed, and no more are run until
    the next `update`. The manager and its scenes share one `lock`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._native = _core.SceneManager()
        self._scenes: dict[str, Scene] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a SceneManager cannot be pickled or copied")

    @takes(WorldConfig)
    @locked
    def add(
        self,
        name: str,
        world: WorldConfig | None = None,
        *,
        time_step: float = 1 / 60,
        max_steps_per_update: int = 8,
        navigation: NavigatorConfig | None = None,
        snapshot: bytes | None = None,
        **fields: Any,
    ) -> Scene:
        """Adds a `Scene` that is made from the other arguments. It becomes current if no scene is.

        Raises `Error` if the name is empty or taken, or for arguments that `Scene` refuses.
        """
        settings = scene_settings(world, fields, time_step, max_steps_per_update, navigation, snapshot)
        scene = Scene.__new__(Scene)
        native = self._native.add(convert.text("name", name), *settings)
        try:
            scene._start(native, self.lock)
            self._scenes[name] = scene
        except MemoryError:
            self._native.remove(name)
            raise
        return scene

    @locked
    def remove(self, name: str, /) -> bool:
        """Removes a scene. Returns False if there is no such scene.

        The scene is destroyed once its step is over, and from then on it and its world raise `Error`.
        Removing the current scene leaves none current. Calling this from the filter of a move in that scene
        raises `Error`.
        """
        if (scene := self.find(name)) is None:
            return False
        if scene.world._is_filtering:
            raise Error("a scene cannot be removed inside a move's filter")
        self._native.remove(name)
        self._scenes.pop(name)._state.retire()
        return True

    @locked
    def switch_to(self, name: str, /) -> None:
        """Makes that scene current. Raises `Error` if there is no such scene."""
        self._native.switch_to(convert.text("name", name))

    @locked
    def find(self, name: str, /) -> Scene | None:
        """The scene of that name, or None."""
        return self._scenes.get(convert.text("name", name))

    @property
    @locked
    def current(self) -> Scene | None:
        """The scene that `update` runs, or None."""
        return self._scenes.get(self._native.current_name())

    @property
    @locked
    def current_name(self) -> str | None:
        """The name of the current scene, or None."""
        return self._native.current_name() or None

    @locked
    def update(self, elapsed: float) -> float:
        """Updates the current scene, and returns the interpolation of the one that is current afterwards.

        Raises `Error` if none is current or if it is called from a hook, and as `Scene.update` does.
        """
        if (scene := self.current) is None:
            raise Error("SceneManager.update was called with no current scene")
        state = scene._state
        return state.run(partial(self._native.update, state.native, convert.number("elapsed", elapsed)))
