"""Copies the README and the manual into the site, and makes the navigation from the README's tables."""

import os
import re
import shutil
from pathlib import Path

from pages import ROOT, SiteError, directive, fenced, toctree, write_page
from pygments.lexers import find_lexer_class_for_filename

README = ROOT / "README.md"
PICTURES = {".png", ".gif", ".svg"}
# Code is matched first, so that nothing inside it is taken for a link.
CODE_OR_LINK = re.compile(r"(?s:```.*?```)|`[^`\n]*`|\]\((?P<path>[^)#:\s]+)(?P<anchor>#[^)]*)?\)")

REFERENCES = ["cpp/index", "c", "python/index", "javascript/index"]

PLAYGROUND = """\
<p id="needs-server" hidden>Browsers do not run WebAssembly from a file. Run <code>./dev docs 8000</code>, and
open this page at <code>http://127.0.0.1:8000</code>.</p>
<div id="served">
<p>This is Jostle itself, running in your browser. <a href="playground/index.html">Fill the window</a>.</p>
<iframe class="playground" src="playground/index.html" title="The playground" loading="lazy"></iframe>
</div>
<script>
const isFile = location.protocol === "file:";
document.getElementById("needs-server").hidden = !isFile;
document.getElementById("served").hidden = isFile;
</script>"""


def place_of(path: Path) -> Path:
    """Where a file or folder of the repository goes in the site."""
    name = path.relative_to(ROOT)
    if path == README:
        return Path("index.md")
    return name if path.suffix in PICTURES | {".md"} else Path("files", f"{name}.md")


def listing(path: Path) -> str:
    lexer = find_lexer_class_for_filename(path.name)
    return fenced(lexer.aliases[0] if lexer else "text", path.read_text("utf-8").rstrip())


def write_listing(path: Path, target: Path) -> None:
    """A link to a source file, or to a folder of them, leads to a page that shows the text."""
    if path.is_dir():
        files = [file for file in sorted(path.iterdir()) if file.is_file() and file.suffix not in PICTURES]
        parts = [f"## {file.name}\n\n{listing(file)}" for file in files]
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target.with_name(path.name))
        parts = [f"{{download}}`Download this file <{path.name}>`", listing(path)]
    write_page(target, "---\norphan: true\nnosearch: true\n---", f"# {path.relative_to(ROOT)}", *parts)


def with_site_links(page: Path, source: Path) -> str:
    """The page's text, with its links led to the site's copies. Sphinx checks those between pages."""

    def relink(match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        path = (page.parent / match["path"]).resolve()
        if not path.exists() or not path.is_relative_to(ROOT):
            raise SiteError(f"{page.relative_to(ROOT)} links to {match['path']}, which the repository lacks")
        target = source / place_of(path)
        if path.suffix in PICTURES:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, target)
        elif path.suffix != ".md":
            write_listing(path, target)
        return f"]({os.path.relpath(target, (source / place_of(page)).parent)}{match['anchor'] or ''})"

    return CODE_OR_LINK.sub(relink, page.read_text("utf-8"))


def navigation() -> list[str]:
    """Each table under the README's "Manual" is a chapter. Sphinx warns of a page that is in none."""
    manual = README.read_text("utf-8").partition("\n## Manual\n")[2]
    chapters = []
    for caption, rows in re.findall(r"^\| (.+?) \|.*\n\|---.*\n((?:\|.*\n)+)", manual, re.MULTILINE):
        links = re.findall(r"^\| \[(.+?)\]\((.+?)\.md\)", rows, re.MULTILINE)
        chapters.append(toctree((f"{title} <{page}>" for title, page in links), caption=caption))
    chapters.insert(1, toctree((f"reference/{name}" for name in REFERENCES), caption="Reference"))
    return [toctree(["try"]), *chapters]


def write_manual(source: Path) -> None:
    for page in [README, ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        trees = navigation() if page == README else []
        write_page(source / place_of(page), with_site_links(page, source), *trees)
    write_page(source / "try.md", "# Playground", directive("raw", "html", PLAYGROUND))
