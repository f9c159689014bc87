"""Reading cards and decks as people and other programs write them."""
