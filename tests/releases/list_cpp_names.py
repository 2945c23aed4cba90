"""Prints a header that compiles only while the public C++ names are as they are now.

Usage: python list_cpp_names.py INCLUDE_FOLDER > names.hpp. It reads the headers with clang++.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

PREAMBLE = """\
// The public C++ names of this release. It compiles only while each is there, and has not changed.

#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

// `HasFunction<Signature>::is(&name)` compiles if an overload has that signature. It may have gained
// parameters at its end, if the calls that follow still compile.
template <class Signature>
struct HasFunction;
template <class Owner, class Signature>
struct HasMethod;
template <class Result, class... Parameters, bool kNoexcept>
struct HasFunction<Result(Parameters...) noexcept(kNoexcept)> {
  template <class... More>
  static constexpr bool is(Result (*)(Parameters..., More...) noexcept(kNoexcept)) { return true; }
};
template <class Owner, class Result, class... Parameters, bool kNoexcept>
struct HasMethod<Owner, Result(Parameters...) noexcept(kNoexcept)> {
  template <class... More>
  static constexpr bool is(Result (Owner::*)(Parameters..., More...) noexcept(kNoexcept)) { return true; }
};
template <class Owner, class Result, class... Parameters, bool kNoexcept>
struct HasMethod<Owner, Result(Parameters...) const noexcept(kNoexcept)> {
  template <class... More>
  static constexpr bool is(Result (Owner::*)(Parameters..., More...) const noexcept(kNoexcept)) {
    return true;
  }
};

// A value of any type, for calls that are compiled and never run.
template <class Type>
Type some();

// No field may come between two that were neighbours. One that fits in their padding passes this check, but
// fails the initialisation by position.
#define FOLLOWS(Owner, first, second) \\
  (offsetof(Owner, second) - offsetof(Owner, first) - sizeof(Owner::first) < \\
   alignof(decltype(Owner::second)))
