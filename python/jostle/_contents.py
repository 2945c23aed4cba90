"""Saves the contents of Python's own objects for a rollback, and puts them back in the same objects.

Working in place keeps every reference good: two behaviours that shared a list still share it afterwards.
"""

import array
import dataclasses
import random
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from ._random import Random

Undo = Callable[[], object]

_PLAIN = frozenset({type(None), bool, int, float, str, bytes})


def _refill(container: Any, contents: Any) -> None:
    container.clear()
    if isinstance(container, dict | set):
        container.update(contents)
    else:
        container.extend(contents)


def _attributes_of(thing: object) -> dict[str, Any]:
    state: Any = object.__getstate__(thing)  # It is a pair if the class has slots.
    parts = state if isinstance(state, tuple) else (state,)
    return {name: value for part in parts if part for name, value in part.items()}


def _set_attributes(thing: object, attributes: dict[str, Any]) -> None:
    for name in _attributes_of(thing).keys() - attributes.keys():
        object.__delattr__(thing, name)
    for name, value in attributes.items():
        object.__setattr__(thing, name, value)


def _save_one(thing: Any, holders: type) -> tuple[Undo | None, Iterable[object]]:
    """The call that puts a thing back as it is now, and the things that are in it."""
    match thing:
        case dict():
            return partial(_refill, thing, dict(thing)), thing.values()
        case list() | set() | deque() | bytearray():
            return partial(_refill, thing, list(thing)), thing
        case array.array():
            return partial(thing.__setitem__, slice(None), thing[:]), ()
        case tuple():
            return None, thing
        case np.ndarray() if thing.flags.writeable:
            return partial(np.copyto, thing, thing.copy()), ()
        case random.Random():
            return partial(thing.setstate, thing.getstate()), ()
        case Random():
            return partial(thing.__setstate__, thing.__getstate__()), ()
        case np.random.RandomState():
            return partial(thing.set_state, thing.get_state(legacy=False)), ()
        case np.random.Generator():
            return partial(setattr, thing.bit_generator, "state", thing.bit_generator.state), ()
    if isinstance(thing, holders | SimpleNamespace) or dataclasses.is_dataclass(type(thing)):
        attributes = _attributes_of(thing)
        return partial(_set_attributes, thing, attributes), attributes.values()
    return None, ()


def save_contents(things: Iterable[object], holders: type) -> list[Undo]:
    """The calls that put back `things` and all that is in them. `holders` are saved as dataclasses are."""
    undos: list[Undo] = []
    seen: set[int] = set()
    waiting = list(things)
    while waiting:
        thing = waiting.pop()
        if type(thing) in _PLAIN or id(thing) in seen:
            continue
        seen.add(id(thing))
        undo, inside = _save_one(thing, holders)
        if undo is not None:
            undos.append(undo)
        waiting.extend(inside)
    return undos
