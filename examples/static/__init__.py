"""The game as a static page. ``python -m examples.static FOLDER`` writes it."""
