"""The modules of the package depend on each other in one direction only."""

import ast
import graphlib

import pytest


def imported_modules(source, modules):
    """Which of the package's modules a source imports, in functions and under TYPE_CHECKING too."""
    paths = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            paths += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = ".".join(filter(None, ["jostle" if node.level else "", node.module]))
            paths += [f"{origin}.{alias.name}" for alias in node.names]
    inside = [path.split(".")[1:] for path in paths if path.split(".")[0] == "jostle"]
    return {parts[0] if parts and parts[0] in modules else "__init__" for parts in inside}


def check_for_cycles(sources):
    graph = {module: imported_modules(source, sources) for module, source in sources.items()}
    graphlib.TopologicalSorter(graph).prepare()
    return graph


def test_the_package_has_no_import_cycle(root):
    sources = {file.stem: file.read_text("utf-8") for file in (root / "python" / "jostle").glob("*.py")}
    graph = check_for_cycles(sources | {"_core": ""})  # The extension has no Python source.
    assert {"_core", "_entity_body", "_world"} <= graph["_scene"]


@pytest.mark.parametrize(
    "source",
    [
        "from . import a",
        "import jostle.a",
        "from jostle import Thing",
        "if TYPE_CHECKING:\n    from .a import Thing",
        "def later():\n    from jostle.a import Thing",
    ],
)
def test_a_cycle_is_found_however_it_is_written(source):
    with pytest.raises(graphlib.CycleError):
        check_for_cycles({"__init__": "from .a import Thing", "a": "from . import b", "b": source})
