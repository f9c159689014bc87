"""The app's own cards: a large rank on the colour of its suit."""

import clock_solitaire as cs
from clock_solitaire import ui

_COLOURS = dict(zip(cs.Suit, ["#1b7f5c", "#c2570c", "#c81e5b", "#3b3fb6"], strict=True))


def url(card: cs.Card | None) -> str:
    return f"art/{card or 'back'}.svg"


def picture(card: cs.Card | None) -> str:
    if card is None:
        rings = (f'<circle cx="35" cy="49" r="{radius}"/>' for radius in range(8, 64, 8))
        colour, shapes = "#2b2140", f'<g fill="none" stroke="#b79cff">{"".join(rings)}</g>'
    else:
        colour, suit = _COLOURS[card.suit], ui.suit_path(card.suit)
        shapes = f'<text x="7" y="23" font-size="23">{card.rank.symbol}</text>'
        shapes += f'<path d="{suit}" transform="translate(12 40) scale(.46)"/>'
    look = 'fill="white" font-family="sans-serif" font-weight="bold"'
    plate = f'<rect width="70" height="98" rx="7" fill="{colour}" stroke="white" stroke-width="2"/>'
    size = 'viewBox="0 0 70 98" width="70" height="98"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {look}>{plate}{shapes}</svg>'
