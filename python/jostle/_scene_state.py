"""What a scene and its entities share: the library's scene, its world, and the hooks that it calls."""

import itertools
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from . import _core
from ._navigator import Navigator
from ._values import Error
from ._world import World

Member = TypeVar("Member")
Result = TypeVar("Result")
Hook = Callable[[Any], object]
Dispatch = Callable[[int, Any], object]


class _Destroyed:
    """Takes the place of a scene or a world that the library has destroyed."""

    def __getattr__(self, name: str) -> NoReturn:
        raise Error("this scene has been removed from its SceneManager")


class _Attachment(NamedTuple):
    behavior: object
    keys: list[int]


class SceneState(Generic[Member]):
    """The library knows an entity by its id and a hook by a key. This keeps the Python object for each.

    The caller holds the world's lock.
    """

    def __init__(self, native: _core.Scene, lock: AbstractContextManager[Any] | None) -> None:
        self.native = native
        self.world = World._of_scene(native, lock)
        self.entities: dict[int, Member] = {}
        self._navigator: Navigator | None = None
        self._attachments: dict[int, list[_Attachment]] = {}
        self._hooks: dict[int, Hook] = {}
        self._keys = itertools.count()
        self._runs = 0  # The calls of `run` that have not returned.
        self._is_removed = False

    def navigator(self) -> Navigator:
        """The same object at every call."""
        if self._navigator is None:
            self._navigator = Navigator._of_scene(self.native, self.world)
        return self._navigator

    def attach(self, id: int, behavior: object, hooks: Iterable[tuple[str, Hook]]) -> None:
        """Gives an entity a behaviour, whose hooks come with their names."""
        named = {next(self._keys): pair for pair in hooks}
        attachment = _Attachment(behavior, list(named))
        try:
            for key, (name, hook) in named.items():
                self._hooks[key] = hook
                self.native.attach(id, name, key)
            self._attachments.setdefault(id, []).append(attachment)
        except BaseException:
            self._drop_hooks(id, attachment)
            raise

    def behaviors(self, id: int) -> list[object]:
        """An entity's behaviours, in the order of their adding."""
        return [attachment.behavior for attachment in self._attachments.get(id, [])]

    def detach(self, id: int, behavior: object) -> bool:
        """False if the entity does not have that behaviour."""
        for place, candidate in enumerate(self.behaviors(id)):
            if candidate is behavior:
                self._drop_hooks(id, self._attachments[id].pop(place))
                return True
        return False

    def run(self, work: Callable[[Dispatch], Result]) -> Result:
        """Calls `work`, which steps the library's scene, with the function through which that calls hooks."""
        # The library drops all but the first exception, perhaps while the GIL is released. Keeping them until
        # it returns means that no finalizer runs in the middle of a step.
        raised: list[BaseException] = []

        def dispatch(key: int, argument: object) -> None:
            try:
                if key in self._hooks:
                    self._hooks[key](argument)
            except BaseException as error:
                raised.append(error)
                raise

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
                self.retire()
            else:
                for id in self.native.take_departed():
                    self._forget(id)
            raised.clear()

    def all_behaviors(self) -> list[object]:
        """The behaviours of every entity."""
        return [attachment.behavior for attached in self._attachments.values() for attachment in attached]

    def save(self) -> Callable[[], None]:
        """The call that brings back the present entities and hooks, once the library has been rolled back."""
        entities, hooks = dict(self.entities), dict(self._hooks)
        attachments = {id: tuple(attached) for id, attached in self._attachments.items()}

        def undo() -> None:
            self._attachments = {id: list(attached) for id, attached in attachments.items()}
            self.entities, self._hooks = dict(entities), dict(hooks)

        return undo

    def retire(self) -> None:
        """For a scene that its manager has removed, and so destroys when it is no longer running."""
        self._is_removed = True
        if self._runs == 0:
            destroyed: Any = _Destroyed()
            self.native = self.world._native = destroyed
            for id in list(self.entities):
                self._forget(id)

    def _forget(self, id: int) -> None:
        self.entities.pop(id, None)
        for attachment in self._attachments.pop(id, []):
            self._drop_hooks(id, attachment)

    def _drop_hooks(self, id: int, attachment: _Attachment) -> None:
        for key in attachment.keys:
            self._hooks.pop(key, None)
        if isinstance(self.native, _Destroyed):
            return
        for key in attachment.keys:
            with suppress(MemoryError):  # The library then keeps the key, but it no longer calls anything.
                self.native.detach(id, key)
