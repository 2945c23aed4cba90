"""Makes a function or a class public: errors, tracebacks and pickles then show the name that users write."""

import dataclasses
import difflib
import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any, TypeVar, dataclass_transform, get_args

from ._signatures import readable_signature

Thing = TypeVar("Thing", bound=Callable[..., Any])
Instance = TypeVar("Instance")


def suggestion(word: str, known: Collection[str]) -> str:
    """The end of a message about a word that is not known. Empty if none is near."""
    nearest = difflib.get_close_matches(word.lower(), known, 1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def field_names(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]


def takes(*sources: type | str) -> Callable[[Thing], Thing]:
    """Says what a function's `**fields` may be: the fields of a dataclass, and further names."""

    def mark(function: Thing) -> Thing:
        lists = ([source] if isinstance(source, str) else field_names(source) for source in sources)
        vars(function)["_keywords"] = [name for names in lists for name in names]
        return function

    return mark


def _keywords(function: Callable[..., Any]) -> list[str]:
    """Empty if it takes none, or any."""
    names: list[str] = []
    annotations = inspect.unwrap(function).__annotations__
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            unpacked = [key for one in get_args(annotations.get(name)) for key in one.__annotations__]
            more = vars(function).get("_keywords", unpacked)
            return list(dict.fromkeys(names + more)) if more else []
        if parameter.kind is not parameter.POSITIONAL_ONLY and name != "self":
            names.append(name)
    return names


def _checked(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    inspect.unwrap(function).__qualname__ = function.__qualname__ = name
    vars(function)["__signature__"] = readable_signature(function)
    if not (listed := _keywords(function)):
        return function
    known, call_name = frozenset(listed), name.removesuffix(".__init__")

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if keywords and not known.issuperset(keywords):
            word = next(word for word in keywords if word not in known)
            advice = suggestion(word, listed) or f"; its keywords are {', '.join(listed)}"
            raise TypeError(f"{call_name}() has no keyword {word!r}{advice}")
        return function(*arguments, **keywords)

    return call


def public(thing: Thing) -> Thing:
    """Also makes each call refuse an unknown keyword, and offer the nearest."""
    published: Any = thing
    if isinstance(published, type):
        for name, member in inspect.getmembers_static(published, inspect.isfunction):
            is_ours = member.__module__.startswith(__package__)
            if is_ours and (name == "__init__" or not name.startswith("_")):
                setattr(published, name, _checked(member, f"{published.__name__}.{name}"))
        for member in vars(published).values():
            if isinstance(member, staticmethod | classmethod):
                vars(member.__func__)["__signature__"] = readable_signature(member.__func__)
    else:
        published = _checked(thing, thing.__name__)
    if published.__module__.startswith(f"{__package__}._"):
        published.__module__ = __package__
    return published  # type: ignore[no-any-return]


def _fields_by_name(self: Any) -> dict[str, Any]:
    return {name: getattr(self, name) for name in field_names(self)}


def _set_fields(self: Any, state: dict[str, Any]) -> None:
    self.__init__(**state)


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(kind: type[Instance]) -> type[Instance]:
    """A public, frozen dataclass. It is pickled by its fields' names, so a later release may add some."""
    made: Any = dataclasses.dataclass(frozen=True, slots=True)(kind)
    made.__getstate__, made.__setstate__ = _fields_by_name, _set_fields
    return public(made)  # type: ignore[no-any-return]
