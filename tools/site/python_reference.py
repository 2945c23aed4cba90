"""Writes the reference for Python: a page for each class, function and module.

Sphinx's autodoc would spell out every type alias, so the entries use the package's own signatures instead.
The pages are in reStructuredText, which is what Napoleon makes of a docstring's "Args:" and "Raises:".
"""

import ast
import enum
import functools
import inspect
import itertools
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from pages import SiteError, paragraphs, write_page
from sphinx.ext.napoleon import Config, GoogleDocstring

import jostle
from jostle._signatures import readable_signature

MODULES = [jostle.formats, jostle.limits, jostle.typing]
# Of the special methods, these say that `len`, `in`, `for` and `[]` work.
PROTOCOLS = {"__len__", "__contains__", "__iter__", "__getitem__"}


def is_ours(thing: Any) -> bool:
    return thing.__module__.partition(".")[0] == "jostle"


def docstring(thing: Any) -> str:
    """A dataclass or a named tuple that has none is given its signature, which does not count."""
    text = inspect.getdoc(thing) or ""
    return "" if inspect.isclass(thing) and text.startswith(f"{thing.__name__}(") else text


def prose(text: str) -> str:
    """In reStructuredText, no letter may follow code, and a word that ends in an underscore is a link."""
    text = re.sub(r"`[^`]+`(\w)?|_\b", lambda match: escaped(match[0], match[1]), text)
    return str(GoogleDocstring(text, Config(napoleon_use_ivar=True))).strip()


def escaped(markup: str, letter: str | None) -> str:
    if markup == "_":
        return r"\_"
    return f"{markup[:-1]}\\ {letter}" if letter else markup


def entry(kind: str, signature: str, *body: str, **options: str) -> str:
    lines = "".join(f"\n   :{key}: {value}" for key, value in options.items() if value)
    return paragraphs([f".. py:{kind}:: {signature}{lines}", textwrap.indent(paragraphs(body), "   ")])


def parameters(function: Any, is_method: bool = False) -> str:
    signature = readable_signature(function)
    text = str(signature.replace(parameters=list(signature.parameters.values())[is_method:]))
    text = re.sub(r"<(\w+\.\w+): [^>]*>", r"\1", text)  # An enumerator.
    # Sphinx would link a type variable to any class of the same name.
    variables = [name for name, (value, _) in assignments().items() if value.startswith("TypeVar(")]
    text = re.sub(rf"(?<![\w.])({'|'.join(variables)})\b", r"\1T", text)
    return re.sub(r"\bjostle\.(_\w+\.)?", "", re.sub(r"<[^<>]*>", "...", text))


def spelt(annotation: Any) -> str:
    def returning() -> None: ...

    returning.__annotations__["return"] = annotation
    return parameters(returning).removeprefix("() -> ")


def member_entry(name: str, member: Any, annotation: Any) -> str:
    if inspect.isclass(member) and is_ours(member):
        return class_entry(member)
    if isinstance(member, property):
        returned = inspect.signature(member.fget).return_annotation if member.fget else None
        return entry("property", name, prose(docstring(member)), type=spelt(returned))
    if isinstance(member, staticmethod | classmethod):
        signature = name + parameters(member.__func__, isinstance(member, classmethod))
        return entry("staticmethod", signature, prose(docstring(member.__func__)))
    if inspect.isfunction(member):
        return entry("method", name + parameters(member, is_method=True), prose(docstring(member)))
    return entry("attribute", name, type=spelt(annotation) if annotation else "")


def member_entries(kind: type) -> Iterator[str]:
    """The fields, and then the rest in the source's order. Those of private base classes are included."""
    if issubclass(kind, enum.Enum):
        yield from (entry("attribute", name, value=repr(one.value)) for name, one in kind.__members__.items())
        return
    bases = [base for base in kind.__mro__ if is_ours(base)]
    fields = {name: one for base in reversed(bases) for name, one in inspect.get_annotations(base).items()}
    for name in dict.fromkeys(itertools.chain(fields, *map(vars, bases))):
        member = inspect.getattr_static(kind, name, None)
        if not name.startswith("_") or (name in PROTOCOLS and inspect.isfunction(member)):
            yield member_entry(name, member, fields.get(name))


