"""The browser board as a Jupyter widget. Needs the ``notebook`` extra."""

from importlib.util import find_spec as _find_spec

if _find_spec("anywidget") is None:
    raise ModuleNotFoundError(
        "clock_solitaire.notebook needs anywidget: install the 'notebook' extra", name="anywidget"
    )

from ._board import Board

__all__ = ["Board"]
