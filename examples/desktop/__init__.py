"""The desktop game, with pygame-ce. Run with ``python -m examples.desktop``."""
