"""Sphinx settings. The build needs no network."""

import clock_solitaire

project = "clock-solitaire"
release = clock_solitaire.__version__
project_copyright = "2026, the clock-solitaire contributors"

extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"clock-solitaire {release}"

add_module_names = False
python_use_unqualified_type_names = True
maximum_signature_line_length = 80
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_preserve_defaults = True

# Linking to other projects' manuals would need the network.
nitpick_ignore_regex = [
    ("py:.*", r"(collections|concurrent|datetime|fractions|hypothesis|os|typing)\..*"),
    ("py:func", r"json\.dumps"),
]

# Docstrings take these names for granted. The tests read this setting too.
doctest_global_setup = """
from datetime import timedelta
import clock_solitaire as cs
from clock_solitaire import analysis, testing, ui
"""
