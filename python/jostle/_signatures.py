"""Signatures for `help`, in which a type is spelt as one would write it and not as its aliases expand."""

import inspect
import sys
import types
import typing
from collections.abc import Callable
from typing import Any, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike


def _members(annotation: Any) -> tuple[Any, ...]:
    is_union = get_origin(annotation) in (typing.Union, types.UnionType)
    return get_args(annotation) if is_union else (annotation,)


def _aliases() -> dict[str, Any]:
    """Importing `jostle.typing` here would make a cycle, because it uses public classes."""
    ours = vars(sys.modules[f"{__package__}.typing"])
    names = [name for name in ours if name.endswith("Like") or name in ("Floats", "Integers", "Table")]
    return {"ArrayLike": ArrayLike} | {name: ours[name] for name in names}


def _spelt(annotation: Any, aliases: dict[str, Any]) -> str:
    """A union has lost the names of the aliases in it, so the largest that fit are put back."""
    rest, words = list(_members(annotation)), []
    for name, alias in sorted(aliases.items(), key=lambda item: -len(_members(item[1]))):
        if all(member in rest for member in _members(alias)):
            rest = [member for member in rest if member not in _members(alias)]
            words.append(name)
    return " | ".join(words + [_spelt_alone(member, aliases) for member in rest])


def _spelt_alone(kind: Any, aliases: dict[str, Any]) -> str:
    if isinstance(kind, list):  # The parameters of a Callable.
        return f"[{', '.join(_spelt(one, aliases) for one in kind)}]"
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is np.ndarray:
        return f"NDArray[{_spelt(get_args(arguments[-1])[0], aliases)}]"
    if origin is typing.Literal:
        return f"Literal[{', '.join(map(repr, arguments))}]"
    if arguments:
        return f"{_spelt_alone(origin, aliases)}[{', '.join(_spelt(one, aliases) for one in arguments)}]"
    if kind is Ellipsis or kind is types.NoneType:
        return "..." if kind is Ellipsis else "None"
    return str(getattr(kind, "__forward_arg__", None) or getattr(kind, "__name__", kind))


class _LazyAnnotation:
    """It is spelt when it is shown, so importing the package pays nothing for that."""

    def __init__(self, annotation: Any) -> None:
        self.annotation = annotation

    def __repr__(self) -> str:
        return _spelt(self.annotation, _aliases())


def readable_signature(function: Callable[..., Any]) -> inspect.Signature:
    """The function's `__annotations__` stay as they are, for `typing.get_type_hints`."""

    def readable(annotation: Any) -> Any:
        is_plain = isinstance(annotation, type | _LazyAnnotation | None)
        return annotation if is_plain else _LazyAnnotation(annotation)

    signature = inspect.signature(function)
    parameters = [one.replace(annotation=readable(one.annotation)) for one in signature.parameters.values()]
    return signature.replace(parameters=parameters, return_annotation=readable(signature.return_annotation))
