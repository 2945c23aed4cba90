"""Writes the references for C++ and C: a page for each header, in the header's own order."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from doxygen import INCLUDE, Declaration, read_headers
from pages import SiteError, directive, paragraphs, table, toctree, write_page

C_HEADER = INCLUDE / "jostle" / "jostle.h"
TYPES = ("class", "struct", "enum-class")
# A remark that opens with a sentence as short as this, such as "Stepping", heads a group of members.
MOST_WORDS_IN_A_HEADING = 3

CPP_INTRODUCTION = """\
Each page is one header. `<jostle/jostle.hpp>` includes all but those of `formats` and `outbreak`, which
belong to the CMake targets `jostle::formats` and `jostle::outbreak`."""


def remarks(header: Path, indent: int) -> dict[int, str]:
    """The plain `//` comments at one depth, by line. They hold for what follows, and Doxygen drops them."""
    text = header.read_text("utf-8")
    blocks = re.finditer(rf"(?:^ {{{indent}}}//(?!/| NOLINT).*\n)+", text, re.MULTILINE)
    return {
        text.count("\n", 0, block.start()) + 1: re.sub(r"(?m)^ *// ?", "", block[0]).strip()
        for block in blocks
    }


def remark(text: str) -> str:
    opening, _, rest = text.strip("- ").partition(". ")
    if text.startswith("----"):
        return paragraphs([f"## {opening.rstrip('.')}", rest])
    if len(opening.split()) <= MOST_WORDS_IN_A_HEADING:
        return paragraphs([directive("rubric", opening.rstrip(".")), rest])
    return re.sub(r"docs/[\w-]+\.md", r"[\g<0>](/\g<0>)", text)


def entry(declaration: Declaration, header: Path) -> str:
    domain = "c" if header == C_HEADER or declaration.kind == "macro" else "cpp"
    lines = range(declaration.line, declaration.last_line)
    inside = {line: text for line, text in remarks(header, 2).items() if line in lines}
    members = paragraphs(in_order(declaration.members, inside, header))
    if declaration.kind == "enum" and declaration.name[:1] in ("", "@"):  # C's constants have no type's name.
        return paragraphs([declaration.comment, members])
    body = paragraphs([declaration.comment, members])
    return directive(f"{domain}:{declaration.kind}", declaration.signature, body)


def in_order(declarations: list[Declaration], notes: dict[int, str], header: Path) -> Iterator[str]:
    """The public declarations, each after the remarks that stand before it."""
    previous, scope = 0, ""
    for declaration in sorted(declarations, key=lambda one: one.line):
        before = [text for line, text in notes.items() if previous < line < declaration.line]
        previous = declaration.line
        if not declaration.is_public:
            continue
        yield from map(remark, before)
        if declaration.scope != scope and declaration.line and header != C_HEADER:
            scope = declaration.scope
            yield directive("cpp:namespace", scope or "0")
        yield entry(declaration, header)


def names_in(declarations: list[Declaration]) -> str:
    """For the table of headers: the types and the functions, less the operators."""
    public = sorted((one for one in declarations if one.is_public), key=lambda one: one.line)
    names = [one.name for one in public if one.kind != "member" and not one.name.startswith("operator")]
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names)) or "Constants"


def check_comments(headers: dict[Path, list[Declaration]]) -> None:
    """A function or a field may be plain from its name, but a type must say what it is for."""
    bare = [
        f"{one.name} in {header.relative_to(INCLUDE)}"
        for header, declarations in headers.items()
        for one in declarations
        if one.kind in TYPES and one.scope and not one.comment
    ]
    if bare:
        raise SiteError(f"these types need a /// comment: {', '.join(bare)}")


def write_cpp_reference(folder: Path, headers: dict[Path, list[Declaration]]) -> None:
    pages = {header: header.relative_to(INCLUDE / "jostle") for header in sorted(headers)}
    for header, name in pages.items():
        scopes = sorted({one.scope for one in headers[header]} - {""})
        namespace = f", in namespace `{'` and `'.join(scopes)}`" if scopes else ""
        entries = in_order(headers[header], remarks(header, 0), header)
        page = folder / name.with_suffix(".md")
        write_page(page, f"# {name}", f"`#include <jostle/{name}>`{namespace}", *entries)
    tables = []
    for room, group in groupby(pages.items(), key=lambda item: item[1].parent):
        rows = [(f"[{name.name}]({name.with_suffix('.md')})", names_in(headers[one])) for one, name in group]
        tables += [f"## {room}", table(("Header", "Declares"), rows)]
    tree = toctree(str(name.with_suffix("")) for name in pages.values())
    write_page(folder / "index.md", "# C++ reference", CPP_INTRODUCTION, *tables, tree)


def write_native_references(folder: Path, scratch: Path) -> None:
    headers = read_headers(scratch)
    entries = in_order(headers.pop(C_HEADER), remarks(C_HEADER, 0), C_HEADER)
    write_page(folder / "c.md", "# C reference", "`#include <jostle/jostle.h>`", *entries)
    check_comments(headers)
    write_cpp_reference(folder / "cpp", headers)