def class_entry(kind: type) -> str:
    signature = kind.__name__
    makers = [inspect.getattr_static(kind, name) for name in ("__init__", "__new__")]
    makers = [getattr(maker, "__func__", maker) for maker in makers]
    if not issubclass(kind, enum.Enum) and (maker := next(filter(inspect.isfunction, makers), None)):
        signature += parameters(maker, is_method=True).removesuffix(" -> None")
    bases = [f":class:`{base.__name__}`" for base in kind.__bases__ if is_shown_as_a_base(base)]
    extends = f"Extends {', '.join(bases)}." if bases else ""
    return entry("class", signature, prose(docstring(kind)), extends, *member_entries(kind))


def is_shown_as_a_base(base: type) -> bool:
    return base is not object and not base.__module__.startswith("jostle._")


@functools.cache
def assignments() -> dict[str, tuple[str, str]]:
    """The source text and the docstring of each value that a module assigns, in order."""
    found = {}
    for file in sorted(Path(jostle.__file__).parent.glob("*.py")):
        for node, after in itertools.pairwise([*ast.parse(file.read_text("utf-8")).body, None]):
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                has_docstring = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
                text = inspect.cleandoc(ast.literal_eval(after.value)) if has_docstring else ""
                found[ast.unparse(target)] = ast.unparse(node.value), text
    return found


def is_defined(thing: Any) -> bool:
    """Whether it is one of the package's classes or functions, and not a constant or an alias."""
    return (inspect.isclass(thing) or inspect.isfunction(thing)) and is_ours(thing)


def entry_of(name: str, thing: Any) -> str:
    if not is_defined(thing):
        value, text = assignments()[name]
        if isinstance(thing, int | float):
            return entry("data", name, prose(text), value=repr(thing))
        return entry("type", name, prose(text), canonical=value)
    if not docstring(thing):
        raise SiteError(f"{thing.__module__}.{name} needs a docstring")
    if inspect.isclass(thing):
        return class_entry(thing)
    return entry("function", name + parameters(thing), prose(docstring(thing)))


def public_names(module: ModuleType) -> dict[str, Any]:
    """Constants and aliases come in the source's order, since their docstrings build on each other."""
    listed = getattr(module, "__all__", None) or [name for name in vars(module) if name.isupper()]
    names = [name for name in assignments() if name in listed] + listed
    return {name: thing for name in names if not inspect.ismodule(thing := getattr(module, name))}


def heading(title: str, rule: str = "=") -> str:
    return f"{title}\n{rule * len(title)}"


def summary(title: str, things: dict[str, Any]) -> str:
    """A table of the names and their first sentences."""
    rows = []
    for name, thing in things.items():
        sentence = re.split(r"(?<=\.) ", " ".join(docstring(thing).split()))[0]
        rows.append(f"   * - :obj:`{name}`\n     - {prose(sentence)}")
    return paragraphs([heading(title, "-"), ".. list-table::", "\n".join(rows)])


def write_python_reference(reference: Path) -> None:
    folder, public = reference / "python", public_names(jostle)
    functions = {name: thing for name, thing in public.items() if inspect.isfunction(thing)}
    classes = {name: thing for name, thing in public.items() if is_defined(thing) and name not in functions}
    # `Sweep` and `sweep` would be one file where names ignore case, so each kind has a folder.
    pages = [f"functions/{name}" for name in functions] + [f"classes/{name}" for name in classes]
    for page in pages:
        name = Path(page).name
        write_page(
            folder / f"{page}.rst", heading(name), ".. currentmodule:: jostle", entry_of(name, public[name])
        )
    modules = {module.__name__: module for module in MODULES}
    for name, module in modules.items():
        entries = itertools.starmap(entry_of, public_names(module).items())
        write_page(
            folder / f"{name}.rst", heading(name), f".. module:: {name}", prose(docstring(module)), *entries
        )
    write_page(
        folder / "index.rst",
        heading("Python reference"),
        ".. module:: jostle",
        prose(docstring(jostle)),
        summary("Functions", functions),
        summary("Classes", classes),
        summary("Modules", modules),
        heading("Constants and aliases", "-"),
        *(entry_of(name, thing) for name, thing in public.items() if not is_defined(thing)),
        ".. toctree::\n   :hidden:",
        "\n".join(f"   {page}" for page in [*pages, *modules]),
    )
