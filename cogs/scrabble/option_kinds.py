"""How the tile commands' options are read from one line."""

from cogs.common.one_line import Kind, one_after_another
from core.rules import readings
from core.scrabble import notation

TILES = Kind(readings.read_tiles)
SOME_TILES = Kind(readings.read_tiles_to_give_up)
LETTERS = Kind(readings.read_letters, one_after_another)
PATTERN = Kind(readings.read_pattern)
PLAY = Kind(notation.sort_typed_play)
PLAYER = Kind(has_colons=True, is_a_name=True)
