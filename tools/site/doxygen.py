"""Runs Doxygen on the public headers, and gives their declarations in the form that Sphinx takes."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from pages import ROOT, SiteError, paragraphs

INCLUDE = ROOT / "include"


@dataclass
class Declaration:
    kind: str  # As Sphinx names it: class, struct, function, member, type, enum, enumerator or macro.
    name: str
    signature: str
    comment: str
    line: int = 0
    last_line: int = 0
    scope: str = ""  # The namespace.
    is_public: bool = True
    members: list["Declaration"] = field(default_factory=list)


def text_of(node: Element, path: str = ".") -> str:
    found = node.find(path)
    return "" if found is None else " ".join("".join(found.itertext()).split())


def markdown(node: Element) -> str:
    if node.tag == "computeroutput":
        return f"`{text_of(node)}`"
    if node.tag in ("ndash", "mdash"):
        return "--"
    text = (node.text or "") + "".join(markdown(child) + (child.tail or "") for child in node)
    return f"\n- {text.strip()}" if node.tag == "listitem" else text


def comment_of(node: Element) -> str:
    found = [*node.findall("briefdescription/para"), *node.findall("detaileddescription/para")]
    return paragraphs(markdown(paragraph).strip() for paragraph in found)


def template_of(node: Element) -> str:
    if node.find("templateparamlist") is None:
        return ""
    parameters = []
    for parameter in node.findall("templateparamlist/param"):
        default = text_of(parameter, "defval")
        named = f"{text_of(parameter, 'type')} {text_of(parameter, 'declname')}"
        parameters.append(f"{named} = {default}" if default else named)
    return f"template <{', '.join(parameters)}> "


def lines_of(node: Element) -> tuple[int, int]:
    location = node.findall("location")[0].attrib
    return int(location["line"]), int(location.get("bodyend", 0))


def enumerator(node: Element) -> Declaration:
    name = text_of(node, "name")
    return Declaration("enumerator", name, f"{name} {text_of(node, 'initializer')}", comment_of(node))


def kind_and_signature(node: Element) -> tuple[str, str]:
    kind, name, type_name = node.get("kind"), text_of(node, "name"), text_of(node, "type")
    arguments, value = text_of(node, "argsstring"), text_of(node, "initializer")
    if kind == "define":
        return "macro", name
    if kind == "enum":
        sphinx_kind = "enum-class" if node.get("strong") == "yes" else "enum"
        return sphinx_kind, f"{name} : {type_name}" if type_name else name
    if kind == "typedef" and text_of(node, "definition").startswith("using "):
        return "type", f"{template_of(node)}{name} = {type_name}"
    if kind == "typedef":
        return "type", name if type_name == f"struct {name}" else f"{type_name} {name}{arguments}"
    words = ["friend"] * (kind == "friend")
    words += [word for word in ("static", "explicit", "constexpr") if node.get(word) == "yes"]
    words += ["virtual"] * (node.get("virt", "non-virtual") != "non-virtual")
    type_name = re.sub(r"\b(constexpr|friend)\b", "", type_name)
    signature = f"{template_of(node)}{' '.join(words)} {type_name} {name}{arguments} {value}"
    return "member" if kind == "variable" else "function", signature.strip()


def member(node: Element, scope: str = "") -> Declaration:
    kind, signature = kind_and_signature(node)
    is_friend_class = node.get("kind") == "friend" and not text_of(node, "argsstring")
    is_public = node.get("prot") != "private" and not is_friend_class and "detail::" not in signature
    values = [enumerator(value) for value in node.findall("enumvalue")]
    name, comment = text_of(node, "name"), comment_of(node)
    if designated := re.search(r"(= *)?(\{\..*)$", signature):  # Sphinx cannot parse such an initialiser.
        signature, comment = signature[: designated.start()], f"{comment} By default, `{designated[2]}`."
    return Declaration(kind, name, signature, comment, *lines_of(node), scope, is_public, values)


def record(node: Element, compounds: dict[str, Element]) -> Declaration:
    """A class or a struct."""
    qualified, bracket, arguments = text_of(node, "compoundname").partition("<")
    scope, _, name = qualified.rpartition("::")
    if scope == "std":  # A specialisation, which keeps its full name.
        scope, name = "", qualified
    bases = [text_of(base) for base in node.findall("basecompoundref[@prot='public']")]
    signature = template_of(node) + name + bracket + arguments
    if bases:
        signature += f" : public {', public '.join(bases)}"
    members = [member(one) for one in node.findall("sectiondef/memberdef")]
    members += [record(compounds[one.attrib["refid"]], compounds) for one in node.findall("innerclass")]
    is_public = node.get("prot") != "private"
    kind = node.attrib["kind"]
    return Declaration(kind, name, signature, comment_of(node), *lines_of(node), scope, is_public, members)


def outermost(compounds: dict[str, Element]) -> Iterator[tuple[Element, Declaration]]:
    """Whatever is declared outside any class."""
    records = {
        key: node for key, node in compounds.items() if node.get("kind") in ("class", "struct", "union")
    }
    nested = {inner.get("refid") for node in records.values() for inner in node.findall("innerclass")}
    # A class that is declared only so that it can be specialised has no body.
    bodiless = {key for key, node in records.items() if lines_of(node)[1] < 0}
    for key, node in compounds.items():
        if key in records and key not in nested | bodiless:
            yield node, record(node, compounds)
        elif node.get("kind") in ("namespace", "file"):
            scope = text_of(node, "compoundname") if node.get("kind") == "namespace" else ""
            yield from ((one, member(one, scope)) for one in node.findall("sectiondef/memberdef"))


def read_headers(scratch: Path) -> dict[Path, list[Declaration]]:
    """The declarations of each public header."""
    settings = (Path(__file__).parent / "Doxyfile").read_text("utf-8")
    settings += f'INPUT = "{INCLUDE}"\nSTRIP_FROM_PATH = "{INCLUDE}"\nOUTPUT_DIRECTORY = "{scratch}"\n'
    if subprocess.run(["doxygen", "-"], input=settings, text=True).returncode != 0:
        raise SiteError("Doxygen could not read the headers")
    files = sorted((scratch / "xml").glob("*.xml"))
    compounds = {node.attrib["id"]: node for file in files for node in parse(file).findall("compounddef")}
    headers = defaultdict(list)
    for node, declaration in outermost(compounds):
        if "detail" not in declaration.scope.split("::"):
            headers[INCLUDE / node.findall("location")[0].attrib["file"]].append(declaration)
    return headers
