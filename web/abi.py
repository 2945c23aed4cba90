"""Writes the TypeScript for the C interface's functions, structs and enumerations, as Clang sees them.

Usage: abi.py CLANG HEADER OUTPUT

No size, offset or constant is written by hand, and the type checker finds a call that no longer fits the
header. web/src/codecs.ts says how each kind of value is checked and converted.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# The C types that have a codec of their own in codecs.ts.
CODECS = {
    "bool": "codecs.bool",
    "_Bool": "codecs.bool",
    "double": "codecs.real",
    "int32_t": "codecs.int32",
    "uint32_t": "codecs.uint32",
    "size_t": "codecs.uint32",
    "uint64_t": "codecs.uint64",
    "jostle_body": "codecs.id",
    "jostle_joint": "codecs.id",
    "jostle_layers": "codecs.layers",
    "jostle_rule": "codecs.rule",
    "jostle_move_filter": "codecs.pointer",
    "jostle_cell": "codecs.cellOrNull(cell)",
}

# Where the name in C++ differs from the one in C.
ENUMERATORS = {"noOrder": '"none"', "noSide": "null"}


def camel_case(name: str) -> str:
    first, *rest = name.lower().removeprefix("jostle_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def codec_of(node: Node) -> str:
    kind: str = node["type"]["qualType"]
    return "codecs.pointer" if kind.endswith("*") else CODECS.get(kind, camel_case(kind))


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def value_of(constant: Node) -> int:
    return int(constant["value"]) if "value" in constant else value_of(constant["inner"][0])


def enumeration(name: str, node: Node) -> str:
    values = {constant["name"]: value_of(constant) for constant in children(node, "EnumConstantDecl")}
    prefix = next(iter(values))
    while not (prefix.endswith("_") and all(key.startswith(prefix) for key in values)):
        prefix = prefix[:-1]
    words = {camel_case(key.removeprefix(prefix)): value for key, value in values.items()}
    pairs = ", ".join(
        f"[{ENUMERATORS.get(word, json.dumps(word))}, {value}]" for word, value in words.items()
    )
    return f"export const {camel_case(name)} = codecs.enumeration([{pairs}]);"


def struct(node: Node, layouts: str) -> str:
    pattern = rf"Type: struct {node['name']}\s.*?\bSize:(\d+).*?FieldOffsets: (\[.*?\])"
    size_in_bits, offsets_in_bits = re.findall(pattern, layouts, re.DOTALL)[0]
    fields = children(node, "FieldDecl")
    offsets = {
        field["name"]: bits // 8 for field, bits in zip(fields, json.loads(offsets_in_bits), strict=True)
    }
    lines = []
    for field in fields:
        name = field["name"]
        if name == "struct_size" or name.startswith("has_"):
            continue
        codec = codec_of(field)
        if f"has_{name}" in offsets:
            codec = f"codecs.flagged({codec}, {offsets[f'has_{name}'] - offsets[name]})"
        lines.append(f"  {camel_case(name)}: [{offsets[name]}, {codec}],\n")
    maker = "options" if "struct_size" in offsets else "struct"
    name = camel_case(node["name"])
    return (
        f'export const {name} = codecs.{maker}("{name}", {int(size_in_bits) // 8}, {{\n{"".join(lines)}}});'
    )


def function(node: Node) -> str:
    codecs = {
        camel_case(parameter["name"]): codec_of(parameter) for parameter in children(node, "ParmVarDecl")
    }
    parameters = ", ".join(f"{name}_: codecs.Input<typeof {codec}>" for name, codec in codecs.items())
    arguments = ", ".join(f'{codec}.encode({name}_, "{name}")' for name, codec in codecs.items())
    call = f"engine().{node['name']}({arguments})"
    result = node["type"]["qualType"].partition("(")[0].strip()
    if result == "jostle_status":
        call = f"check({call})"
    elif result != "void":
        call = f"{codec_of({'type': {'qualType': result}})}.decode({call})"
    return f"export const {camel_case(node['name'])} = ({parameters}) => {call};"


def declarations(nodes: list[Node], layouts: str) -> list[str]:
    lines = []
    for before, node in zip([{}, *nodes], nodes, strict=False):
        name = node.get("name", "")
        # An enumeration is a typedef of int32_t, and then its constants.
        if node["kind"] == "EnumDecl" and before.get("type", {}).get("qualType") == "int32_t":
            lines.append(enumeration(before["name"], node))
        elif node["kind"] == "RecordDecl" and name.startswith("jostle_") and node.get("completeDefinition"):
            lines.append(struct(node, layouts))
        elif node["kind"] == "FunctionDecl" and name.startswith("jostle_"):
            lines.append(function(node))
    for node in nodes:
        for constant in children(node, "EnumConstantDecl"):
            lines.append(f"export const {constant['name']} = {value_of(constant)};")
    return lines


def main(clang: str, header: str, output: str) -> None:
    def dump(*options: str) -> str:
        command = [clang, "--target=wasm32", "-ffreestanding", "-fsyntax-only", header]
        for option in options:
            command += ["-Xclang", option]
        return subprocess.check_output(command, text=True)

    nodes = json.loads(dump("-ast-dump=json"))["inner"]
    layouts = dump("-fdump-record-layouts-complete", "-fdump-record-layouts-simple")
    preamble = [
        "// Written by web/abi.py from jostle.h. Do not edit.",
        'import * as codecs from "./codecs.js";',
        'import { check, engine } from "./engine.js";',
    ]
    Path(output).write_text("\n".join(preamble + declarations(nodes, layouts)) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
