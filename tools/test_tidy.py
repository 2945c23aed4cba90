"""Plants faults in the files of one batch, and requires tidy.py to report each at its own line, and no more.

Takes the path of clang-tidy. Most of these checks would say nothing of a file that a unity build includes.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# A comment names the check that must complain of its line.
SOURCES = {
    "shared.hpp": """#pragma once
namespace library {
struct Used {};
struct Unused {};
}
inline int BadInHeader() { return 0; }  // readability-identifier-naming
""",
    "first.cpp": """#include "shared.hpp"
#include <cstddef>
using library::Used;  // unused-in-file
int first() { return 1; }
""",
    "second.cpp": """#include "shared.hpp"
#include <cstddef>
#include <cstddef>  // readability-duplicate-include
#include <stdint.h>  // modernize-deprecated-headers
using library::Used;
using library::Unused;  // misc-unused-using-decls unused-in-file
namespace alias = library;  // misc-unused-alias-decls unused-in-file
namespace outer {  // modernize-concat-nested-namespaces
namespace inner {
Used second() { return {}; }
}
}
namespace {
constexpr int kIdle = 1;  // clang-diagnostic-unused-const-variable
inline void idle() {}  // clang-diagnostic-unused-function
}
int BadInSource() { return 2; }  // readability-identifier-naming
""",
}

Fault = tuple[str, int, str]


def planted_faults() -> set[Fault]:
    return {
        (name, number, check)
        for name, text in SOURCES.items()
        for number, line in enumerate(text.splitlines(), 1)
        for check in line.partition("//")[2].split()
    }


def write_project(build: Path) -> list[Path]:
    """Writes the sources, and what CMake would for a unity build of them. Returns the .cpp files."""
    for folder in ("src", "Unity"):
        (build / folder).mkdir()
    for name, text in SOURCES.items():
        (build / "src" / name).write_text(text)
    files = sorted(build.glob("src/*.cpp"))
    unity = build / "Unity" / "unity.cxx"
    unity.write_text("".join(f'#include "{file}"\n' for file in files))
    entry = {"file": str(unity), "command": f"c++ -std=c++20 -Wall -o unity.o -c {unity}"}
    (build / "compile_commands.json").write_text(json.dumps([entry]))
    return files


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = write_project(Path(folder))
        command = [sys.executable, "tools/tidy.py", "--clang-tidy", sys.argv[1], "--build", folder, *files]
        result = subprocess.run(command, capture_output=True, text=True)
    reports = re.findall(r"/src/([\w.]+):(\d+):\d+: error: .* \[([\w-]+)", result.stderr)
    found = {(name, int(line), check) for name, line, check in reports}
    planted = planted_faults()
    if result.returncode == 0 or found != planted:
        sys.exit(f"{result.stderr}Missed: {sorted(planted - found)}\nNot planted: {sorted(found - planted)}")


if __name__ == "__main__":
    main()
