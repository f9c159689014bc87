"""Text in and out: saves, JSON data and deck files."""
