"""Builds the manual as a static site, which needs no network.

Usage: build.py WEB OUT

WEB holds the built JavaScript package and playground, and the Python package must be importable. The pages
are written to OUT/source, and Sphinx turns them into OUT/html. Any warning fails the build.
"""

import shutil
import sys
from pathlib import Path

from javascript_reference import write_javascript_reference
from manual import write_manual
from native_reference import write_native_references
from pages import SiteError
from python_reference import write_python_reference
from sphinx.cmd.build import build_main


def build(web: Path, out: Path) -> int:
    source, html = out / "source", out / "html"
    for stale in ("source", "html", "doxygen", "doctrees"):
        shutil.rmtree(out / stale, ignore_errors=True)
    write_manual(source)
    write_native_references(source / "reference", out / "doxygen")
    write_python_reference(source / "reference")
    write_javascript_reference(source / "reference", web / "package" / "dist")
    shutil.copytree(web / "playground", html / "playground")
    options = ["--quiet", "--fail-on-warning", "--conf-dir", str(Path(__file__).parent)]
    return build_main([*options, "--doctree-dir", str(out / "doctrees"), str(source), str(html)])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        sys.exit(build(Path(sys.argv[1]), Path(sys.argv[2])))
    except SiteError as error:
        sys.exit(f"site: {error}")
