"""The board, with its coordinates, premiums and one play picked out."""

from core.phrases import tr
from core.pictures.canvas import MUTED, NEW_TILE, PREMIUM_COLOURS, TILE, Canvas, Picture
from core.rules.scrabble.board import EMPTY, Board, Placing
from core.rules.tiles import Premium

STEP, SIDE, EDGE = 62, 59, 52


def _describe(board: Board, latest: Placing | None) -> str:
    if board.is_empty:
        return tr("An empty board.")
    words = ", ".join(f"{word.position} {board.tileset.show(word.word)}" for word in board.words())
    if latest is None:
        return tr("The board. Its words: {words}.", words=words)
    play = f"{latest.play.position} {board.tileset.show(latest.play.word)}"
    return tr("The board. {play} is highlighted. Its words: {words}.", play=play, words=words)


def draw(board: Board, latest: Placing | None = None) -> Picture:
    """The picture for /board. The tiles that `latest` put down are gold."""
    tileset, size = board.tileset, len(board.rows)
    canvas = Canvas(*(EDGE + size * STEP + 14,) * 2)
    for line in range(size):
        middle = EDGE + line * STEP + SIDE / 2
        canvas.text(middle, EDGE / 2, chr(ord("A") + line), 30, MUTED, "m")
        canvas.text(EDGE / 2, middle, str(line + 1), 30, MUTED, "m")
    for row, premiums in enumerate(tileset.layout):
        for column, premium in enumerate(premiums):
            x, y, char = EDGE + column * STEP, EDGE + row * STEP, board[row, column]
            if char != EMPTY:
                face = NEW_TILE if latest and (row, column) in latest.new_tiles else TILE
                value = None if char.islower() else tileset.points[char]
                canvas.tile(x, y, SIDE, tileset.show(char.upper()), value, face)
                continue
            canvas.box(x, y, SIDE, SIDE, PREMIUM_COLOURS[premium], 6)
            if (row, column) == board.centre:
                canvas.box(x + SIDE / 2 - 12, y + SIDE / 2 - 12, 24, 24, TILE, 12)
            elif premium is not Premium.NONE:
                canvas.text(x + SIDE / 2, y + SIDE / 2, premium.name, 25, align="m")
    return canvas.finish(_describe(board, latest))
