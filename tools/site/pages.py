"""What the writers of the site's pages share. The pages are in MyST, which is Markdown with directives."""

import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SiteError(Exception):
    """A fault in the manual or in the source's comments."""


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part for part in parts if part)


def write_page(path: Path, *parts: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(paragraphs(parts) + "\n", "utf-8")


def fenced(opening: str, body: str) -> str:
    """The fence is longer than any in the body, so that blocks can nest."""
    fence = "`" * (max(map(len, re.findall("`{3,}", body)), default=2) + 1)
    return "\n".join(line for line in (fence + opening, body, fence) if line)


def directive(name: str, argument: str = "", body: str = "", **options: str) -> str:
    lines = "".join(f":{key}: {value}\n" for key, value in options.items())
    return fenced(f"{{{name}}} {argument}", f"{lines}\n{body}".rstrip())


def toctree(entries: Iterable[str], **options: str) -> str:
    """Puts pages into the navigation, below the page that holds this."""
    return directive("toctree", "", "\n".join(entries), hidden="", **options)


def table(headings: tuple[str, str], rows: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"| {left} | {right} |" for left, right in [headings, ("---", "---"), *rows])
