"""A set's tiles beside how often each letter is used."""

from collections.abc import Mapping
from math import ceil

from core.pictures.canvas import BLUE, GOLD, MARGIN, MUTED, Canvas, Picture
from core.rules.tiles import TileSet

COLUMN, ROW, SIDE, LONGEST_BAR, HEADER = 470, 62, 54, 280, 140


def _per_cent(value: float) -> str:
    return f"{value:.2f}%" if value < 1 else f"{value:.1f}%"


def draw(tileset: TileSet, frequencies: Mapping[str, float], measured_in: str) -> Picture:
    """The picture for /tiles. Both bars are on one scale: per cent of all letters."""
    lettered = sum(tileset.counts.values())
    shares = {letter: 100 * count / lettered for letter, count in tileset.counts.items()}
    scale = LONGEST_BAR / max([*shares.values(), *frequencies.values()])
    rows = ceil(len(shares) / 2)
    canvas = Canvas(2 * (COLUMN + MARGIN), HEADER + rows * ROW + MARGIN)
    heading = f"{tileset.title}: {tileset.bag().total()} tiles, {tileset.blanks} blank"
    canvas.text(MARGIN, 50, heading, 40)
    legend = [(GOLD, "Tiles in the set"), (BLUE, f"Share of {measured_in}")]
    for column, (colour, label) in enumerate(legend[: 1 + bool(frequencies)]):
        canvas.box(MARGIN + column * COLUMN, 93, 24, 24, colour, 5)
        canvas.text(MARGIN + column * COLUMN + 36, 105, label, 28, MUTED)

    described = []
    for index, (letter, share) in enumerate(shares.items()):
        x, y = MARGIN + index // rows * COLUMN, HEADER + index % rows * ROW
        name, count, value = tileset.language.upper(letter), tileset.counts[letter], tileset.values[letter]
        canvas.tile(x, y, SIDE, name, value)
        bars = [(share, f"× {count}", GOLD)]
        if letter in frequencies:
            bars.append((frequencies[letter], _per_cent(frequencies[letter]), BLUE))
        for number, (amount, label, colour) in enumerate(bars):
            left, top, length = x + SIDE + 12, y + 3 + number * 27, max(amount * scale, 2)
            canvas.box(left, top, length, 21, colour, 4)
            canvas.text(left + length + 10, top + 11, label, 26, colour)
        described.append(" ".join([f"{name} ({value})", *(label for _, label, _ in bars)]))
    return canvas.finish(f"{heading}. Each letter, its value, count and share: {', '.join(described)}.")
