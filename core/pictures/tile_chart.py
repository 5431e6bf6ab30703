"""A set's tiles beside how often each letter is used."""

from collections.abc import Mapping
from math import ceil

from core.phrases import tr, trn, voice
from core.pictures.canvas import (
    BLUE,
    GOLD,
    INK,
    MARGIN,
    MUTED,
    TILE,
    Canvas,
    Picture,
    can_draw,
    drawable,
    shortened,
)
from core.rules.tiles import TileSet

COLUMN, ROW, SIDE, LONGEST_BAR, HEADER = 400, 72, 60, 160, 140


def _per_cent(value: float) -> str:
    """Write a figure that is in per cent, in the reader's language: to one decimal, or to two if it is under 1."""
    return voice().percent(value / 100, 2 if value < 1 else 1)


def _labels(tileset: TileSet, letter: str, frequencies: Mapping[str, float]) -> list[str]:
    """The figures beside a letter's bars: how many tiles it has, and its frequency if that is known."""
    count = f"× {tileset.counts[letter]}"
    return [count, _per_cent(frequencies[letter])] if letter in frequencies else [count]


def _legend(tileset: TileSet, frequencies: Mapping[str, float]) -> list[str]:
    """The chart's legend: a label for the gold bars, and one for the blue bars if there are frequencies."""
    measure = tr("Share of ordinary text") if tileset.frequencies else tr("Share of dictionary words")
    return [tr("Tiles in the set"), measure] if frequencies else [tr("Tiles in the set")]


def undrawn_legend(tileset: TileSet, frequencies: Mapping[str, float]) -> str:
    """The chart's legend as text for the message, if the font cannot draw it in the picture; or else ""."""
    labels = _legend(tileset, frequencies)
    if all(map(can_draw, labels)):
        return ""
    return " · ".join(f"{colour} {label}" for colour, label in zip("🟨🟦", labels, strict=False))


def draw(tileset: TileSet, frequencies: Mapping[str, float]) -> Picture:
    """The picture for /tiles: each letter's value, with bars for its share of the tiles and for its frequency.

    Both bars are on one scale, which like `frequencies` is in per cent of all letters.
    """
    lettered = sum(tileset.counts.values())
    shares = {letter: 100 * count / lettered for letter, count in tileset.counts.items()}
    scale = LONGEST_BAR / max([*shares.values(), *frequencies.values()])
    rows = ceil(len(shares) / 2)
    canvas = Canvas(2 * (COLUMN + MARGIN), HEADER + rows * ROW + MARGIN)
    heading = trn(
        "{title}: {total} tiles, {count} blank",
        "{title}: {total} tiles, {count} blanks",
        tileset.blanks,
        title=tileset.title,
        total=tileset.bag().total(),
    )
    canvas.text(MARGIN, 50, drawable(heading, drawable(tileset.title, "")), 40)
    for column, (colour, label) in enumerate(zip((GOLD, BLUE), _legend(tileset, frequencies), strict=False)):
        if not can_draw(label):
            break
        canvas.box(MARGIN + column * COLUMN, 93, 24, 24, colour, 5)
        canvas.text(MARGIN + column * COLUMN + 36, 105, shortened(label, 28, COLUMN - 40), 28, MUTED)

    described = []
    for index, (letter, share) in enumerate(shares.items()):
        x, y = MARGIN + index // rows * COLUMN, HEADER + index % rows * ROW
        name, value = tileset.language.upper(letter), tileset.values[letter]
        labels = _labels(tileset, letter, frequencies)
        canvas.box(x, y, SIDE, SIDE, TILE)  # its value goes beside it: on it, a phone could not show it
        canvas.text(x + SIDE / 2, y + SIDE / 2, name, 40 if len(name) == 1 else 60 // len(name), INK, "m")
        canvas.text(x + SIDE + 28, y + SIDE / 2, str(value), 40, align="m")
        for row, label in enumerate(labels):
            amount, colour = (frequencies[letter], BLUE) if row else (share, GOLD)
            left, top, length = x + SIDE + 60, y + row * 31, max(amount * scale, 2)
            canvas.box(left, top + 2, length, 23, colour, 4)
            canvas.text(left + length + 10, top + 14, label, 30, colour)
        described.append(" ".join([f"{name} ({value})", *labels]))
    letters = tr("Each letter, its value, count and share: {letters}.", letters=", ".join(described))
    return canvas.finish(f"{heading}. {letters}")
