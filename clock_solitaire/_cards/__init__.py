"""Cards, their spellings, other libraries' cards, deck files, the dial and the shuffle."""