"""


def declarations(source: str, include: Path) -> Iterator[Node]:
    """The blocks of the namespace jostle, as Clang sees them."""
    command = ["clang++", "-std=c++20", "-fsyntax-only", f"-I{include}", "-xc++", "-"]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=jostle"]
    text = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    for block in re.findall(r"^\{$.*?^\}$", text, re.MULTILINE | re.DOTALL):
        if (node := json.loads(block))["kind"] == "NamespaceDecl":
            yield node


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def type_of(node: Node) -> str:
    return re.sub(r" ([&*]+) ?(?=[,)(]|$)", r"\1", node["type"]["qualType"]).replace("jostle::", "")


def values(parameters: list[Node]) -> str:
    return ", ".join(f"some<{type_of(parameter)}>()" for parameter in parameters)


def argument_lists(function: Node) -> list[str]:
    """The arguments of the longest call, and of the shortest if there are defaults."""
    parameters = children(function, "ParmVarDecl")
    required = [parameter for parameter in parameters if "init" not in parameter]
    return list(dict.fromkeys([values(parameters), values(required)]))


def function_facts(node: Node, owner: str = "") -> Iterator[str]:
    name, signature = node["name"], type_of(node)
    if not owner or node.get("storageClass") == "static":
        call = f"{owner}::{name}" if owner else name
        yield f"HasFunction<{signature}>::is(&{call})"
    else:
        call = f"some<{owner}&>().{name}"
        yield f"HasMethod<{owner}, {signature}>::is(&{owner}::{name})"
    yield "requires { " + " ".join(f"{call}({arguments});" for arguments in argument_lists(node)) + " }"


def field_facts(owner: str, fields: list[Node], bases: list[str]) -> Iterator[str]:
    for before, field in zip([None, *fields], fields, strict=False):
        order = f" && FOLLOWS({owner}, {before['name']}, {field['name']})" if before else ""
        yield f"std::same_as<decltype({owner}::{field['name']}), {type_of(field)}>{order}"
    if fields:
        given = ", ".join([*(f"some<{base}>()" for base in bases), values(fields)])
        yield f"std::is_aggregate_v<{owner}> && requires {{ {owner}{{{given}}}; }}"


def public_members(record: Node) -> Iterator[Node]:
    is_public = record["tagUsed"] == "struct"
    for member in record.get("inner", []):
        if member["kind"] == "AccessSpecDecl":
            is_public = member["access"] == "public"
        elif is_public and not member.get("isImplicit") and not member.get("explicitlyDeleted"):
            yield member


def record_facts(record: Node, name: str) -> Iterator[str]:
    members = {"inner": list(public_members(record))}
    bases = [type_of(base) for base in record.get("bases", [])]
    yield from (f"std::derived_from<{name}, {base}>" for base in bases)
    for fact in field_facts(name, children(members, "FieldDecl"), bases):
        for alias in children(members, "TypeAliasDecl"):  # Clang spells these as the class itself does.
            fact = re.sub(rf"(?<!:)\b{alias['name']}\b", f"{name}::{alias['name']}", fact)
        yield fact
    for constructor in children(members, "CXXConstructorDecl"):
        yield from (f"requires {{ new {name}({arguments}); }}" for arguments in argument_lists(constructor))
    for method in children(members, "CXXMethodDecl"):
        yield from function_facts(method, name)
    for friend in children(members, "FriendDecl"):
        for operator in children(friend, "FunctionDecl"):
            symbol = operator["name"].removeprefix("operator")
            operands = [values([parameter]) for parameter in children(operator, "ParmVarDecl")]
            yield f"requires {{ {' '.join([*operands[:-1], symbol, operands[-1]])}; }}"
    for nested in children(members, "EnumDecl", "TypeAliasDecl"):
        # An iterator's exact type is documented as free to change.
        if nested["name"] != "const_iterator":
            yield from facts(nested, f"{name}::")


def constant_fact(node: Node, source: str) -> str:
    """A limit may be relaxed. Any other constant keeps its value."""
    name = node["name"]
    (value,) = re.findall(rf"\b{name} = (.*?);", source)
    comparison = {"kMax": ">=", "kMin": "<="}.get(name[:4], "==")
    return f"std::same_as<decltype({name}), {type_of(node)}> && {name} {comparison} ({value})"


def facts(node: Node, scope: str = "") -> Iterator[str]:
    """What is true of a declaration. Templates are left to the programs that use them."""
    name = scope + node.get("name", "")
    if node["kind"] == "FunctionDecl":
        yield from function_facts(node)
    elif node["kind"] == "CXXRecordDecl" and node.get("completeDefinition"):
        yield from record_facts(node, name)
    elif node["kind"] == "TypeAliasDecl" and (kinds := re.fullmatch(r"std::variant<(.*)>", type_of(node))):
        # A variant may gain kinds at its end.
        for place, kind in enumerate(kinds[1].split(", ")):
            yield f"std::same_as<std::variant_alternative_t<{place}, {name}>, {kind}>"
    elif node["kind"] == "TypeAliasDecl":
        yield f"std::same_as<{name}, {type_of(node)}>"
    elif node["kind"] == "EnumDecl":
        for value, enumerator in enumerate(children(node, "EnumConstantDecl")):
            yield f"static_cast<int>({name}::{enumerator['name']}) == {value}"


def assertions(namespace: Node, path: str, source: str) -> Iterator[tuple[str, str]]:
    """Each fact, with the namespace in which it is to be stated."""
    for node in namespace.get("inner", []):
        if node["kind"] == "NamespaceDecl" and node["name"] != "detail":
            yield from assertions(node, f"{path}::{node['name']}", source)
        elif node["kind"] == "VarDecl":
            yield path, constant_fact(node, source)
        else:
            yield from ((path, fact) for fact in facts(node))


def main(include: Path) -> None:
    headers = sorted(include.rglob("*.hpp"))
    includes = "".join(f"#include <{header.relative_to(include)}>\n" for header in headers)
    source = "".join(header.read_text("utf-8") for header in headers)
    by_namespace: dict[str, list[str]] = {}
    for block in declarations(includes, include):
        for path, fact in assertions(block, "jostle", source):
            by_namespace.setdefault(path, []).append(f"static_assert({fact});")
    print(PREAMBLE, includes, sep="\n")
    for path, lines in by_namespace.items():
        print(f"namespace {path} {{", *lines, f"}}  // namespace {path}\n", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
