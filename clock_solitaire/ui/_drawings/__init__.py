"""All that a player sees drawn, as SVG or as text."""
