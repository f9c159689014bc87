"""Text in and out: saves, JSON data and level files."""
