"""A Sphinx extension that shows a JavaScript name in its TypeScript declaration, with the types as links."""

import re
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.javascript import JSObject
from sphinx.util.typing import ExtensionMetadata, OptionSpec

TYPE_NAME = re.compile(r"\b([A-Z]\w*)")


def with_links(text: str) -> nodes.inline:
    """A name that the package does not declare, such as Float64Array, stays plain text."""
    linked = nodes.inline(classes=["typescript"])
    for part in TYPE_NAME.split(text):
        words = nodes.Text(part)
        is_type = TYPE_NAME.fullmatch(part)
        link = addnodes.pending_xref("", words, refdomain="js", reftype="data", reftarget=part)
        linked += link if is_type else nodes.Text(part)
    return linked


class Declaration(JSObject):
    option_spec: ClassVar[OptionSpec] = {**JSObject.option_spec, "typescript": directives.unchanged_required}
    allow_nesting = True

    def handle_signature(self, sig: str, signode: addnodes.desc_signature) -> tuple[str, str]:
        names = super().handle_signature(sig, signode)
        before, after = re.split(rf"(?<!\w){re.escape(sig)}(?!\w)", self.options["typescript"], maxsplit=1)
        signode.clear()
        signode += [addnodes.desc_annotation(before, before), addnodes.desc_name(sig, sig), with_links(after)]
        return names


def setup(app: Sphinx) -> ExtensionMetadata:
    for kind in ("class", "method", "attribute", "function", "data"):
        app.add_directive_to_domain("js", kind, Declaration, override=True)
    return {"parallel_read_safe": True}
