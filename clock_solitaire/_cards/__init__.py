"""Cards, their spellings, other libraries' cards, the dial and the shuffle."""
