"""A scored word: its tiles on their premiums, and each one's share of the total."""

from collections.abc import Iterator, Sequence
from math import ceil

from core.phrases import tr, trn, voice
from core.pictures.canvas import (
    GOLD,
    MARGIN,
    MUTED,
    PANEL,
    PREMIUM_COLOURS,
    Canvas,
    Picture,
    drawable,
    width_of,
)
from core.rules.scoring import Score, Tile
from core.rules.tiles import Premium, TileSet

SIDE, STEP, ROW_HEIGHT = 104, 124, 210
LABEL_HEIGHT = 38
PER_ROW = 8  # more would be too small on a phone


def _share(tile: Tile, score: Score) -> float:
    """The fraction of a word's total score that one tile brings."""
    return tile.points * score.word_multiplier / (score.total or 1)


def _describe(tile: Tile, score: Score, tileset: TileSet) -> str:
    """One tile in the alt text: its letter, any premium, its points and its share of the total."""
    letter = tileset.language.upper(tile.letter)
    name = tr("blank {letter}", letter=letter) if tile.blank else letter
    if tile.multiplier > 1:
        name = tr("{tile} on {premium}", tile=name, premium=Premium.for_letter(tile.multiplier).name)
    return f"{name} {tile.points} ({voice().percent(_share(tile, score))})"


def _sum(score: Score) -> str:
    """The working under the tiles, such as "22 × 2 word + 50 = 94", or just "22 points"."""
    if score.word_multiplier == 1 and not score.bonus:
        return drawable(trn("{count} point", "{count} points", score.total), f"= {score.total}")
    steps = [str(score.subtotal)]
    if score.word_multiplier > 1:
        steps.append(
            drawable(tr("× {times} word", times=score.word_multiplier), f"× {score.word_multiplier}")
        )
    if score.bonus:
        steps.append(f"+ {score.bonus}")
    return f"{' '.join(steps)} = {score.total}"


def _rows(tiles: Sequence[Tile], word_lengths: Sequence[int]) -> Iterator[Sequence[Tile]]:
    """Split tiles into the picture's rows. Each word begins a row, and a long one is cut into even rows."""
    for length in word_lengths:
        word, tiles = tiles[:length], tiles[length:]
        columns = ceil(length / ceil(length / PER_ROW))
        yield from (word[start : start + columns] for start in range(0, length, columns))


def draw(score: Score, tileset: TileSet, words: Sequence[Sequence[str]] = ()) -> Picture:
    """The picture for /score: each tile with its premium and points, and the sum.

    For a phrase, `words` has the letters of each word, so that each begins a row.
    """
    words = words or [[tile.letter for tile in score.tiles]]
    rows = list(_rows(score.tiles, [len(word) for word in words]))
    columns = max(map(len, rows))
    headroom = LABEL_HEIGHT * any(tile.multiplier > 1 for tile in score.tiles)
    width = max(columns * STEP, int(width_of(_sum(score), 52)), 4 * STEP) + 2 * MARGIN
    height = 2 * MARGIN + len(rows) * (ROW_HEIGHT + headroom) + 60
    canvas = Canvas(width, height)
    most = max(tile.points for tile in score.tiles) or 1
    places = ((row, column, tile) for row, tiles in enumerate(rows) for column, tile in enumerate(tiles))
    for row, column, tile in places:
        x = (width - columns * STEP + STEP - SIDE) / 2 + column * STEP
        y = MARGIN + headroom + row * (ROW_HEIGHT + headroom)
        if tile.multiplier > 1:
            premium = Premium.for_letter(tile.multiplier)
            colour = PREMIUM_COLOURS[premium]
            canvas.box(x - 6, y - LABEL_HEIGHT - 4, SIDE + 12, SIDE + LABEL_HEIGHT + 10, colour, 16)
            canvas.text(x + SIDE / 2, y - 21, f"{premium.name} ×{tile.multiplier}", 28, align="m")
        canvas.tile(x, y, SIDE, tileset.language.upper(tile.letter), None if tile.blank else tile.value)
        canvas.box(x, y + SIDE + 14, SIDE, 12, PANEL, 6)
        canvas.box(x, y + SIDE + 14, SIDE * tile.points / most, 12, GOLD, 6)
        canvas.text(x + SIDE / 2, y + SIDE + 50, str(tile.points), 34, align="m")
        canvas.text(x + SIDE / 2, y + SIDE + 82, voice().percent(_share(tile, score)), 26, MUTED, "m")
    canvas.text(width / 2, height - MARGIN - 26, _sum(score), 52, GOLD, "m")
    tiles = ", ".join(_describe(tile, score, tileset) for tile in score.tiles)
    return canvas.finish(
        tr(
            "{word} in tiles: {total}. {tiles}.",
            word=tileset.language.upper(" ".join(map("".join, words))),
            total=_sum(score),
            tiles=tiles,
        )
    )
