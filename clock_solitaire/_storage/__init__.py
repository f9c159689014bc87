"""A player's record in a store: `StoredPlayer` loads a `Player` from its entries, and saves one.

It decides nothing about the game. What cannot be read is reported, and is left as it is.
"""
