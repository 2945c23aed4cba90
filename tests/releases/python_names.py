"""Lists the package's public names, and says which entries of an older list no longer hold.

Usage: python python_names.py > python.txt. Each line is `name: kind`, and then a signature, a value or bases.
"""

import dataclasses
import enum
import functools
import inspect
import math
from collections.abc import Iterator
from typing import Any, is_typeddict

import jostle
from jostle._public import _keywords

Parameter = inspect.Parameter
POSITIONAL = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
OPERATORS = {
    f"__{name}__"
    for name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "neg", "len", "bool", "contains")
}
# Only Jostle makes an entity or a save. The other two have the constructors of Python's own classes.
NO_PUBLIC_CONSTRUCTOR = {"Entity", "WorldSave", "SceneSave", "NavigatorSave", "Error", "DebugDraw"}


@dataclasses.dataclass
class Spelt:
    """A default that prints as the code that makes it."""

    value: Any

    def __repr__(self) -> str:
        return repr(str(self.value) if isinstance(self.value, enum.Enum) else self.value)


def parameters(thing: Any) -> list[Parameter]:
    """With each keyword that a `**fields` accepts as a parameter of its own, whose default is `...`."""
    listed = dict(inspect.signature(thing).parameters)
    for field in dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else []:
        if field.default_factory is not dataclasses.MISSING:
            listed[field.name] = listed[field.name].replace(default=field.default_factory())
    function = thing.__init__ if inspect.isclass(thing) else thing
    keywords = _keywords(function) if inspect.isfunction(function) else []
    named = [one for one in listed.values() if not (keywords and one.kind is one.VAR_KEYWORD)]
    more = [Parameter(name, Parameter.KEYWORD_ONLY, default=...) for name in keywords if name not in listed]
    return [one.replace(annotation=one.empty) for one in named + more]


def signature_text(thing: Any) -> str:
    spelt = [
        one if one.default is one.empty else one.replace(default=Spelt(one.default))
        for one in parameters(thing)
    ]
    return str(inspect.Signature(spelt)).replace("Ellipsis", "...")


def is_ours(thing: Any) -> bool:
    return getattr(thing, "__module__", "").startswith("jostle")


def class_entries(name: str, kind: type) -> Iterator[str]:
    bases = [
        base.__name__ for base in kind.__mro__[1:-1] if not is_ours(base) or base.__name__ in jostle.__all__
    ]
    yield f"{name}: class {' '.join(bases)}".rstrip()
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name}: value {member.value!r}" for member in kind)
    elif is_typeddict(kind):
        yield f"{name}: keys {' '.join(kind.__annotations__)}"
    else:
        if kind.__name__ not in NO_PUBLIC_CONSTRUCTOR:
            yield f"{name}: call {signature_text(kind)}"
        own = {member for base in kind.__mro__ if is_ours(base) for member in vars(base)}
        for member in sorted(one for one in own if not one.startswith("_") or one in OPERATORS):
            yield from entries(f"{name}.{member}", getattr(kind, member))


def is_settable(descriptor: Any) -> bool:
    return descriptor.fset is not None if isinstance(descriptor, property) else hasattr(descriptor, "__set__")


def entries(name: str, thing: Any) -> Iterator[str]:
    if inspect.isclass(thing) and is_ours(thing):
        yield from class_entries(name, thing)
    elif inspect.isfunction(thing):
        yield f"{name}: call {signature_text(thing)}"
    elif isinstance(thing, int):
        yield f"{name}: value {thing!r}"
    else:
        # A field of a record or a tuple has a setter that only refuses, so it counts as a plain name.
        is_field = inspect.ismemberdescriptor(thing) or type(thing).__name__ == "_tuplegetter"
        yield f"{name}: {'settable' if is_settable(thing) and not is_field else 'name'}"


def all_entries() -> Iterator[str]:
    for module in jostle, jostle.formats, jostle.typing:
        for name in module.__all__:
            yield from entries(f"{module.__name__}.{name}", getattr(module, name))
    # A limit may be relaxed, so its value is not listed.
    yield from (f"jostle.limits.{name}: name" for name in vars(jostle.limits) if name.isupper())


def is_optional(parameter: Parameter) -> bool:
    is_variadic = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return is_variadic or parameter.default is not Parameter.empty


def accepts(new: list[Parameter], old: list[Parameter]) -> bool:
    """Whether each call of the old signature still works, and means the same."""
    by_name = {one.name: one for one in new}
    matched = set()
    for place, was in enumerate(old):
        now = (new[place] if place < len(new) else None) if was.kind in POSITIONAL else by_name.get(was.name)
        if now is None or now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            return False
        keeps_name = was.kind is was.POSITIONAL_ONLY or now.name == was.name
        keeps_default = was.default in (was.empty, now.default) or (was.default is ... and is_optional(now))
        if not (keeps_name and keeps_default):
            return False
        matched.add(now.name)
    return all(one.name in matched or is_optional(one) for one in new)


def holds(entry: str) -> bool:
    name, description = entry.split(": ", 1)
    kind, _, detail = description.partition(" ")
    try:
        thing = functools.reduce(getattr, name.split(".")[1:], jostle)
    except AttributeError:
        return False
    scope = vars(jostle) | {"inf": math.inf}
    if kind == "call":
        old = inspect.signature(eval(f"lambda {detail[1:-1]}: None", scope))
        return callable(thing) and accepts(parameters(thing), list(old.parameters.values()))
    checks = {
        "name": lambda: not inspect.isfunction(thing),
        "settable": lambda: is_settable(thing),
        "value": lambda: thing == eval(detail, scope),
        "class": lambda: (
            inspect.isclass(thing) and set(detail.split()) <= {one.__name__ for one in thing.__mro__}
        ),
        "keys": lambda: set(detail.split()) <= thing.__optional_keys__ and not thing.__required_keys__,
    }
    return bool(checks[kind]())


if __name__ == "__main__":
    print(*all_entries(), sep="\n")
