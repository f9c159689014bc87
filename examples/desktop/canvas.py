"""Drawing on a stage of fixed proportions, sharply, at any window size."""

import functools
import io
import re
from typing import Literal
from xml.etree.ElementTree import Element, fromstring

import pygame

import clock_solitaire as cs
from clock_solitaire import ui

from .player import Player

WIDTH, HEIGHT = 960, 640
THEME = ui.Theme()
DIM, FAINT, ALARM = "#a9c4b7", "#4f7566", "#ff7b6e"

Point = tuple[float, float]
Anchor = Literal["center", "midleft", "midright", "midtop"]


class Canvas:
    def __init__(self, surface: pygame.Surface, player: Player) -> None:
        self.surface, self.player = surface, player
        width, height = surface.get_size()
        self.scale = max(min(width / WIDTH, height / HEIGHT), 0.05)
        self.origin = pygame.Vector2(width - WIDTH * self.scale, height - HEIGHT * self.scale) / 2

    def to_stage(self, pixel: Point) -> Point:
        x, y = (pygame.Vector2(pixel) - self.origin) / self.scale
        return x, y

    def to_pixels(self, point: Point) -> pygame.Vector2:
        return self.origin + pygame.Vector2(point) * self.scale

    def text(
        self,
        words: str,
        at: Point,
        size: float,
        colour: str = THEME.text,
        anchor: Anchor = "center",
        wrap: float = 0,
        fit: float = WIDTH,
    ) -> float:
        """Write lines of at most *wrap*, or one shrunk to *fit*, and give where they end below."""
        words = words.replace("\0", "?")  # A seed may hold one, and pygame refuses it.
        pixels = max(round(size * self.scale), 4)
        if not wrap:
            width = _font(pixels).size(words)[0] or 1
            pixels = max(int(pixels * min(fit * self.scale / width, 1)), 4)
        words = words if _font(pixels).size(words)[0] else ""  # It also refuses text with no width.
        image = _font(pixels).render(words, True, colour, wraplength=round(wrap * self.scale))
        rect = image.get_rect(**{anchor: self.to_pixels(at)})
        self.surface.blit(image, rect)
        return self.to_stage(rect.midbottom)[1]

    def box(self, rect: ui.Rect, fill: str = "none", line: str = "none", weight: float = 2) -> None:
        width, height = rect.width, rect.height
        shape = (
            f'<rect x="{weight / 2}" y="{weight / 2}" width="{width - weight}" '
            f'height="{height - weight}" rx="7" '
            f'fill="{fill}" stroke="{line}" stroke-width="{weight}"/>'
        )
        self.shape(shape, rect, (width, height))

    def disc(self, at: Point, radius: float, fill: str, line: str = "none") -> None:
        shape = (
            f'<circle cx="50" cy="50" r="49.5" fill="{fill}" stroke="{line}" stroke-width=".5"/>'
        )
        self.shape(shape, square(at, 2 * radius))

    def shape(self, markup: str, rect: ui.Rect, units: Point = (100, 100)) -> None:
        """Draw SVG shapes, which unlike pygame's own have smooth edges."""
        size = max(round(rect.width * self.scale), 1), max(round(rect.height * self.scale), 1)
        self.surface.blit(_image(markup, units, size), self.to_pixels((rect.x, rect.y)))

    def picture(self, svg: str, rect: ui.Rect | None = None) -> None:
        """Draw the library's SVG, by default on the left. pygame draws its shapes, but no text."""
        root = fromstring(svg)
        _, _, width, height = map(float, root.attrib["viewBox"].split())
        rect = rect or ui.Rect(20, 0, width * HEIGHT / height, HEIGHT)
        self.shape(svg.partition(">")[2], rect, (width, height))
        self.letter(root, rect.x, rect.y, rect.height / height, {})

    def letter(self, node: Element, x: float, y: float, scale: float, look: dict[str, str]) -> None:
        look = look | node.attrib
        right, down, by, *_ = map(
            float, re.findall(r"[-\d.]+", node.get("transform", "0 0") + " 1")
        )
        x, y, scale = x + scale * right, y + scale * down, scale * by
        if node.tag.endswith("}text") and float(look.get("opacity", 1)) > 0.5:
            right, down, size = (scale * float(look[name]) for name in ("x", "y", "font-size"))
            anchor: Anchor = "midleft" if look["text-anchor"] == "start" else "center"
            at = x + right, y + down - 0.3 * size
            self.text(node.text or "", at, 1.3 * size, look["fill"], anchor)
        for child in node.findall("{*}g") + node.findall("{*}text"):
            self.letter(child, x, y, scale, look)

    def card(self, card: cs.Card, rect: ui.Rect) -> None:
        self.picture(ui.card_svg(card, wording=self.player.wording), rect)

    def corner(self, card: cs.Card, rect: ui.Rect, size: float) -> None:
        """A card's face, with only its rank and suit along the top."""
        self.box(rect, THEME.card, DIM, 1)
        symbol, y = self.player.say(f"symbol.{card.rank.name.lower()}"), rect.y + size * 0.47
        self.text(
            symbol, (rect.x + 0.09 * rect.width, y + 1), size, THEME.ink(card.suit), "midleft"
        )
        suit = f'<path d="{ui.suit_path(card.suit)}" fill="{THEME.ink(card.suit)}"/>'
        self.shape(suit, square((rect.x + 0.79 * rect.width, y), 0.27 * rect.width))


def square(middle: Point, side: float) -> ui.Rect:
    return ui.Rect(middle[0] - side / 2, middle[1] - side / 2, side, side)


def grown(rect: ui.Rect, by: float) -> ui.Rect:
    return ui.Rect(rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by)


@functools.lru_cache(maxsize=64)
def _font(size: int) -> pygame.font.Font:
    font = pygame.font.Font(None, size)
    font.align = pygame.FONT_CENTER
    return font


@functools.lru_cache(maxsize=128)
def _image(markup: str, units: Point, size: tuple[int, int]) -> pygame.Surface:
    svg = (
        f'<svg width="{size[0]}" height="{size[1]}" viewBox="0 0 {units[0]} {units[1]}" '
        f'preserveAspectRatio="none">{markup}</svg>'
    )
    return pygame.image.load(io.BytesIO(svg.encode()), "shape.svg").convert_alpha()
