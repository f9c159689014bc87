"""All that a player reads or hears. `english.py` has the words, and the rest choose among them."""
