"""Writes the reference for JavaScript from the package's .d.ts files: a page for each, of what it exports."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter_typescript
from pages import SiteError, directive, paragraphs, table, toctree, write_page
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_typescript.language_typescript()))
RECORDS = ("class_declaration", "abstract_class_declaration", "interface_declaration")
TITLES = {"index": "Version and constants", "engine": "Loading and errors", "resource": "Disposal"}
# No program imports this base class, but its members are those of the classes that extend it.
BASE_CLASSES = {"resource": {"Resource"}}

INTRODUCTION = """\
Import every name from `"jostle"`. The signatures are TypeScript's, in which `?` marks what may be left out.
[JavaScript](../../docs/javascript.md) introduces the package."""


@dataclass
class Declaration:
    name: str
    node: Node
    comment: str


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def comment_before(node: Node) -> str:
    comment = text_of(node.prev_named_sibling)
    if not comment.startswith("/**"):
        return ""
    return re.sub(r"(?m)^ *\* ?", "", comment[3:-2]).strip()


def parse(file: Path) -> Node:
    tree = PARSER.parse(file.read_bytes().replace(b"export type *", b"export *"))  # The grammar lacks this.
    if tree.root_node.has_error:
        raise SiteError(f"{file} could not be parsed")
    return tree.root_node


def declarations_in(file: Path) -> Iterator[Declaration]:
    for statement in parse(file).named_children:
        if node := statement.child_by_field_name("declaration"):
            node = node.named_children[0] if node.type == "ambient_declaration" else node
            named = node.named_children[0] if node.type == "lexical_declaration" else node
            yield Declaration(text_of(named.child_by_field_name("name")), node, comment_before(statement))


def members_of(record: Node) -> Iterator[Declaration]:
    for node in record.children_by_field_name("body")[0].named_children:
        name = text_of(node.child_by_field_name("name"))
        if name and not text_of(node).startswith(("private ", "protected ", "#")):
            yield Declaration(name, node, comment_before(node))


def exports(package: Path) -> dict[str, list[Declaration]]:
    """What index.d.ts exports, by the module that declares it."""

    def pick(module: str, names: set[str] | None) -> list[Declaration]:
        found = [one for one in declarations_in(package / f"{module}.d.ts") if not names or one.name in names]
        if missing := (names or set()) - {one.name for one in found}:
            raise SiteError(f"{module}.d.ts does not declare {', '.join(sorted(missing))}")
        return found

    modules = {"index": pick("index", None)} | {name: pick(name, some) for name, some in BASE_CLASSES.items()}
    for statement in parse(package / "index.d.ts").named_children:
        source = statement.child_by_field_name("source")
        if source and statement.type == "export_statement":
            clauses = [child for child in statement.named_children if child.type == "export_clause"]
            names = {text_of(one.child_by_field_name("name")) for c in clauses for one in c.named_children}
            module = Path(text_of(source).strip('"')).stem
            modules.setdefault(module, []).extend(pick(module, names))
    return modules


def entry(declaration: Declaration, is_member: bool = False) -> str:
    node, text = declaration.node, text_of(declaration.node)
    parts = [declaration.comment]
    if node.type in RECORDS:
        text = text.removesuffix(text_of(node.child_by_field_name("body")))
        parts += [entry(member, is_member=True) for member in members_of(node)]
    elif node.type == "type_alias_declaration" and "\n" in text:
        parts.append(directive("code-block", "ts", text))
        text = f"type {declaration.name}"
    is_call = node.child_by_field_name("parameters") is not None
    kinds = ("method", "attribute") if is_member else ("function", "data")
    kind = "class" if node.type in RECORDS else kinds[0] if is_call else kinds[1]
    line = " ".join(re.sub(r"(?s)/\*.*?\*/", "", text).split()).rstrip(";")
    return directive(f"js:{kind}", declaration.name, paragraphs(parts), typescript=json.dumps(line))


def write_javascript_reference(reference: Path, package: Path) -> None:
    folder, rows = reference / "javascript", {}
    for module, declarations in exports(package).items():
        title, page = TITLES.get(module, module.capitalize()), "version" if module == "index" else module
        write_page(folder / f"{page}.md", f"# {title}", *map(entry, declarations))
        names = dict.fromkeys(f"{{js:data}}`{one.name}`" for one in declarations)
        rows[page] = (f"[{title}]({page}.md)", ", ".join(names))
    contents = table(("Page", "Declares"), rows.values())
    write_page(folder / "index.md", "# JavaScript reference", INTRODUCTION, contents, toctree(rows))
