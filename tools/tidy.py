"""Runs clang-tidy on the named files, the files of each folder in one batch.

Most of clang-tidy's time goes to the headers, which a batch reads once. A batch is the text of its files,
joined, rather than a list of #include lines, because several checks and warnings look only at the main file.
"""

import argparse
import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

EXTRA_FLAGS = [
    # With one instruction set, Highway reads a kernel once instead of once for each.
    "-DHWY_COMPILE_ONLY_STATIC",
    "-Wno-unknown-warning-option",
    # GCC 12's own stable_sort uses a deprecated function.
    "-Wno-deprecated-declarations",
]

# readability-duplicate-include forgets what has been included whenever a macro changes.
SEPARATOR = "#define JOSTLE_NEXT_FILE\n#undef JOSTLE_NEXT_FILE\n"


@dataclass
class Batch:
    """Files that are checked together, and how the compiler is called for them."""

    files: list[Path]
    flags: list[str]


def batches_of_build(build: Path) -> list[Batch]:
    """Reads the batches of a unity build from its compile commands."""
    batches = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.name.startswith("cmake_pch"):
            continue
        files = [source]
        if source.parent.name == "Unity":
            files = [Path(name) for name in re.findall(r'^#include "(.*)"', source.read_text(), re.MULTILINE)]
        words = shlex.split(entry["command"])
        batches.append(Batch([file.resolve() for file in files], words[1 : words.index("-o")]))
    return batches


def borrow_flags(file: Path, batches: list[Batch]) -> list[str]:
    """The flags for a header, or a source that the build lacks: those of the nearest source in the tree."""
    place = Path(str(file).replace("/include/jostle/", "/src/"))
    return max(batches, key=lambda batch: len(set(batch.files[0].parents) & set(place.parents))).flags


def select_batches(files: list[Path], built: list[Batch]) -> list[Batch]:
    """The batches that hold `files` and no others."""
    selected = [Batch([file for file in batch.files if file in files], batch.flags) for batch in built]
    for file in sorted(set(files).difference(*(batch.files for batch in built))):
        if file.match("bench/engines/*.cpp"):
            print(f"dev: clang-tidy skips {file.name}, as that peer is not installed", file=sys.stderr)
        else:
            selected.append(Batch([file], borrow_flags(file, built)))
    return [batch for batch in selected if batch.files]


def join(files: list[Path]) -> tuple[str, list[str]]:
    """The text of a batch, and the file and line that each of its lines came from."""
    text = ""
    origins: list[str] = []
    for file in files:
        lines = (file.read_text() + "\n" + SEPARATOR).split("\n")[:-1]
        text += "".join(line + "\n" for line in lines)
        origins += [f"{file}:{number}" for number in range(1, len(lines) + 1)]
    return text, origins


def unused_usings(file: Path) -> list[str]:
    """Complaints about the using-declarations and namespace aliases that `file` never mentions again.

    clang-tidy would miss one that another file of the batch uses.
    """
    text = re.sub(r"//.*", "", file.read_text())
    faults = []
    for found in re.finditer(r"^(?:using [\w:]+::(\w+);|namespace (\w+) =)", text, re.MULTILINE):
        name = found[1] or found[2]
        if not re.search(rf"(?<![\w:]){name}\b", text[found.end() :]):
            line = text.count("\n", 0, found.start()) + 1
            faults.append(f"{file}:{line}:1: error: this file does not use '{name}' [unused-in-file]\n")
    return faults


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


class Linter:
    def __init__(self, program: str, build: Path, checks: str) -> None:
        self._command = [program, "--quiet", "--config-file=.clang-tidy", f"--checks={checks}"]
        self._folder = build / "tidy"
        self._folder.mkdir(exist_ok=True)
        version = subprocess.check_output([program, "--version"], text=True)
        self._settings = digest(version, checks, Path(__file__).read_text(), Path(".clang-tidy").read_text())

    def check(self, batch: Batch) -> bool:
        """Says whether the batch passes, and prints its faults if not."""
        faults = self._run(batch)
        if len(batch.files) > 1:
            faults += "".join(fault for file in batch.files for fault in unused_usings(file))
        sys.stderr.write(faults)
        return not faults

    def _run(self, batch: Batch) -> str:
        """What clang-tidy finds in the batch. One that has passed as it is now is not run again."""
        text, origins = join(batch.files)
        main = batch.files[0]
        flags = [*batch.flags, *EXTRA_FLAGS, f"-iquote{main.parent}"]
        if main.suffix == ".hpp":
            flags.append("-xc++-header")
        if len(batch.files) > 1:
            main = self._folder / f"{digest(*map(str, batch.files))}.cpp"
            main.write_text(text)
        stamp = self._folder / f"{digest(self._settings, text, *flags, *read_headers(main, flags))}.passed"
        if stamp.exists():
            return ""
        result = subprocess.run([*self._command, str(main), "--", *flags], capture_output=True, text=True)
        if result.returncode == 0:
            stamp.touch()
            return ""
        output = result.stdout or result.stderr or f"clang-tidy failed on {batch.files[0]} and its batch\n"
        return re.sub(rf"{re.escape(str(main))}:(\d+)", lambda place: origins[int(place[1]) - 1], output)


def read_headers(main: Path, flags: list[str]) -> list[str]:
    """The text of each header of the project that `main` includes."""
    search = [flag for flag in flags if flag.startswith(("-I", "-iquote", "-D", "-std"))]
    command = ["c++", "-w", "-MM", "-MG", "-nostdinc", *search, str(main)]
    rule = subprocess.run(command, capture_output=True, text=True).stdout
    paths = [Path(word) for word in shlex.split(rule.replace("\\\n", " "))]
    return [path.read_text() for path in paths if path.is_file()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--checks", default="", help="added to those of .clang-tidy")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    batches = select_batches([file.resolve() for file in arguments.files], batches_of_build(arguments.build))
    # The largest start first, so that no core waits at the end.
    batches.sort(key=lambda batch: -sum(file.stat().st_size for file in batch.files))
    linter = Linter(arguments.clang_tidy, arguments.build, arguments.checks)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = list(pool.map(linter.check, batches))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
