"""A line of a score sheet as a row, which boards and matches store alike."""

from functools import lru_cache
from typing import Any

from core.rules.scrabble.board import Play
from core.rules.scrabble.scoresheet import Action, Turn
from core.rules.tiles import TileSet

COLUMNS = "player, action, row, col, down, word, tiles, count, rack, points"


def to_row(turn: Turn, tileset: TileSet) -> tuple[object, ...]:
    """A `Turn` as the values of a database row, in the order of COLUMNS."""
    play = (*turn.play[:3], tileset.notate(turn.play.word)) if turn.play else (None,) * 4
    return (
        turn.player,
        turn.action,
        *play,
        tileset.notate(turn.tiles),
        turn.count,
        tileset.notate(turn.rack),
        turn.points,
    )


@lru_cache(maxsize=16_384)  # a game's turns are read again at each move
def from_row(values: tuple[Any, ...], tileset: TileSet) -> Turn:
    """Rebuild a `Turn` from the values of a database row, in the order of COLUMNS."""
    player, action, row, column, down, word, tiles, count, rack, points = values
    play = Play(row, column, bool(down), tileset.read(word, ".")) if word else None
    return Turn(player, Action(action), play, tileset.read(tiles), count, tileset.read(rack), points)
