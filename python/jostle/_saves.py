"""States that are kept in memory, for rollback."""

from typing import Any, NoReturn

from ._contents import Undo
from ._public import public


class _Save:
    __slots__ = ("_native", "_undos")
    _lasting = "World.snapshot()"

    def __init__(self, native: Any, undos: list[Undo], /) -> None:
        self._native, self._undos = native, undos

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} lives only in memory; store `{self._lasting}` instead")


@public
class WorldSave(_Save):
    """A world as it was at a call of `World.save`. It never changes."""

    __slots__ = ()


@public
class SceneSave(_Save):
    """A scene as it was at a call of `Scene.save`. It keeps that time's entities and behaviours alive."""

    __slots__ = ()


@public
class NavigatorSave(_Save):
    """A navigator's settings and orders as they were at a call of `Navigator.save`. It never changes."""

    __slots__ = ()
    _lasting = "Navigator.snapshot()"
