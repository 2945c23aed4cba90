"""Prints a header that compiles only while the C interface keeps its names and its binary layout.

Usage: python list_c_names.py INCLUDE_FOLDER > c.h. It reads jostle.h with clang.
"""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

PREAMBLE = """\
// The C interface of this release. It compiles only while each name is there, and has not changed.
// Each struct is compared with a copy of itself, so the checks hold for any size of pointer.

#pragma once

#include <jostle/jostle.h>

#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__)
#define IS(value, ...) HOLDS(_Generic(value, __VA_ARGS__: 1, default: 0))
#define FIELD(owner, name, type) \\
  IS(&((owner*)0)->name, type*); \\
  HOLDS(offsetof(owner, name) == offsetof(struct frozen_##owner, name))
"""


def declarations(header: Path) -> list[Node]:
    command = ["clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", str(header)]
    nodes = json.loads(subprocess.check_output(command))["inner"]
    return [
        node for node in nodes if node.get("name", "").startswith("jostle_") or node["kind"] == "EnumDecl"
    ]


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace(" *", "*")


def value_of(constant: Node) -> int:
    return int(constant["value"]) if "value" in constant else value_of(constant["inner"][0])


def growing_structs(functions: list[Node]) -> set[str]:
    """A struct may gain fields if some function is told its size."""
    return {
        type_of(pointer).removesuffix("*")
        for function in functions
        for pointer, size in itertools.pairwise(children(function, "ParmVarDecl"))
        if size["name"] == "size" or size["name"].endswith("_size")
    }


def struct_facts(node: Node, may_grow: bool) -> Iterator[str]:
    name, fields = node["name"], children(node, "FieldDecl")
    members = " ".join(f"{type_of(field)} {field['name']};" for field in fields)
    yield f"struct frozen_{name} {{ {members} }};"
    yield f"HOLDS(sizeof({name}) {'>=' if may_grow else '=='} sizeof(struct frozen_{name}));"
    yield from (f"FIELD({name}, {field['name']}, {type_of(field)});" for field in fields)


def facts(node: Node, growing: set[str]) -> Iterator[str]:
    if node["kind"] == "FunctionDecl":
        yield f"IS(&{node['name']}, {type_of(node).replace('(', '(*)(', 1)});"
    elif node["kind"] == "TypedefDecl" and not type_of(node).startswith("struct "):
        yield f"IS(({node['name']})0, {type_of(node)});"
    elif node["kind"] == "RecordDecl" and node.get("completeDefinition"):
        yield from struct_facts(node, node["name"] in growing)
    for constant in children(node, "EnumConstantDecl"):
        yield f"HOLDS({constant['name']} == {value_of(constant)});"


def main(include: Path) -> None:
    nodes = declarations(include / "jostle/jostle.h")
    functions = [node for node in nodes if node["kind"] == "FunctionDecl"]
    growing = growing_structs(functions)
    print(PREAMBLE, *(fact for node in nodes for fact in facts(node, growing)), sep="\n")
    print("\n// The program links only if the library exports all of these.")
    print("void (*const frozen_functions[])(void) = {")
    print(*(f"    (void (*)(void)){function['name']}," for function in functions), "};", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
