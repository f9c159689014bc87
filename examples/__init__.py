"""Programs built on the public API. Run them from the top of a clone, with ``python -m``."""
