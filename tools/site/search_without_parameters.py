"""A Sphinx extension that keeps the parameters of C and C++ functions from flooding the search."""

from collections.abc import Iterator

from sphinx.application import Sphinx
from sphinx.domains.c import CDomain
from sphinx.domains.cpp import CPPDomain
from sphinx.util.typing import ExtensionMetadata

# Its name, the name to show, its kind, its page, its anchor and its priority.
Object = tuple[str, str, str, str, str, int]


def without_parameters(objects: Iterator[Object]) -> Iterator[Object]:
    return (one for one in objects if one[2] not in ("functionParam", "templateParam"))


class C(CDomain):
    def get_objects(self) -> Iterator[Object]:
        return without_parameters(super().get_objects())


class Cpp(CPPDomain):
    def get_objects(self) -> Iterator[Object]:
        return without_parameters(super().get_objects())


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_domain(C, override=True)
    app.add_domain(Cpp, override=True)
    return {"parallel_read_safe": True}
