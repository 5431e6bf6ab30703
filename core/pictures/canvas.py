"""What every picture shares: the card, the font, the colours and a tile."""

import io
import math
from functools import cache, lru_cache
from typing import NamedTuple

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from core.rules.tiles import Premium

# The card is opaque, so a picture reads the same in Discord's dark and light themes.
CARD, PANEL, TEXT, MUTED = "#1f2a37", "#364556", "#f8fafc", "#b4c0cf"
TILE, NEW_TILE, INK, BLANK_INK = "#f6e7c8", "#ffcf4d", "#22190c", "#b3261e"
GOLD, BLUE, GREEN = "#f2c14e", "#6cb8f0", "#3ff08a"
PREMIUM_COLOURS = {
    Premium.NONE: PANEL,
    Premium.DL: "#3577a8",
    Premium.TL: "#2a4fc4",
    Premium.QL: "#6941c6",
    Premium.DW: "#b0577a",
    Premium.TW: "#c5302f",
    Premium.QW: "#b45309",
}
MARGIN = 32
ALT_TEXT_LIMIT = 1024  # Discord's


class Picture(NamedTuple):
    """A PNG, and its description in words for a screen reader."""

    png: bytes
    alt_text: str


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_roboto.RobotoBold, size, layout_engine=ImageFont.Layout.BASIC)


def _with_plain_spaces(text: str) -> str:
    """Replace no-break spaces with plain ones. French numbers have a narrow one, which the font lacks."""
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def width_of(text: str, size: int) -> float:
    """How wide text is when it is drawn at this font size, in pixels."""
    return _font(size).getlength(_with_plain_spaces(text))


@lru_cache(maxsize=2048)
def _glyph(char: str) -> bytes:
    """A character's pixels. Every character that the font lacks has the same ones, which is how `can_draw` tells."""
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((0, 0), char, 255, _font(24))
    return image.tobytes()


def can_draw(text: str) -> bool:
    """True if the font has every character of the text. It covers Latin, Greek and Cyrillic."""
    text = _with_plain_spaces(text)
    return text.isprintable() and all(char == " " or _glyph(char) != _glyph("\U0010fffd") for char in text)


def drawable(text: str, symbols: str) -> str:
    """`text` if the font can draw it, or else `symbols`: a stand-in such as "= 24" for "24 points"."""
    return text if can_draw(text) else symbols


def shortened(text: str, size: int, width: float) -> str:
    """Text cut to fit `width` pixels at this font size, ending in … if it was cut."""
    while len(text) > 1 and width_of(text, size) > width:
        text = text[:-2] + "…"
    return text


class Canvas:
    """A picture that is being drawn, on a dark background. Positions are in pixels from the top left corner."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width, height), CARD)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: int = 8) -> None:
        """Fill a rounded rectangle. One that is under a pixel wide is left out."""
        if width >= 1:
            corners = (round(x), round(y), round(x + width) - 1, round(y + height) - 1)
            self._draw.rounded_rectangle(corners, min(radius, int(width // 2)), colour)

    def outline(self, x: int, y: int, width: int, height: int, colour: str, thickness: int) -> None:
        """Draw a rounded frame just outside a rectangle."""
        corners = (x - thickness, y - thickness, x + width + thickness - 1, y + height + thickness - 1)
        self._draw.rounded_rectangle(corners, 2 * thickness, outline=colour, width=thickness)

    def text(self, x: float, y: float, text: str, size: int, colour: str = TEXT, align: str = "l") -> None:
        """Draw one line of text, centred on `y`, with its left, middle or right (`align` l, m or r) at `x`."""
        self._draw.text((x, y), _with_plain_spaces(text), colour, _font(size), anchor=align + "m")

    def star(self, x: float, y: float, radius: float, colour: str) -> None:
        """Draw a five-pointed star around a centre. It is a shape because the font has no ★."""
        reaches = [(radius * (0.45 if corner % 2 else 1), corner * math.pi / 5) for corner in range(10)]
        corners = [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in reaches]
        self._draw.polygon(corners, colour)

    def tile(self, x: float, y: float, side: int, letters: str, value: int | None, face: str = TILE) -> None:
        """Draw a square tile with its letters and value. A `value` of None is a blank: a red letter in a ring."""
        self.box(x, y, side, side, face, side // 8)
        size = int(side * (0.62 if len(letters) == 1 else 0.9 / len(letters)))
        if value is None:
            inset = side * 0.07
            ring = (x + inset, y + inset, x + side - inset - 1, y + side - inset - 1)
            self._draw.ellipse(ring, outline=BLANK_INK, width=max(side // 30, 2))
            self.text(x + side / 2, y + side / 2, letters, int(size * 0.9), BLANK_INK, "m")
        else:
            self.text(x + side * 0.44, y + side * 0.46, letters, size, INK, "m")
            self.text(x + side * 0.95, y + side * 0.83, str(value), int(side * 0.26), INK, "r")

    def finish(self, alt_text: str) -> Picture:
        """Encode what has been drawn as a `Picture`, with its alt text cut to Discord's limit."""
        png = io.BytesIO()
        self._image.save(png, "PNG", compress_level=3)
        too_long = len(alt_text) > ALT_TEXT_LIMIT
        return Picture(png.getvalue(), alt_text[: ALT_TEXT_LIMIT - 1] + "…" if too_long else alt_text)
