"""The web game, with FastAPI. Run with ``python -m examples.web``."""
