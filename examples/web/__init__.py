"""The web game, with FastAPI and SQLite. Run with ``python -m examples.web``."""
