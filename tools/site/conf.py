"""Sphinx's settings. build.py writes the pages that they apply to."""

from pathlib import Path

import jostle

project = "Jostle"
release = jostle.__version__
extensions = ["myst_parser", "sphinx_copybutton", "search_without_parameters", "typescript_signatures"]

# The manual links to headings as GitHub names them.
myst_heading_anchors = 4
smartquotes = False
highlight_language = "text"

# Docstrings put code between single backticks.
default_role = "code"
maximum_signature_line_length = 100
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"Jostle {release}"
html_favicon = "../../web/playground/icon.svg"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_search_scorer = str(Path(__file__).with_name("search_ranking.js"))
html_copy_source = False
html_show_copyright = False
