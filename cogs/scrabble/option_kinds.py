"""The kinds of option that the tile commands have, for reading a whole command that is typed into its first option."""

from cogs.common.one_line import OptionKind, one_after_another
from core.rules import readings
from core.scrabble import notation

TILES = OptionKind(readings.read_tiles)
SOME_TILES = OptionKind(readings.read_tiles_to_give_up)
LETTERS = OptionKind(readings.read_letters, one_after_another)
PATTERN = OptionKind(readings.read_pattern)
PLAY = OptionKind(notation.sort_typed_play)
PLAYER = OptionKind(has_colons=True, is_a_name=True)
