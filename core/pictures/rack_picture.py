"""A rack of tiles."""

from core.phrases import tr
from core.pictures.canvas import MARGIN, Canvas, Picture
from core.rules.tiles import BLANK, TileSet

SIDE, STEP = 112, 122


def draw(rack: str, tileset: TileSet) -> Picture:
    """The tiles in the order given. A blank is an empty ring."""
    canvas = Canvas(max(len(rack), tileset.rack_size) * STEP - (STEP - SIDE) + 2 * MARGIN, SIDE + 2 * MARGIN)
    described = []
    for index, tile in enumerate(rack):
        name, value = ("", None) if tile == BLANK else (tileset.show(tile), tileset.points[tile])
        canvas.tile(MARGIN + index * STEP, MARGIN, SIDE, name or " ", value)
        described.append(f"{name} {value}" if name else tr("blank"))
    return canvas.finish(tr("The rack, with each tile's value: {tiles}.", tiles=", ".join(described)))
