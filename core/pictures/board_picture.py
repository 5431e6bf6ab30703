"""The board, with its coordinates, premiums and one play picked out."""

from collections.abc import Callable, Sequence

from core.phrases import tr
from core.pictures.canvas import GREEN, MUTED, NEW_TILE, PREMIUM_COLOURS, TILE, Canvas, Picture
from core.rules.scrabble.board import EMPTY, Board, Placing, Play, Square
from core.rules.tiles import Premium

STEP, SIDE, EDGE = 62, 59, 52
OUTLINE = 6


def describe(board: Board, latest: Placing | None, masked: Callable[[str], str] = str) -> str:
    """A board's alt text: each word and its position, and which play is highlighted.

    `masked` hides a word that may not be shown; for a public picture, pass `Vocabulary.masked`.
    """

    def named(play: Play) -> str:
        return f"{play.position} {masked(board.tileset.show(play.word))}"

    if board.is_empty:
        return tr("An empty board.")
    words = ", ".join(map(named, board.words()))
    if latest is None:
        return tr("The board. Its words: {words}.", words=words)
    return tr("The board. {play} is highlighted. Its words: {words}.", play=named(latest.play), words=words)


def hidden_squares(board: Board, masked: Callable[[str], str]) -> frozenset[Square]:
    """The squares whose tiles are to be drawn face down, because they are in a word that may not be shown.

    `masked` returns a word unchanged if it may be shown, and anything else if not.
    """
    shown = ((play, board.tileset.show(play.word)) for play in board.words())
    return frozenset(square for play, word in shown if masked(word) != word for square in play.squares)


def side_of(board: Board) -> int:
    """The width, and height, of a board's picture in pixels, including its row and column labels."""
    return EDGE + len(board.rows) * STEP + 14


def paint(
    canvas: Canvas,
    top: int,
    board: Board,
    latest: Placing | None,
    masked: Callable[[str], str],
    outlined: Sequence[Square] = (),
) -> None:
    """Draw a board on a canvas, from `top` pixels down.

    The tiles that `latest` put down are gold, those of words that `masked` hides are face down, and the run of
    squares `outlined` gets a green frame.
    """
    tileset, face_down = board.tileset, hidden_squares(board, masked)
    for line in range(len(board.rows)):
        middle = EDGE + line * STEP + SIDE / 2
        canvas.text(middle, top + EDGE / 2, chr(ord("A") + line), 30, MUTED, "m")
        canvas.text(EDGE / 2, top + middle, str(line + 1), 30, MUTED, "m")
    for row, premiums in enumerate(tileset.layout):
        for column, premium in enumerate(premiums):
            x, y, char = EDGE + column * STEP, top + EDGE + row * STEP, board[row, column]
            if char != EMPTY:
                face = NEW_TILE if latest and (row, column) in latest.new_tiles else TILE
                value = None if char.islower() else tileset.points[char]
                if (row, column) in face_down:
                    canvas.box(x, y, SIDE, SIDE, face, SIDE // 8)
                else:
                    canvas.tile(x, y, SIDE, tileset.show(char.upper()), value, face)
                continue
            canvas.box(x, y, SIDE, SIDE, PREMIUM_COLOURS[premium], 6)
            if (row, column) == board.centre:
                canvas.box(x + SIDE / 2 - 12, y + SIDE / 2 - 12, 24, 24, TILE, 12)
            elif premium is not Premium.NONE:
                canvas.text(x + SIDE / 2, y + SIDE / 2, premium.name, 25, align="m")
    if outlined:
        (row, column), (last_row, last_column) = outlined[0], outlined[-1]
        width, height = (last_column - column) * STEP + SIDE, (last_row - row) * STEP + SIDE
        canvas.outline(EDGE + column * STEP, top + EDGE + row * STEP, width, height, GREEN, OUTLINE)


def draw(board: Board, latest: Placing | None = None, masked: Callable[[str], str] = str) -> Picture:
    """A picture of just the board, with the `latest` play's tiles in gold.

    `masked` hides a word that may not be shown; for a public picture, pass `Vocabulary.masked`.
    """
    canvas = Canvas(side_of(board), side_of(board))
    paint(canvas, 0, board, latest, masked)
    return canvas.finish(describe(board, latest, masked))
