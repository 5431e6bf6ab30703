"""What a player at the table sees: the totals, the board and their rack, in one picture for a phone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.phrases import tr
from core.pictures import board_picture
from core.pictures.canvas import INK, NEW_TILE, PANEL, TEXT, Canvas, Picture, drawable, shortened
from core.rules.scrabble.board import Board, Placing, Square
from core.rules.tiles import BLANK, TileSet

MARGIN, GAP = 14, 10
TOTALS_HEIGHT, LABEL_SIZE, FIGURE_SIZE = 108, 34, 52
LARGEST_TILE = 120


class Total(NamedTuple):
    """One box above the board, with a label and a figure, such as a player's name and score. A lit one is gold."""

    label: str
    figure: str
    stand_in: str  # for a label in a script that the font lacks
    is_lit: bool = False


def _paint_totals(canvas: Canvas, width: int, totals: Sequence[Total]) -> None:
    """Draw the boxes of totals in a row across the top of the picture."""
    step = (width - 2 * MARGIN + GAP) / len(totals)
    for index, total in enumerate(totals):
        left, ink = MARGIN + index * step, INK if total.is_lit else TEXT
        middle, label = left + (step - GAP) / 2, drawable(total.label, total.stand_in)
        canvas.box(left, MARGIN, step - GAP, TOTALS_HEIGHT, NEW_TILE if total.is_lit else PANEL)
        canvas.text(middle, MARGIN + 28, shortened(label, LABEL_SIZE, step - 3 * GAP), LABEL_SIZE, ink, "m")
        canvas.text(middle, MARGIN + 76, total.figure, FIGURE_SIZE, ink, "m")


def _tile_side(width: int, tileset: TileSet) -> int:
    """The size of a rack's tiles in pixels, such that a full rack fits the picture's width."""
    return min((width - 2 * MARGIN) // tileset.rack_size - GAP, LARGEST_TILE)


def _paint_rack(canvas: Canvas, top: int, width: int, rack: str, tileset: TileSet) -> None:
    """Draw a rack's tiles in a centred row, `top` pixels down. A blank is an empty ring."""
    side = _tile_side(width, tileset)
    left = (width - len(rack) * (side + GAP) + GAP) / 2
    for index, tile in enumerate(rack):
        name, value = (" ", None) if tile == BLANK else (tileset.show(tile), tileset.points[tile])
        canvas.tile(left + index * (side + GAP), top, side, name, value)


def draw(
    board: Board,
    latest: Placing | None,
    rack: str,
    totals: Sequence[Total],
    outlined: Sequence[Square] = (),
    masked: Callable[[str], str] = str,
) -> Picture:
    """One picture of the totals, the board and a rack, whose tiles are drawn in the order given.

    The `latest` play is gold, and the squares `outlined` are framed. `masked` hides a word that may not be shown; for
    a public picture, pass `Vocabulary.masked`.
    """
    tileset, width = board.tileset, board_picture.side_of(board)
    board_top = MARGIN + TOTALS_HEIGHT
    rack_top = board_top + width + GAP
    canvas = Canvas(width, rack_top + _tile_side(width, tileset) + 2 * MARGIN)
    _paint_totals(canvas, width, totals)
    board_picture.paint(canvas, board_top, board, latest, masked, outlined)
    _paint_rack(canvas, rack_top, width, rack, tileset)
    figures = ", ".join(f"{total.label} {total.figure}" for total in totals)
    tiles = ", ".join(tr("blank") if tile == BLANK else tileset.show(tile) for tile in rack)
    parts = [
        f"{figures}.",
        rack and tr("Your tiles: {tiles}.", tiles=tiles),
        board_picture.describe(board, latest, masked),
    ]
    return canvas.finish(" ".join(filter(None, parts)))
