"""Lets one thread at a time use an object of the library, whose calls release the GIL."""

import functools
import os
import threading
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar, cast

from ._values import Error


class Lockable:
    """Has a `lock`, which each method holds. `with thing.lock:` makes several calls into one."""

    lock: AbstractContextManager[Any]

    def __init__(self, shared: AbstractContextManager[Any] | None = None) -> None:
        self.lock = threading.RLock() if shared is None else shared
        _owners[id(self)] = self

    def _attributes_but(self, *names: str) -> dict[str, Any]:
        """For a pickle, which must also keep what a subclass or the user has added."""
        return {name: value for name, value in vars(self).items() if name not in ("lock", *names)}


class _HasLock(Protocol):
    @property
    def lock(self) -> AbstractContextManager[Any]: ...


Method = TypeVar("Method", bound=Callable[..., Any])


def locked(method: Method) -> Method:
    @functools.wraps(method)
    def call(self: _HasLock, /, *arguments: Any, **keywords: Any) -> Any:
        with self.lock:
            return method(self, *arguments, **keywords)

    return cast(Method, call)


class _Abandoned(AbstractContextManager[None]):
    def __enter__(self) -> None:
        raise Error("another thread was using this object when the process forked, so this copy is unusable")

    def __exit__(self, *details: object) -> None:
        """Never reached."""


def _abandon_held_locks() -> None:
    """A thread that held a lock is not in the child, and has left its object half changed."""
    for owner in list(_owners.values()):
        lock: Any = owner.lock
        if not isinstance(lock, _Abandoned) and lock.acquire(blocking=False):
            lock.release()
        else:
            owner.lock = _Abandoned()


# By identity, as a subclass may have its own equality, or no hash.
_owners: "weakref.WeakValueDictionary[int, Lockable]" = weakref.WeakValueDictionary()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_held_locks)
